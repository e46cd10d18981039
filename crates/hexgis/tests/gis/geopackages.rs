use std::fs;

use geo::{BoundingRect, Intersects, Rect};
use hexgis::Layer;
use rusqlite::Connection;

use crate::{FIVE_LINES, export, features, read};

fn texts(database: &Connection, query: &str) -> Vec<String> {
    database.prepare(query).unwrap().query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}

#[test]
fn the_packed_index_is_sound_and_finds_what_a_scan_finds() {
    // One node, one over a node, and three levels.
    for extent in ["0101", "0317", "0413", "6060"] {
        let map = read(&format!("extent: 0101 to {extent}|crs: EPSG:32631|x: 300000|y: 5800000|rotate: 20"));
        let written = export(&map, "a.gpkg", None);
        let database = Connection::open(&written.path).unwrap();
        for layer in ["hexes", "regions", "paths"] {
            assert_eq!(texts(&database, &format!("SELECT rtreecheck('rtree_{layer}_geom')")), ["ok"]);
        }
        assert_eq!(texts(&database, "PRAGMA integrity_check"), ["ok"]);
        let window = Rect::new((299_000.0, 5_797_000.0), (305_000.0, 5_800_100.0));
        let query = "SELECT label FROM hexes JOIN rtree_hexes_geom ON id = fid
                     WHERE maxx >= 299000 AND minx <= 305000 AND maxy >= 5797000 AND miny <= 5800100 ORDER BY fid";
        let hexes = features(&map, Layer::Hexes)
            .into_iter()
            .filter(|hex| hex.geometry.bounding_rect().unwrap().intersects(&window));
        let scanned: Vec<_> = hexes.map(|hex| hex.field("label").unwrap().to_string()).collect();
        assert!(!scanned.is_empty());
        assert_eq!(texts(&database, query), scanned);
    }
}

#[test]
fn the_file_holds_the_map_and_a_style_for_each_layer() {
    let map = read(&format!("lat: 50|lon: 10|{FIVE_LINES}0101 \"'); DROP TABLE hexes; --\" \"a\\\"b\"=1"));
    let written = export(&map, "a.gpkg", None);
    let database = Connection::open(&written.path).unwrap();
    assert!(hexgis_core::text::read(&texts(&database, "SELECT hexmap FROM hexgis_map")[0]).unwrap().map == map);
    let styled = texts(&database, "SELECT f_table_name FROM layer_styles WHERE f_table_schema = '' ORDER BY 1");
    assert_eq!(styled, ["edges", "hexes", "hexsides", "paths", "points", "regions"]);
    assert_eq!(
        texts(&database, r#"SELECT label || name FROM hexes WHERE "a""b" = 1"#),
        ["0101'); DROP TABLE hexes; --"]
    );
}

#[test]
fn the_same_map_gives_the_same_bytes_in_every_format() {
    let map = read(FIVE_LINES);
    for name in ["a.gpkg", "a.qgz", "a.shp", "a.geojson", "a.svg", "a.png"] {
        let [first, second] = [(); 2].map(|()| export(&map, name, None));
        for (a, b) in first.exported.files.iter().zip(&second.exported.files) {
            assert!(fs::read(a).unwrap() == fs::read(b).unwrap(), "{a:?}");
        }
    }
}

#[test]
fn an_edited_export_is_kept_when_a_new_one_takes_its_name() {
    let map = read("0101 Woods");
    let written = export(&map, "a.gpkg", None);
    let again = || hexgis::export(&map, &written.path, &Default::default()).unwrap();
    assert_eq!(again().files.len(), 1);
    for (terrain, spare) in [("Marsh", "a.edited.gpkg"), ("Lake", "a.edited-2.gpkg")] {
        // The index's triggers need functions that only a GIS has.
        let editor = Connection::open(&written.path).unwrap();
        editor.set_db_config(rusqlite::config::DbConfig::SQLITE_DBCONFIG_ENABLE_TRIGGER, false).unwrap();
        let stamp = "UPDATE gpkg_contents SET last_change = '2026-01-01T00:00:00.000Z' WHERE table_name = 'hexes'";
        editor.execute_batch(&format!("UPDATE hexes SET terrain = '{terrain}'; {stamp}")).unwrap();
        drop(editor);
        assert!(again().warnings[0].cause().ends_with(spare));
        let terrain_in = |path| texts(&Connection::open(path).unwrap(), "SELECT terrain FROM hexes");
        assert_eq!(terrain_in(written.path.with_file_name(spare)), [terrain]);
        assert_eq!(terrain_in(written.path.clone()), ["Woods"]);
    }
}

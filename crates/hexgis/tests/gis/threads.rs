//! Maps that are large enough to be encoded on several threads.

use std::fs;

use hexgis::Layer;
use hexgis_core::Map;

use crate::{export, features, read};

/// Two blocks of hexes and part of a third, with the widest value in the last.
fn large() -> Map {
    let mut rng = fastrand::Rng::with_seed(3);
    let mut source =
        "extent: 001001 to 130130\nlat: 50\nlon: 10\n130129 \"A name much wider than any other\"\n".to_owned();
    for (col, row) in (1..=130).flat_map(|col| (1..130).map(move |row| (col, row))).filter(|_| rng.u8(..20) > 8) {
        source += &format!("{col:03}{row:03} Woods, {col:03}{row:03}-{col:03}{:03} River\n", row + 1);
    }
    read(&source)
}

const LAYERS: [Layer; 2] = [Layer::Hexes, Layer::Hexsides];

#[test]
fn the_bytes_do_not_depend_on_the_number_of_threads() {
    let map = large();
    for name in ["map.geojson", "map.shp", "map.gpkg"] {
        let [one, three] = [1, 3].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let written = pool.install(|| export(&map, name, Some(&LAYERS)));
            written.exported.files.iter().map(|file| fs::read(file).unwrap()).collect::<Vec<_>>()
        });
        assert!(one == three, "{name}");
    }
}

#[test]
fn every_feature_is_written_once_and_in_order() {
    let map = large();
    let expected = features(&map, Layer::Hexes);
    let labels: Vec<_> = expected.iter().map(|hex| hex.field("label").unwrap().to_string()).collect();

    let written = export(&map, "map.shp", Some(&[Layer::Hexes]));
    let shapes = shapefile::read(&written.path).unwrap();
    let text =
        |record: &shapefile::dbase::Record, field| Option::<String>::try_from(record.get(field)?.clone()).ok()?;
    assert!(shapes.iter().map(|(_, record)| text(record, "label").unwrap()).eq(labels.iter().cloned()));
    assert_eq!(text(&shapes[shapes.len() - 2].1, "name").unwrap(), "A name much wider than any other");

    let written = export(&map, "map.gpkg", Some(&[Layer::Hexes]));
    let database = rusqlite::Connection::open(&written.path).unwrap();
    let mut query = database.prepare("SELECT label FROM hexes JOIN rtree_hexes_geom ON id = fid ORDER BY fid").unwrap();
    assert!(query.query_map([], |row| row.get::<_, String>(0)).unwrap().map(Result::unwrap).eq(labels.iter().cloned()));

    let written = export(&map, "map.geojson", Some(&[Layer::Hexes]));
    let json: serde_json::Value = serde_json::from_slice(&fs::read(&written.path).unwrap()).unwrap();
    assert!(
        json["features"].as_array().unwrap().iter().map(|hex| hex["properties"]["label"].as_str().unwrap()).eq(&labels)
    );
}

//! `new`, `info` and `geocode`.

use serde_json::json;

use crate::program::{Folder, in_checkout};

pub(crate) const FIVE_LINES: &str = "0101 Clear
0102 Woods
0301 Road, 0301-0302 Road, 0302 Road, 0302-0303 Road
0301-0401 River, 0302-0401 River
0402\\0502 Slope
";

#[test]
fn entries_geocode_to_the_published_points() {
    let entries =
        ["0102 Woods", "0301-0401 River", "0301-0302 Road", r"0402\0502 Slope", r"0302\0303 Road", "0301 3 River"];
    let found = Folder::new().json(&[&["geocode"][..], &entries].concat())["places"].take();
    let brief = |entry: &serde_json::Value| json!([entry["kind"], entry["x"], entry["y"], entry["terrain"]]);
    let expected = [
        json!(["hex", 4.0, 12.0, "Woods"]),
        json!(["hexside", 9.0, 9.0, "River"]),
        json!(["hexside", 8.0, 10.0, "Road"]),
        json!(["edge", 10.5, 13.5, "Slope"]),
        json!(["edge", 8.0, 13.0, "Road"]),
        json!(["hexside", 9.0, 9.0, "River"]),
    ];
    assert_eq!(found.as_array().unwrap().iter().map(brief).collect::<Vec<_>>(), expected);
}

#[test]
fn geocode_takes_loose_words_and_goes_back() {
    let folder = Folder::new();
    let run = folder.ok(&["geocode", "0301", "3", "River", "0101", "--xy", "11.5,12.5"]);
    let labels: Vec<_> = run.stdout.lines().map(|line| line.split(' ').next().unwrap()).collect();
    assert_eq!(labels, ["0301-0401", "0101", r"0502\0402"]);
    assert!(run.stderr.contains("write 0301-0401"), "{}", run.stderr);
    folder.refuses(&["geocode", "--xy", "5,8.25"], &["no hex, hexside or edge"]);
    folder.refuses(&["geocode", "0101-0303 River"], &["0101 and 0303 are not neighbours"]);
}

#[test]
fn what_starts_with_a_minus_is_no_flag() {
    let folder = Folder::new().with("a.hexmap", "-01-01 Woods, 0101 Clear");
    let found = folder.json(&["geocode", "-0100 Woods", "--xy", "-4,-4", "0101", "--map", "a.hexmap", "-01-01"]);
    let labels: Vec<_> =
        found["places"].as_array().unwrap().iter().map(|entry| entry["label"].as_str().unwrap()).collect();
    assert_eq!(labels, ["-0100", "0101", "-01-01", "-03-02"]);
    folder.ok(&["crop", "a.hexmap", "-01-01", "-o", "-1.hexmap", "--", "0000"]);
    assert_eq!(folder.json(&["info", "-1.hexmap"])["cells"], 4);
    for wrong in [&["geocode", "-0100", "--mapp", "a.hexmap"][..], &["crop", "a.hexmap", "-01-01", "0000", "-o"]] {
        assert_eq!(folder.run(wrong).status, 2, "{wrong:?}");
    }
}

#[test]
fn a_spacing_is_rounded_for_a_person_and_kept_whole_in_the_map() {
    let folder = Folder::new().with("a.hexmap", "spacing: 500m\n0101 Clear");
    assert!(folder.ok(&["split", "a.hexmap", "--by", "3", "-o", "b.gpkg"]).stdout.starts_with("166.667m between"));
    assert!(folder.ok(&["info", "b.gpkg"]).stdout.contains(" 166.667m\n"));
    assert_eq!(folder.json(&["info", "b.gpkg"])["spacing"], "166.66666666666666m");
}

#[test]
fn info_keeps_secrets_apart() {
    let map = "0101 Town note=Inn, 0101-0102 Wall\nsecret 0101 Lair note=Dragon\nsecret 0101-0102 Door";
    let info = Folder::new().with("a.hexmap", map).json(&["info", "a.hexmap", "0101"]);
    let both = |key: &str| json!([info[key], info[format!("secret_{key}")]]);
    assert_eq!(both("terrain"), json!([["Town"], ["Lair"]]));
    assert_eq!(both("attributes"), json!([{"note": "Inn"}, {"note": "Dragon"}]));
    assert_eq!(both("sides"), json!([{"0101-0102": ["Wall"]}, {"0101-0102": ["Door"]}]));
}

#[test]
fn info_counts_the_five_lines() {
    let info = Folder::new().with("a.hexmap", FIVE_LINES).json(&["info", "a.hexmap"]);
    assert_eq!(info["cells"], 15);
    assert_eq!(info["terrain"], json!({"clear": 14, "woods": 1, "road": 2}));
    assert_eq!(info["hexsides"], json!({"river": 2}));
    assert_eq!([&info["paths"], &info["half_paths"]], [&json!({"road": 1}); 2]);
    assert_eq!(info["edges"], json!({"slope": 1}));
}

#[test]
fn info_tells_all_about_one_hex() {
    let info = Folder::new().with("a.hexmap", FIVE_LINES).json(&["info", "a.hexmap", "302"]);
    assert_eq!(info["sides"], json!({"0301-0302": ["Road"], "0302-0303": ["Road"], "0302-0401": ["River"]}));
    assert_eq!(info["neighbours"], json!(["0201", "0202", "0301", "0303", "0401", "0402"]));
}

#[test]
fn new_makes_a_filled_map_of_any_grid() {
    let folder = Folder::new();
    for grid in ["square", "hex-flat", "hex-pointy"] {
        let _ = std::fs::remove_file(folder.path("a.hexmap"));
        folder.ok(&[
            "new", "--cols", "120", "--rows", "3", "--grid", grid, "--fill", "sea", "--lat", "-5", "--lon", "-7", "-o",
            "a.hexmap",
        ]);
        let info = folder.json(&["info", "a.hexmap"]);
        assert_eq!((&info["grid"], &info["terrain"]), (&json!(grid), &json!({"sea": 360})));
        assert_eq!(info["extent"], json!(["001001", "120003"]));
        assert!(folder.read("a.hexmap").contains("lat: -5\n"));
    }
    folder.refuses(&["new", "--cols", "0", "--rows", "3", "-o", "b.hexmap"], &["no cells"]);
    folder.refuses(&["new", "--cols", "90000", "--rows", "90000", "-o", "b.hexmap"], &["too large"]);
    assert_eq!(folder.files(), ["a.hexmap"]);
}

#[test]
fn wrong_usage_and_bad_input_have_their_own_status() {
    let folder = Folder::new();
    assert_eq!(folder.run(&["export"]).status, 2);
    // Each of these flags would do nothing.
    assert_eq!(folder.run(&["geocode", "0101", "--read-grid", "square"]).status, 2);
    assert_eq!(folder.run(&["check", "missing.hexmap", "--cell-pixels", "9"]).status, 2);
    folder.refuses(&["info", "missing.hexmap"], &["missing.hexmap", "no such file"]);
    folder.refuses(&["info", &in_checkout("crates")], &["folder"]);
    assert!(folder.ok(&["completions", "bash"]).stdout.contains("geocode"));
}

#[test]
fn a_blank_map_replaces_no_file() {
    let folder = Folder::new().with("a.hexmap", "0101 Woods");
    folder.refuses(&["new", "--cols", "2", "--rows", "2", "-o", "a.hexmap"], &["a.hexmap", "there already"]);
    assert_eq!(folder.read("a.hexmap"), "0101 Woods");
}

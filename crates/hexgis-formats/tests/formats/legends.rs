use hexgis_core::{Lie, Reading, text};
use hexgis_formats::LegendFile;

use crate::support::*;

fn translated(source: &str, legend: &str) -> Reading {
    read_with(source, &options(|options| options.legend = Some(LegendFile::parse(legend).unwrap()))).unwrap()
}

const WESNOTH: &str = "Xu, Xu, Xu, Xu\nXu, Re, Gs^Fp, Xu\nXu, Re, Zz^Fds, Xu\nXu, Xu, Xu, Xu\n";

#[test]
fn a_legend_renames_multiplies_and_drops_words() {
    let reading =
        translated(WESNOTH, "[terrain]\nre = \"Road\"\nGs = \"\"\n\"^F*\" = \"Woods:2, Hills\"\n\"^Fds\" = \"River\"");
    let map = &reading.map;
    assert_eq!(entries(map), ["1,1 Road", "1,2 Road", "2,1 Woods:2 Hills", "2,2 Zz River", "1,1-1,2 Road"]);
    assert_eq!((map.legend.find("Gs"), map.legend.style(map.legend.find("River").unwrap()).lie), (None, Lie::Fills));
    assert_warned(&reading.warnings, "the legend does not list `Zz`");
}

#[test]
fn a_translated_line_lies_as_it_did_and_a_level_can_have_its_own_meaning() {
    let map = translated("0101 sand\n0101-0102 brook\ninclude default.txt", "[terrain]\nbrook = \"Stream\"").map;
    assert_eq!(map.summary().paths["stream"], 1);
    let map = translated("0101 Woods:1, 0102 Woods:2", "[terrain]\nwoods = \"Scrub\"\n\"woods:2\" = \"Forest\"").map;
    assert_eq!(entries(&map), ["0101 Scrub:1", "0102 Forest"]);
}

#[test]
fn the_starter_lists_every_word_with_a_guess_and_reads_back() {
    let starter = LegendFile::starter(&read(WESNOTH).map);
    let map = translated(WESNOTH, &starter).map;
    assert_eq!(entries(&map), ["1,1 Pavement", "1,2 Pavement", "2,1 Grass Forest", "2,2 Zz Forest"], "{starter}");
    let tinted = "0101 green trees cliff0\n0102 white\ninclude default.txt";
    let map = translated(tinted, &LegendFile::starter(&read(tinted).map)).map;
    assert_eq!(entries(&map), ["0101 Trees cliff0", "0102 white"]);
    let words = text::read("0101 fir-forest, 0102 forest-hill, 0103 terrain=\"a \\\"b\\\" \\\\\"").unwrap().map;
    let map = translated(&text::write(&words), &LegendFile::starter(&words)).map;
    assert_eq!(entries(&map), ["0101 Forest", "0102 Forest Hill", "0103 a \"b\" \\"]);
}

#[test]
fn a_faulty_legend_is_refused() {
    for (legend, expected) in [
        ("[terrain]\ngid:7 = \"Woods\"", "line 2: this is not valid TOML"),
        ("[terain]\na = \"b\"", "unknown key `terain`; did you mean `terrain`?"),
        ("version = 2\n[words]", "version 2"),
        ("[terrain]\na = \"Sea\"\nA = \"Woods\"", "two meanings"),
    ] {
        let problem = LegendFile::parse(legend).unwrap_err().to_string();
        assert!(problem.contains(expected), "{problem}");
    }
}

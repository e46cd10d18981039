//! The manual's maps read and its links lead somewhere. Its commands are run by `tests/manual`.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::program::in_checkout;

fn pages() -> Vec<(PathBuf, String)> {
    let in_folder = |folder| fs::read_dir(in_checkout(folder)).unwrap().map(|entry| entry.unwrap().path());
    let paths = [".", "docs", "docs/benchmarks"].into_iter().flat_map(in_folder);
    let pages = paths.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages.map(|path| (path.clone(), fs::read_to_string(path).unwrap().replace("\r\n", "\n"))).collect()
}

/// Each piece of text that stands between `opening` and the next `closing`.
fn between<'a>(text: &'a str, opening: &'a str, closing: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(opening).skip(1).filter_map(move |rest| Some(rest.split_once(closing)?.0))
}

#[test]
fn every_map_in_the_manual_reads() {
    let pages = pages();
    let maps: Vec<_> = pages.iter().flat_map(|(_, text)| between(text, "```hexmap\n", "```")).collect();
    assert!(maps.len() >= 5);
    for map in maps {
        hexgis_core::text::read(map).unwrap_or_else(|problem| panic!("{problem}\n{map}"));
    }
}

#[test]
fn every_link_leads_somewhere() {
    for (path, text) in pages() {
        let links = between(&text, "](", ")").chain(between(&text, "src=\"", "\""));
        for link in links.filter(|link| !link.contains("://")) {
            let file = Path::new(link.split('#').next().unwrap());
            assert!(path.with_file_name(file).exists(), "{}: {link}", path.display());
        }
    }
}

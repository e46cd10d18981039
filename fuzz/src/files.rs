//! Inputs as files, and as the flags that go with them.

use std::{
    fs,
    io::{Cursor, Write},
    path::{Path, PathBuf},
};

use hexgis_core::{Parity, text};
use hexgis_formats::{LegendFile, ReadOptions};
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use crate::{accepted, exercise, is_small, parts, texts};

/// Calls `read` with a file of this name and content, which is alone in its folder.
pub fn with_file<T>(name: &str, content: &[u8], read: impl FnOnce(&Path) -> T) -> T {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, content).unwrap();
    read(&path)
}

/// A zip file of an input's parts, each named by its first line. No fuzzer would get the checksums right.
pub fn zipped(data: &[u8]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for part in parts(data) {
        let (name, content) = part.split_at(part.iter().take(100).position(|&byte| byte == b'\n').unwrap_or(0));
        if zip.start_file(String::from_utf8_lossy(name), stored).is_ok() {
            zip.write_all(content.get(1..).unwrap_or_default()).unwrap();
        }
    }
    zip.finish().unwrap().into_inner()
}

/// The options in an input's later parts: flags, one to a line; a legend file; and a map to be like.
pub fn options(data: &[u8]) -> ReadOptions {
    let [_, flags, legend, like] = texts(data);
    let mut options = ReadOptions::default();
    for (flag, value) in flags.lines().filter_map(|line| line.split_once(' ')) {
        match flag {
            "read-as" => options.format = value.parse().ok(),
            "read-grid" => options.grid = value.parse().ok(),
            "read-shifted" => options.shifted = Some(if value == "odd" { Parity::Odd } else { Parity::Even }),
            "axial" => options.axial = true,
            "part" => options.part = Some(value.into()),
            "label-column" => options.label_column = Some(value.into()),
            "terrain-column" => options.terrain_column = Some(value.into()),
            _ => {}
        }
    }
    options.legend = Some(legend).filter(|text| !text.is_empty()).and_then(|text| accepted(LegendFile::parse(&text)));
    options.like = text::read(&like).ok().map(|reading| reading.map).filter(is_small);
    options
}

/// A name in a folder that is not there, so that no companion is found.
pub fn nowhere(name: &str) -> PathBuf {
    Path::new("no such folder").join(name)
}

/// Reads an input's first part as a map file, with the [`options`] that follow it.
pub fn read_map(name: &str, data: &[u8]) {
    if let Some(reading) = accepted(hexgis_formats::read(parts(data)[0], &nowhere(name), &options(data))) {
        exercise(&reading.map);
    }
}

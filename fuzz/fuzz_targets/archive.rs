//! Workbooks (xlsx and ods) and VASSAL modules.

#![no_main]

use hexgis_fuzz::{
    accepted, exercise,
    files::{nowhere, zipped},
};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let Some(reading) = accepted(hexgis_formats::read(&zipped(data), &nowhere("map.zip"), &Default::default())) {
        exercise(&reading.map);
    }
});

//! GeoJSON that was exported and then edited, read back as a map.

#![no_main]

use hexgis_fuzz::{
    accepted, exercise,
    files::{options, with_file},
    parts,
};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let Some(reading) = accepted(with_file("map.geojson", parts(data)[0], |path| hexgis::open(path, &options(data))))
    {
        exercise(&reading.map);
    }
});

//! Puts hex and square game maps on the ground, as styled GIS layers.
//!
//! | To | Use |
//! |---|---|
//! | read a map in any format | [`open`] |
//! | write it in any format | [`export`] |
//! | make a map from real ground | [`sample`] |
//! | go between its places and the ground | [`Georeference`] |
//! | get its layers as [`geo_types`] | [`Layer`] |
//!
//! ```
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("map.gpkg");
//! let map = hexgis_core::text::read("lat: 50\nlon: 10\n0102 Woods, 0301-0401 River")?.map;
//! let exported = hexgis::export(&map, &path, &Default::default())?;
//! assert_eq!(exported.files, [path]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bounds;
mod crs;
mod export;
#[cfg(feature = "gdal")]
mod gdal;
mod georeference;
mod layers;
mod open;
mod qgis;
mod readback;
pub mod sample;
mod source;
mod write;

pub use crs::Crs;
pub use export::{ExportOptions, Exported, export};
pub use geo_types;
pub use georeference::Georeference;
pub use layers::{Feature, Layer};
pub use open::open;
#[cfg(fuzzing)]
pub use source::fuzzing;

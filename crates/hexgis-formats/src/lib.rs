//! Reads game maps as other tools keep them, and draws them.
//!
//! | To | Use |
//! |---|---|
//! | read a map in any format | [`read`] |
//! | say what a file's tile ids, codes or words mean | [`LegendFile`] |
//! | join a spreadsheet key to a map | [`join_key`] |
//! | draw a map as SVG or PNG | [`picture`] |
//! | show a result over a map | [`Overlay`] |
//!
//! Files of every format are written by `export` in the `hexgis` crate.

mod assemble;
mod background;
mod decode;
mod early_flush;
mod format;
mod hexjson;
mod hexmap;
mod input;
#[doc(hidden)]
pub mod internal;
mod legend_file;
mod lines;
mod markup;
mod megamek;
mod options;
mod overlay;
pub mod picture;
mod read;
mod recognise;
mod source;
mod spreadsheet;
mod staging;
mod tabletop;
mod textmapper;
mod tiled;
mod travel_overlays;
mod unpack;
mod vassal;
mod vocabulary;
mod wesnoth;
mod worldographer;

pub use format::Format;
pub use legend_file::LegendFile;
pub use options::ReadOptions;
pub use overlay::{Mark, MarkShape, Overlay, OverlayLayer};
pub use read::read;
pub use spreadsheet::{KeyFinding, KeyReport, join_key};
pub use tabletop::Roll20Settings;

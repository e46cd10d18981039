//! What the other crates of hexgis share. It may change in any release.

pub use crate::{
    decode::decode,
    hexmap::write_hexmap,
    input::{MOST_INPUT_BYTES, read_file, read_text_file},
    picture::revealed::revealed_image,
    source::{Source, fix_source},
    spreadsheet::{SheetKind, write_spreadsheet},
    staging::{StagedFile, Staging},
    tabletop::TabletopScene,
    tiled::{TiledKind, write_tiled},
};

/// How each terrain is drawn.
pub mod look {
    pub use crate::picture::look::*;
}

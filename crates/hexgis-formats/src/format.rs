//! The formats of text, by name.

use std::{fmt, str::FromStr};

use hexgis_core::Problem;

/// A format of text that [`read`](crate::read) knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The native map text.
    Hexmap,
    /// A spreadsheet with one or more rows for each hex.
    Key,
    /// A spreadsheet with a cell for each hex.
    Matrix,
    /// A MegaMek board.
    MegaMek,
    /// Text Mapper text, alone or in an Obsidian note.
    TextMapper,
    /// A Tiled map, as XML or JSON.
    Tiled,
    /// A Worldographer map.
    Worldographer,
    /// A Battle for Wesnoth map.
    Wesnoth,
    /// A HexJSON layout.
    HexJson,
    /// The build file of a VASSAL module.
    Vassal,
}

impl Format {
    /// Every format.
    pub const ALL: &'static [Self] = &[
        Self::Hexmap,
        Self::Key,
        Self::Matrix,
        Self::MegaMek,
        Self::TextMapper,
        Self::Tiled,
        Self::Worldographer,
        Self::Wesnoth,
        Self::HexJson,
        Self::Vassal,
    ];

    /// The word for it in flags.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Hexmap => "hexmap",
            Self::Key => "key",
            Self::Matrix => "matrix",
            Self::MegaMek => "megamek",
            Self::TextMapper => "text-mapper",
            Self::Tiled => "tiled",
            Self::Worldographer => "worldographer",
            Self::Wesnoth => "wesnoth",
            Self::HexJson => "hexjson",
            Self::Vassal => "vassal",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Format {
    type Err = Problem;

    fn from_str(name: &str) -> Result<Self, Problem> {
        let found = Self::ALL.iter().find(|format| format.name().eq_ignore_ascii_case(name));
        found.copied().ok_or_else(|| Problem::unknown("format", name, Self::ALL.iter().map(|format| format.name())))
    }
}

//! Crops, grows, joins, splits and compares maps. Every adjacency survives each edit, and so does each hex's
//! place on Earth.
//!
//! ```
//! use hexgis_core::{edit, text};
//!
//! let map = text::read("0101 Road, 0101-0201 Road, 0201 Road")?.map;
//! let grown = edit::grow(&map, &[(edit::Side::West, 2)], None)?.map;
//! assert_eq!(grown.label(grown.cells().next().unwrap()), "-0101");
//! assert_eq!(edit::diff(&map, &grown).iter().filter(|change| change.kind == "hex").count(), 2);
//! # Ok::<(), hexgis_core::Problem>(())
//! ```

mod copy;
mod diff;
mod draw;
mod join;
mod resize;
mod split;

pub use diff::{Change, diff};
#[doc(hidden)]
pub use draw::draw;
pub use join::{Seam, join};
pub use resize::{crop, grow};
pub use split::split;

/// A side of a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// Above the first row.
    North,
    /// Right of the last column.
    East,
    /// Below the last row.
    South,
    /// Left of the first column.
    West,
}

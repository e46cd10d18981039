//! The grid itself, and the integer places on it.

mod angle;
mod cell;
mod follow;
mod lattice;
mod metric;
mod outline;
mod place;
mod point;
mod runs;
mod sheet;
#[cfg(feature = "serde")]
mod stored;
mod trace;
mod view;

use std::{fmt, str::FromStr};

pub use angle::Bearing;
pub(crate) use cell::cell_arithmetic;
pub use cell::{COORDINATE_LIMIT, Cell, Coordinate};
pub use lattice::LatticePoint;
pub(crate) use lattice::ROOT_3;
pub(crate) use metric::cross;
pub use metric::{Metric, Moves};
pub use outline::Outline;
pub use place::{Corner, Edge, Hexside, Place};
pub use point::Point;
pub(crate) use runs::Run;
pub use sheet::{ColRow, Extent, Parity, Sheet};
pub use trace::Crossing;
#[cfg(feature = "rules")]
pub(crate) use view::VIEW_LIMIT;

use crate::Problem;

/// The shape of a grid's cells, chosen at run time.
///
/// A grid gives a [`Cell`] its meaning. Its *plane* is measured in cells: adjoining centres are one
/// unit apart and y runs down. Hex `0,0` is centred on the origin; square `x,y` spans `x..x+1`, `y..y+1`.
///
/// ```
/// use hexgis_core::{Cell, Grid, Point};
///
/// assert_eq!(Grid::HexFlat.distance(Cell::new(0, 0), Cell::new(3, -1)), 3);
/// assert_eq!(Grid::Square.centre(Cell::new(2, 0)), Point::new(2.5, 0.5));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Grid {
    /// Hexes with a flat top, standing in columns.
    #[default]
    HexFlat,
    /// Hexes with a pointed top, lying in rows.
    HexPointy,
    /// Squares.
    Square,
}

impl Grid {
    /// Every grid.
    pub const ALL: [Self; 3] = [Self::HexFlat, Self::HexPointy, Self::Square];

    /// The name used in files and flags: `hex-flat`, `hex-pointy` or `square`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::HexFlat => "hex-flat",
            Self::HexPointy => "hex-pointy",
            Self::Square => "square",
        }
    }

    /// Whether the cells are hexes.
    pub const fn is_hex(self) -> bool {
        !matches!(self, Self::Square)
    }

    /// The step across each side of a cell, clockwise from `+x`.
    ///
    /// The step in the second half of the list undoes the one in the first half.
    #[inline]
    pub const fn steps(self) -> &'static [Cell] {
        self.metric(Moves::Four).steps()
    }

    /// The cells that share a side with `cell`, in the order of [`steps`](Self::steps).
    #[inline]
    pub fn neighbours(self, cell: Cell) -> impl ExactSizeIterator<Item = Cell> + Clone {
        self.steps().iter().map(move |&step| cell + step)
    }

    /// The index in [`steps`](Self::steps) that leads from one cell to the other, if they share a side.
    #[inline]
    pub fn step_index(self, from: Cell, to: Cell) -> Option<usize> {
        let step = Cell::new(to.x.checked_sub(from.x)?, to.y.checked_sub(from.y)?);
        self.steps().iter().position(|&candidate| candidate == step)
    }

    /// The neighbour in a wargame direction: 1 is north (north-east on pointy hexes), then clockwise.
    #[doc(hidden)]
    pub fn compass_neighbour(self, cell: Cell, direction: usize) -> Option<Cell> {
        let steps = self.steps();
        let first = match self {
            Self::HexFlat => 4,
            Self::HexPointy => 5,
            Self::Square => 3,
        };
        (1..=steps.len()).contains(&direction).then(|| cell + steps[(first + direction - 1) % steps.len()])
    }

    /// The fewest sides crossed between two cells.
    #[inline]
    pub fn distance(self, from: Cell, to: Cell) -> u64 {
        self.metric(Moves::Four).distance(from, to)
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Grid {
    type Err = Problem;

    fn from_str(name: &str) -> Result<Self, Problem> {
        Self::ALL
            .into_iter()
            .find(|grid| grid.name().eq_ignore_ascii_case(name))
            .ok_or_else(|| Problem::unknown("grid", name, Self::ALL.map(Self::name)))
    }
}

use super::{Cell, Grid};

/// Whether a move on squares may be diagonal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Moves {
    /// Across the four sides only.
    Four,
    /// Across the four sides and the four corners.
    Eight,
}

/// Which cells are one step apart. Distances, lines, ranges, rings and searches all follow from it.
///
/// ```
/// use hexgis_core::{Cell, Grid, Metric, Moves};
///
/// let (a, b) = (Cell::new(0, 0), Cell::new(3, 2));
/// assert_eq!(Metric::Manhattan.distance(a, b), 5);
/// assert_eq!(Grid::Square.metric(Moves::Eight).distance(a, b), 3);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Metric {
    /// Hexes, with six steps.
    Hex,
    /// Squares, with four steps.
    Manhattan,
    /// Squares, with eight steps. The odd ones are diagonal.
    Chebyshev,
}

const HEX_STEPS: [Cell; 6] =
    [Cell::new(1, 0), Cell::new(0, 1), Cell::new(-1, 1), Cell::new(-1, 0), Cell::new(0, -1), Cell::new(1, -1)];
const FOUR_STEPS: [Cell; 4] = [Cell::new(1, 0), Cell::new(0, 1), Cell::new(-1, 0), Cell::new(0, -1)];
const EIGHT_STEPS: [Cell; 8] = [
    Cell::new(1, 0),
    Cell::new(1, 1),
    Cell::new(0, 1),
    Cell::new(-1, 1),
    Cell::new(-1, 0),
    Cell::new(-1, -1),
    Cell::new(0, -1),
    Cell::new(1, -1),
];

impl Metric {
    /// Every metric.
    pub const ALL: [Self; 3] = [Self::Hex, Self::Manhattan, Self::Chebyshev];

    /// The steps, clockwise from `+x`. A *direction* is an index into this list.
    #[inline]
    pub const fn steps(self) -> &'static [Cell] {
        match self {
            Self::Hex => &HEX_STEPS,
            Self::Manhattan => &FOUR_STEPS,
            Self::Chebyshev => &EIGHT_STEPS,
        }
    }

    /// The fewest steps between two cells. It is exact for any coordinates.
    #[inline]
    pub const fn distance(self, from: Cell, to: Cell) -> u64 {
        let [dx, dy] = from.offset_to(to);
        let (across, down) = (dx.unsigned_abs(), dy.unsigned_abs());
        match self {
            Self::Hex => (across + down + (dx + dy).unsigned_abs()) / 2,
            Self::Manhattan => across + down,
            Self::Chebyshev if across > down => across,
            Self::Chebyshev => down,
        }
    }

    /// The square of the straight distance between two centres, in cells. It is exact for any coordinates.
    #[inline]
    pub const fn squared_euclidean(self, from: Cell, to: Cell) -> u128 {
        let [dx, dy] = from.offset_to(to);
        let (dx, dy) = (dx as i128, dy as i128);
        (dx * dx + dy * dy + if matches!(self, Self::Hex) { dx * dy } else { 0 }) as u128
    }

    /// The straight distance between two centres, in cells.
    #[inline]
    pub fn euclidean(self, from: Cell, to: Cell) -> f64 {
        let [dx, dy] = from.offset_to(to).map(|part| part as f64);
        (dx * dx + dy * dy + if self == Self::Hex { dx * dy } else { 0.0 }).sqrt()
    }

    /// How many cells are at most `radius` steps from any one.
    pub const fn range_count(self, radius: u32) -> u128 {
        self.cells_within(radius as u128)
    }

    pub(crate) const fn cells_within(self, radius: u128) -> u128 {
        1 + self.steps().len() as u128 * radius * (radius + 1) / 2
    }

    /// The step in a direction, which may have gone round more than once.
    #[inline]
    pub(crate) const fn step(self, direction: usize) -> Cell {
        match self {
            Self::Hex => HEX_STEPS[direction % 6],
            Self::Manhattan => FOUR_STEPS[direction % 4],
            Self::Chebyshev => EIGHT_STEPS[direction % 8],
        }
    }

    /// Splits the way between two cells into some steps in one direction, at least one unless the cells
    /// are the same, and some in the next direction clockwise.
    #[inline]
    pub(crate) fn legs(self, from: Cell, to: Cell) -> (usize, [i64; 2]) {
        let offset = from.offset_to(to);
        (0..self.steps().len())
            .map(|direction| {
                let [first, second] = [self.step(direction).wide(), self.step(direction + 1).wide()];
                (direction, [cross(offset, second), cross(first, offset)])
            })
            .find(|&(_, [first, second])| first > 0 && second >= 0)
            .unwrap_or_default()
    }
}

/// The cross product in cell coordinates: positive when `b` is clockwise of `a`, on every grid.
#[inline]
pub(crate) const fn cross(a: [i64; 2], b: [i64; 2]) -> i64 {
    a[0] * b[1] - a[1] * b[0]
}

impl From<Moves> for Metric {
    #[inline]
    fn from(moves: Moves) -> Self {
        Grid::Square.metric(moves)
    }
}

impl Grid {
    /// The grid's metric. Hexes have only one, whatever `moves` says.
    #[inline]
    pub const fn metric(self, moves: Moves) -> Metric {
        match (self, moves) {
            (Self::HexFlat | Self::HexPointy, _) => Metric::Hex,
            (Self::Square, Moves::Four) => Metric::Manhattan,
            (Self::Square, Moves::Eight) => Metric::Chebyshev,
        }
    }
}

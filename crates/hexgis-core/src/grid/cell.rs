use std::{fmt, hash::Hash, str::FromStr};

use crate::Problem;

/// The largest coordinate, either side of zero, for which every operation is exact.
///
/// Whatever reads a cell from text, from a point or through `serde` checks it, as do searches, sight and storage.
/// Beyond it, distances stay exact, and arithmetic panics rather than give a wrong answer.
pub const COORDINATE_LIMIT: i32 = 1 << 28;

/// A cell of a [`Grid`](crate::Grid) chosen at run time: axial `q,r` on hexes, `x,y` on squares.
///
/// Cells sort by `x`, then `y`. Where the grid is fixed, [`Hex`](crate::Hex) and [`Square`](crate::Square) say more.
///
/// Arithmetic panics rather than overflow, in every build: see [`COORDINATE_LIMIT`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(into = "[i32; 2]"))]
pub struct Cell {
    /// Axial `q`, or the square's `x`.
    pub x: i32,
    /// Axial `r`, or the square's `y`.
    pub y: i32,
}

impl Cell {
    /// The cell at `x,y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// Whether both coordinates are within [`COORDINATE_LIMIT`].
    pub const fn in_range(self) -> bool {
        self.x.unsigned_abs() <= COORDINATE_LIMIT as u32 && self.y.unsigned_abs() <= COORDINATE_LIMIT as u32
    }

    /// This cell, if it is [in range](Self::in_range).
    ///
    /// # Errors
    /// If it is not.
    #[inline]
    pub fn checked(self) -> Result<Self, Problem> {
        if self.in_range() {
            return Ok(self);
        }
        Err(Problem::new(format!("cell {self} is too far from the origin"))
            .with_fix(format!("keep each coordinate within {COORDINATE_LIMIT} of zero")))
    }

    #[inline]
    pub(crate) const fn wide(self) -> [i64; 2] {
        [self.x as i64, self.y as i64]
    }

    #[inline]
    pub(crate) const fn offset_to(self, to: Self) -> [i64; 2] {
        [to.x as i64 - self.x as i64, to.y as i64 - self.y as i64]
    }

    /// For inner loops whose bounds have been checked already.
    #[inline]
    pub(crate) const fn wrapping_add(self, step: Self) -> Self {
        Self::new(self.x.wrapping_add(step.x), self.y.wrapping_add(step.y))
    }
}

/// A cell of any type: a [`Cell`], or one that knows its own shape. Shapes and searches return the type they are given.
pub trait Coordinate: Copy + Ord + Hash + fmt::Debug + From<Cell> + Into<Cell> + 'static {}

impl Coordinate for Cell {}

/// Arithmetic that panics rather than overflow, in every build.
macro_rules! cell_arithmetic {
    ($name:ident { $x:ident, $y:ident }) => {
        impl std::ops::Add for $name {
            type Output = Self;

            #[inline]
            fn add(self, step: Self) -> Self {
                Self::new(self.$x.strict_add(step.$x), self.$y.strict_add(step.$y))
            }
        }

        impl std::ops::Sub for $name {
            type Output = Self;

            #[inline]
            fn sub(self, step: Self) -> Self {
                Self::new(self.$x.strict_sub(step.$x), self.$y.strict_sub(step.$y))
            }
        }

        impl std::ops::Mul<i32> for $name {
            type Output = Self;

            #[inline]
            fn mul(self, factor: i32) -> Self {
                Self::new(self.$x.strict_mul(factor), self.$y.strict_mul(factor))
            }
        }

        impl std::ops::Neg for $name {
            type Output = Self;

            #[inline]
            fn neg(self) -> Self {
                self * -1
            }
        }

        impl std::ops::AddAssign for $name {
            #[inline]
            fn add_assign(&mut self, step: Self) {
                *self = *self + step;
            }
        }

        impl std::ops::SubAssign for $name {
            #[inline]
            fn sub_assign(&mut self, step: Self) {
                *self = *self - step;
            }
        }

        impl std::iter::Sum for $name {
            fn sum<I: Iterator<Item = Self>>(steps: I) -> Self {
                steps.fold(Self::default(), std::ops::Add::add)
            }
        }
    };
}

pub(crate) use cell_arithmetic;

cell_arithmetic!(Cell { x, y });

/// Reads `x,y`, as a cell is displayed.
impl FromStr for Cell {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self, Problem> {
        let number = |part: &str| part.trim().parse().ok();
        let cell = text.split_once(',').and_then(|(x, y)| Some(Self::new(number(x)?, number(y)?)));
        let fix = || format!("write two whole numbers within {COORDINATE_LIMIT} of zero, such as `3,-2`");
        cell.ok_or_else(|| Problem::new(format!("`{text}` is not a cell")).with_fix(fix()))?.checked()
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Cell {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from(<[i32; 2]>::deserialize(deserializer)?).checked().map_err(serde::de::Error::custom)
    }
}

impl From<[i32; 2]> for Cell {
    fn from([x, y]: [i32; 2]) -> Self {
        Self::new(x, y)
    }
}

impl From<Cell> for [i32; 2] {
    fn from(cell: Cell) -> Self {
        [cell.x, cell.y]
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

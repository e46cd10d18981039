//! What is accepted, and how near counts as equal.

use crate::{Point, Problem};

/// The farthest that a point or a level may be from zero, in cells.
pub const POSITION_LIMIT: f64 = 100_000_000.0;
/// The greatest size of a template, and the greatest reach or range, in cells.
pub const SIZE_LIMIT: f64 = 500.0;
/// The greatest width, length and height of a token, in cells.
pub const FOOTPRINT_LIMIT: f64 = 24.0;
/// The most tokens in a scene.
pub(super) const TOKEN_LIMIT: usize = 4096;
/// The most steps, and the most waypoints, in a path.
pub const STEP_LIMIT: usize = 100_000;
/// The most positions that a search for a range or a path may hold.
pub(super) const SEARCH_LIMIT: usize = 1_000_000;

/// The greatest cost, multiplier or scale, which keeps every total finite.
pub(super) const FACTOR_LIMIT: f64 = 1e9;
/// Lengths and shares of a cell that differ by less than this are a tie.
pub(super) const TIE: f64 = 1e-9;

/// `value`, if it is a number from `least` to `most`.
#[inline]
pub(super) fn within(what: &str, value: f64, least: f64, most: f64) -> Result<f64, Problem> {
    if value >= least && value <= most { Ok(value) } else { Err(out_of_range(what, value, least, most)) }
}

#[cold]
fn out_of_range(what: &str, value: f64, least: f64, most: f64) -> Problem {
    let value = if value.abs() < 1e15 { value.to_string() } else { format!("{value:e}") };
    Problem::new(format!("{what} cannot be {value}")).with_fix(format!(
        "give a number from {} to {}",
        tidy(least),
        tidy(most)
    ))
}

/// `value`, if it can be a coordinate, a level or a direction.
#[inline]
pub(super) fn coordinate(what: &str, value: f64) -> Result<f64, Problem> {
    within(what, value, -POSITION_LIMIT, POSITION_LIMIT)
}

/// `point`, if it lies within [`POSITION_LIMIT`].
#[inline]
pub(super) fn position(what: &str, point: Point) -> Result<Point, Problem> {
    Ok(Point::new(coordinate(what, point.x)?, coordinate(what, point.y)?))
}

/// Takes the rounding noise off a sum, so that three steps of 0.1 are 0.3 and three of a third are 1.
pub(super) fn tidy(value: f64) -> f64 {
    let rounded = (value * 1e6).round() / 1e6;
    if (value - rounded).abs() <= 1e-12 * value.abs() { rounded } else { value }
}

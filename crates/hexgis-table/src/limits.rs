//! What a page may ask of the table.

use std::ops::RangeInclusive;

use hexgis_core::Problem;

pub(crate) const MESSAGE_BYTES: usize = 256 << 10;
pub(crate) const UPLOAD_BYTES: usize = 48 << 20;
pub(crate) const IMAGE_PIXELS: usize = 100_000_000;
pub(crate) const IMAGE_CELLS: usize = 4_000_000;
pub(crate) const PAGES: usize = 200;
pub(crate) const MASTERS_RESERVE: usize = 5;
pub(crate) const TOKENS: usize = 500;
pub(crate) const TEMPLATES: usize = 100;
pub(crate) const WAYPOINTS: usize = 64;
/// The greatest speed, altitude, range and size of a template, in cells.
pub(crate) const CELLS: f64 = 120.0;
/// The longest ruler or brush stroke.
pub(crate) const LINE_CELLS: f64 = 3000.0;
pub(crate) const STROKE_POINTS: usize = 5000;
pub(crate) const BRUSH_RADIUS: f64 = 10.0;
/// The most changes that one person can take back.
pub(crate) const UNDOS: usize = 100;
pub(crate) const NAME_LETTERS: usize = 60;
pub(crate) const NOTE_LETTERS: usize = 4000;

pub(crate) fn within(what: &str, value: f64, range: RangeInclusive<f64>) -> Result<(), Problem> {
    if range.contains(&value) {
        return Ok(());
    }
    Err(Problem::new(format!("{what} is out of range")).with_fix(format!(
        "keep it from {} to {}",
        range.start(),
        range.end()
    )))
}

pub(crate) fn at_most(what: &str, count: usize, most: usize) -> Result<(), Problem> {
    if count <= most { Ok(()) } else { Err(Problem::new(format!("there can be at most {most} {what}"))) }
}

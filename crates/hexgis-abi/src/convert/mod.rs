//! Between records and the core's own types. Tags are checked here, and numbers by the rules that use them.

mod area;
mod movement;
mod scene;

use hexgis_core::{Cell, Point};

use crate::{Refusal, hexgis_rule::*};

/// A record that stands for one of the core's types.
pub trait Record: Sized {
    /// That type.
    type Value;

    /// The record of a value.
    fn of(value: &Self::Value) -> Self;

    /// The value that the record stands for.
    ///
    /// # Errors
    /// A tag is unknown, or a reserved field is in use.
    fn value(&self) -> Result<Self::Value, Refusal>;
}

/// The choice that a tag stands for.
///
/// # Errors
/// There is no such choice.
#[inline]
pub fn tagged<T: Copy>(what: &str, tag: u32, choices: &[T]) -> Result<T, Refusal> {
    choices.get(tag as usize).copied().ok_or_else(|| bad_tag(what, tag, choices.len()))
}

#[cold]
fn bad_tag(what: &str, tag: u32, count: usize) -> Refusal {
    Refusal::new(HEXGIS_BAD_TAG, format!("{what} cannot be {tag}"), format!("give 0 to {}", count - 1))
}

fn tag_of<T: PartialEq>(choice: T, choices: &[T]) -> u32 {
    choices.iter().position(|known| *known == choice).map_or(u32::MAX, |index| index as u32)
}

/// The choice that a tag stands for, where 0 leaves it to the ruleset.
fn tagged_or_usual<T: Copy>(what: &str, tag: u32, choices: &[T]) -> Result<Option<T>, Refusal> {
    let choice = |index| choices.get(index as usize).copied().ok_or_else(|| bad_tag(what, tag, choices.len() + 1));
    tag.checked_sub(1).map(choice).transpose()
}

fn tag_or_usual<T: PartialEq>(choice: Option<T>, choices: &[T]) -> u32 {
    choice.map_or(0, |choice| tag_of(choice, choices).saturating_add(1))
}

#[inline]
fn flag(what: &str, value: u32) -> Result<bool, Refusal> {
    tagged(what, value, &[false, true])
}

/// Refuses a record that uses a field of a later version.
#[inline]
pub fn reserved<T: Default + PartialEq>(room: T) -> Result<(), Refusal> {
    if room == T::default() {
        return Ok(());
    }
    Err(Refusal::new(HEXGIS_BAD_RECORD, "a reserved field is not 0", "clear each record before you fill it in"))
}

/// The number in a field where 0 asks for the default, and `HEXGIS_ZERO` for zero.
#[inline]
pub fn optional(field: f64) -> Option<f64> {
    (field.to_bits() != 0).then_some(field + 0.0)
}

fn optional_field(value: Option<f64>) -> f64 {
    value.map_or(0.0, |value| if value == 0.0 { HEXGIS_ZERO } else { value })
}

fn token_id(field: u32) -> Option<u32> {
    (field != 0).then_some(field)
}

const fn struct_size<T>() -> u32 {
    size_of::<T>() as u32
}

impl From<Point> for HexgisPoint {
    #[inline]
    fn from(Point { x, y }: Point) -> Self {
        Self { x, y }
    }
}

impl From<HexgisPoint> for Point {
    #[inline]
    fn from(HexgisPoint { x, y }: HexgisPoint) -> Self {
        Self::new(x, y)
    }
}

impl From<Cell> for HexgisCell {
    #[inline]
    fn from(Cell { x, y }: Cell) -> Self {
        Self { x, y }
    }
}

impl From<HexgisCell> for Cell {
    #[inline]
    fn from(HexgisCell { x, y }: HexgisCell) -> Self {
        Self::new(x, y)
    }
}

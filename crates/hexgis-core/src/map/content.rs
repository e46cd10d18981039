//! A cell's terrain and height as one small value, which is quick to copy to other cells.

use super::Map;
use crate::Cell;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Content {
    stack: u32,
    elevation: i32,
}

impl Map {
    /// What a cell of the extent holds, unless it is hidden.
    #[inline]
    pub(crate) fn content(&self, cell: Cell) -> Option<Content> {
        let slot = self.slots.inner(cell).filter(|&slot| !self.hidden.get(slot))?;
        Some(Content { stack: self.terrain[0].get(slot), elevation: self.elevation.get(slot) })
    }

    /// Puts a cell of the extent on the map, with the content of another of this map's.
    #[inline]
    pub(crate) fn set_content(&mut self, cell: Cell, content: Content) {
        if let Some(slot) = self.slots.inner(cell) {
            self.absent.set(slot, false);
            self.terrain[0].set(slot, content.stack);
            self.elevation.set(slot, content.elevation);
        }
    }
}

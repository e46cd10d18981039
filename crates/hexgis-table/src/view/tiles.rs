//! The map cut into square pictures, so that a page holds only what it shows, however large the map.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, OnceLock},
};

use axum::body::Bytes;
use hexgis_core::{Map, Place, Point, Problem};
use hexgis_formats::picture::{self, PictureOptions};
use serde::Deserialize;

use super::Board;
use crate::{limits::within, lock, state::Spot};

/// The page's `tiles.js` has the same figure.
const TILE_PIXELS: f64 = 384.0;
const MOST_KEPT: usize = 600;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
pub(crate) struct Tile {
    /// Each two steps double the pixels in a cell, of which there is one at zoom 0.
    zoom: i32,
    x: i32,
    y: i32,
    /// Whether each cell's label is printed.
    labels: bool,
}

/// A tile that is drawn once, however many pages ask for it at the same time.
type Drawn = Arc<OnceLock<Result<Bytes, Problem>>>;

#[derive(Default)]
pub(super) struct Tiles(Mutex<HashMap<Tile, Drawn>>);

impl Tiles {
    /// Those that still show the truth once the map has changed from `old` to `new` at these places alone.
    pub(super) fn unspoilt(&self, old: &Map, new: &Map, places: &[Place]) -> Self {
        /// How far a change can alter the drawing of a river's bend or a shore, in cells.
        const REACH: f64 = 2.0;
        let has_new_height =
            |place: &Place| place.cells().iter().any(|&cell| old.elevation(cell) != new.elevation(cell));
        // One new height can shift the tints of the whole map, and a seam is drawn at both rims.
        if places.iter().any(has_new_height) || new.wrap().is_some() {
            return Self::default();
        }
        let looks = |map: &Map, place: Place| (Spot::read(map, place).terrain, map.contains(place.cells()[0]));
        let changed = places.iter().filter(|&&place| looks(old, place) != looks(new, place));
        let changed: Vec<_> = changed.map(|place| new.grid().point(place.lattice())).collect();
        let mut kept = lock(&self.0).clone();
        kept.retain(|tile, drawn| {
            let [min, max] = tile.window();
            let is_near = |at: &Point| (min.x - at.x).max(at.x - max.x).max(min.y - at.y).max(at.y - max.y) < REACH;
            drawn.get().is_some() && !changed.iter().any(is_near)
        });
        Self(Mutex::new(kept))
    }
}

impl Tile {
    fn cell_pixels(self) -> f64 {
        (f64::from(self.zoom) / 2.0).exp2()
    }

    fn window(self) -> [Point; 2] {
        let corner = |more: f64| Point::new(f64::from(self.x) + more, f64::from(self.y) + more);
        [0.0, 1.0].map(|more| corner(more) * (TILE_PIXELS / self.cell_pixels()))
    }
}

impl Board {
    /// The tile as PNG.
    pub(crate) fn tile(&self, tile: Tile) -> Result<Bytes, Problem> {
        within("the zoom", f64::from(tile.zoom), -12.0..=18.0)?;
        let drawn = {
            let mut kept = lock(&self.tiles.0);
            if kept.len() >= MOST_KEPT {
                kept.clear();
            }
            Arc::clone(kept.entry(tile).or_default())
        };
        drawn.get_or_init(|| self.draw(tile)).clone()
    }

    fn draw(&self, tile: Tile) -> Result<Bytes, Problem> {
        let mut options = PictureOptions::default();
        (options.cell_pixels, options.window) = (Some(tile.cell_pixels()), Some(tile.window()));
        // The page writes the names, so that none is cut by a tile's border.
        (options.margins, options.names, options.numbers, options.transparent) = (false, false, tile.labels, true);
        Ok(picture::png(&self.map, &options)?.bytes.into())
    }
}

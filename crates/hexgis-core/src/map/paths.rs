//! Terrain that runs across sides. A path has a half in each cell, and joins them only with both.

use super::{Lie, Map, Terrain, TerrainId};
use crate::{Edge, Hexside, Place, Problem};

/// A road, or the like, where it crosses one hexside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Path {
    /// The side crossed.
    pub hexside: Hexside,
    /// What crosses it.
    pub terrain: Terrain,
    /// Whether it has a half in each of the hexside's [`cells`](Hexside::cells). It may have neither.
    pub halves: [bool; 2],
}

impl Path {
    /// Whether it joins the two cells.
    pub const fn joins(self) -> bool {
        self.halves[0] && self.halves[1]
    }
}

impl Map {
    /// Whether a path runs from the centre of the edge's owner to that side: it is on the edge, or on
    /// both the hexside and the owner.
    #[inline]
    pub fn has_half(&self, edge: Edge, id: TerrainId) -> bool {
        self.has(edge, id) || self.has(edge.hexside(), id) && self.has(edge.owner(), id)
    }

    /// Joins two cells by a path, without putting an absent one on the map.
    ///
    /// # Errors
    ///
    /// As for [`add_terrain`](Self::add_terrain).
    pub fn add_path(&mut self, hexside: Hexside, terrain: Terrain) -> Result<(), Problem> {
        for half in hexside.edges() {
            if !self.contains(half.owner()) {
                self.add_terrain(half, terrain)?;
                continue;
            }
            self.add_terrain(hexside, terrain)?;
            if !self.has(half.owner(), terrain.id) {
                self.add_terrain(half.owner(), terrain)?;
            }
        }
        Ok(())
    }

    /// Each path at each hexside, once.
    pub fn paths(&self) -> impl Iterator<Item = Path> + Clone {
        let entries = self.sides_in(1, true).map(|(edge, terrain)| (edge, Place::from(edge.hexside()), terrain));
        let halves = self.sides_in(2, true).map(|(edge, terrain)| (edge, Place::from(edge), terrain));
        entries.chain(halves).filter_map(|(edge, place, terrain)| {
            let hexside = edge.hexside();
            (self.first_entry(hexside, terrain.id) == Some((place, terrain))).then(|| self.path(hexside, terrain))
        })
    }

    /// The paths at one hexside.
    pub fn paths_at(&self, hexside: Hexside) -> impl Iterator<Item = Path> {
        self.entries_at(hexside)
            .filter(move |&(place, terrain)| {
                self.legend.style(terrain.id).lie == Lie::Across
                    && self.first_entry(hexside, terrain.id) == Some((place, terrain))
            })
            .map(move |(_, terrain)| self.path(hexside, terrain))
    }

    fn path(&self, hexside: Hexside, terrain: Terrain) -> Path {
        Path { hexside, terrain, halves: hexside.edges().map(|edge| self.has_half(edge, terrain.id)) }
    }

    fn entries_at(&self, hexside: Hexside) -> impl Iterator<Item = (Place, Terrain)> {
        let [first, second] = hexside.edges();
        let places = [Place::from(hexside), first.into(), second.into()];
        places.into_iter().flat_map(|place| self.terrain(place).iter().map(move |terrain| (place, *terrain)))
    }

    fn first_entry(&self, hexside: Hexside, id: TerrainId) -> Option<(Place, Terrain)> {
        self.entries_at(hexside).find(|(_, terrain)| terrain.id == id)
    }

    /// How many adjoining points bear the same terrain: 0 is alone, 1 an end, 2 a run, more a junction.
    ///
    /// A path's cells adjoin its sides; other sides adjoin those that share a corner; other cells adjoin
    /// their neighbours.
    #[doc(hidden)]
    pub fn adjoining(&self, place: Place, id: TerrainId) -> usize {
        let grid = self.grid();
        let across = self.legend.style(id).lie == Lie::Across;
        let [a, b] = place.cells();
        let Some(edge) = grid.edge(a, b) else {
            return if across {
                grid.edges(a).filter(|&edge| self.has_half(edge, id)).count()
            } else {
                grid.neighbours(a).filter(|&cell| self.has(cell, id)).count()
            };
        };
        let hexside = edge.hexside();
        match place {
            Place::Hexside(_) if across => hexside.edges().into_iter().filter(|&edge| self.has_half(edge, id)).count(),
            _ if across => usize::from(self.has(a, id)) + usize::from(self.has_half(edge.reversed(), id)),
            _ => grid
                .ends(edge)
                .into_iter()
                .flat_map(|corner| grid.hexsides_at(corner))
                .filter(|&other| other != hexside && self.first_entry(other, id).is_some())
                .count(),
        }
    }
}

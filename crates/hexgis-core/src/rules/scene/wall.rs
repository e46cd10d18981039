//! Walls, and what they stop.

use serde::{Deserialize, Serialize};

use crate::{
    Edge, Grid, Point,
    named::{named, serde_as_text},
};

named! {
    /// What a wall stops.
    #[derive(Default)]
    pub enum Blocks as "kind of wall" {
        /// Movement, attacks and areas.
        #[default]
        All = "all",
        /// Movement alone, like a railing.
        Movement = "movement",
        /// Attacks and areas alone, like a curtain.
        Effects = "effects",
        /// Nothing, though it may [cost](Wall::cost) to cross, like a fence or a stream.
        Nothing = "nothing",
    }
}

serde_as_text!(Blocks);

/// A straight wall anywhere on the plane. It has no thickness, and no top to fly over.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Wall {
    /// One end.
    pub from: Point,
    /// The other end.
    pub to: Point,
    /// What it stops.
    #[serde(default)]
    pub blocks: Blocks,
    /// The terrain cost of a step across it, if it lets movement through.
    #[serde(default = "free")]
    pub cost: f64,
}

const fn free() -> f64 {
    1.0
}

impl Wall {
    /// A wall that stops everything.
    pub const fn new(from: Point, to: Point) -> Self {
        Self { from, to, blocks: Blocks::All, cost: free() }
    }

    /// A wall on one side of a cell, which stops everything.
    pub fn along(grid: Grid, edge: Edge) -> Self {
        let [from, to] = grid.ends(edge).map(|corner| grid.point(corner.lattice()));
        Self::new(from, to)
    }
}

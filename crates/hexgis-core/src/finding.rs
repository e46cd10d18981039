//! What proofreading finds. A chart names the kinds that it allows, so they lie below both.

use crate::{
    Place,
    named::{named, serde_as_text},
};

named! {
    /// A kind of finding.
    pub enum Code as "finding" {
        /// A road, or any other path, reaches a hexside and does not go on.
        RoadStub = "road-stub",
        /// Two road ends lie side by side, unjoined.
        RoadGap = "road-gap",
        /// A river ends one hexside short of another.
        RiverGap = "river-gap",
        /// A road crosses a river that the chart says needs a bridge, and there is none.
        NoBridge = "no-bridge",
        /// A bridge or a ford crosses nothing.
        IdleBridge = "idle-bridge",
        /// One place is given the same terrain twice.
        Duplicate = "duplicate",
        /// One place is given two terrains that do not go together.
        Conflict = "conflict",
        /// A hexside is named by a hex and a direction.
        ByDirection = "by-direction",
        /// Each of two hexes is said to be above the other.
        SlopesFacing = "slopes-facing",
        /// The top of a slope has the lower elevation.
        SlopeUphill = "slope-uphill",
        /// Hexes cannot be reached from the main part of the map.
        Unreachable = "unreachable",
        /// A terrain's name is a slip away from another.
        Misspelling = "misspelling",
        /// The chart has no cost for a terrain where it lies.
        Uncharted = "uncharted",
        /// A road or a river ends in open country. It is sought only on [request](crate::check::Options::dead_ends).
        DeadEnd = "dead-end",
    }
}

serde_as_text!(Code);

/// Something on a map that is probably a mistake.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// What kind it is.
    pub code: Code,
    /// Where it is.
    pub place: Place,
    /// The line of the map's file that bears on it, counted from 1, if one is known.
    pub line: Option<usize>,
    /// What is wrong.
    pub message: String,
    /// How to mend it.
    pub fix: String,
}

//! The records of the capability `chart/1`. Its cells are always the map's own columns and rows.

use hexgis_abi::{HexgisCell, frozen};

/// Chart text: the names of its units.
pub const HEXGIS_CHART_UNITS: u32 = 0;
/// Chart text: the names of its paces.
pub const HEXGIS_CHART_PACES: u32 = 1;
/// Chart text: the names of its conditions.
pub const HEXGIS_CHART_CONDITIONS: u32 = 2;
/// Chart text: what was odd in the map's text, and each terrain of the map that the chart has no cost for.
pub const HEXGIS_CHART_WARNINGS: u32 = 3;
/// Chart text: the words for the last `hexgis_route` or `hexgis_sight`, as each of them describes.
pub const HEXGIS_CHART_EXPLANATION: u32 = 4;

/// Route: the one that costs least.
pub const HEXGIS_PREFER_CHEAPEST: u32 = 0;
/// Route: the one that arrives first, counting stops and points left over. It needs an allowance.
pub const HEXGIS_PREFER_SOONEST: u32 = 1;

/// Crossing: the line passes through the cell.
pub const HEXGIS_CROSSING_THROUGH: u32 = 0;
/// Crossing: it runs along the side between the two cells.
pub const HEXGIS_CROSSING_ALONG: u32 = 1;
/// Crossing: it touches one corner of the cell.
pub const HEXGIS_CROSSING_CORNER: u32 = 2;

/// A cell of a route.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct HexgisRouteStep {
    /// The cell.
    pub cell: HexgisCell,
    /// The cost of the step to it.
    pub cost: f64,
    /// The cost of the route up to it.
    pub total: f64,
    /// The turn or day in which it is reached, from 1. It is 0 at the start, and when there is no allowance.
    pub turn: u32,
    /// 1 if a move must end here.
    pub stop: u32,
    /// Room for later fields.
    pub reserved: [u32; 2],
}

/// One turn or day of a route.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct HexgisTurn {
    /// Where it ends.
    pub end: HexgisCell,
    /// What is spent in it.
    pub spent: f64,
    /// What has been paid by its end towards the next cell, under a chart that carries over.
    pub onward: f64,
    /// Room for later fields.
    pub reserved: [u32; 2],
}

/// The earliest that a cell can be reached.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct HexgisArrival {
    /// The cell.
    pub cell: HexgisCell,
    /// The cell before it on the way; for a source, itself.
    pub previous: HexgisCell,
    /// What is spent on the way. Each earlier turn counts as a whole allowance.
    pub cost: f64,
    /// The turn or day of arrival, from 1. It is 0 at a source.
    pub turn: u32,
    /// Room for later fields.
    pub reserved: [u32; 3],
}

/// Who is looking.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct HexgisViewer {
    /// `sizeof(HexgisViewer)`.
    pub struct_size: u32,
    /// Room for later fields.
    pub reserved: u32,
    /// The furthest that it sees, in cells. Default: the chart's.
    pub range: f64,
    /// Its height above the ground, in the map's levels. Default: the chart's.
    pub height: f64,
    /// The height of what it looks at. Default: its own.
    pub target_height: f64,
}

/// The verdict on a line of sight.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct HexgisSightLine {
    /// `sizeof(HexgisSightLine)`, set by the caller.
    pub struct_size: u32,
    /// 1 if the two ends see each other.
    pub clear: u32,
    /// The sum of the hindrances, up to where the line is blocked.
    pub hindrance: f64,
    /// The neighbour whose side of the target the line comes in by.
    pub enters_from: HexgisCell,
    /// The other such neighbour if it comes in at a corner, and otherwise the same.
    pub or_from: HexgisCell,
    /// The distance in cells.
    pub range: u32,
    /// Room for later fields.
    pub reserved: u32,
}

/// Something that a line of sight meets between its ends. It may be off the map.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HexgisCrossing {
    /// The cell.
    pub cell: HexgisCell,
    /// The cell on the other side of a hexside, and otherwise the same.
    pub other: HexgisCell,
    /// `HEXGIS_CROSSING_*`.
    pub kind: u32,
    /// Room for later fields.
    pub reserved: u32,
}

/// Something that hinders or blocks a line of sight.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct HexgisObstacle {
    /// The cell that it is in, or one of the two that it stands between.
    pub cell: HexgisCell,
    /// The other of the two, and otherwise the same.
    pub other: HexgisCell,
    /// What it adds to the line's hindrance; 0 if it blocks outright.
    pub hindrance: f64,
    /// 1 if the line ends here: it blocks, or brings the hindrance to the chart's limit.
    pub blocks: u32,
    /// Room for later fields.
    pub reserved: u32,
}

frozen! {
    HexgisRouteStep, 40: cell cost total turn stop reserved;
    HexgisTurn, 32: end spent onward reserved;
    HexgisArrival, 40: cell previous cost turn reserved;
    HexgisViewer, 32: struct_size reserved range height target_height;
    HexgisSightLine, 40: struct_size clear hindrance enters_from or_from range reserved;
    HexgisCrossing, 24: cell other kind reserved;
    HexgisObstacle, 32: cell other hindrance blocks reserved;
}

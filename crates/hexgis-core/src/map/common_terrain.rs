//! The terrain names that need no legend.

use super::{
    Colour,
    Lie::{self, Across, Along, Fills, Sits},
    Style, Symbol,
};

const USUAL_WIDTH: f64 = 0.06;

const fn area(lie: Lie, colour: u32, symbol: Symbol) -> Style {
    line(lie, colour, symbol, USUAL_WIDTH)
}

const fn line(lie: Lie, colour: u32, symbol: Symbol, width: f64) -> Style {
    Style { lie, colour: Colour::hex(colour), symbol, width }
}

const COMMON: &[(&[&str], Style)] = &[
    (&["Clear", "Open", "Plain", "Plains"], area(Fills, 0xf2edd3, Symbol::Plain)),
    (&["Grass", "Grassland", "Meadow", "Steppe"], area(Fills, 0xe0e6b9, Symbol::Grass)),
    (&["Fields", "Farmland", "Farm"], area(Fills, 0xefe3b0, Symbol::Furrows)),
    (&["Woods", "Wood", "Light Woods", "Trees"], area(Fills, 0xc3d6a0, Symbol::Trees)),
    (&["Forest", "Heavy Woods"], area(Fills, 0xa3c18a, Symbol::Canopy)),
    (&["Pines", "Conifers", "Taiga"], area(Fills, 0xaec8a2, Symbol::Conifers)),
    (&["Jungle"], area(Fills, 0x8aba90, Symbol::Canopy)),
    (&["Orchard", "Vineyard"], area(Fills, 0xdae2ae, Symbol::Orchard)),
    (&["Scrub", "Brush"], area(Fills, 0xd8d7a8, Symbol::Stipple)),
    (&["Heath", "Moor"], area(Fills, 0xe0d3bd, Symbol::Grass)),
    (&["Marsh", "Swamp", "Bog", "Wetland"], area(Fills, 0xcfe1cd, Symbol::Marsh)),
    (&["Rough", "Broken", "Rock", "Rubble", "Badlands"], area(Fills, 0xdccba6, Symbol::Rocks)),
    (&["Hills", "Hill"], area(Fills, 0xdfc592, Symbol::Hills)),
    (&["Mountain", "Mountains"], area(Fills, 0xcbb596, Symbol::Peaks)),
    (&["Sand", "Desert", "Beach", "Dunes"], area(Fills, 0xf3dfa5, Symbol::Stipple)),
    (&["Mud"], area(Fills, 0xc4ad8d, Symbol::Stipple)),
    (&["Snow", "Tundra"], area(Fills, 0xf5f7f8, Symbol::Plain)),
    (&["Ice", "Glacier"], area(Fills, 0xdfeef4, Symbol::Plain)),
    (&["Water", "Lake"], area(Fills, 0xb1d5e8, Symbol::Waves)),
    (&["Sea", "Ocean"], area(Fills, 0xa5cde4, Symbol::Waves)),
    (&["Pavement"], area(Fills, 0xd6d4cf, Symbol::Plain)),
    (&["Pillar"], area(Fills, 0x5f5a55, Symbol::Plain)),
    (&["Urban", "Industrial"], area(Fills, 0xe3d5cb, Symbol::Blocks)),
    (&["Impassable"], area(Fills, 0xaaa59c, Symbol::Hatch)),
    (&["Village", "Hamlet"], area(Sits, 0x9c6b55, Symbol::Village)),
    (&["Town"], area(Sits, 0xb5604a, Symbol::Town)),
    (&["City"], area(Sits, 0xa84e42, Symbol::City)),
    (&["Building"], area(Sits, 0x958c84, Symbol::Building)),
    (&["Church"], area(Sits, 0x6a5f58, Symbol::Church)),
    (&["Tower"], area(Sits, 0x6a5f58, Symbol::Tower)),
    (&["Mill"], area(Sits, 0x6a5f58, Symbol::Mill)),
    (&["Fort", "Fortress", "Castle", "Keep"], area(Sits, 0x6a5f58, Symbol::Fort)),
    (&["Ruin", "Ruins"], area(Sits, 0x7d7268, Symbol::Ruin)),
    (&["River"], line(Along, 0xa5cde4, Symbol::Cased, 0.11)),
    (&["Major River"], line(Along, 0xa5cde4, Symbol::Cased, 0.19)),
    (&["Stream", "Creek", "Minor River"], line(Along, 0x5f9fc9, Symbol::Plain, 0.045)),
    (&["Canal"], line(Along, 0xa5cde4, Symbol::Cased, 0.05)),
    (&["Coast", "Shore"], line(Along, 0x4a86b0, Symbol::Plain, 0.035)),
    (&["Slope", "Crest", "Ridge"], line(Along, 0x96703f, Symbol::Hachures, 0.018)),
    (&["Cliff", "Escarpment"], line(Along, 0x5c4630, Symbol::Cliff, 0.04)),
    (&["Wall"], line(Along, 0x57514c, Symbol::Plain, 0.06)),
    (&["Door"], line(Along, 0xc08a3e, Symbol::Cased, 0.13)),
    (&["Window"], line(Along, 0xbfe3f2, Symbol::Cased, 0.08)),
    (&["Hedge"], line(Along, 0x5c8a4b, Symbol::Dotted, 0.075)),
    (&["Border", "Boundary"], line(Along, 0xa8507a, Symbol::Dashed, 0.04)),
    (&["Bridge"], line(Along, 0x3f3b38, Symbol::Bridge, 0.026)),
    (&["Ford"], line(Along, 0x6b5538, Symbol::Ford, 0.035)),
    (&["Road"], line(Across, 0xe9b672, Symbol::Cased, 0.055)),
    (&["Highway", "Major Road"], line(Across, 0xd9785c, Symbol::Cased, 0.075)),
    (&["Minor Road", "Lane"], line(Across, 0xa8835c, Symbol::Plain, 0.035)),
    (&["Trail", "Track", "Path"], line(Across, 0x7a5c3a, Symbol::Dashed, 0.028)),
    (&["Rail", "Railway", "Railroad"], line(Across, 0x3a3633, Symbol::Rail, 0.024)),
];

/// Each common name with its style.
pub fn common_terrain() -> impl Iterator<Item = (&'static str, Style)> {
    COMMON.iter().flat_map(|(names, style)| names.iter().map(|name| (*name, *style)))
}

impl Style {
    /// The style that a terrain has without a legend: a common name's own, or a fill in a stable colour.
    pub fn for_name(name: &str) -> Self {
        match common_terrain().find(|(common, _)| common.eq_ignore_ascii_case(name)) {
            Some((_, style)) => style,
            None => area(Fills, stable_colour(name), Symbol::Plain),
        }
    }
}

/// A soft colour from the name's FNV-1a hash, which unlike the standard hasher never changes.
fn stable_colour(name: &str) -> u32 {
    let hash = name
        .to_lowercase()
        .bytes()
        .fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    let mixed = (hash ^ (hash >> 15)).wrapping_mul(0x2c1b_3c6d) >> 8;
    mixed.to_be_bytes()[1..].iter().fold(0, |rgb, byte| rgb << 8 | (140 + u32::from(*byte) * 95 / 255))
}

//! Flags that several commands share.

pub(crate) mod chart;
mod drawing;
mod map_file;
pub(crate) mod negative;
mod placing;
pub(crate) mod rules;
pub(crate) mod tabletop;
mod template;

use clap::builder::{PossibleValuesParser, TypedValueParser};
pub(crate) use drawing::Drawing;
use hexgis_core::{Grid, Length, Parity, Point, Problem};
pub(crate) use map_file::{MapFile, ReadFlags};
pub(crate) use placing::Placing;
pub(crate) use template::TemplateFlags;

/// The values of `--grid`.
pub(crate) fn grid_parser() -> impl TypedValueParser<Value = Grid> {
    PossibleValuesParser::new(Grid::ALL.map(Grid::name)).try_map(|name| name.parse::<Grid>())
}

/// A value such as `10.5,-3`.
pub(crate) fn point(text: &str) -> Result<Point, String> {
    let point =
        text.split_once(',').and_then(|(x, y)| Some(Point::new(x.trim().parse().ok()?, y.trim().parse().ok()?)));
    point
        .filter(|point| point.is_finite())
        .ok_or_else(|| "write two numbers with a comma between, as in 10.5,-3".to_owned())
}

/// The values of `--shifted`.
pub(crate) fn parity_parser() -> impl TypedValueParser<Value = Parity> {
    PossibleValuesParser::new(["even", "odd"]).map(|word| if word == "odd" { Parity::Odd } else { Parity::Even })
}

/// A flag's length, if it is given. One that cannot be read is bad input and not wrong usage, whichever flag has it.
pub(crate) fn length(text: Option<&str>) -> Result<Option<Length>, Problem> {
    text.map(str::parse).transpose()
}

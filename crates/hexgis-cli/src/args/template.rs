use hexgis_core::{
    Problem,
    rules::{Coverage, Ruleset, Shape, Template, WallRule},
};

use super::values::{game_length, number};

/// An area's shape and size, without its place.
#[derive(clap::Args)]
pub(crate) struct TemplateFlags {
    /// circle (or burst, sphere), cone, line, cube (or rectangle), ring, cylinder or emanation
    #[arg(long)]
    shape: Shape,
    /// A circle's radius, a cube's side, otherwise the length: 20, 20ft, 6m
    #[arg(long, value_name = "LENGTH")]
    size: String,
    /// The width of a line, a rectangle or a ring
    #[arg(long, value_name = "LENGTH")]
    width: Option<String>,
    /// The height of a cylinder, a cube or a line
    #[arg(long, value_name = "LENGTH")]
    height: Option<String>,
    /// A cone's angle [default: the ruleset's]
    #[arg(long, value_name = "DEG", value_parser = number)]
    angle: Option<f64>,
    /// How many cells the origin is above the ground
    #[arg(long, value_name = "N", default_value = "0", value_parser = number)]
    level: f64,
    /// any, half, centre, a fraction such as 0.75, counted, tokens, or a diagonal rule [default: the ruleset's]
    #[arg(long)]
    coverage: Option<Coverage>,
    /// What walls do to it: stop, spread (round corners) or ignore [default: the ruleset's]
    #[arg(long, value_name = "RULE")]
    walls: Option<WallRule>,
}

impl TemplateFlags {
    pub(crate) fn template(&self, ruleset: &Ruleset) -> Result<Template, Problem> {
        let length =
            |flag, text: &Option<String>| text.as_deref().map(|text| game_length(ruleset, flag, text)).transpose();
        let mut template = Template::new(self.shape, game_length(ruleset, "--size", &self.size)?);
        (template.width, template.height) = (length("--width", &self.width)?, length("--height", &self.height)?);
        (template.angle, template.level) = (self.angle, self.level);
        (template.coverage, template.walls) = (self.coverage, self.walls);
        Ok(template)
    }
}

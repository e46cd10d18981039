//! Tokens and templates. Their lengths are kept in cells, so that they keep their size under every game.

use hexgis_core::{
    Cell, Grid, Point, Problem,
    internal::FOOTPRINT_LIMIT,
    rules::{self, Footprint, Ruleset, Template},
};
use serde::{Deserialize, Serialize};

use crate::limits::{self, CELLS, at_most, within};

const SIDES: f64 = 6.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Token {
    pub(crate) name: String,
    pub(crate) at: Point,
    pub(crate) footprint: Footprint,
    pub(crate) side: u32,
    pub(crate) speed: f64,
    pub(crate) reach: f64,
    pub(crate) level: f64,
    /// Its class on the terrain chart.
    pub(crate) unit: Option<String>,
    pub(crate) reacts: bool,
    /// Whether the players may move it.
    pub(crate) players: bool,
    pub(crate) hidden: bool,
    /// For the game master alone.
    pub(crate) note: String,
}

impl Default for Token {
    fn default() -> Self {
        Self {
            name: "Token".into(),
            at: Point::default(),
            footprint: Footprint::default(),
            side: 0,
            speed: 6.0,
            reach: 1.0,
            level: 0.0,
            unit: None,
            reacts: true,
            players: false,
            hidden: false,
            note: String::new(),
        }
    }
}

impl Token {
    pub(crate) fn check(&self) -> Result<(), Problem> {
        at_most("letters in a name", self.name.chars().count(), limits::NAME_LETTERS)?;
        at_most("letters in a note", self.note.chars().count(), limits::NOTE_LETTERS)?;
        at_most("letters in a unit's class", self.unit.as_ref().map_or(0, String::len), limits::NAME_LETTERS)?;
        within("the width in cells", self.footprint.width, 0.25..=FOOTPRINT_LIMIT)?;
        within("the length in cells", self.footprint.length, 0.25..=FOOTPRINT_LIMIT)?;
        within("the side", f64::from(self.side), 0.0..=SIDES - 1.0)?;
        within("the speed in cells", self.speed, 0.0..=CELLS)?;
        within("the reach in cells", self.reach, 0.0..=FOOTPRINT_LIMIT)?;
        within("the elevation in cells", self.level, 0.0..=CELLS)
    }

    /// The cells that it would cover with its centre at `at`.
    pub(crate) fn cells_at(&self, grid: Grid, at: Point) -> Vec<Cell> {
        self.footprint.cells(grid, self.footprint.anchor(grid, at)).unwrap_or_default()
    }

    pub(crate) fn cells(&self, grid: Grid) -> Vec<Cell> {
        self.cells_at(grid, self.at)
    }

    pub(crate) fn for_rules(&self, id: u32, ruleset: &Ruleset) -> rules::Token {
        let mut token = rules::Token::new(id, self.at);
        (token.footprint, token.level, token.side, token.passive) =
            (self.footprint, self.level, self.side, !self.reacts);
        token.reach = Some(self.reach * ruleset.scale());
        token
    }
}

/// A template that lies on the table.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Placed {
    pub(crate) template: Template,
    /// Whether the players placed it, and so may move or remove it.
    pub(crate) players: bool,
    pub(crate) hidden: bool,
}

/// The same template with each of its lengths multiplied.
pub(crate) fn scaled(mut template: Template, factor: f64) -> Template {
    template.size *= factor;
    template.width = template.width.map(|width| width * factor);
    template.height = template.height.map(|height| height * factor);
    template
}

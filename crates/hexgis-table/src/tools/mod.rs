//! The questions that a page can ask, each answered from one role's [`View`].

mod brush;
mod cell;
mod fit;
mod movement;
mod proofread;
mod ruler;
mod sight;
mod template;

pub(crate) use brush::Stroke;
pub(crate) use fit::{Fitting, Upload};
use hexgis_core::{Point, Problem};
pub(crate) use movement::{Journey, settle};
use serde::Deserialize;
use serde_json::{Value, json};
pub(crate) use template::{Draft, draw_placed};

use crate::{game::Menu, sketch::Sketch, view::View};

/// Something in hand that the others at the table can watch.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) enum Gesture {
    Move(Journey),
    Ruler { points: Vec<Point> },
    Template { draft: Draft },
    Sight { from: u32, to: u32 },
}

impl Gesture {
    pub(crate) fn draw(&self, view: &View) -> Result<Sketch, Problem> {
        match self {
            Self::Move(journey) => journey.draw(view),
            Self::Ruler { points } => ruler::draw(view, points),
            Self::Template { draft } => draft.draw(view),
            Self::Sight { from, to } => sight::draw(view, *from, *to),
        }
    }

    /// The game master's gesture as the players' own view would draw it, unless it points at something hidden.
    ///
    /// Passing over a hidden token does not hide it, or the gap would show where that token is.
    pub(crate) fn draw_for_players(&self, master: &View, players: &View) -> Option<Sketch> {
        let is_open = match self {
            Self::Move(journey) => return journey.draw_for_anyone(players).ok(),
            Self::Ruler { points } => {
                let starts_openly = points.first().is_some_and(|&at| master.token_at(at) == players.token_at(at));
                starts_openly && points.iter().all(|&at| players.shows(at))
            }
            Self::Template { draft } => {
                let is_cast_openly = draft.template.caster.is_none_or(|caster| players.token(caster).is_ok());
                is_cast_openly && players.shows(draft.template.origin)
            }
            Self::Sight { .. } => true,
        };
        is_open.then(|| self.draw(players).ok())?
    }
}

/// Something that only the asker is shown.
#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) enum Question {
    Board,
    Cell { at: Point },
    Range { token: u32, via: Vec<Point> },
    Menu,
    Stroke(Stroke),
    Fit(Fitting),
    Findings,
}

impl Question {
    pub(crate) fn answer(&self, view: &View, menu: &Menu, upload: Option<Upload>) -> Result<Value, Problem> {
        if !matches!(self, Self::Board | Self::Cell { .. } | Self::Range { .. }) {
            view.role.must_be_master()?;
        }
        Ok(match self {
            Self::Board => view.board.description().clone(),
            Self::Cell { at } => cell::describe(view, *at),
            Self::Range { token, via } => json!(movement::draw_range(view, *token, via)?),
            Self::Menu => json!(menu.entries()),
            Self::Stroke(stroke) => json!(stroke.draw(view.map())?),
            Self::Fit(fitting) => json!(fitting.draw(upload, view.map())?),
            Self::Findings => proofread::findings(menu, view)?,
        })
    }
}

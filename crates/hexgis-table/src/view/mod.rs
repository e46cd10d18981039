//! The table as one role sees it.
//!
//! The players' view is built from nothing but what they may know. Every answer to a player is worked out
//! from that view, so no path, area or refusal can give away what is hidden.

mod board;
mod message;
mod tiles;

use std::{collections::BTreeMap, sync::Arc};

use axum::extract::ws::Utf8Bytes;
pub(crate) use board::Board;
use hexgis_core::{
    Cell, ColRow, Extent, Grid, Map, Point, Problem,
    rules::{Ground, Rules, Scene, Shape},
    travel::{ChartRules, Mover},
};
pub(crate) use tiles::Tile;

use crate::{
    Role,
    game::{Answer, Game},
    pieces::{Placed, Token},
    table::{Change, State},
};

pub(crate) struct View {
    pub(crate) role: Role,
    pub(crate) game: Arc<Game>,
    pub(crate) board: Arc<Board>,
    pub(crate) scene: Scene,
    /// What tokens move over. A terrain chart prices the map itself, so under one this holds only the tokens.
    pub(crate) ground: Scene,
    pub(crate) tokens: BTreeMap<u32, Token>,
    pub(crate) templates: BTreeMap<u32, Placed>,
    /// All of it, as it is sent to a page.
    pub(crate) message: Utf8Bytes,
    /// The game master's map, to tell when the board must be made again.
    made_from: Arc<Map>,
}

impl View {
    /// `file` is where the map would be saved. Whatever the `changes` left alone is shared with the view `before`.
    pub(crate) fn new(
        role: Role,
        state: &State,
        game: Arc<Game>,
        file: Option<&str>,
        before: Option<&Self>,
        changes: &[Change],
    ) -> Result<Self, Problem> {
        let board = match before {
            Some(before) if Arc::ptr_eq(&before.made_from, &state.map) => Arc::clone(&before.board),
            _ => Board::new(role, &state.map, before.map(|before| &before.board), changes)?,
        };
        let mut scene = match before {
            Some(before) if Arc::ptr_eq(&before.board, &board) && Arc::ptr_eq(&before.game, &game) => {
                before.scene.clone()
            }
            _ => Scene::from_map(&board.map, game.ruleset())?,
        };
        let (mut tokens, mut templates) = (state.record.tokens.clone(), state.record.templates.clone());
        // An aura is where its token is now. The place where it was cast may be hidden, or a secret itself.
        for placed in templates.values_mut().filter(|placed| placed.template.shape == Shape::Emanation) {
            if let Some(caster) = placed.template.caster.and_then(|caster| tokens.get(&caster)) {
                placed.template.origin = caster.at;
            }
        }
        if role == Role::Player {
            tokens.retain(|_, token| is_seen(&board.map, token));
            tokens.values_mut().for_each(|token| token.note.clear());
            templates.retain(|_, placed| {
                let is_cast_openly = placed.template.caster.is_none_or(|caster| tokens.contains_key(&caster));
                !placed.hidden && is_cast_openly && (placed.players || touches(&board.map, placed.template.origin))
            });
        }
        scene.set_tokens(tokens.iter().map(|(&id, token)| token.for_rules(id, game.ruleset())).collect())?;
        let ground = if game.chart().is_some() { bare_scene(&board.map, &scene)? } else { scene.clone() };
        let made_from = Arc::clone(&state.map);
        let mut view =
            Self { role, game, board, scene, ground, tokens, templates, message: Utf8Bytes::default(), made_from };
        view.message = message::write(&view, file, state.record.map_is_edited, &state.record.rules).into();
        Ok(view)
    }

    pub(crate) fn map(&self) -> &Map {
        &self.board.map
    }

    pub(crate) fn grid(&self) -> Grid {
        self.map().grid()
    }

    /// Puts a question to the rules in play. A terrain chart answers for the `mover`'s class, among its enemies.
    pub(crate) fn ask<T>(
        &self,
        mover: Option<&Token>,
        question: impl Fn(&dyn Rules) -> Result<T, Problem>,
    ) -> Result<Answer<T>, Problem> {
        match &*self.game {
            Game::Plugin(plugin) => Answer::of(plugin, question),
            Game::Chart(chart) => {
                let held = |by_friends: bool| -> Vec<Cell> {
                    let is_chosen = |token: &&Token| {
                        mover.is_some_and(|mover| (mover.side == token.side) == by_friends && mover != *token)
                    };
                    let cells = self.tokens.values().filter(is_chosen).flat_map(|token| token.cells(self.grid()));
                    cells.filter(|&cell| self.map().contains(cell)).collect()
                };
                let walker = Mover::new(self.map(), &chart.chart, &chart.choice_for(mover))?;
                let rules = ChartRules::new(walker.with_foes(&held(false), &held(true))?)?;
                Ok(Answer { value: question(&rules)?, fault: None })
            }
        }
    }

    pub(crate) fn cell_at(&self, at: Point) -> Result<Cell, Problem> {
        let cell = self.grid().cell_at(at).filter(|&cell| self.map().contains(cell));
        cell.ok_or_else(|| Problem::new("that is off the map"))
    }

    /// Whether a point is in one of the map's cells, or on its rim.
    pub(crate) fn shows(&self, at: Point) -> bool {
        touches(self.map(), at)
    }

    /// A hidden token gets the same refusal as one that does not exist.
    pub(crate) fn token(&self, id: u32) -> Result<&Token, Problem> {
        self.tokens.get(&id).ok_or_else(|| Problem::new("that token is not on the table"))
    }

    pub(crate) fn own_token(&self, id: u32) -> Result<&Token, Problem> {
        let token = self.token(id)?;
        if token.players { Ok(token) } else { self.role.must_be_master().map(|()| token) }
    }

    pub(crate) fn own_template(&self, id: u32) -> Result<&Placed, Problem> {
        let placed = self.templates.get(&id).ok_or_else(|| Problem::new("that template is not on the table"))?;
        if placed.players { Ok(placed) } else { self.role.must_be_master().map(|()| placed) }
    }

    /// The token that covers a point, the smallest if there are several.
    pub(crate) fn token_at(&self, at: Point) -> Option<u32> {
        let cell = self.grid().cell_at(at)?;
        let spaces = self.tokens.iter().map(|(&id, token)| (id, token.cells(self.grid())));
        spaces.filter(|(_, cells)| cells.contains(&cell)).min_by_key(|(_, cells)| cells.len()).map(|(id, _)| id)
    }
}

fn bare_scene(map: &Map, full: &Scene) -> Result<Scene, Problem> {
    let (mut scene, Extent { min, max }) = (Scene::new(map.grid()), map.extent());
    // A search for a path stays near what the scene holds, which must be the whole map.
    for corner in [min, max, ColRow::new(min.col, max.row), ColRow::new(max.col, min.row)] {
        scene.set_ground(map.sheet().cell(corner), Ground::OPEN)?;
    }
    scene.set_tokens(full.tokens().to_vec())?;
    Ok(scene)
}

/// The players see their own tokens anywhere, and others once a cell of theirs is revealed.
fn is_seen(known: &Map, token: &Token) -> bool {
    !token.hidden && (token.players || token.cells(known.grid()).into_iter().any(|cell| known.contains(cell)))
}

fn touches(map: &Map, at: Point) -> bool {
    let mut around = (0..6).map(|sixth| at + Point::heading(f64::from(sixth) * 60.0 + 15.0) * 0.01);
    around.any(|near| map.grid().cell_at(near).is_some_and(|cell| map.contains(cell)))
}

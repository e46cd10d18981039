//! Undo and redo.

use std::collections::VecDeque;

use crate::{
    limits::UNDOS,
    state::{Change, State},
};

/// Changes that take something back, provided that it still stands as `expected` left it.
#[derive(Clone)]
pub(crate) struct Reversal {
    pub(crate) changes: Vec<Change>,
    pub(crate) expected: Vec<Change>,
}

impl Reversal {
    /// The same for the table as it is now. An edit of a token touches only the fields that it changed, so a move can
    /// be taken back after the token has gained a note.
    pub(crate) fn brought_up_to(&self, state: &State) -> Self {
        let ([Change::Token(id, Some(to))], [Change::Token(_, Some(from))]) = (&self.changes[..], &self.expected[..])
        else {
            return self.clone();
        };
        let Some(now) = state.record.tokens.get(id) else { return self.clone() };
        let change = |from, to| vec![Change::Token(*id, Some(now.changed_like(from, to)))];
        Self { changes: change(from, to), expected: change(to, from) }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Way {
    Undo,
    Redo,
}

/// What one person can take back: the game master has one for the table, and each player's page its own.
#[derive(Default)]
pub(crate) struct History([VecDeque<Reversal>; 2]);

impl History {
    /// Notes a new action, after which there is nothing to redo.
    pub(crate) fn note(&mut self, reversal: Reversal) {
        self.0[Way::Redo as usize].clear();
        self.push(Way::Undo, reversal);
    }

    pub(crate) fn push(&mut self, way: Way, reversal: Reversal) {
        let stack = &mut self.0[way as usize];
        if stack.len() == UNDOS {
            stack.pop_front();
        }
        stack.push_back(reversal);
    }

    pub(crate) fn pop(&mut self, way: Way) -> Option<Reversal> {
        self.0[way as usize].pop_back()
    }
}

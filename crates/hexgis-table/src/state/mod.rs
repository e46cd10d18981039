//! What is on the table, and the changes that can be made to it and taken back.

mod spot;

use std::{collections::BTreeMap, mem, sync::Arc};

use hexgis_core::{Map, Place, Problem};
use serde::{Deserialize, Serialize};
pub(crate) use spot::{Painted, Spot, Words};

use crate::pieces::{Placed, Token};

#[derive(Clone, PartialEq)]
pub(crate) struct State {
    pub(crate) map: Arc<Map>,
    pub(crate) record: Record,
}

/// All of the state but the map. It is small, and is stored whole at each change.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Record {
    pub(crate) rules: String,
    /// The title of the terrain chart that the table was last started with, unless that was the default one.
    pub(crate) chart: Option<String>,
    pub(crate) tokens: BTreeMap<u32, Token>,
    pub(crate) templates: BTreeMap<u32, Placed>,
    /// Whether the map was made on the table, and so does not belong in the user's file.
    pub(crate) map_is_new: bool,
    /// Whether the map has edits that its file lacks.
    pub(crate) map_is_edited: bool,
    /// The fingerprint of the map as it was last read from its file.
    pub(crate) map_as_read: String,
    /// The fingerprint of the file that saving would replace, when the table last knew it.
    pub(crate) file_as_seen: Option<String>,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Change {
    Token(u32, Option<Token>),
    Template(u32, Option<Placed>),
    Rules(String),
    Spot(Spot),
    Map { map: Arc<Map>, is_new: bool },
}

impl Change {
    /// The one place of the map that it changes, if that is what it does.
    pub(crate) const fn place(&self) -> Option<Place> {
        if let Self::Spot(spot) = self { Some(spot.place) } else { None }
    }
}

impl State {
    /// Makes some changes, and gives those that take them back. On failure the state must be thrown away.
    pub(crate) fn apply(&mut self, changes: &[Change]) -> Result<Vec<Change>, Problem> {
        let mut back = changes.iter().map(|change| self.apply_one(change.clone())).collect::<Result<Vec<_>, _>>()?;
        back.reverse();
        Ok(back)
    }

    fn apply_one(&mut self, change: Change) -> Result<Change, Problem> {
        let record = &mut self.record;
        record.map_is_edited |= matches!(change, Change::Spot(_) | Change::Map { .. });
        Ok(match change {
            Change::Token(id, token) => Change::Token(id, put(&mut record.tokens, id, token)),
            Change::Template(id, template) => Change::Template(id, put(&mut record.templates, id, template)),
            Change::Rules(name) => Change::Rules(mem::replace(&mut record.rules, name)),
            Change::Spot(spot) => {
                let before = Spot::read(&self.map, spot.place);
                spot.write(Arc::make_mut(&mut self.map))?;
                Change::Spot(before)
            }
            Change::Map { map, is_new } => Change::Map {
                map: mem::replace(&mut self.map, map),
                is_new: mem::replace(&mut record.map_is_new, is_new),
            },
        })
    }
}

fn put<T>(pieces: &mut BTreeMap<u32, T>, id: u32, piece: Option<T>) -> Option<T> {
    match piece {
        Some(piece) => pieces.insert(id, piece),
        None => pieces.remove(&id),
    }
}

/// The content of a map's background image, which is empty if there is none or it is not loaded.
pub(crate) fn image_of(map: &Map) -> &[u8] {
    map.background.as_ref().and_then(|image| image.bytes.as_deref()).unwrap_or_default()
}

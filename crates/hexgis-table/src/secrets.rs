//! Keys, and other values that must give nothing away.

use hexgis_core::Problem;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::role::Role;

/// The key in each role's link.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Keys {
    master: String,
    players: String,
}

impl Keys {
    pub(crate) fn new() -> Result<Self, Problem> {
        let key = || random::<16>().map(|bytes| hex(&bytes));
        Ok(Self { master: key()?, players: key()? })
    }

    pub(crate) fn of(&self, role: Role) -> &str {
        match role {
            Role::Master => &self.master,
            Role::Player => &self.players,
        }
    }

    pub(crate) fn role(&self, key: &str) -> Option<Role> {
        Role::ALL.into_iter().find(|&role| constant_time_eq::constant_time_eq(self.of(role).as_bytes(), key.as_bytes()))
    }
}

/// Ids are random because a gap in a sequence would tell the players of something hidden.
pub(crate) fn new_id() -> Result<u32, Problem> {
    random().map(u32::from_le_bytes)
}

pub(crate) fn fingerprint(parts: &[&[u8]]) -> String {
    hex(&parts.iter().fold(Sha256::new(), Digest::chain_update).finalize())
}

fn random<const N: usize>() -> Result<[u8; N], Problem> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(|error| Problem::new(format!("the system has no random numbers: {error}")))?;
    Ok(bytes)
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

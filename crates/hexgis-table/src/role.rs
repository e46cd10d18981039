use hexgis_core::Problem;
use serde::Serialize;

/// Who is at a page, as its link says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Role {
    Master,
    Player,
}

impl Role {
    pub(crate) const ALL: [Self; 2] = [Self::Master, Self::Player];

    pub(crate) fn must_be_master(self) -> Result<(), Problem> {
        match self {
            Self::Master => Ok(()),
            Self::Player => Err(Problem::new("only the game master can do that")),
        }
    }
}

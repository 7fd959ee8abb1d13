//! The state that a saved game keeps.

use serde::{Deserialize, Serialize};

use super::adaptation::AdaptationState;
use super::arms::Load;
use super::director::PlayerModel;
use super::table::Table;

/// All that carries over from a gate. With the run's seed, it is a saved game.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Checkpoint {
    /// 0 is the practice.
    pub clearing: u8,
    pub health: u8,
    pub load: Load,
    pub(super) knowledge: PlayerModel,
    pub(super) adapted: AdaptationState,
}

impl Checkpoint {
    /// Whether an expedition under this table can start from it.
    pub fn fits(&self, table: &Table) -> bool {
        self.clearing <= table.clearings && (1..=table.health).contains(&self.health) && self.knowledge.is_valid()
    }
}

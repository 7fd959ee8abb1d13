//! `expedition.toml`: the last gate that was passed.

use serde::{Deserialize, Serialize};
use zr_rules::Tuning;
use zr_rules::expedition::Setup;

use super::Stored;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedGame {
    version: i64,
    /// TOML's integers are signed.
    seed: i64,
    /// The expedition's setup, which has no checkpoint if there is nothing to go on with.
    pub setup: Setup,
}

impl SavedGame {
    pub fn new(seed: u64, setup: Setup) -> Self {
        Self { version: Self::VERSION, seed: seed.cast_signed(), setup }
    }

    pub fn seed(&self) -> u64 {
        self.seed.cast_unsigned()
    }
}

impl Default for SavedGame {
    fn default() -> Self {
        Self::new(0, Setup::default())
    }
}

impl Stored for SavedGame {
    const FILE_NAME: &str = "expedition.toml";
    const VERSION: i64 = 1;

    fn fault(&self) -> Option<(String, String)> {
        let fits = self.setup.checkpoint?.fits(Tuning::built_in().expedition.as_ref()?);
        (!fits).then(|| ("setup.checkpoint".into(), "has a value out of range".into()))
    }
}

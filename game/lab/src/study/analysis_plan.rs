//! What a study file says about its analysis: its factors, and who is left out.

use serde::{Deserialize, Serialize};

use super::exclusion_rule::Exclusion;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct AnalysisPlan {
    /// One for every block, list of pairs and single condition, in the file's order, outer before inner.
    pub(crate) factors: Vec<Factor>,
    pub(crate) exclusions: Vec<Exclusion>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Factor {
    /// Only a block can have one. Blocks that share it are one factor.
    pub(crate) name: Option<String>,
    /// The names of its conditions, as they are listed.
    pub(crate) levels: Vec<String>,
    pub(crate) between: bool,
}

impl AnalysisPlan {
    pub(crate) fn is_empty(&self) -> bool {
        self.factors.is_empty() && self.exclusions.is_empty()
    }
}

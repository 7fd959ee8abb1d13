//! `scores.toml`: the best runs of each mode.

use serde::{Deserialize, Serialize};
use zr_rules::{Mode, Summary};

use super::Stored;

const KEPT_PER_MODE: usize = 8;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scores {
    version: i64,
    #[serde(default)]
    runs: Vec<Score>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Score {
    pub mode: Mode,
    pub score: u64,
    pub seconds: u32,
    pub noticed: u32,
    pub kills: u32,
    pub avoided: u32,
    /// Only an expedition's score has them.
    pub clearings: Option<u32>,
    /// A setting that changes the rules was off its default.
    pub own_rules: bool,
}

impl Score {
    pub fn new(summary: Summary) -> Self {
        let Summary { mode, standard_rules, score, seconds, noticed, kills, avoided, .. } = summary;
        let clearings = summary.journey.map(|journey| journey.clearings);
        Self { mode, score, clearings, seconds: seconds as u32, noticed, kills, avoided, own_rules: !standard_rules }
    }
}

impl Default for Scores {
    fn default() -> Self {
        Self { version: Self::VERSION, runs: Vec::new() }
    }
}

impl Stored for Scores {
    const FILE_NAME: &str = "scores.toml";
    const VERSION: i64 = 1;
}

impl Scores {
    /// Best first.
    pub fn best(&self, mode: Mode) -> Vec<Score> {
        let mut runs: Vec<_> = self.runs.iter().copied().filter(|run| run.mode == mode).collect();
        runs.sort_by_key(|run| std::cmp::Reverse(run.score));
        runs.truncate(KEPT_PER_MODE);
        runs
    }

    /// Adds `score`, and returns whether it beats every earlier run of its mode.
    pub fn add(&mut self, score: Score) -> bool {
        let is_best = self.best(score.mode).first().is_none_or(|best| score.score > best.score);
        self.runs.push(score);
        let best = self.best(score.mode);
        self.runs.retain(|run| run.mode != score.mode);
        self.runs.extend(best);
        is_best
    }
}

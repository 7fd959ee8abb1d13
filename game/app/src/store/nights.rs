//! `night.toml`: the missions that are done, the best nights, and the best of the latest daily night.

use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use zr_rules::World;
use zr_rules::night::{Mission, Set, Setup};

use super::Stored;

const RUNS_KEPT: usize = 8;

/// Which night the player has asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum NightKind {
    #[default]
    Usual,
    Harder,
    /// The seed is the date, and no reward applies, so that it is the same for everybody.
    Daily {
        date: u32,
    },
}

impl NightKind {
    /// The day changes at midnight UTC, at the same moment everywhere.
    pub fn daily(now: SystemTime) -> Self {
        let digits = humantime::format_rfc3339_seconds(now.max(SystemTime::UNIX_EPOCH)).to_string().replace('-', "");
        Self::Daily { date: digits[..8].parse().unwrap_or_default() }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Nights {
    version: i64,
    #[serde(default)]
    pub missions: Set<Mission>,
    daily: Option<Daily>,
    #[serde(default)]
    runs: Vec<NightRun>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Daily {
    /// The digits of the year, the month and the day.
    date: u32,
    best: NightRun,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NightRun {
    pub score: u64,
    pub seconds: u32,
    pub reached_dawn: bool,
    /// A setting that changes the rules was off its default.
    pub own_rules: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_harder: bool,
}

impl NightRun {
    /// Only runs of one class compete.
    fn class(&self) -> [bool; 2] {
        [self.is_harder, self.own_rules]
    }
}

/// What a night that has ended did for the player's record.
#[derive(Clone, Copy, Debug, Default)]
pub struct NightResult {
    pub earlier_best: Option<u64>,
    pub new_missions: Set<Mission>,
}

impl Default for Nights {
    fn default() -> Self {
        Self { version: Self::VERSION, missions: Set::default(), daily: None, runs: Vec::new() }
    }
}

impl Stored for Nights {
    const FILE_NAME: &str = "night.toml";
    const VERSION: i64 = 1;
}

impl Nights {
    /// Best first. Daily nights are not among them.
    pub fn best_runs(&self) -> Vec<NightRun> {
        let mut runs = self.runs.clone();
        runs.sort_by_key(|run| std::cmp::Reverse(run.score));
        runs.truncate(RUNS_KEPT);
        runs
    }

    /// The score to beat, among the nights of this kind with changed rules, or among those without.
    pub fn best(&self, kind: NightKind, own_rules: bool) -> Option<u64> {
        let runs = match (kind, &self.daily) {
            (NightKind::Daily { date }, Some(daily)) if daily.date == date => std::slice::from_ref(&daily.best),
            (NightKind::Daily { .. }, _) => &[],
            (NightKind::Usual | NightKind::Harder, _) => self.runs.as_slice(),
        };
        runs.iter().filter(|run| run.class() == [kind == NightKind::Harder, own_rules]).map(|run| run.score).max()
    }

    pub fn setup(&self, kind: NightKind) -> Setup {
        let mut setup = Setup::default();
        if !matches!(kind, NightKind::Daily { .. }) {
            setup.missions = self.missions;
        }
        setup.is_harder = kind == NightKind::Harder;
        setup
    }

    /// Enters a night that has ended.
    pub fn add(&mut self, kind: NightKind, world: &World) -> NightResult {
        let summary = world.summary();
        let feats = world.night().map(|night| night.ledger().feats).unwrap_or_default();
        let new_missions: Set<_> = Mission::open(self.missions).filter(|mission| mission.is_done(&feats)).collect();
        self.missions = self.missions.iter().chain(new_missions.iter()).collect();

        let earlier_best = self.best(kind, !summary.standard_rules);
        let run = NightRun {
            score: summary.score,
            seconds: summary.seconds as u32,
            reached_dawn: feats.has_seen_dawn,
            own_rules: !summary.standard_rules,
            is_harder: kind == NightKind::Harder,
        };
        match kind {
            NightKind::Daily { .. } if run.own_rules && self.best(kind, false).is_some() => {}
            NightKind::Daily { date } if earlier_best < Some(run.score) => self.daily = Some(Daily { date, best: run }),
            NightKind::Daily { .. } => {}
            NightKind::Usual | NightKind::Harder => {
                self.runs.push(run);
                self.runs.sort_by_key(|run| std::cmp::Reverse(run.score));
                let mut rivals = 0;
                self.runs.retain(|other| {
                    rivals += usize::from(other.class() == run.class());
                    other.class() != run.class() || rivals <= RUNS_KEPT
                });
            }
        }
        NightResult { earlier_best, new_missions }
    }
}

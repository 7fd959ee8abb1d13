//! What a player has done in one night, the missions that this fulfils, and what those unlock.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::names::Perk;
use super::set::Set;

/// The counts of one night.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Feats {
    /// Volleys of three bolts or more.
    pub large_volleys: u32,
    pub wisps: u32,
    /// Those that left without a scream.
    pub banshees: u32,
    pub moths: u32,
    pub mourners: u32,
    pub close_calls: u32,
    pub hearts_shot: u32,
    pub bosses: u32,
    pub has_seen_dawn: bool,
}

/// Each must be done within one night. They are in the order in which a night brings their rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "kebab-case")]
pub enum Mission {
    Volleys,
    Wisps,
    Banshees,
    CloseCalls,
    Moths,
    Mourners,
    Warden,
    Dawn,
}

/// What a mission gives for all later nights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reward {
    /// Shrines may offer it.
    Perk(Perk),
    /// The night begins at a shrine.
    HeadStart,
    /// The menu offers a harder night.
    HarderNight,
}

/// So many of the missions that give a perk are open at once, so that no one night uses them all up.
const PERK_MISSIONS_OPEN: usize = 2;

impl Mission {
    /// Those that a night can fulfil, for a player who has `done` these.
    pub fn open(done: Set<Self>) -> impl Iterator<Item = Self> {
        let left = Self::VARIANTS.iter().copied().filter(move |&mission| !done.contains(mission));
        let gives_perk = |mission: &Self| matches!(mission.reward(), Reward::Perk(_));
        left.clone().filter(gives_perk).take(PERK_MISSIONS_OPEN).chain(left.filter(move |it| !gives_perk(it)))
    }

    /// The count so far, and the count that is needed.
    pub fn progress(self, feats: &Feats) -> [u32; 2] {
        let (count, goal) = match self {
            Self::Volleys => (feats.large_volleys, 5),
            Self::Wisps => (feats.wisps, 12),
            Self::Banshees => (feats.banshees, 6),
            Self::CloseCalls => (feats.close_calls, 8),
            Self::Moths => (feats.moths, 6),
            Self::Mourners => (feats.mourners, 6),
            Self::Warden => (feats.bosses, 1),
            Self::Dawn => (feats.has_seen_dawn.into(), 1),
        };
        [count.min(goal), goal]
    }

    pub fn is_done(self, feats: &Feats) -> bool {
        let [count, goal] = self.progress(feats);
        count == goal
    }

    pub fn reward(self) -> Reward {
        match self {
            Self::Volleys => Reward::Perk(Perk::Harvest),
            Self::Wisps => Reward::Perk(Perk::WispFire),
            Self::Banshees => Reward::Perk(Perk::Mirror),
            Self::CloseCalls => Reward::Perk(Perk::Nerve),
            Self::Moths => Reward::Perk(Perk::Wildfire),
            Self::Mourners => Reward::Perk(Perk::Gorgon),
            Self::Warden => Reward::HeadStart,
            Self::Dawn => Reward::HarderNight,
        }
    }
}

/// What is decided before a night starts. The default is a new player's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Setup {
    /// Those whose rewards apply.
    pub missions: Set<Mission>,
    /// The threats are faster, and the score is doubled.
    pub is_harder: bool,
}

impl Setup {
    /// Whether no mission that is still to be done holds this back.
    pub fn has_unlocked(&self, reward: Reward) -> bool {
        Mission::VARIANTS.iter().all(|&mission| mission.reward() != reward || self.missions.contains(mission))
    }
}

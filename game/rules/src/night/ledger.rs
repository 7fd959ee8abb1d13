//! A night's score, and the lantern in which wisps gather until they heal.

use super::missions::Feats;
use super::step::Step;
use super::table::Table;
use crate::{Happening, ThingId};

#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Ledger {
    pub score: u64,
    pub feats: Feats,
    /// The wisps toward the next heart. A full lantern waits until a heart is missing.
    pub light: u32,
    /// Kills since the last blow.
    pub(super) streak: u32,
}

impl Ledger {
    pub(super) fn multiplier(&self, table: &Table) -> u32 {
        (1 + self.streak / table.score.streak_step).min(table.score.multiplier_max)
    }

    /// Adds the points that the thing `id` has earned, with every multiplier.
    pub(super) fn award(&mut self, points: u32, id: ThingId, step: &mut Step) {
        let harder = if step.run.config.night.is_harder { 2 } else { 1 };
        let points = points * self.multiplier(step.table) * step.route.score * harder;
        self.score += u64::from(points);
        step.announce(Happening::Scored { id, points });
    }

    pub(super) fn add_light(&mut self, table: &Table) {
        self.light = (self.light + 1).min(table.wisps_per_heart);
    }

    pub(super) fn spend_light(&mut self, step: &mut Step) {
        if self.light == step.table.wisps_per_heart && heal(1, step) {
            self.light = 0;
        }
    }
}

/// Returns whether any health was missing.
pub(super) fn heal(hearts: u8, step: &mut Step) -> bool {
    let before = step.run.avatar.health;
    let health = (before + hearts).min(step.table.health);
    let heals = health > before && !step.run.is_over();
    if heals {
        step.run.avatar.health = health;
        step.announce(Happening::Healed { health });
    }
    heals
}

//! What every part of an expedition is given for one fixed step.

use arrayvec::ArrayVec;
use rand_pcg::Pcg32;

use super::adaptation::AdaptationState;
use super::edition::Edition;
use super::table::{SecondEdition, Table};
use crate::avatar::Avatar;
use crate::run_state::RunState;
use crate::things::Things;
use crate::{Happening, RunConfig, Screen, ThingId};

/// It is large, so it is lent and never moved.
pub(super) type Happenings = ArrayVec<Happening, 128>;

pub(super) struct Step<'a> {
    pub(super) things: &'a mut Things,
    pub(super) avatar: &'a mut Avatar,
    pub(super) screen: &'a Screen,
    pub(super) config: &'a RunConfig,
    pub(super) time_s: f64,
    /// Counts from 0.
    pub(super) number: u32,
    pub(super) table: &'a Table,
    pub(super) rng: &'a mut Pcg32,
    /// The state of the adaptations when the step began.
    pub(super) adaptations: AdaptationState,
    /// The step's events so far. Later parts of the step read them, and the world announces them after it.
    pub(super) happenings: &'a mut Happenings,
}

impl<'a> Step<'a> {
    pub(super) fn new(
        run: &'a mut RunState,
        table: &'a Table,
        rng: &'a mut Pcg32,
        adaptations: AdaptationState,
        happenings: &'a mut Happenings,
    ) -> Self {
        Self {
            things: &mut run.things,
            avatar: &mut run.avatar,
            screen: &run.screen,
            config: &run.config,
            time_s: run.time_s,
            number: (run.steps - 1) as u32,
            table,
            rng,
            adaptations,
            happenings,
        }
    }

    /// The second edition's numbers, if its rules apply.
    pub(super) fn second(&self) -> Option<&'a SecondEdition> {
        (self.config.expedition.edition != Edition::First).then_some(&self.table.second)
    }

    /// The slots of the living enemies.
    pub(super) fn living(&self) -> impl Iterator<Item = usize> + use<> {
        self.things.living()
    }

    /// An event that finds the list full is dropped.
    pub(super) fn announce(&mut self, happening: Happening) {
        let _ = self.happenings.try_push(happening);
    }

    /// `shot` is the number of the step that fired, and `slot` is `None` for the terrain.
    pub(super) fn announce_struck(&mut self, shot: u32, slot: Option<usize>) {
        let id = slot.map(|slot| self.things.id(slot));
        self.announce(Happening::Struck { fired_at_s: f64::from(shot + 1) * crate::STEP_S, id });
    }

    /// With no `attacker` it is the player's own blast. Nothing hurts in the practice clearing.
    pub(super) fn wound_player(&mut self, damage: f32, attacker: Option<ThingId>, clearing: u8) {
        if self.avatar.health == 0 {
            return;
        }
        let is_safe = self.config.invulnerable || clearing == 0;
        let health = self.avatar.health.saturating_sub(if is_safe { 0 } else { damage.round() as u8 });
        self.avatar.health = health;
        self.avatar.hurt_at_s = Some(self.time_s);
        self.announce(attacker.map_or(Happening::Blasted { health }, |id| Happening::Attacked { id, health }));
    }
}

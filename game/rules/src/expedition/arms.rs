//! The weapon in hand: its trigger, bursts, magazine and reloading.

use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::table::{Element, Table, WeaponKind, WeaponTraits};

const BURST_GAP_S: f64 = 0.075;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Weapon {
    pub kind: WeaponKind,
    pub element: Element,
}

impl Weapon {
    pub(super) fn random(rng: &mut Pcg32) -> Self {
        let kind = WeaponKind::VARIANTS.choose(rng);
        let element = Element::VARIANTS.choose(rng);
        Self { kind: kind.copied().unwrap_or(WeaponKind::Pistol), element: element.copied().unwrap_or(Element::Fire) }
    }
}

/// A weapon with its ammunition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Load {
    pub weapon: Weapon,
    pub loaded: u16,
    pub spare: u16,
}

impl Load {
    pub(super) fn full(weapon: Weapon, table: &Table) -> Self {
        let traits = &table.weapons[&weapon.kind];
        Self { weapon, loaded: traits.magazine, spare: traits.reserve }
    }

    /// A gun with no ammunition left is a club.
    pub fn traits<'a>(&self, table: &'a Table) -> &'a WeaponTraits {
        let own = &table.weapons[&self.weapon.kind];
        if own.magazine > 0 && self.loaded == 0 && self.spare == 0 { &table.club } else { own }
    }
}

/// The state of the weapon in hand.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Arms {
    pub load: Load,
    pub fired_at_s: Option<f64>,
    pub reloading_since_s: Option<f64>,
    /// When fire control last held a shot back.
    pub held_back_at_s: Option<f64>,
    is_pulled: bool,
    /// A click shorter than a step still fires.
    shot_queued: bool,
    pub(super) reload_queued: bool,
    burst_left: u8,
    ready_at_s: f64,
}

pub(super) enum WeaponAction {
    Fire(WeaponTraits),
    Reload,
}

impl Arms {
    pub(super) fn new(load: Load) -> Self {
        Self {
            load,
            fired_at_s: None,
            reloading_since_s: None,
            held_back_at_s: None,
            is_pulled: false,
            shot_queued: false,
            reload_queued: false,
            burst_left: 0,
            ready_at_s: 0.0,
        }
    }

    pub(super) fn set_trigger(&mut self, is_pulled: bool) {
        self.shot_queued |= is_pulled && !self.is_pulled;
        self.is_pulled = is_pulled;
    }

    pub(super) fn let_go(&mut self) {
        self.is_pulled = false;
        self.shot_queued = false;
    }

    pub(super) fn step(&mut self, time_s: f64, table: &Table, may_fire: impl FnOnce() -> bool) -> Option<WeaponAction> {
        let traits = *self.load.traits(table);
        let load = &mut self.load;
        let wants_reload = std::mem::take(&mut self.reload_queued);
        let wants_fire = self.is_pulled || self.shot_queued;
        if let Some(since_s) = self.reloading_since_s {
            if time_s - since_s >= traits.reload_s {
                let moved = traits.magazine.saturating_sub(load.loaded).min(load.spare);
                load.loaded += moved;
                load.spare -= moved;
                self.reloading_since_s = None;
            }
            self.shot_queued = false;
            return None;
        }
        if load.spare > 0 && load.loaded < traits.magazine && (wants_reload || load.loaded == 0) {
            self.reloading_since_s = Some(time_s);
            self.burst_left = 0;
            return Some(WeaponAction::Reload);
        }
        if self.burst_left > 0 && load.loaded > 0 {
            if self.fired_at_s.is_some_and(|at_s| time_s - at_s < BURST_GAP_S) {
                return None;
            }
            self.burst_left -= 1;
        } else if wants_fire && time_s >= self.ready_at_s {
            self.shot_queued = false;
            if traits.magazine > 0 && !may_fire() {
                self.held_back_at_s = Some(time_s);
                return None;
            }
            self.burst_left = traits.burst.saturating_sub(1);
            self.ready_at_s = time_s + traits.interval_s;
        } else {
            return None;
        }
        load.loaded = load.loaded.saturating_sub(1);
        self.fired_at_s = Some(time_s);
        Some(WeaponAction::Fire(traits))
    }
}

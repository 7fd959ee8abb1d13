//! What the game does about each sign, once it takes the player for an amateur or an expert.

use glam::{Vec3, ivec2};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::foes::Mind;
use super::layout::{CELLS, CENTRE, Cell, MIDDLE, MOUTH, all_cells};
use super::recognition::{Situation, weigh};
use super::routes::{Links, Routes};
use super::{Adaptation, Expedition, Level, Sign, Turn};
use crate::Happening;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Adapted {
    pub(super) level: Level,
    pub(super) evidence: i8,
    /// A bit for each adaptation. An amateur's are in force; an expert's wait for their moment.
    active: u8,
}

impl Default for Adapted {
    fn default() -> Self {
        Self { level: Level::Unknown, evidence: 0, active: 0 }
    }
}

impl Adapted {
    pub(super) fn has(&self, adaptation: Adaptation) -> bool {
        self.active >> adaptation as u8 & 1 == 1
    }

    /// Returns whether that changed it.
    fn set(&mut self, adaptation: Adaptation, is_on: bool) -> bool {
        let changes = self.has(adaptation) != is_on;
        self.active ^= u8::from(changes) << adaptation as u8;
        changes
    }
}

impl Adaptation {
    pub fn helps(self) -> bool {
        self < Self::NarrowPath
    }
}

impl Sign {
    fn answers(self) -> &'static [Adaptation] {
        match self {
            Self::OwnBlast => &[Adaptation::BlastRadius],
            Self::ClosingGate => &[Adaptation::BlastRadius, Adaptation::FireControl],
            Self::WastedAmmunition => &[Adaptation::FireControl],
            Self::EarlyHarm => &[Adaptation::WeakerEnemies],
            Self::QuickKills | Self::AlcoveCounter => &[Adaptation::NarrowPath],
            Self::OneSpot => &[Adaptation::Flank],
            Self::SafeGround => &[Adaptation::Lure],
        }
    }
}

impl Expedition {
    /// Recognition goes on with adaptation off, so that a study can compare what was seen.
    pub(super) fn recognise(&mut self, turn: &mut Turn) {
        let section = self.terrain.section();
        let foot = self.body.foot;
        let at = section.cell_at(foot);
        let ground = section.cell(at);
        let health = turn.avatar.health;
        let is_on_safe_ground = matches!(ground, Cell::Ledge | Cell::Cover) || at.y < MOUTH;
        let now = Situation { time_s: turn.time_s, clearing: section.number, foot, ground, is_on_safe_ground, health };
        for index in 0..turn.said.len() {
            for sign in self.watchers.note(&turn.said[index], &now, &self.table.recognition).into_iter().flatten() {
                self.answer(sign, turn);
            }
        }
        self.watchers.follow(&now);
    }

    fn answer(&mut self, reason: Sign, turn: &mut Turn) {
        let (level, evidence) = weigh(reason, self.adapted.level, self.adapted.evidence, &self.table.recognition);
        self.adapted.level = level;
        self.adapted.evidence = evidence;
        turn.say(Happening::Recognition { sign: reason, evidence, level });
        // A player who goes on failing needs easier enemies, whatever it is that they fail at.
        let is_sinking = evidence == self.table.recognition.evidence_range[0];
        for &name in Adaptation::VARIANTS.iter().filter(|_| turn.config.expedition.adapt) {
            let is_called_for = reason.answers().contains(&name) || (is_sinking && name == Adaptation::WeakerEnemies);
            if level != if name.helps() { Level::Amateur } else { Level::Expert } {
                if self.adapted.set(name, false) && name.helps() {
                    turn.say(Happening::Lifted { name, reason });
                }
            } else if is_called_for && self.adapted.set(name, true) {
                self.reasons[name as usize] = Some(reason);
                if name.helps() {
                    turn.say(Happening::Adaptation { name, reason });
                }
            }
        }
    }

    /// Each of an expert's adaptations happens once, when the place suits it, and then must be earned again.
    pub(super) fn challenge(&mut self, turn: &mut Turn) {
        let table = self.table.clone();
        let at = self.terrain.section().cell_at(self.body.foot);
        if self
            .lure
            .take_if(|lure| lure.distance(self.body.foot) < table.adaptation.ambush_m || turn.living().next().is_none())
            .is_some()
        {
            turn.say(Happening::Ambush);
            turn.living().for_each(|slot| self.foes[slot].mind = Mind::Hunting);
            let is_at_flank =
                |post: &&glam::IVec2| (6.0..12.0).contains(&self.terrain.ground(**post).distance(self.body.foot));
            let mut posts = self.terrain.section().posts.iter().filter(is_at_flank).copied();
            let posts = [posts.next(), posts.next_back()];
            table
                .adaptation
                .ambush_enemies
                .iter()
                .zip(posts.into_iter().flatten())
                .for_each(|(&kind, post)| self.raise(kind, post, false, turn));
        }
        let has_company = self.progress.is_contested
            && self.lure.is_none()
            && turn.living().all(|slot| self.foes[slot].mind != Mind::Flanking);
        let is_engaged = has_company && turn.living().any(|slot| self.foes[slot].mind == Mind::Hunting);
        let is_far = self.terrain.ground(CENTRE).distance(self.body.foot) > 1.5 * table.adaptation.ambush_m;
        let is_at_mouth =
            has_company && at.y == MOUTH - 1 && (at.x - MIDDLE).abs() <= 1 && self.terrain.alcove_rocks.is_none();
        let moments = [
            (Adaptation::NarrowPath, is_at_mouth),
            (Adaptation::Flank, is_engaged),
            (Adaptation::Lure, is_engaged && is_far),
        ];
        let Some((name, _)) = moments.into_iter().find(|&(name, is_due)| is_due && self.adapted.set(name, false))
        else {
            return;
        };
        self.announce(name, turn);
        match name {
            Adaptation::NarrowPath => {
                self.terrain.alcove_rocks = Some(1.0);
                self.links = Links::of(&self.terrain);
                self.terrain.alcove_rocks = Some(0.0);
                self.hunt = Routes::NONE;
                (-1..)
                    .step_by(2)
                    .zip(&table.adaptation.rear_enemies)
                    .for_each(|(across, &kind)| self.raise(kind, ivec2(MIDDLE + across.min(1), 1), false, turn));
            }
            Adaptation::Flank => {
                let in_view = self.cells_in_view();
                self.detour =
                    Routes::to(at, &self.links, |cell| 2 * table.adaptation.flank_detour * u16::from(in_view[cell]));
                turn.living().for_each(|slot| self.foes[slot].mind = Mind::Flanking);
            }
            _ => {
                let in_view = self.cells_in_view();
                let section = self.terrain.section();
                let hidden =
                    section.posts.iter().filter(|&&post| super::layout::index(post).is_some_and(|cell| !in_view[cell]));
                let lair = hidden.min_by_key(|post| post.distance_squared(CENTRE)).copied().unwrap_or(CENTRE);
                self.detour = Routes::to(lair, &self.links, |_| 0);
                self.lure = Some(self.terrain.ground(CENTRE));
                turn.living().for_each(|slot| self.foes[slot].mind = Mind::Lurking);
            }
        }
    }

    /// A saved game does not keep its signs, so there the reason is the usual one.
    fn announce(&self, name: Adaptation, turn: &mut Turn) {
        let usual_reason = Sign::VARIANTS.iter().copied().find(|sign| sign.answers().contains(&name));
        self.reasons[name as usize]
            .or(usual_reason)
            .into_iter()
            .for_each(|reason| turn.say(Happening::Adaptation { name, reason }));
    }

    pub(super) fn announce_saved_help(&self, turn: &mut Turn) {
        Adaptation::VARIANTS
            .iter()
            .filter(|name| name.helps() && self.adapted.has(**name))
            .for_each(|&name| self.announce(name, turn));
    }

    /// Flankers who have come round to the spot hunt as usual.
    pub(super) fn end_flanking(&mut self, turn: &Turn) {
        for slot in turn.living() {
            let foe = &mut self.foes[slot];
            if foe.mind == Mind::Flanking && self.detour.next(foe.foot, &self.links, &self.terrain).is_none() {
                foe.mind = Mind::Hunting;
            }
        }
    }

    fn cells_in_view(&self) -> [bool; CELLS] {
        let mut cells = all_cells()
            .map(|cell| self.terrain.ground(cell) + Vec3::Y * 1.3)
            .map(|chest| self.body.bearing_deg(chest).abs() < 90.0 && self.terrain.is_clear(self.body.eye(), chest));
        std::array::from_fn(|_| cells.next().unwrap_or(false))
    }
}

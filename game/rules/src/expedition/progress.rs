//! From one clearing to the next: enemies rise, things are picked up, the gate opens, and the game is saved.

use arrayvec::ArrayVec;
use glam::{IVec2, Vec3, ivec2};
use serde::{Deserialize, Serialize};

use super::adaptation::Adapted;
use super::arms::{Arms, Load};
use super::director::Knowledge;
use super::layout::{CENTRE, Cell, MIDDLE, ROWS};
use super::routes::{Links, Routes};
use super::{Expedition, Supply, Table, Turn};
use crate::{Happening, Kind, Stream};

const PICK_UP_M: f32 = 1.5;
pub(super) const SWAP_M: f32 = 2.4;

/// All that carries over from a gate. With the run's seed, it is a saved game.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Checkpoint {
    /// 0 is the practice.
    pub clearing: u8,
    pub health: u8,
    pub load: Load,
    pub(super) knowledge: Knowledge,
    pub(super) adapted: Adapted,
}

impl Checkpoint {
    pub fn fits(&self, table: &Table) -> bool {
        self.clearing <= table.clearings && (1..=table.health).contains(&self.health) && self.knowledge.is_sound()
    }
}

#[derive(Clone, Default)]
pub(super) struct Progress {
    pub(super) is_contested: bool,
    pub(super) cleared: u32,
    pub(super) is_won: bool,
    pub(super) supplies: ArrayVec<(Supply, Vec3), 6>,
    pub(super) offer: Option<(Load, Vec3)>,
    pub(super) swap_owed: bool,
    entered_s: f64,
    kill_times_s: f32,
}

impl Expedition {
    pub(super) fn enter_clearing(&mut self, turn: &mut Turn) {
        let table = self.table.clone();
        let clearing = self.terrain.current;
        let load = self.arms.load;
        let health = turn.avatar.health;
        self.checkpoint = Checkpoint { clearing, health, load, knowledge: self.knowledge, adapted: self.adapted };
        turn.say(Happening::Gate { clearing });
        self.links = Links::of(&self.terrain);
        self.hunt = Routes::NONE;
        self.guide = Routes::NONE;

        let section = self.terrain.section();
        let lying = [(Supply::Health, section.alcoves[0]), (Supply::Ammunition, section.alcoves[1])];
        self.progress = Progress {
            is_contested: true,
            supplies: lying.into_iter().map(|(supply, cell)| (supply, section.middle_of(cell))).collect(),
            offer: Some((Load::full(section.offer.1, &table), section.middle_of(section.offer.0))),
            entered_s: turn.time_s,
            cleared: self.progress.cleared,
            ..Progress::default()
        };
        let roster = if clearing == 0 {
            section.posts.iter().step_by(section.posts.len() / 2 + 1).map(|&post| (Kind::Walker, post)).collect()
        } else {
            // A stream for each clearing, so that a saved game meets what it would have met.
            let mut rng = Stream::Director.seeded(turn.config.seed.wrapping_add(u64::from(clearing) << 32));
            let setup = &turn.config.expedition;
            let target = table.target(clearing);
            let choice = self.knowledge.choose(setup, section, load.weapon, &table, &mut rng);
            let director = setup.director;
            let enemies = choice.roster.len();
            let predicted = choice.predicted;
            let repeats = choice.repeats;
            turn.say(Happening::Clearing { clearing, director, enemies, target, predicted, repeats });
            choice.roster
        };
        roster.into_iter().for_each(|(kind, post)| self.raise(kind, post, true, turn));
    }

    pub(super) fn make_progress(&mut self, turn: &mut Turn) {
        self.learn(turn);
        self.collect(turn);
        let section = self.terrain.section();
        let table = &self.table;
        if self.progress.is_contested && self.lure.is_none() && turn.living().next().is_none() {
            let clearing = section.number;
            let progress = &mut self.progress;
            let weapon = self.arms.load.weapon;
            progress.is_contested = false;
            progress.cleared = progress.cleared + u32::from(clearing > 0);
            progress.is_won = clearing == table.clearings
                || turn.config.expedition.clearings.is_some_and(|wanted| progress.cleared >= wanted);
            turn.say(Happening::Cleared {
                clearing,
                target: table.target(clearing),
                performance: table.performance(progress.kill_times_s),
                seconds: (turn.time_s - progress.entered_s) as f32,
                health: turn.avatar.health,
                weapon: weapon.kind,
                element: weapon.element,
            });
            let before_gate = [(Supply::Health, ROWS - 3), (Supply::Ammunition, ROWS - 2)];
            progress.supplies.extend(before_gate.map(|(supply, row)| (supply, section.middle_of(ivec2(MIDDLE, row)))));
            self.terrain.is_gate_open = true;
        } else if section.cell_at(self.body.foot).y > ROWS && !self.progress.is_won && turn.avatar.health > 0 {
            self.terrain.pass_gate();
            self.enter_clearing(turn);
        }
    }

    fn learn(&mut self, turn: &Turn) {
        for happening in &turn.said {
            let &Happening::Defeated { id, kind, seconds, .. } = happening else { continue };
            let foe = &self.foes[id.slot()];
            let seconds = seconds.min(self.table.director.kill_max_s);
            let Some(lane) = foe.lane else { continue };
            self.progress.kill_times_s += seconds;
            self.knowledge.note_kill(&self.table.enemies[&kind], seconds, &self.table);
            // One that died unnoticed took at least that long.
            let noticed_s = turn.things.noticed_at_s[id.slot()].unwrap_or(turn.time_s + 1.0);
            foe.first_shown_s.into_iter().for_each(|shown_s| {
                self.knowledge.note_notice(lane, (noticed_s - shown_s).max(0.0) as f32, &self.table)
            });
        }
    }

    fn collect(&mut self, turn: &mut Turn) {
        let foot = self.body.foot;
        let table = &self.table;
        let load = &mut self.arms.load;
        let section = self.terrain.section();
        let is_buried =
            |at: Vec3| section.cell(section.cell_at(at)) == Cell::Alcove && self.terrain.alcove_rocks.is_some();
        self.progress.supplies.retain(|&mut (supply, at)| {
            let health = &mut turn.avatar.health;
            let reserve = table.weapons[&load.weapon.kind].reserve;
            match supply {
                _ if at.distance(foot) > PICK_UP_M => return !is_buried(at),
                Supply::Health if (1..table.health).contains(health) => {
                    *health = health.saturating_add(table.health_pack).min(table.health)
                }
                Supply::Ammunition if load.spare < reserve => load.spare = reserve,
                _ => return true,
            }
            turn.say(Happening::Collected { supply });
            false
        });
        let is_asked = std::mem::take(&mut self.progress.swap_owed);
        if let Some((offered, _)) =
            self.progress.offer.as_mut().filter(|offer| is_asked && offer.1.distance(foot) < SWAP_M)
        {
            self.arms = Arms::new(std::mem::replace(offered, self.arms.load));
            turn.say(Happening::Swapped { weapon: self.arms.load.weapon.kind, element: self.arms.load.weapon.element });
        }
    }

    /// Where the guide on the screen leads: to the lure, to the nearest enemy, or to the gate.
    pub(super) fn objective(&self, turn: &Turn) -> IVec2 {
        let section = self.terrain.section();
        let foot = self.body.foot;
        let nearest =
            turn.living().map(|slot| self.foes[slot].foot).min_by(|a, b| a.distance(foot).total_cmp(&b.distance(foot)));
        if self.lure.is_some() {
            CENTRE
        } else {
            nearest.map_or(ivec2(MIDDLE, ROWS - 3), |enemy| section.cell_at(enemy))
        }
    }
}

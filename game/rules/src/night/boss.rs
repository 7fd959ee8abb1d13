//! A fight with a boss, which opens its hearts in rounds and falls once enough of them are shot.

use glam::Vec2;
use rand::RngExt;
use rand_pcg::Pcg32;

use super::director::{Director, draw};
use super::fight::Fight;
use super::gaze::Gaze;
use super::step::Step;
use super::table::{Boss, Table};
use super::threats::BOSS_FALL_S;
use crate::{Kind, State, Stream, ThingId};

/// The pause between two rounds.
const BREATH_S: f64 = 0.6;

#[derive(Clone)]
#[non_exhaustive]
pub struct BossFight {
    pub kind: Kind,
    pub id: ThingId,
    pub began_s: f64,
    /// From 1 down to 0.
    pub health: f32,
    /// The hearts that had been shot in earlier fights.
    hearts_before: u32,
    rounds: usize,
    next_round_s: f64,
    rng: Pcg32,
}

impl BossFight {
    pub(super) fn begin(kind: Kind, fight: &mut Fight, step: &mut Step) -> Option<Self> {
        let boss = &step.table.bosses[&kind];
        let began_s = step.now_s();
        let id = fight.threats.spawn(kind, boss.at, step, |threat| threat.emerges_s = began_s + boss.rise_s)?;
        Some(Self {
            kind,
            id,
            began_s,
            health: 1.0,
            hearts_before: fight.ledger.feats.hearts_shot,
            rounds: 0,
            next_round_s: began_s + boss.rise_s,
            rng: Stream::Combat.seeded(step.run.config.seed ^ kind as u64),
        })
    }

    /// The places where its hearts may hide. There are none if they go round it.
    pub fn spots<'a>(&self, table: &'a Table) -> &'a [Vec2] {
        &table.bosses[&self.kind].spots
    }

    /// Returns whether the fight is over, and the boss gone.
    pub(super) fn step(&mut self, fight: &mut Fight, director: &mut Director, gaze: &Gaze, step: &mut Step) -> bool {
        let boss = &step.table.bosses[&self.kind];
        let slot = self.id.slot();
        if self.health == 0.0 {
            return step.now_s() >= self.next_round_s;
        }
        let hearts_left = boss.hearts.saturating_sub(fight.ledger.feats.hearts_shot - self.hearts_before);
        let health = hearts_left as f32 / boss.hearts as f32;
        let things = &mut step.run.things;
        if std::mem::replace(&mut self.health, health) > health {
            things.hit_at_s[slot] = Some(step.run.time_s);
        }
        let hearts = things.slots().filter(|&slot| things.kind[slot] == Kind::Heart);
        let mut is_open = false;
        for heart in hearts {
            is_open |= things.state[heart] == State::Ahead;
            let struck_at_s = fight.threats.slots[heart].struck_at_s;
            fight.threats.slots[slot].struck_at_s = struck_at_s.or(fight.threats.slots[slot].struck_at_s);
        }
        if hearts_left == 0 {
            fight.kill(slot, step.table.score.boss, step);
            fight.ledger.feats.bosses += 1;
            self.next_round_s = step.now_s() + BOSS_FALL_S;
        } else if is_open {
            self.next_round_s = step.now_s() + BREATH_S;
        } else if step.now_s() >= self.next_round_s {
            let count = boss.rounds[self.rounds.min(boss.rounds.len() - 1)].min(hearts_left);
            self.open_hearts(count, boss, fight, gaze, step);
            if let Some(&minion) = boss.minions.get(self.rounds % boss.minions.len().max(1)).filter(|_| self.rounds > 0)
            {
                director.send(minion, None, &mut fight.threats, gaze, step);
            }
            self.rounds += 1;
        }
        false
    }

    fn open_hearts(&mut self, count: u32, boss: &Boss, fight: &mut Fight, gaze: &Gaze, step: &mut Step) {
        let first_turns: f32 = self.rng.random();
        for number in 0..count {
            let weight = |spot: Vec2| match gaze.is_near(spot, step.table) {
                _ if fight.threats.crowds(spot, step) => 0.0,
                true => 1e-3,
                false => 1.0,
            };
            let spot = draw(boss.spots.iter().copied(), weight, &mut self.rng);
            if spot.is_none() && !boss.spots.is_empty() {
                return;
            }
            fight.threats.spawn(Kind::Heart, spot.unwrap_or(boss.at), step, |heart| {
                heart.rate = (boss.round_s + boss.heart_s * count as f32).recip();
                heart.look = boss.look;
                heart.orbit = spot.is_none().then_some((boss.at, first_turns + number as f32 / count as f32));
            });
        }
    }
}

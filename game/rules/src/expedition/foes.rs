//! What enemies do: sense the player, find a way, and strike or throw.

use glam::{IVec2, Quat, Vec3};
use rand::RngExt;

use super::missiles::{Missile, Source};
use super::table::EnemyTraits;
use super::{Adaptation, Expedition, Turn};
use crate::{Happening, Kind, Lane, STEP_S, State};

/// They climb out of the ground for this long.
pub const RISE_S: f64 = 1.2;
const CORPSE_S: f64 = 8.0;
const ELBOW_ROOM_M: f32 = 1.2;
const FUMBLE_M: f32 = 1.5;
const SENSE_EVERY_STEPS: u32 = 12;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mind {
    #[default]
    Idle,
    Hunting,
    /// By a way that the player cannot see.
    Flanking,
    /// It waits by the lure.
    Lurking,
}

/// What an expedition knows of an enemy, beyond its [`Thing`](crate::Thing).
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Foe {
    pub mind: Mind,
    pub facing: Vec3,
    pub risen_at_s: f64,
    pub health_share: f32,
    pub winding_since_s: Option<f64>,
    pub frozen_until_s: f64,
    pub poisoned_until_s: f64,
    pub(super) foot: Vec3,
    pub(super) height_m: f32,
    pub(super) charge: f32,
    pub(super) first_hit_s: Option<f64>,
    pub(super) first_shown_s: Option<f64>,
    pub(super) lane: Option<Lane>,
    sees_player: bool,
    ready_at_s: f64,
}

impl Foe {
    pub(super) fn chest(&self) -> Vec3 {
        self.foot + Vec3::Y * 0.65 * self.height_m
    }
}

pub(super) fn lane_of(cell: IVec2) -> Lane {
    match cell.x - super::layout::MIDDLE {
        ..-2 => Lane::Left,
        -2..=2 => Lane::Centre,
        _ => Lane::Right,
    }
}

impl Expedition {
    /// One that `is_chosen` by the director counts toward the player's performance.
    pub(super) fn raise(&mut self, kind: Kind, cell: IVec2, is_chosen: bool, turn: &mut Turn) {
        let foot = self.terrain.ground(cell);
        let tuning = &turn.config.tuning;
        let lane = lane_of(cell);
        let Some(id) = turn.things.add(kind, foot.as_dvec3(), self.rng.random(), tuning) else { return };
        self.foes[id.slot()] = Foe {
            mind: if is_chosen { Mind::Idle } else { Mind::Hunting },
            facing: Vec3::Z,
            risen_at_s: turn.time_s + RISE_S,
            health_share: 1.0,
            foot,
            height_m: tuning.kinds[&kind].boxes[0][1].y,
            lane: is_chosen.then_some(lane),
            ..Foe::default()
        };
        turn.say(Happening::Arrival { id, clearing: self.terrain.current, kind, lane });
    }

    pub(super) fn move_foes(&mut self, turn: &mut Turn) {
        let table = self.table.clone();
        for slot in turn.things.slots() {
            turn.things.velocity[slot] = Vec3::ZERO;
            if matches!(turn.things.state[slot], State::Killed { at_s } if turn.time_s - at_s > CORPSE_S) {
                turn.things.remove(slot);
            }
        }
        for slot in turn.living() {
            let traits = &table.enemies[&turn.things.kind[slot]];
            let foe = &mut self.foes[slot];
            if turn.screen.outlines.iter().any(|outline| outline.id == turn.things.id(slot) && outline.in_range) {
                foe.first_shown_s.get_or_insert(turn.time_s);
            }
            if turn.time_s < foe.risen_at_s.max(foe.frozen_until_s) {
                continue;
            }
            if (self.steps + slot as u32).is_multiple_of(SENSE_EVERY_STEPS) {
                self.sense(slot, turn.time_s);
            }
            let velocity =
                if self.attack(slot, traits, turn) { Vec3::ZERO } else { self.wanted_velocity(slot, traits, turn) };
            let foe = &mut self.foes[slot];
            let moved = self.terrain.slide(foe.foot, velocity * STEP_S as f32);
            let moved = moved.with_y(self.terrain.floor_m(moved).max(moved.y - 6.0 * STEP_S as f32));
            let heading = if foe.mind == Mind::Hunting && foe.sees_player { self.body.foot - moved } else { velocity };
            // Turning a vector of no length panics.
            let facing = foe.facing.normalize_or(Vec3::Z);
            foe.facing =
                facing.rotate_towards(heading.with_y(0.0).normalize_or(facing), 7.0 * STEP_S as f32).with_y(0.0);
            turn.things.velocity[slot] = (moved - foe.foot).with_y(0.0) / STEP_S as f32;
            foe.foot = moved;
            turn.things.position[slot] = moved.as_dvec3();
        }
    }

    fn sense(&mut self, slot: usize, time_s: f64) {
        let senses = &self.table.senses;
        let is_weak = self.adapted.has(Adaptation::WeakerEnemies);
        let foe = &mut self.foes[slot];
        let keenness = if is_weak { self.table.adaptation.weak_sight_share } else { 1.0 };
        let distance_m = foe.foot.distance(self.body.foot);
        foe.sees_player = self.terrain.is_clear(foe.chest(), self.body.eye());
        let sight_m = senses.sight_m * if self.body.crouches { senses.crouch_share } else { 1.0 };
        let is_noisy = self.arms.fired_at_s.is_some_and(|at_s| time_s - at_s < 0.2)
            && self.arms.load.traits(&self.table).magazine > 0;
        let is_aware = (foe.sees_player && distance_m < keenness * sight_m)
            || (is_noisy && distance_m < keenness * senses.hearing_m);
        let is_upon = foe.sees_player && distance_m < self.table.adaptation.ambush_m;
        if (foe.mind == Mind::Idle && is_aware) || is_upon {
            foe.mind = Mind::Hunting;
        }
    }

    fn wanted_velocity(&self, slot: usize, traits: &EnemyTraits, turn: &Turn) -> Vec3 {
        let foe = &self.foes[slot];
        let target = self.body.foot;
        let offset = target - foe.foot;
        let routes = match foe.mind {
            Mind::Idle => return Vec3::ZERO,
            Mind::Hunting => &self.hunt,
            Mind::Flanking | Mind::Lurking => &self.detour,
        };
        let distance_m = offset.length();
        let straight = offset.with_y(0.0).normalize_or_zero();
        let is_engaged = foe.mind == Mind::Hunting && foe.sees_player;
        let next = routes
            .next(foe.foot, &self.links, &self.terrain)
            .filter(|_| !(is_engaged && distance_m < 2.8 && offset.y.abs() < 0.5));
        let mut way = match next {
            _ if is_engaged && distance_m < 0.75 * traits.reach_m => Vec3::ZERO,
            Some(next) => (next - foe.foot).with_y(0.0).normalize_or_zero(),
            None if foe.mind == Mind::Lurking => Vec3::ZERO,
            None => straight,
        };
        if is_engaged && distance_m > 3.0 {
            way += straight.cross(Vec3::Y) * traits.weave * libm::sin(2.2 * turn.time_s + slot as f64) as f32;
        }
        let others =
            turn.living().filter(|&other| other != slot).map(|other| (foe.foot - self.foes[other].foot).with_y(0.0));
        let push: Vec3 =
            others.map(|apart| apart.normalize_or(Vec3::X) * (ELBOW_ROOM_M - apart.length()).max(0.0)).sum();
        let hurries = (is_engaged && distance_m < traits.charge_m) || foe.mind != Mind::Hunting;
        (way + push).clamp_length_max(1.0) * traits.speed_mps * if hurries { 1.6 } else { 1.0 }
    }

    /// Returns whether it stands still to attack.
    fn attack(&mut self, slot: usize, traits: &EnemyTraits, turn: &mut Turn) -> bool {
        let foe = &mut self.foes[slot];
        let id = turn.things.id(slot);
        let is_weak = self.adapted.has(Adaptation::WeakerEnemies);
        let distance_m = foe.foot.distance(self.body.foot);
        let Some(since_s) = foe.winding_since_s else {
            let is_ready =
                foe.mind == Mind::Hunting && foe.sees_player && turn.time_s >= foe.ready_at_s && turn.avatar.health > 0;
            if is_ready && distance_m < traits.reach_m {
                foe.winding_since_s = Some(turn.time_s);
                turn.say(Happening::WindUp { id });
            }
            return false;
        };
        if turn.time_s - since_s < traits.wind_up_s * if is_weak { self.table.adaptation.weak_slowness } else { 1.0 } {
            // One that strikes with its hands lunges on.
            return traits.shot_mps.is_some();
        }
        foe.winding_since_s = None;
        foe.ready_at_s = turn.time_s + traits.rest_s;
        let damage =
            traits.damage * if turn.things.noticed_at_s[slot].is_some() { self.table.noticed_deals } else { 1.0 };
        let fumbles = is_weak && self.rng.random_bool(self.table.adaptation.weak_miss_chance);
        if let Some(speed_mps) = traits.shot_mps {
            // A fumbled throw goes wide by a body's width, however near.
            let wide_deg = libm::atanf(FUMBLE_M / distance_m).to_degrees() * f32::from(fumbles);
            let error_deg = self.table.senses.aim_error_deg;
            let from = foe.chest();
            let speed_mps = speed_mps * if turn.time_s < foe.poisoned_until_s { 0.5 } else { 1.0 };
            let stray = Quat::from_rotation_y((wide_deg + self.rng.random_range(-error_deg..=error_deg)).to_radians());
            let velocity = stray * (self.body.eye() - Vec3::Y * 0.3 - from).normalize_or_zero() * speed_mps;
            let _ = self.missiles.try_push(Missile::new(
                from,
                velocity,
                2.0 * traits.reach_m,
                Source::Enemy { id, damage },
            ));
        } else if distance_m < 1.25 * traits.reach_m && !fumbles {
            self.wound_player(damage, Some(id), turn);
        }
        true
    }
}

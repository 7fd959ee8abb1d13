//! What one enemy does: sense the player, find a way, and strike or throw.

use glam::{Quat, Vec3};
use rand::RngExt;

use super::arms::Arms;
use super::body::Body;
use super::missiles::{Missiles, Source};
use super::routes::Navigation;
use super::step::Step;
use super::table::{Adaptation, EnemyTraits, SecondEdition};
use super::terrain::Terrain;
use crate::screen::Exposure;
use crate::{Happening, Lane, STEP_S, ThingId};

/// An enemy climbs out of the ground for this long.
pub const RISE_S: f64 = 1.2;
const FALL_MPS: f32 = 6.0;
/// A fumbled throw goes this wide, however near.
const FUMBLE_M: f32 = 1.5;

/// What an enemy is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Behaviour {
    #[default]
    Idle,
    Hunting,
    /// The enemy comes by a way that the player cannot see.
    Flanking,
    /// The enemy waits by the lure.
    Lurking,
}

/// What an expedition knows of an enemy, beyond its [`Thing`](crate::Thing).
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Enemy {
    pub mind: Behaviour,
    pub facing: Vec3,
    /// When the enemy is out of the ground.
    pub risen_at_s: f64,
    pub health_share: f32,
    /// When the enemy began the wind-up of the attack that is under way.
    pub winding_since_s: Option<f64>,
    pub frozen_until_s: f64,
    pub poisoned_until_s: f64,
    pub(super) foot: Vec3,
    height_m: f32,
    /// The damage taken since an element last acted on it.
    pub(super) charge: f32,
    pub(super) first_hit_s: Option<f64>,
    pub(super) first_shown_s: Option<f64>,
    /// Where the enemy started, if it is of the clearing's roster. Only those count toward the player's performance.
    pub(super) roster_lane: Option<Lane>,
    sees_player: bool,
    ready_at_s: f64,
}

/// What enemies react to.
pub(super) struct Surroundings<'a> {
    pub(super) terrain: &'a Terrain,
    pub(super) navigation: &'a Navigation,
    pub(super) player: &'a Body,
    pub(super) arms: &'a Arms,
}

impl Enemy {
    /// One of the roster waits until it senses the player. Any other hunts at once.
    pub(super) fn new(foot: Vec3, height_m: f32, roster_lane: Option<Lane>, time_s: f64) -> Self {
        Self {
            mind: if roster_lane.is_some() { Behaviour::Idle } else { Behaviour::Hunting },
            facing: Vec3::Z,
            risen_at_s: time_s + RISE_S,
            health_share: 1.0,
            foot,
            height_m,
            roster_lane,
            ..Self::default()
        }
    }

    pub(super) fn chest(&self) -> Vec3 {
        self.foot + Vec3::Y * 0.65 * self.height_m
    }

    pub(super) fn exposure(&self, eye: Vec3, terrain: &Terrain) -> Exposure {
        if terrain.is_clear(eye, self.chest()) {
            Exposure::InTheOpen
        } else if terrain.is_clear(eye, self.foot + Vec3::Y * self.height_m) {
            Exposure::HeadOnly
        } else {
            Exposure::Unseen
        }
    }

    fn is_engaged(&self) -> bool {
        self.mind == Behaviour::Hunting && self.sees_player
    }

    pub(super) fn sense(&mut self, around: &Surroundings, step: &Step) {
        let table = step.table;
        let keenness =
            if step.adaptations.has(Adaptation::WeakerEnemies) { table.adaptation.weak_sight_share } else { 1.0 };
        let distance_m = self.foot.distance(around.player.foot);
        self.sees_player = around.terrain.is_clear(self.chest(), around.player.eye());
        let sight_m = table.senses.sight_m * if around.player.crouches { table.senses.crouch_share } else { 1.0 };
        let has_just_fired = around.arms.fired_at_s.is_some_and(|at_s| step.time_s - at_s < 0.2);
        let is_noisy = has_just_fired && around.arms.load.traits(table).magazine > 0;

        let spots = self.sees_player && distance_m < keenness * sight_m;
        let hears = is_noisy && distance_m < keenness * table.senses.hearing_m;
        let is_face_to_face = self.sees_player && distance_m < table.adaptation.ambush_m;
        if (self.mind == Behaviour::Idle && (spots || hears)) || is_face_to_face {
            self.mind = Behaviour::Hunting;
        }
    }

    /// `separation` pushes it away from other enemies, and `weave_phase` keeps it from weaving in step with them.
    pub(super) fn wanted_velocity(
        &self,
        traits: &EnemyTraits,
        separation: Vec3,
        weave_phase: f64,
        around: &Surroundings,
        time_s: f64,
    ) -> Vec3 {
        let routes = match self.mind {
            Behaviour::Idle => return Vec3::ZERO,
            Behaviour::Hunting => &around.navigation.hunt,
            Behaviour::Flanking | Behaviour::Lurking => &around.navigation.detour,
        };
        let offset = around.player.foot - self.foot;
        let distance_m = offset.length();
        let straight = offset.with_y(0.0).normalize_or_zero();
        let is_engaged = self.is_engaged();
        let can_go_straight = is_engaged && distance_m < 2.8 && offset.y.abs() < 0.5;
        let next = routes.next(self.foot, &around.navigation.links, around.terrain).filter(|_| !can_go_straight);
        let mut way = match next {
            _ if is_engaged && distance_m < 0.75 * traits.reach_m => Vec3::ZERO,
            Some(next) => (next - self.foot).with_y(0.0).normalize_or_zero(),
            None if self.mind == Behaviour::Lurking => Vec3::ZERO,
            None => straight,
        };
        if is_engaged && distance_m > 3.0 {
            way += straight.cross(Vec3::Y) * traits.weave * libm::sin(2.2 * time_s + weave_phase) as f32;
        }
        let hurries = (is_engaged && distance_m < traits.charge_m) || self.mind != Behaviour::Hunting;
        (way + separation).clamp_length_max(1.0) * traits.speed_mps * if hurries { 1.6 } else { 1.0 }
    }

    /// Moves and turns the enemy by one step. Returns the velocity that the terrain allowed.
    pub(super) fn walk(&mut self, velocity: Vec3, climb_mps: f32, around: &Surroundings) -> Vec3 {
        let step_s = STEP_S as f32;
        let moved = around.terrain.slide(self.foot, velocity * step_s);
        let climbs = around.terrain.wall_to_climb(moved).is_some_and(|wall| wall.dot(velocity) > 0.0);
        let rise_mps = if climbs { climb_mps } else { -FALL_MPS };
        let moved = moved.with_y(around.terrain.floor_m(moved).max(moved.y + rise_mps * step_s));
        let heading = if self.is_engaged() { around.player.foot - moved } else { velocity };
        // Turning a vector of no length panics.
        let facing = self.facing.normalize_or(Vec3::Z);
        self.facing = facing.rotate_towards(heading.with_y(0.0).normalize_or(facing), 7.0 * step_s).with_y(0.0);
        let from = std::mem::replace(&mut self.foot, moved);
        (moved - from).with_y(0.0) / step_s
    }

    /// A factor on its damage.
    fn strength(&self, step: &Step) -> f32 {
        let poison =
            |second: &SecondEdition| if step.time_s < self.poisoned_until_s { second.poisoned_deals } else { 1.0 };
        step.second().map_or(1.0, |second| second.enemies_deal * poison(second))
    }

    /// A factor on its walking speed.
    pub(super) fn pace(&self, step: &Step) -> f32 {
        step.second().filter(|_| step.time_s < self.poisoned_until_s).map_or(1.0, |second| second.poisoned_pace)
    }

    /// Begins, holds or delivers an attack. Returns whether it stands still for that.
    pub(super) fn attack(
        &mut self,
        id: ThingId,
        traits: &EnemyTraits,
        around: &Surroundings,
        missiles: &mut Missiles,
        step: &mut Step,
    ) -> bool {
        let table = step.table;
        let is_weak = step.adaptations.has(Adaptation::WeakerEnemies);
        let distance_m = self.foot.distance(around.player.foot);
        let Some(since_s) = self.winding_since_s else {
            let is_ready = self.is_engaged() && step.time_s >= self.ready_at_s && step.avatar.health > 0;
            if is_ready && distance_m < traits.reach_m {
                self.winding_since_s = Some(step.time_s);
                step.announce(Happening::WindUp { id });
            }
            return false;
        };
        if step.time_s - since_s < traits.wind_up_s * if is_weak { table.adaptation.weak_slowness } else { 1.0 } {
            // One that strikes with its hands keeps coming while it winds up.
            return traits.shot_mps.is_some();
        }
        self.winding_since_s = None;
        self.ready_at_s = step.time_s + traits.rest_s;
        let damage = traits.damage * if step.things.is_noticed(id.slot()) { table.noticed_deals } else { 1.0 };
        let damage = damage * self.strength(step);
        let fumbles = is_weak && step.rng.random_bool(table.adaptation.weak_miss_chance);
        if let Some(speed_mps) = traits.shot_mps {
            let wide_deg = libm::atanf(FUMBLE_M / distance_m).to_degrees() * f32::from(fumbles);
            let error_deg = table.senses.aim_error_deg;
            let from = self.chest();
            let speed_mps = speed_mps * if step.time_s < self.poisoned_until_s { 0.5 } else { 1.0 };
            let stray = Quat::from_rotation_y((wide_deg + step.rng.random_range(-error_deg..=error_deg)).to_radians());
            let velocity = stray * (around.player.eye() - Vec3::Y * 0.3 - from).normalize_or_zero() * speed_mps;
            missiles.launch(from, velocity, 2.0 * traits.reach_m, Source::Enemy { id, damage });
        } else if distance_m < 1.25 * traits.reach_m && !fumbles {
            step.wound_player(damage, Some(id), around.terrain.current);
        }
        true
    }
}

//! Shots and throws in flight, until they meet something.

use arrayvec::ArrayVec;
use glam::Vec3;

use super::table::{Element, WeaponTraits};
use super::terrain::Terrain;
use crate::ray::distance_to_box;
use crate::{STEP_S, ThingId};

/// Who launched a missile.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Source {
    /// `shot` is the same for the pellets of one shot.
    Player {
        traits: WeaponTraits,
        element: Element,
        shot: u32,
    },
    Enemy {
        id: ThingId,
        damage: f32,
    },
}

#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Missile {
    pub position: Vec3,
    pub velocity: Vec3,
    pub flown_m: f32,
    pub source: Source,
    range_m: f32,
}

impl Missile {
    fn direction(&self) -> Vec3 {
        self.velocity.normalize_or(Vec3::Y)
    }

    /// How far along its line the missile meets an upright box that is as deep as it is wide.
    pub(super) fn distance_to_body(&self, foot: Vec3, half_m: f32, height_m: f32) -> Option<f32> {
        let corners = [Vec3::new(-half_m, 0.0, -half_m), Vec3::new(half_m, height_m, half_m)];
        distance_to_box(corners.map(|corner| foot + corner - self.position), self.direction())
    }
}

/// What a missile can hit.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Struck {
    Terrain,
    Player,
    /// The enemy in this slot.
    Enemy(usize),
}

/// The end of a missile's flight.
pub(super) struct Landing {
    pub(super) source: Source,
    pub(super) position: Vec3,
    pub(super) direction: Vec3,
    /// What the missile struck, or `None` if it ran out of range.
    pub(super) struck: Option<Struck>,
}

#[derive(Clone, Default)]
pub(super) struct Missiles {
    pub(super) in_flight: ArrayVec<Missile, 48>,
    last_judged_shot: Option<u32>,
}

impl Missiles {
    /// A missile that finds the list full is dropped.
    pub(super) fn launch(&mut self, position: Vec3, velocity: Vec3, range_m: f32, source: Source) {
        let _ = self.in_flight.try_push(Missile { position, velocity, flown_m: 0.0, source, range_m });
    }

    /// Moves one missile by a step, and removes it if its flight ends. `body` is the first body on its line, with
    /// the distance to it.
    pub(super) fn advance(&mut self, index: usize, body: Option<(f32, Struck)>, terrain: &Terrain) -> Option<Landing> {
        let missile = self.in_flight[index];
        let from = missile.position;
        let direction = missile.direction();
        let reach_m = missile.velocity.length() * STEP_S as f32;
        let or_reach_m = |stop: Option<(f32, Struck)>| stop.map_or(reach_m, |(distance_m, _)| distance_m);

        let body = body.filter(|&(distance_m, _)| distance_m <= reach_m);
        let ground_m = terrain.obstruction(from, from + direction * or_reach_m(body));
        let stop = ground_m.map(|distance_m| (distance_m, Struck::Terrain)).or(body);
        let position = from + direction * or_reach_m(stop);
        if stop.is_none() && missile.flown_m < missile.range_m {
            self.in_flight[index] = Missile { position, flown_m: missile.flown_m + reach_m, ..missile };
            return None;
        }
        self.in_flight.swap_remove(index);
        Some(Landing { source: missile.source, position, direction, struck: stop.map(|(_, struck)| struck) })
    }

    /// Whether the pellet that has just landed decides its shot. That is the first to hit, or the last to miss.
    pub(super) fn decides_shot(&mut self, shot: u32, on_enemy: bool) -> bool {
        let is_of_shot =
            |missile: &Missile| matches!(missile.source, Source::Player { shot: other, .. } if other == shot);
        let is_last = !self.in_flight.iter().any(is_of_shot);
        (on_enemy || is_last) && self.last_judged_shot.replace(shot) != Some(shot)
    }
}

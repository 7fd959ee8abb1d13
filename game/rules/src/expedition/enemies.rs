//! All the enemies together: spawning them, stepping each in turn, and giving them orders.

use std::ops::{Index, IndexMut};

use glam::{IVec2, Vec3};
use rand::RngExt;

use super::enemy::{Behaviour, Enemy, Surroundings};
use super::layout::lane_of;
use super::missiles::Missiles;
use super::routes::Navigation;
use super::step::Step;
use super::terrain::Terrain;
use crate::things::{CAPACITY, Things};
use crate::{Happening, Kind, State};

const CORPSE_S: f64 = 8.0;
/// Enemies nearer to each other than this push apart.
const SEPARATION_M: f32 = 1.2;
const SENSE_EVERY_STEPS: u32 = 12;

/// Indexed by the slots of their things.
#[derive(Clone)]
pub(super) struct Enemies([Enemy; CAPACITY]);

impl Index<usize> for Enemies {
    type Output = Enemy;

    fn index(&self, slot: usize) -> &Enemy {
        &self.0[slot]
    }
}

impl IndexMut<usize> for Enemies {
    fn index_mut(&mut self, slot: usize) -> &mut Enemy {
        &mut self.0[slot]
    }
}

impl Enemies {
    pub(super) fn new() -> Self {
        Self([Enemy::default(); CAPACITY])
    }

    pub(super) fn living(&self, things: &Things) -> impl Iterator<Item = &Enemy> {
        things.living().map(|slot| &self[slot])
    }

    pub(super) fn any_is(&self, behaviour: Behaviour, things: &Things) -> bool {
        self.living(things).any(|enemy| enemy.mind == behaviour)
    }

    pub(super) fn set_all(&mut self, behaviour: Behaviour, things: &Things) {
        for slot in things.living() {
            self[slot].mind = behaviour;
        }
    }

    pub(super) fn spawn_from_roster(&mut self, kind: Kind, cell: IVec2, terrain: &Terrain, step: &mut Step) {
        self.spawn(kind, cell, true, terrain, step);
    }

    pub(super) fn spawn_reinforcement(&mut self, kind: Kind, cell: IVec2, terrain: &Terrain, step: &mut Step) {
        self.spawn(kind, cell, false, terrain, step);
    }

    fn spawn(&mut self, kind: Kind, cell: IVec2, is_of_roster: bool, terrain: &Terrain, step: &mut Step) {
        let foot = terrain.ground(cell);
        let tuning = &step.config.tuning;
        let lane = lane_of(cell);
        let Some(id) = step.things.add(kind, foot.as_dvec3(), step.rng.random(), tuning) else { return };
        let [_, top] = tuning.kinds[&kind].boxes[0];
        self[id.slot()] = Enemy::new(foot, top.y, is_of_roster.then_some(lane), step.time_s);
        step.announce(Happening::Arrival { id, clearing: terrain.current, kind, lane });
    }

    pub(super) fn step(&mut self, around: &Surroundings, missiles: &mut Missiles, step: &mut Step) {
        for slot in step.things.slots() {
            step.things.velocity[slot] = Vec3::ZERO;
            if matches!(step.things.state[slot], State::Killed { at_s } if step.time_s - at_s > CORPSE_S) {
                step.things.remove(slot);
            }
        }
        for slot in step.living() {
            let id = step.things.id(slot);
            let traits = &step.table.enemies[&step.things.kind[slot]];
            let separation = self.separation(slot, step.things);
            let enemy = &mut self[slot];
            if step.screen.outlines_in_range().any(|outline| outline.id == id) {
                enemy.first_shown_s.get_or_insert(step.time_s);
            }
            if step.time_s < enemy.risen_at_s.max(enemy.frozen_until_s) {
                continue;
            }
            if (step.number + slot as u32).is_multiple_of(SENSE_EVERY_STEPS) {
                enemy.sense(around, step);
            }
            let stands = enemy.attack(id, traits, around, missiles, step);
            let wanted = if stands {
                Vec3::ZERO
            } else {
                enemy.wanted_velocity(traits, separation, slot as f64, around, step.time_s)
            };
            step.things.velocity[slot] =
                enemy.walk(wanted * enemy.pace(step), step.table.second.enemy_climb_mps, around);
            step.things.position[slot] = enemy.foot.as_dvec3();
        }
    }

    fn separation(&self, slot: usize, things: &Things) -> Vec3 {
        let others = things.living().filter(|&other| other != slot);
        let offsets = others.map(|other| (self[slot].foot - self[other].foot).with_y(0.0));
        offsets.map(|apart| apart.normalize_or(Vec3::X) * (SEPARATION_M - apart.length()).max(0.0)).sum()
    }

    /// Flankers who have come to the end of their detour hunt as usual.
    pub(super) fn end_flanking(&mut self, navigation: &Navigation, terrain: &Terrain, things: &Things) {
        for slot in things.living() {
            let enemy = &mut self[slot];
            if enemy.mind == Behaviour::Flanking
                && navigation.detour.next(enemy.foot, &navigation.links, terrain).is_none()
            {
                enemy.mind = Behaviour::Hunting;
            }
        }
    }
}

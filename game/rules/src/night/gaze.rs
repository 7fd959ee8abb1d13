//! Where the player is looking, and has been.

use arrayvec::ArrayVec;
use glam::Vec2;
use strum::VariantArray;

use super::field::apart;
use super::names::Place;
use super::table::Table;
use crate::ThingId;

const TRAIL_POINTS: usize = 16;
const TRAIL_STEP_S: f64 = 0.1;
/// With no sample for this long, nothing is being looked at.
const STALE_AFTER_S: f64 = 0.25;

#[derive(Clone, Default)]
pub(super) struct Gaze {
    /// The last place that open eyes were on.
    pub(super) at: Option<Vec2>,
    /// What the last sample was on. A blink is on nothing.
    pub(super) on: Option<ThingId>,
    /// The game time at which that sample came.
    arrived_s: f64,
    /// The time at which it was taken.
    taken_s: f64,
    /// When the gaze was last near each place.
    visited_s: [f64; Place::VARIANTS.len()],
    /// Oldest first.
    pub(super) trail: ArrayVec<Vec2, TRAIL_POINTS>,
    trail_due_s: f64,
}

impl Gaze {
    /// Notes the time of a sample, and returns how long it is since the last.
    pub(super) fn clock(&mut self, taken_s: f64, now_s: f64) -> f64 {
        let elapsed_s = (taken_s - self.taken_s).max(0.0);
        self.taken_s = self.taken_s.max(taken_s);
        self.arrived_s = now_s;
        elapsed_s
    }

    pub(super) fn move_to(&mut self, at: Vec2, table: &Table) {
        self.at = Some(at);
        for (&place, _) in table.places.iter().filter(|(_, place)| apart(**place, at) < table.director.from_gaze) {
            self.visited_s[place as usize] = self.arrived_s;
        }
        if self.arrived_s >= self.trail_due_s {
            self.trail_due_s = self.arrived_s + TRAIL_STEP_S;
            if self.trail.is_full() {
                self.trail.remove(0);
            }
            self.trail.push(at);
        }
    }

    pub(super) fn watched(&self, now_s: f64) -> Option<ThingId> {
        self.on.filter(|_| now_s - self.arrived_s < STALE_AFTER_S)
    }

    pub(super) fn is_near(&self, place: Vec2, table: &Table) -> bool {
        self.at.is_some_and(|at| apart(at, place) < table.director.from_gaze)
    }

    /// How long the gaze has been away from a place.
    pub(super) fn neglect_s(&self, place: Place, now_s: f64) -> f64 {
        now_s - self.visited_s[place as usize]
    }
}

//! The runner's way through the night: which leg it is on, and how far along.

use super::names::Route;
use super::table::{Leg, MAIN_ROAD, RouteTraits, Table};
use crate::STEP_S;

/// The runner slows so as to cover what is left in this time.
const BRAKING_S: f64 = 0.6;
const GAIN_MPS_PER_S: f64 = 6.0;
/// This near to the end of a leg, the runner has arrived.
const ARRIVED_M: f64 = 3.0;

#[derive(Clone)]
#[non_exhaustive]
pub struct Course {
    /// An index into the table's legs.
    pub leg: usize,
    /// `None` on the main road.
    pub route: Option<Route>,
    /// When this leg began.
    pub began_s: f64,
    /// Where the runner stops at its end.
    pub end_z: f64,
    pub(super) z: f64,
    pub(super) speed_mps: f64,
}

impl Course {
    /// The runner stands at the end of a leg of no length.
    pub(super) fn new() -> Self {
        Self { leg: 0, route: None, began_s: 0.0, end_z: 0.0, z: 0.0, speed_mps: 0.0 }
    }

    pub fn current<'a>(&self, table: &'a Table) -> &'a Leg {
        &table.legs[self.leg]
    }

    pub(super) fn route_traits<'a>(&self, table: &'a Table) -> &'a RouteTraits {
        self.route.map_or(&MAIN_ROAD, |route| &table.routes[&route])
    }

    /// An index into the sceneries, those of night included.
    pub fn scenery(&self, table: &Table) -> usize {
        self.current(table).scenery.unwrap_or(self.route_traits(table).scenery)
    }

    /// How much of the night has passed, from 0 to 1.
    pub fn progress(&self, table: &Table) -> f32 {
        let left = self.left_m() / (self.current(table).seconds * table.speed_mps);
        (self.leg as f32 + 1.0 - left.min(1.0) as f32) / table.legs.len() as f32
    }

    pub(super) fn begin_leg(&mut self, leg: usize, route: Option<Route>, now_s: f64, table: &Table) {
        *self = Self { leg, route, began_s: now_s, end_z: self.z - table.legs[leg].seconds * table.speed_mps, ..*self };
    }

    pub(super) fn left_m(&self) -> f64 {
        self.z - self.end_z
    }

    pub(super) fn has_arrived(&self) -> bool {
        self.left_m() < ARRIVED_M
    }

    /// `stops` says whether the runner halts at the end of the leg, or goes through.
    pub(super) fn step(&mut self, top_mps: f64, stops: bool) {
        self.z -= self.speed_mps * STEP_S;
        let allowed_mps = if stops { (self.left_m() / BRAKING_S).clamp(0.0, top_mps) } else { top_mps };
        self.speed_mps = allowed_mps.min(self.speed_mps + GAIN_MPS_PER_S * STEP_S);
    }
}

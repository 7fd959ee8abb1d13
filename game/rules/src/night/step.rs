//! What every part of a night is given for one step, or for one gaze sample.

use super::field::Field;
use super::table::{Leg, RouteTraits, Table};
use crate::Happening;
use crate::run_state::{Listener, RunState};

pub(super) struct Step<'a, 'b> {
    pub(super) run: &'a mut RunState,
    pub(super) listener: &'a mut Listener<'b>,
    pub(super) table: &'a Table,
    pub(super) leg: &'a Leg,
    pub(super) route: &'a RouteTraits,
    pub(super) field: Field,
    pub(super) runner_z: f64,
    pub(super) runner_mps: f64,
    /// The factor on the threats' speed for the player's setting of the speed, a webcam and the harder night.
    pub(super) haste: f32,
}

impl Step<'_, '_> {
    pub(super) fn now_s(&self) -> f64 {
        self.run.time_s
    }

    pub(super) fn announce(&mut self, happening: Happening) {
        self.run.announce(happening, self.listener);
    }
}

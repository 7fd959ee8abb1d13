//! The lift of the current section. It rises while the player stands on it, and otherwise sinks.

use super::layout::{ROOF_M, STRIDE_UP_M};
use crate::STEP_S;

/// It waits this long before it sets off, so that a player can step on or off.
const WAITS_S: f32 = 0.3;

#[derive(Clone, Copy, Default)]
pub(super) struct Lift {
    pub(super) height_m: f32,
    is_loaded: bool,
    /// The time since it was last stepped onto or off.
    waited_s: f32,
}

impl Lift {
    /// Returns whether it has just brought the player within a step of the top.
    pub(super) fn step(&mut self, is_loaded: bool, speed_mps: f32) -> bool {
        let was_loaded = std::mem::replace(&mut self.is_loaded, is_loaded);
        self.waited_s = if was_loaded == is_loaded { self.waited_s + STEP_S as f32 } else { 0.0 };
        let before_m = self.height_m;
        if self.waited_s > WAITS_S {
            let travel_m = STEP_S as f32 * if is_loaded { speed_mps } else { -speed_mps };
            self.height_m = (before_m + travel_m).clamp(0.0, ROOF_M);
        }
        before_m < ROOF_M - STRIDE_UP_M && self.height_m >= ROOF_M - STRIDE_UP_M
    }
}

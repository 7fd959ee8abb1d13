//! The runner's body: how far it has come, and its jump or duck.

use super::progression;
use crate::camera::Stance;
use crate::kind::Role;
use crate::run_state::RunState;
use crate::things::Things;
use crate::{RunConfig, STEP_S, State, View};

/// A dead runner stops within a stride.
const STOPPING_S: f64 = 0.06;

#[derive(Clone)]
pub(super) struct Body {
    pub(super) z: f64,
    pub(super) speed_mps: f64,
    /// How far the body is lifted: above 0 in a jump, below it in a duck.
    pub(super) lift_m: f32,
    lift_mps: f32,
}

impl Body {
    pub(super) fn new(config: &RunConfig) -> Self {
        Self { z: 0.0, speed_mps: progression::speed_mps(config, 0.0), lift_m: 0.0, lift_mps: 0.0 }
    }

    /// The body's stance `ahead_s` after its last step.
    pub(super) fn stance(&self, ahead_s: f64, config: &RunConfig) -> Stance {
        let tuning = &config.tuning.avatar;
        let follower = &config.tuning.third_person;
        let is_followed = config.options.view == View::Third;
        let lift_m = self.lift_m + self.lift_mps * ahead_s as f32;
        Stance {
            foot: glam::DVec3::Z * (self.z - self.speed_mps * ahead_s),
            eye_m: tuning.eye_height_m + self.lift_m + self.lift_mps * ahead_s as f32,
            yaw_deg: 0.0,
            pitch_deg: if is_followed { -follower.look_down_deg } else { -tuning.look_down_deg },
            bob: 1.0,
            fov_deg: tuning.vertical_fov_deg,
            knockback: 1.0,
            boom: is_followed.then(|| follower.boom_m - glam::Vec3::Y * lift_m * (1.0 - follower.lift_share)),
        }
    }

    /// The corners of a box round the body, from the ground under it.
    pub(super) fn bounds(&self, config: &RunConfig) -> [glam::Vec3; 2] {
        let size = config.tuning.third_person.body_m;
        let half = size.with_y(0.0) / 2.0;
        [-half, half.with_y(size.y + self.lift_m)]
    }

    pub(super) fn step(&mut self, run: &RunState) {
        let config = &run.config;
        self.z -= self.speed_mps * STEP_S;
        self.lift_m += self.lift_mps * STEP_S as f32;
        let is_alive = run.avatar.died_at_s.is_none();
        self.speed_mps = if is_alive {
            progression::speed_mps(config, run.time_s)
        } else {
            self.speed_mps * (1.0 - STEP_S / STOPPING_S)
        };
        // The lift lags behind the arc, so that a last-moment notice does not snap the view.
        let wanted_m = if is_alive { self.dodge_arc_m(&run.things, config) } else { 0.0 };
        self.lift_mps = (wanted_m - self.lift_m) / config.tuning.avatar.dodge_lag_s;
    }

    fn dodge_arc_m(&self, things: &Things, config: &RunConfig) -> f32 {
        let tuning = &config.tuning.avatar;
        let arc = |slot: usize| {
            let peak_m = match things.kind[slot].role() {
                Role::Hurdle => tuning.jump_m,
                Role::Overhang => -tuning.duck_m,
                Role::Enemy | Role::Prize => return None,
            };
            let dodged = config.options.avoid_all || things.is_noticed(slot);
            let along = (things.position[slot].z - self.z) / (self.speed_mps * tuning.dodge_s);
            (dodged && along.abs() < 1.0).then_some(peak_m * (1.0 - along * along) as f32)
        };
        let obstacles = things.slots().filter(|&slot| !matches!(things.state[slot], State::Killed { .. }));
        obstacles.filter_map(arc).max_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or(0.0)
    }
}

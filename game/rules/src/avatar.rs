//! The runner's body: how far it has come, its jump or duck, its health.

use crate::camera::Stance;
use crate::kind::Role;
use crate::things::Things;
use crate::{RunConfig, STEP_S, State};

/// A dead runner stops within a stride.
const STOPPING_S: f64 = 0.06;

#[derive(Clone)]
pub(crate) struct Avatar {
    pub(crate) z: f64,
    pub(crate) speed_mps: f64,
    /// Above 0 in a jump, below it in a duck.
    pub(crate) lift_m: f32,
    pub(crate) lift_mps: f32,
    pub(crate) health: u8,
    pub(crate) hurt_at_s: Option<f64>,
    pub(crate) died_at_s: Option<f64>,
}

impl Avatar {
    pub(crate) fn new(config: &RunConfig) -> Self {
        let speed_mps = config.speed_mps(0.0);
        let health = config.tuning.avatar.health;
        Self { z: 0.0, speed_mps, lift_m: 0.0, lift_mps: 0.0, health, hurt_at_s: None, died_at_s: None }
    }

    /// `ahead_s` after its last step.
    pub(crate) fn stance(&self, ahead_s: f64, config: &RunConfig) -> Stance {
        let tuning = &config.tuning.avatar;
        Stance {
            foot: glam::DVec3::Z * (self.z - self.speed_mps * ahead_s),
            eye_m: tuning.eye_height_m + self.lift_m + self.lift_mps * ahead_s as f32,
            yaw_deg: 0.0,
            pitch_deg: -tuning.look_down_deg,
            bob: 1.0,
            fov_deg: tuning.vertical_fov_deg,
            thrown: 1.0,
        }
    }

    pub(crate) fn step(&mut self, things: &Things, time_s: f64, config: &RunConfig) {
        self.z -= self.speed_mps * STEP_S;
        self.lift_m += self.lift_mps * STEP_S as f32;
        let alive = self.died_at_s.is_none();
        self.speed_mps = if alive { config.speed_mps(time_s) } else { self.speed_mps * (1.0 - STEP_S / STOPPING_S) };
        // Chasing the arc, instead of following it, keeps a last-moment notice from snapping the view.
        let wanted_m = if alive { self.dodge_arc_m(things, config) } else { 0.0 };
        self.lift_mps = (wanted_m - self.lift_m) / config.tuning.avatar.dodge_lag_s;
    }

    fn dodge_arc_m(&self, things: &Things, config: &RunConfig) -> f32 {
        let tuning = &config.tuning.avatar;
        let arc = |slot: usize| {
            let peak_m = match things.kind[slot].role() {
                Role::Hurdle => tuning.jump_m,
                Role::Overhang => -tuning.duck_m,
                Role::Enemy => return None,
            };
            let dodged = config.options.avoid_all || things.noticed_at_s[slot].is_some();
            let along = (things.position[slot].z - self.z) / (self.speed_mps * tuning.dodge_s);
            (dodged && along.abs() < 1.0).then_some(peak_m * (1.0 - along * along) as f32)
        };
        let obstacles = things.slots().filter(|&slot| !matches!(things.state[slot], State::Killed { .. }));
        obstacles.filter_map(arc).max_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or(0.0)
    }
}

//! How fast the assisted and the learned camera turn the view toward a steady look.

use glam::Vec2;

use super::table::CameraTable;
use crate::STEP_S;

/// Slower than this, a view that is coming to rest is at rest.
const AT_REST_DEG_PER_S: f32 = 0.05;

/// A view that is tilted less than this is level.
const LEVEL_DEG: f32 = 2.0;

/// The speed of turn for a look `off_deg` from the middle. Whatever a model predicts, the view turns only toward the
/// look, not within the dead zone, and no faster than it can brake from. That keeps it from swinging to and fro.
pub(super) fn wanted_deg_per_s(
    off_deg: Vec2,
    pitch_deg: f32,
    predicted_deg_per_s: Option<Vec2>,
    table: &CameraTable,
) -> Vec2 {
    let mut excess_deg = table.excess_deg(off_deg);
    if pitch_deg * excess_deg.y.signum() > table.pitch_max_deg {
        excess_deg.y = 0.0;
    }
    let mut wanted = excess_deg * table.gain_per_s;
    if let Some(predicted) = predicted_deg_per_s {
        let toward = excess_deg.map(|deg| if deg == 0.0 { 0.0 } else { deg.signum() });
        let floor_share =
            (excess_deg.abs() / table.learned_full_deg).max(Vec2::splat(table.learned_floor)).min(Vec2::ONE);
        wanted = toward * (predicted * toward).max(wanted.abs() * floor_share).min(off_deg.abs() * table.gain_per_s);
    }
    wanted.clamp_length_max(table.speed_max_deg_per_s)
}

/// The speed at which a tilted view comes back to the horizon. Eyes that rest in the dead zone would leave it tilted.
pub(super) fn levelling_deg_per_s(pitch_deg: f32, gain_per_s: f32) -> f32 {
    if pitch_deg.abs() < LEVEL_DEG { 0.0 } else { -pitch_deg * gain_per_s }
}

/// Limits the view's acceleration and jerk.
#[derive(Clone, Default)]
pub(super) struct Easing {
    acceleration_deg_per_s2: Vec2,
}

impl Easing {
    /// The speed a step later.
    pub(super) fn step(&mut self, speed: Vec2, wanted: Vec2, table: &CameraTable) -> Vec2 {
        let step_s = STEP_S as f32;
        let push = ((wanted - speed) / table.speed_lag_s).clamp_length_max(table.acceleration_max_deg_per_s2);
        self.acceleration_deg_per_s2 = self.acceleration_deg_per_s2.lerp(push, step_s / table.acceleration_lag_s);
        let eased = (speed + self.acceleration_deg_per_s2 * step_s).clamp_length_max(table.speed_max_deg_per_s);
        // Braking ends at rest, not in a turn back.
        let stops = wanted.cmpeq(Vec2::ZERO) & (eased * speed.signum()).cmplt(Vec2::splat(AT_REST_DEG_PER_S));
        self.acceleration_deg_per_s2 = Vec2::select(stops, Vec2::ZERO, self.acceleration_deg_per_s2);
        Vec2::select(stops, Vec2::ZERO, eased)
    }
}

//! Draws what stands at the end of a leg: a fork or a shrine.

use glam::{DVec3, Vec3, vec3};
use zr_assets::{FORK_LENGTH_M, FORK_SLOPE, ModelId, Scenery};
use zr_rules::night::{Night, Phase};

use crate::scene::canvas::{Canvas, color, pick, upright};

/// How far beyond the runner's stop they stand.
const FORK_AHEAD_M: f32 = 3.0;
const SHRINE_AHEAD_M: f32 = 11.0;

/// Returns where the path forks, if it does.
pub(super) fn draw(night: &Night, scenery: &Scenery, canvas: &mut Canvas) -> Option<f32> {
    let leg = night.course().current(night.table());
    let stop = canvas.local(DVec3::Z * night.course().end_z);
    let is_near = -stop.z < canvas.list.atmosphere.fog_m + FORK_LENGTH_M;
    if !is_near || leg.boss.is_some() || matches!(night.phase(), Phase::Dawn { .. }) {
        return None;
    }
    if leg.fork.is_empty() || !night.has_set_out() {
        canvas.add(ModelId::Shrine, upright(stop - Vec3::Z * SHRINE_AHEAD_M, 0.0, Vec3::ONE, Vec3::ONE));
        return None;
    }
    let fork = stop - Vec3::Z * FORK_AHEAD_M;
    canvas.add(ModelId::Fork, upright(fork, 0.0, Vec3::ONE, color(scenery.grass)));
    for (number, (x_m, ahead_m)) in
        (0..).zip([(0.3, 11.0), (-2.6, 15.0), (3.0, 16.0), (0.0, 20.0), (-4.0, 24.0), (4.5, 25.0)])
    {
        let position = fork + vec3(x_m, 0.0, -ahead_m);
        let yaw_deg = 70.0 * number as f32;
        canvas.add(pick(scenery.trees, number), upright(position, yaw_deg, Vec3::splat(1.3), color(scenery.needles)));
    }
    for (side, ahead_m) in [(-1.0, 7.0), (1.0, 7.0), (-1.0, 14.0), (1.0, 14.0)] {
        let position = fork + vec3(side * (FORK_SLOPE * ahead_m - 2.0), 0.0, -ahead_m);
        canvas.add(ModelId::Lantern, upright(position, 90.0 - side * 90.0, Vec3::ONE, Vec3::ONE));
    }
    Some(fork.z)
}

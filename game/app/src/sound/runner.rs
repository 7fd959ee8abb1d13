//! The sound of the runner's modes, in which everything is ahead on a straight path.

use glam::DVec3;
use zr_assets::Sound;
use zr_platform::Play;
use zr_rules::{Camera, Thing, World};

use super::mode::{ModeSound, plain};

/// A zombie uses its voice as it crosses each of these distances.
const VOICE_AT_M: [f64; 2] = [34.0, 15.0];
/// A source this far to the side is panned fully. True angles would put the whole path in the centre.
const FULL_PAN_M: f64 = 3.0;

pub(super) struct RunnerSound;

impl ModeSound for RunnerSound {
    fn panned(&self, sound: Sound, offset: DVec3, _: &Camera) -> Play {
        Play { pan: (offset.x / FULL_PAN_M).clamp(-1.0, 1.0) as f32, ..plain(sound) }
    }

    fn shot(&self) -> Play {
        plain(Sound::Shot)
    }

    fn has_footsteps(&self, world: &World) -> bool {
        world.status().lift_m < 0.1
    }

    fn uses_voice(&self, enemy: &Thing, world: &World, elapsed_s: f64) -> bool {
        let gap_m = world.screen().camera.eye.z - enemy.position.z;
        let closed_m = (world.status().speed_mps + f64::from(enemy.velocity.z)) * elapsed_s;
        VOICE_AT_M.iter().any(|at_m| (gap_m..gap_m + closed_m).contains(at_m))
    }
}

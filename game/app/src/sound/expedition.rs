//! The sound of an expedition, in which a source can be on any side of the player.

use glam::DVec3;
use zr_assets::Sound;
use zr_platform::Play;
use zr_rules::expedition::{Behaviour, Expedition};
use zr_rules::{Camera, Thing, World};

use super::mode::{ModeSound, plain};

/// How often an enemy uses its voice while it hunts the player.
const VOICE_EVERY_S: f64 = 2.5;

impl ModeSound for Expedition {
    fn panned(&self, sound: Sound, offset: DVec3, camera: &Camera) -> Play {
        let direction = camera.rotation.inverse() * offset.as_vec3().normalize_or_zero();
        // Stereo cannot place a sound behind the player, so a lower pitch marks it.
        Play { pan: direction.x, pitch: 1.0 - 0.2 * direction.z.max(0.0), ..plain(sound) }
    }

    fn shot(&self) -> Play {
        let traits = self.arms().load.traits(self.table());
        let is_melee = traits.magazine == 0;
        if is_melee {
            plain(Sound::Dodge)
        } else {
            Play { pitch: 1.25 - 0.2 * traits.recoil_deg, ..plain(Sound::Shot) }
        }
    }

    fn has_footsteps(&self, _: &World) -> bool {
        self.pace_mps() > 2.5
    }

    fn uses_voice(&self, enemy: &Thing, world: &World, elapsed_s: f64) -> bool {
        // Each enemy has an offset, so that a pack is not heard in unison.
        let calls_by = |time_s: f64| (time_s / VOICE_EVERY_S + f64::from(enemy.look % 64) / 64.0) as u64;
        let time_s = world.status().time_s;
        self.enemy(enemy.id).mind == Behaviour::Hunting && calls_by(time_s) > calls_by(time_s - elapsed_s)
    }
}

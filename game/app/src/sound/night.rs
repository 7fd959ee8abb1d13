//! The sound of night, in which every thing is heard from its side of the screen as its tell shows.

use glam::DVec3;
use zr_assets::Sound;
use zr_platform::Play;
use zr_rules::night::{Conduct, Night};
use zr_rules::{Camera, Feedback, Happening, Thing, ThingId, World};

use super::mode::{ModeSound, plain};

/// A source at this slope to the side, which is near the edge of the screen, is panned fully.
const FULL_PAN_SLOPE: f64 = 0.75;
/// Each further mark of a volley chimes higher, by these semitones.
const MARK_SEMITONES: [f32; 6] = [-5.0, -2.0, 0.0, 3.0, 5.0, 7.0];

impl ModeSound for Night {
    fn panned(&self, sound: Sound, offset: DVec3, _: &Camera) -> Play {
        Play { pan: (offset.x / offset.z.abs().max(0.1) / FULL_PAN_SLOPE).clamp(-1.0, 1.0) as f32, ..plain(sound) }
    }

    fn own_sound(&self, happening: Happening, world: &World) -> Option<Play> {
        let from = |id: ThingId, sound, pitch| Play {
            pan: (2.6 * (self.threat(id).at.x - 0.5)).clamp(-1.0, 1.0),
            pitch,
            ..plain(sound)
        };
        let voice = |id: ThingId, pitch: f32| {
            let thing = world.thing(id)?;
            thing.kind.voice(thing.look).map(|voice| from(id, voice.sound, voice.pitch * pitch))
        };
        match happening {
            Happening::Spawn { id, .. } => voice(id, 1.0),
            Happening::WindUp { id } => voice(id, 1.35),
            Happening::Marked { id, marks } if world.config().feedback() != Feedback::None => {
                let semitones = MARK_SEMITONES[marks.clamp(1, MARK_SEMITONES.len()) - 1];
                Some(from(id, Sound::Notice, (semitones / 12.0).exp2()))
            }
            Happening::Struck { id: Some(id), .. } => Some(from(id, Sound::FleshHit, 1.0)),
            Happening::Killed { id } if self.threat(id).conduct != Conduct::Charges => {
                Some(from(id, Sound::Shatter, 1.0))
            }
            Happening::Caught { id } => Some(from(id, Sound::Collect, 1.0 + 0.06 * self.ledger().light as f32)),
            Happening::Screamed { id } => Some(from(id, Sound::Scream, 1.0)),
            Happening::CloseCall { id } => Some(from(id, Sound::Dodge, 0.7)),
            Happening::Spared { id } => Some(from(id, Sound::Shatter, 1.6)),
            Happening::Healed { .. } | Happening::Chose { .. } => Some(plain(Sound::Collect)),
            Happening::Leg { route: None, .. } | Happening::Dawn => Some(plain(Sound::Stage)),
            _ => None,
        }
    }

    fn shot(&self) -> Play {
        plain(Sound::Twang)
    }

    fn has_footsteps(&self, world: &World) -> bool {
        world.status().speed_mps > 1.0
    }

    fn uses_voice(&self, _: &Thing, _: &World, _: f64) -> bool {
        false
    }
}

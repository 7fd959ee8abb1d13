//! What a kind of simulation must supply in order to be heard.

use glam::DVec3;
use zr_assets::Sound;
use zr_platform::Play;
use zr_rules::{Camera, Happening, Thing, World};

/// The part of the sound that differs between kinds of simulation.
pub(super) trait ModeSound {
    /// Gives `sound` the pan and the pitch of a source that lies `offset` from the eye, along the world's axes.
    fn panned(&self, sound: Sound, offset: DVec3, camera: &Camera) -> Play;

    /// The sound of an event that this kind of simulation voices in its own way.
    fn own_sound(&self, _happening: Happening, _world: &World) -> Option<Play> {
        None
    }

    /// The sound of the player's weapon.
    fn shot(&self) -> Play;

    /// Whether the player is on the ground, and fast enough to be heard.
    fn has_footsteps(&self, world: &World) -> bool;

    /// Whether a living enemy groans or snarls in the `elapsed_s` that led up to the world's latest frame.
    fn uses_voice(&self, enemy: &Thing, world: &World, elapsed_s: f64) -> bool;
}

/// A sound played once, in the centre, at its own loudness and pitch.
pub fn plain(sound: Sound) -> Play {
    Play { clip: sound as usize, gain: 1.0, pan: 0.0, pitch: 1.0, looped: false }
}

//! What a player knows of an expedition without seeing it.

use glam::Vec2;

use super::arms::Load;
use super::edition::Edition;
use super::steering::CameraKind;

/// What the head-up display and the sound tell a player. Bearings are degrees to the right of the view.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Bearings {
    /// The way to walk.
    pub guide_deg: f32,
    /// The nearest enemy that can be heard, as its bearing and its distance in metres.
    pub heard: Option<(f32, f32)>,
    /// How far that enemy is below the middle of the view.
    pub heard_down_deg: f32,
    /// The clearing's enemies have yet to rise.
    pub is_ambush_ahead: bool,
    /// How far the view is pitched downward.
    pub pitch_deg: f32,
    /// How many are alive.
    pub enemies: usize,
    pub load: Load,
    /// The range of the weapon in hand.
    pub range_m: f32,
    /// The weapon that lies within reach.
    pub offer: Option<Load>,
    pub camera: CameraKind,
    pub edition: Edition,
}

impl Bearings {
    /// An enemy that is heard further to the side than this gets an arrow.
    pub const ASIDE_DEG: f32 = 40.0;
    /// So does one that is further up or down than this.
    pub const ABOVE_OR_BELOW_DEG: f32 = 24.0;

    /// The way that the warning says to turn, as a unit step to the right or down. It is zero with no warning.
    pub(super) fn way_to_unseen(&self) -> Vec2 {
        match self.heard {
            Some((bearing_deg, _)) if bearing_deg.abs() > Self::ASIDE_DEG => Vec2::X * bearing_deg.signum(),
            Some(_) if self.heard_down_deg.abs() > Self::ABOVE_OR_BELOW_DEG => Vec2::Y * self.heard_down_deg.signum(),
            _ => Vec2::ZERO,
        }
    }
}

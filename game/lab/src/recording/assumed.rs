//! Which parts of the viewing geometry were guessed. Degrees of visual angle are only as true as these.

use serde::{Deserialize, Serialize};
use zr_gaze::Geometry;

/// What nobody stated, and no monitor told.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Assumed {
    pub screen_size: bool,
    pub distance: bool,
}

impl Assumed {
    /// For a geometry whose origin is not known. A value that equals the game's guess is taken to be that guess.
    pub fn judging_by(geometry: &Geometry) -> Self {
        let guess = Geometry::full_screen(geometry.monitor_px);
        Self {
            screen_size: (geometry.monitor_mm[0] - guess.monitor_mm[0]).abs() < 0.01,
            distance: geometry.distance_mm == guess.distance_mm,
        }
    }

    /// What was assumed, in words. `None` if nothing was.
    pub fn what(self) -> Option<&'static str> {
        match (self.screen_size, self.distance) {
            (true, true) => Some("screen size and viewing distance"),
            (true, false) => Some("screen size"),
            (false, true) => Some("viewing distance"),
            (false, false) => None,
        }
    }

    pub(crate) fn or(self, other: Self) -> Self {
        Self { screen_size: self.screen_size || other.screen_size, distance: self.distance || other.distance }
    }
}

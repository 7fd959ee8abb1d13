//! The two squares that a light sensor reads. The first answers gaze, and the second flips on every frame.

use zr_gaze::{Geometry, Label, Sample, WindowPx};

use crate::GazeInput;

/// What turns the first square white.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Photodiode {
    /// Gaze is in the window's right half.
    RightHalf,
    /// The tracker sees no eye.
    LostEyes,
}

impl Photodiode {
    /// `gaze` is what the latch read, and `sample` is where that came from, if from a tracker.
    pub(crate) fn is_white(
        self,
        gaze: Option<(WindowPx, Label)>,
        sample: Option<Sample>,
        input: &GazeInput,
        geometry: &Geometry,
    ) -> bool {
        match (self, sample) {
            (Self::RightHalf, _) => gaze.is_some_and(|(point, _)| point.x >= geometry.window_px[0] / 2.0),
            (Self::LostEyes, _) if input.is_tracker() && !input.is_streaming() => true,
            // The label stays a blink for a while after the eyes are found, so the raw sample decides.
            (Self::LostEyes, Some(sample)) => !sample.raw.valid,
            (Self::LostEyes, None) => gaze.is_none_or(|(_, label)| label == Label::Blink),
        }
    }
}

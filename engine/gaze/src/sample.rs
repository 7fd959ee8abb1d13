//! One reading of the eyes, before and after the filter.

use serde::{Deserialize, Serialize};

use crate::ScreenFraction;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RawSample {
    /// When the eyes were there. For a live tracker, on the [`Clock`](crate::Clock) given to it.
    pub time_s: f64,
    /// Meaningless unless `valid`: a GP3 repeats its last point when it sees no eye.
    pub point: ScreenFraction,
    pub valid: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Label {
    Fixation,
    Saccade,
    Pursuit,
    /// No eye is seen, or the lid is pulling the point about.
    #[default]
    Blink,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Sample {
    pub raw: RawSample,
    /// The filtered point. It holds still through a blink.
    pub point: ScreenFraction,
    /// The best that can be said with no later sample.
    pub label: Label,
    /// The label of the sample before, now that this one is known.
    pub previous_label: Label,
    /// Whether the left and the right eye are seen, if the tracker tells.
    pub eyes: Option<[bool; 2]>,
}

impl std::fmt::Display for Label {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.serialize(out)
    }
}

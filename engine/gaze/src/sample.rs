//! One reading of the eyes, before and after the filter.

use serde::{Deserialize, Serialize};

use crate::ScreenFraction;

/// A point of gaze before the filter.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RawSample {
    /// When the eyes were there. For a live tracker, on the [`Clock`](crate::Clock) given to it.
    pub time_s: f64,
    /// Meaningless unless `valid`: a GP3 repeats its last point when it sees no eye.
    pub point: ScreenFraction,
    pub valid: bool,
}

/// What the eye is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Label {
    Fixation,
    Saccade,
    Pursuit,
    /// No eye is seen, or the moving lid distorts the point.
    #[default]
    Blink,
}

/// A point of gaze after the filter.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Sample {
    pub raw: RawSample,
    /// The filtered point. It holds still through a blink.
    pub point: ScreenFraction,
    /// The label as judged with no later sample.
    pub label: Label,
    /// The label of the sample before, now that this one is known.
    pub previous_label: Label,
    /// Whether the left and the right eye are seen, if the tracker reports that.
    pub eyes: Option<[bool; 2]>,
    /// The left and the right eye, as far as the tracker reports them.
    pub each_eye: [Eye; 2],
    /// When the sample passed each stage. All zero unless it came from a live tracker.
    pub stamps: Stamps,
}

/// One eye's unfiltered reading.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Eye {
    pub point: Option<ScreenFraction>,
    pub pupil_mm: Option<f32>,
    /// In the tracker's own unit, which for a GP3 is a pixel of its camera.
    pub pupil_size: Option<f32>,
}

/// When a sample passed each stage on its way to the frame thread, in seconds on the tracker's [`Clock`](crate::Clock).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Stamps {
    /// Counts from 1, across reconnections.
    pub number: u64,
    pub captured_s: f64,
    /// The source stamped the capture on this machine's clock. If not, `captured_s` is an estimate that takes the
    /// quickest sample so far to have arrived at once.
    pub capture_is_measured: bool,
    /// When the source's read returned.
    pub arrived_s: f64,
    /// How long the sample was meant to be held, under a [`Delay`](crate::Delay).
    pub added_delay_s: f64,
    pub published_s: f64,
}

impl std::fmt::Display for Label {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.serialize(out)
    }
}

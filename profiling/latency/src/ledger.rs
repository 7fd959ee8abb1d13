//! Joins the stamps of samples with those of frames.

use std::collections::VecDeque;

use serde::Serialize;
use zr_gaze::Stamps;
use zr_profiling::FrameStamps;

use crate::display::{DisplayBasis, DisplayTimes};

/// A sample is taken from the ring at most a frame after the latch first saw it.
const FRAMES_KEPT: usize = 3;

/// A frame that was presented, and what its late latch read.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ShownFrame {
    pub stamps: FrameStamps,
    /// The number of the sample that the latch read.
    pub sample: u64,
    /// The id of the object that the latch gave a wireframe, or 0.
    pub wireframe: u32,
}

/// A sample, and the first frame that used it or a newer one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SampleTrace {
    pub sample: Stamps,
    pub frame: ShownFrame,
}

/// How the picture answers a look at an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum FeedbackKind {
    /// At first sight.
    Wireframe,
    /// Once the dwell time is reached.
    Blue,
}

/// The same two kinds, by what causes them and not by how the game draws them.
impl FeedbackKind {
    pub const FIRST_SIGHT: Self = Self::Wireframe;
    pub const DWELL: Self = Self::Blue;
}

/// From the arrival of the sample that caused it to the present of the first frame that showed it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Feedback {
    pub kind: FeedbackKind,
    pub id: u32,
    pub sample: Stamps,
    pub presented_s: f64,
}

/// The last few frames, in which the trace of a sample is looked up.
#[derive(Debug, Default)]
pub struct Ledger(VecDeque<ShownFrame>);

impl Ledger {
    /// Call it for each frame before asking about what that frame took in.
    pub fn add(&mut self, frame: ShownFrame) {
        if self.0.len() == FRAMES_KEPT {
            self.0.pop_front();
        }
        self.0.push_back(frame);
    }

    /// Call it after frames that were drawn but not added, such as those of a menu.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// `None` for a sample from before the frames that are known, such as one that waited through a pause.
    pub fn trace(&self, sample: Stamps) -> Option<SampleTrace> {
        let first = self.0.iter().position(|frame| frame.sample >= sample.number).filter(|&first| first > 0)?;
        Some(SampleTrace { sample, frame: self.0[first] })
    }

    /// For an event of the newest frame. The latch may have shown a wireframe a frame before the rules did.
    pub fn feedback(&self, kind: FeedbackKind, id: u32, sample: Stamps) -> Option<Feedback> {
        let is_early = |frame: &&ShownFrame| {
            kind == FeedbackKind::Wireframe && frame.wireframe == id && frame.sample >= sample.number
        };
        // A sample with no trace has no known latency.
        self.trace(sample)?;
        let frame = self.0.iter().find(is_early).or(self.0.back())?;
        Some(Feedback { kind, id, sample, presented_s: frame.stamps.presented_s })
    }
}

impl Feedback {
    pub fn ms(&self) -> f64 {
        (self.presented_s - self.sample.arrived_s) * 1e3
    }
}

impl SampleTrace {
    /// The times of capture, arrival, publication, latch, submission, GPU completion and present.
    pub fn stamps_s(&self) -> [f64; 7] {
        let Stamps { captured_s, arrived_s, published_s, .. } = self.sample;
        let frame = self.frame.stamps;
        [captured_s, arrived_s, published_s, frame.latched_s, frame.submitted_s, frame.drawn_s, frame.presented_s]
    }

    /// The time that each of [`STAGES`](crate::STAGES) took.
    pub fn stages_ms(&self) -> [f64; 6] {
        let stamps_s = self.stamps_s();
        std::array::from_fn(|stage| (stamps_s[stage + 1] - stamps_s[stage]) * 1e3)
    }

    pub fn arrival_to_present_ms(&self) -> f64 {
        (self.frame.stamps.presented_s - self.sample.arrived_s) * 1e3
    }

    /// Absent if the system told of other frames, but not of this one.
    pub fn arrival_to_display_ms(&self, displays: &DisplayTimes, basis: DisplayBasis) -> Option<f64> {
        displays.arrival_to_display_ms(self.sample, self.frame.stamps.presented_s, basis)
    }

    /// A newer sample had arrived by the latch, so this one steered no marker.
    pub fn is_superseded(&self) -> bool {
        self.frame.sample > self.sample.number
    }
}

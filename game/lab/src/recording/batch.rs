//! What the frame thread hands to the recorder.

use zr_gaze::{DeviceName, Sample};
use zr_latency::{Feedback, SampleTrace, SettledFrame};
use zr_profiling::FrameStamps;
use zr_rules::{Event, Record};

/// What one frame adds to a recording.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Batch {
    pub records: Vec<Record>,
    /// One for each gaze record, unless the pointer made them.
    pub samples: Vec<Sample>,
    /// The tracker's samples that the rules did not get, because the run was paused.
    pub paused_samples: Vec<Sample>,
    /// What the tracker in use calls itself.
    pub tracker_name: Option<DeviceName>,
    pub events: Vec<Event>,
    /// What the clock of the stamps read at the frame's game time. Absent for a run that is not played in real time.
    pub clock_s: Option<f64>,
    pub shown: Option<Shown>,
    /// Earlier frames whose time of display has become known, or never will. Their rows wait for this.
    pub settled: Vec<SettledFrame>,
}

/// How a frame reached the window. Its times are on the clock of the stamps.
#[derive(Debug)]
pub struct Shown {
    /// That clock's reading at the frame's game time.
    pub clock_s: f64,
    pub stamps: FrameStamps,
    pub render_scale: f32,
    /// The trace of each sample that this frame was the first to show.
    pub ways: Vec<SampleTrace>,
    pub feedback: Vec<Feedback>,
}

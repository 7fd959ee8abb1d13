//! The one door behind which each kind of tracker speaks its own language.

use arrayvec::ArrayString;

use crate::{CalibrationResult, Eye, Geometry, ScreenFraction};

/// Real trackers report points a few screens away at most. The limit keeps later arithmetic finite.
pub(crate) const COORDINATE_MAX: f32 = 1e3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TrackerKind {
    Gp3,
    EyeTribe,
}

/// One connection's worth of state. Neither method may allocate once gaze is flowing.
pub(crate) trait Protocol {
    /// Takes the next byte that the server sent.
    fn push(&mut self, byte: u8) -> Option<Decoded>;

    /// Adds what is to be sent now: the set-up at first, then heartbeats and the answer to `command`.
    fn speak(&mut self, now_s: f64, command: Option<Command>, out: &mut Vec<u8>);
}

#[derive(Debug, PartialEq)]
pub(crate) enum Decoded {
    Reading(Reading),
    News(News),
    /// An answer, an empty record, or anything else of no consequence.
    Other,
    Unreadable,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Reading {
    /// On the tracker's clock, if the record has one.
    pub(crate) tracker_s: Option<f64>,
    /// On the clock of the machine that the tracker's software runs on, if the record has that.
    pub(crate) tick_clock_s: Option<f64>,
    pub(crate) point: ScreenFraction,
    pub(crate) valid: bool,
    /// Left and right, if the record tells.
    pub(crate) eyes: Option<[bool; 2]>,
    pub(crate) each_eye: [Eye; 2],
    /// The record has only the vendor's filtered point (FPOG), which trails the eye.
    pub(crate) vendor_filtered: bool,
    /// Records that the counter skipped before this one.
    pub(crate) missed: u64,
}

/// From the frame thread to the gaze thread.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Command {
    Geometry(Geometry),
    Calibrate(&'static [ScreenFraction]),
    StopCalibrating,
    /// The monitor to track: its top left on the desktop, and its size.
    Watch([i32; 2], [u32; 2]),
    /// Letters, digits and underscores only.
    Mark(ArrayString<64>),
}

/// From the gaze thread to the frame thread, beside the samples.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "a box would make the gaze thread allocate")]
pub(crate) enum News {
    Monitor(TrackedMonitor),
    /// The eye is to travel to a calibration point. They count from 1.
    PointStarted(u32, ScreenFraction),
    PointDone,
    Calibrated(CalibrationResult),
    CalibrationRefused,
}

/// How a tracker names the monitor that it watches. The size that it states is not used, since it may
/// or may not be scaled by the desktop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TrackedMonitor {
    /// Its top left on the desktop.
    At([i32; 2]),
    /// Its place in the system's list, from 0.
    Index(u32),
}

//! When each frame reached the display, as far as the window system tells it.

use std::collections::VecDeque;
use std::fmt;

use zr_gaze::Stamps;

/// A system tells of a frame within a few frames or a few refreshes, if at all. The wait ends once both have passed.
const UNTOLD_FRAMES_MAX: usize = 6;
const UNTOLD_MAX_S: f64 = 0.1;
/// Bounds the queue under a compositor that replaces every frame unseen.
const WAITING_FRAMES_MAX: usize = 256;

/// When the display began to scan a picture out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DisplayStamp {
    pub at_s: f64,
    /// The system told this very time. Otherwise it is an estimate: the first refresh that the frame could have made.
    pub is_measured: bool,
}

/// All that will ever be known of a frame's way to the display.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SettledFrame {
    /// Identifies the frame.
    pub presented_s: f64,
    /// Its own, or that of the frame that replaced it. Absent if the system did not tell.
    pub display: Option<DisplayStamp>,
    /// It was never shown, because a newer frame replaced it.
    pub was_replaced: bool,
}

/// The frames that wait for word from the window system. Each is settled exactly once, and in order.
#[derive(Debug, Default)]
pub struct DisplayQueue {
    waiting: VecDeque<SettledFrame>,
    settled: Vec<SettledFrame>,
}

impl DisplayQueue {
    pub fn add(&mut self, presented_s: f64) {
        self.waiting.push_back(SettledFrame { presented_s, display: None, was_replaced: false });
        let untold = self.waiting.iter().filter(|frame| !frame.was_replaced).count();
        let oldest_untold = self.waiting.iter().take_while(|frame| frame.was_replaced).count();
        if untold > UNTOLD_FRAMES_MAX && presented_s - self.waiting[oldest_untold].presented_s > UNTOLD_MAX_S {
            self.settle(oldest_untold + 1, None);
        } else if self.waiting.len() > WAITING_FRAMES_MAX {
            self.settle(1, None);
        }
    }

    /// Takes the system's word, oldest first: the frame's stamp, or `None` if it was replaced unseen. The frame need
    /// not have been added.
    pub fn tell(&mut self, presented_s: f64, display: Option<DisplayStamp>) {
        // A frame that the system left out may have been shown, so the times up to it stay unknown.
        let left_out = self.waiting.iter().rposition(|frame| frame.presented_s < presented_s && !frame.was_replaced);
        self.settle(left_out.map_or(0, |index| index + 1), None);

        if display.is_some() {
            self.settle(self.waiting.partition_point(|frame| frame.presented_s <= presented_s), display);
        } else if let Some(frame) = self.waiting.iter_mut().find(|frame| frame.presented_s == presented_s) {
            frame.was_replaced = true;
        }
    }

    /// The frames that have been settled since the last call, oldest first.
    pub fn take_settled(&mut self) -> impl Iterator<Item = SettledFrame> {
        self.settled.drain(..)
    }

    fn settle(&mut self, count: usize, display: Option<DisplayStamp>) {
        self.settled.extend(self.waiting.drain(..count).map(|frame| SettledFrame { display, ..frame }));
    }
}

/// Settled frames, which are looked up by the time of their present.
#[derive(Debug, Default)]
pub struct DisplayTimes(VecDeque<SettledFrame>);

impl DisplayTimes {
    /// Frames must come oldest first.
    pub fn add(&mut self, frame: SettledFrame) {
        self.0.push_back(frame);
    }

    pub fn keep_newest(&mut self, count: usize) {
        self.0.drain(..self.0.len().saturating_sub(count));
    }

    /// Whether nothing more will be learnt of that frame.
    pub fn is_settled(&self, presented_s: f64) -> bool {
        self.0.back().is_some_and(|newest| newest.presented_s >= presented_s)
    }

    pub fn frame(&self, presented_s: f64) -> Option<SettledFrame> {
        let index = self.0.binary_search_by(|frame| frame.presented_s.total_cmp(&presented_s)).ok()?;
        Some(self.0[index])
    }

    pub fn stamp(&self, presented_s: f64) -> Option<DisplayStamp> {
        self.frame(presented_s)?.display
    }

    /// The best basis that there is for figures over the frames that were presented at these times.
    pub fn basis(&self, presents_s: impl IntoIterator<Item = f64>, refresh_hz: Option<f64>) -> DisplayBasis {
        let stamps = presents_s.into_iter().filter_map(|presented_s| self.stamp(presented_s));
        match (stamps.map(|stamp| stamp.is_measured).min(), refresh_hz) {
            (Some(true), _) => DisplayBasis::Measured,
            (Some(false), _) => DisplayBasis::FirstRefresh,
            (None, Some(refresh_hz)) => DisplayBasis::HalfRefresh { refresh_hz },
            (None, None) => DisplayBasis::Present,
        }
    }

    /// Absent for a frame that was left out by a system that tells of others.
    pub fn arrival_to_display_ms(&self, sample: Stamps, presented_s: f64, basis: DisplayBasis) -> Option<f64> {
        let display_s = match basis {
            DisplayBasis::Measured | DisplayBasis::FirstRefresh => self.stamp(presented_s)?.at_s,
            DisplayBasis::HalfRefresh { refresh_hz } => presented_s + 0.5 / refresh_hz,
            DisplayBasis::Present => presented_s,
        };
        Some((display_s - sample.arrived_s) * 1e3)
    }
}

/// What a figure for the time of display rests on. All but the first are estimates.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum DisplayBasis {
    /// The system told each frame's time.
    Measured,
    /// The system told of its refreshes, but not always which frame each one showed.
    FirstRefresh,
    /// The system told nothing, and a frame waits for half a refresh on average.
    HalfRefresh { refresh_hz: f64 },
    /// The system told nothing, and the refresh rate is unknown.
    Present,
}

impl DisplayBasis {
    pub fn text(self) -> &'static str {
        match self {
            Self::Measured => "measured: the system told the time",
            Self::FirstRefresh => "estimated: the first refresh that the frame could make",
            Self::HalfRefresh { .. } => "estimated: present plus half a refresh",
            Self::Present => "estimated: present itself, a lower bound",
        }
    }
}

/// The CSV cells `display_s` and `display_is_measured`, which are blank if the system did not tell.
pub struct DisplayCells(pub Option<DisplayStamp>);

impl fmt::Display for DisplayCells {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            Some(stamp) => write!(out, "{:.6},{}", stamp.at_s, u8::from(stamp.is_measured)),
            None => out.write_str(","),
        }
    }
}

//! Frame pacing. It reads no clock, so a test can give it any.

mod beat;
mod deadline;
mod lead;
mod recent;
mod vsync_check;

use std::time::Duration;

use serde::{Deserialize, Serialize};

pub use self::beat::Queueing;

use self::beat::{Beat, Plan};
use self::deadline::Deadline;
use crate::FrameFate;

/// A "60 Hz" tracker runs at up to 61.8 Hz. Allowing that much gives each sample its frame. It also fills
/// the display's queue sooner or later, which shows whether the display dictates the time.
const PERIOD_SHARE: f64 = 0.97;
/// How far from its due time, in periods, a frame may move to meet a sample.
const LEEWAY: f64 = 0.4;
/// From a present until the compositor has taken the frame and composed it.
const COMPOSING_S: f64 = 5e-3;
/// Drawing ahead is given this many times what it last took.
const AHEAD_ALLOWANCE: f64 = 1.5;

/// What starts a frame.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
    strum::VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[non_exhaustive]
pub enum PacingMode {
    /// By deadline while the display dictates the time, and otherwise on arrival.
    #[default]
    Auto,
    /// When a gaze sample arrives.
    Arrival,
    /// Just before the display's next refresh.
    Deadline,
    /// As soon as there is an image to draw into and the cap allows, with nothing drawn ahead.
    Plain,
}

/// The settings and conditions under which a frame is paced.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pacing {
    pub mode: PacingMode,
    pub frames_per_s_max: f64,
    /// The display's rate, if presenting is meant to wait for it.
    pub vsync_hz: Option<f64>,
    /// Present while a tracker is streaming and the picture depends on it.
    pub arrivals: Option<Arrivals>,
}

impl Pacing {
    fn period_s(&self) -> f64 {
        PERIOD_SHARE / self.frames_per_s_max
    }
}

/// When gaze samples have been arriving.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arrivals {
    pub newest_s: f64,
    /// The usual time from one sample to the next.
    pub interval_s: f64,
}

/// Decides when each frame starts.
///
/// A frame loop acquires an image, calls [`Pacer::image_acquired`], draws ahead what it can for
/// [`Pacer::expected_start_s`], parks for as long as [`Pacer::wait_s`] says, draws the rest, waits
/// for the GPU, and calls [`Pacer::frame_drawn`].
#[derive(Debug, Default)]
pub struct Pacer {
    last_due_s: f64,
    last_start_s: f64,
    drawn_s: Option<f64>,
    deadline: Deadline,
    beat: Beat,
    /// Present while frames are to be aimed at the display's refreshes.
    queueing: Option<Queueing>,
    follows_beat: bool,
    /// Of the frame under way: what was planned for it, and when it could have started.
    plan: Option<Plan>,
    could_start_s: f64,
    has_waited: bool,
    in_use: PacingMode,
}

impl Pacer {
    /// Plans the frame that will be drawn into the image.
    pub fn image_acquired(&mut self, now_s: f64, pacing: Pacing) {
        let by_deadline = matches!(pacing.mode, PacingMode::Auto | PacingMode::Deadline);
        self.follows_beat = by_deadline && self.queueing.is_some() && self.beat.is_known(now_s);
        if self.follows_beat {
            self.deadline.cancel();
            self.drawn_s = None;
            self.in_use = PacingMode::Deadline;
            return;
        }
        match self.drawn_s.take().zip(pacing.vsync_hz.filter(|_| by_deadline)) {
            Some((drawn_s, refresh_hz)) => self.deadline.plan(drawn_s, now_s, refresh_hz, pacing.frames_per_s_max),
            None => self.deadline.cancel(),
        }
        let is_probing = by_deadline && pacing.vsync_hz.is_some() && !self.deadline.seems_absent();
        self.in_use = match pacing.mode {
            _ if self.deadline.start_s().is_some() => PacingMode::Deadline,
            PacingMode::Auto | PacingMode::Arrival if pacing.arrivals.is_some() && !is_probing => PacingMode::Arrival,
            _ => PacingMode::Plain,
        };
    }

    /// When the wait will probably end. `None` if the frame is not to be begun before then.
    pub fn expected_start_s(&self, pacing: Pacing) -> Option<f64> {
        let [earliest_s, due_s, latest_s] = self.window_s(pacing);
        let next_s = |Arrivals { newest_s, interval_s }| {
            newest_s + ((earliest_s - newest_s) / interval_s).ceil().max(0.0) * interval_s
        };
        let sample_s = self.arrivals(pacing).map(next_s).filter(|&sample_s| sample_s < latest_s);
        (pacing.mode != PacingMode::Plain)
            .then(|| self.deadline_start_s(pacing, self.last_start_s).or(sample_s).unwrap_or(due_s))
    }

    /// How long to sleep before drawing ahead something that last took `cost_s`. The compositor is about to take the
    /// frame that was just presented, and on a machine with few cores, drawing now would make it late.
    pub fn rest_before_drawing_ahead(&self, now_s: f64, cost_s: f64, pacing: Pacing) -> Duration {
        let spare_s = self.beat_plan(pacing, now_s).map_or(0.0, |plan| plan.start_s - now_s - AHEAD_ALLOWANCE * cost_s);
        Duration::from_secs_f64(spare_s.clamp(0.0, COMPOSING_S))
    }

    fn beat_plan(&self, pacing: Pacing, now_s: f64) -> Option<Plan> {
        self.beat.plan(self.queueing.filter(|_| self.follows_beat)?, pacing.frames_per_s_max, now_s)
    }

    fn deadline_start_s(&self, pacing: Pacing, now_s: f64) -> Option<f64> {
        self.beat_plan(pacing, now_s).map(|plan| plan.start_s).or(self.deadline.start_s())
    }

    /// The earliest start, the due one and the latest.
    fn window_s(&self, pacing: Pacing) -> [f64; 3] {
        [1.0 - LEEWAY, 1.0, 1.0 + LEEWAY].map(|periods| self.last_due_s + periods * pacing.period_s())
    }

    fn arrivals(&self, pacing: Pacing) -> Option<Arrivals> {
        pacing.arrivals.filter(|_| self.in_use == PacingMode::Arrival)
    }

    /// How long to park, at most, before asking again; `None` to start the frame now.
    /// With no sample a frame starts all the same, so aim stays smooth whatever the tracker does.
    pub fn wait_s(&mut self, now_s: f64, pacing: Pacing) -> Option<f64> {
        let period_s = pacing.period_s();
        let arrivals = self.arrivals(pacing);
        let [earliest_s, due_s, latest_s] = self.window_s(pacing);
        let wanted_start_s = match arrivals {
            Some(Arrivals { newest_s, .. }) if newest_s >= earliest_s => newest_s,
            // Waiting for a fresh sample, even with a stale one at hand, gets back in step after a slow frame.
            Some(Arrivals { newest_s, interval_s })
                if (earliest_s - LEEWAY * period_s..latest_s).contains(&(newest_s + interval_s)) =>
            {
                latest_s
            }
            Some(Arrivals { newest_s, .. }) if newest_s > self.last_start_s => earliest_s,
            _ => due_s,
        };
        let start_s = self.deadline_start_s(pacing, now_s).unwrap_or(wanted_start_s);
        if now_s < start_s {
            self.has_waited = true;
            return Some(start_s - now_s);
        }
        self.plan = self.beat_plan(pacing, now_s);
        // Waking late is part of a frame's cost. Not being ready in time is not.
        self.could_start_s = if std::mem::take(&mut self.has_waited) { start_s } else { now_s };
        self.last_due_s = match arrivals {
            _ if self.in_use == PacingMode::Deadline => now_s,
            // A sample resets the schedule. Otherwise the schedule is kept through a late wake, and restarts after a stall.
            Some(Arrivals { newest_s, .. }) if newest_s >= earliest_s => due_s.max(newest_s).max(now_s - period_s),
            _ if now_s - due_s > period_s => now_s,
            _ => due_s,
        };
        self.last_start_s = now_s;
        None
    }

    /// Records when the wait ended and when the GPU finished.
    pub fn frame_drawn(&mut self, started_s: f64, drawn_s: f64) {
        self.deadline.record_cost(started_s, drawn_s);
        self.drawn_s = Some(drawn_s);
    }

    /// Says how frames queue for the display, or with `None` that they are not to be aimed at its refreshes, as when
    /// they tear or the picture is at rest. Feedback is used only while this is set.
    pub fn set_queueing(&mut self, queueing: Option<Queueing>) {
        if self.queueing != queueing {
            self.beat.search_again();
        }
        self.queueing = queueing;
    }

    /// Records when the present of the frame with this number returned.
    pub fn frame_presented(&mut self, frame: u64, presented_s: f64) {
        let drawn_s = self.drawn_s.unwrap_or(presented_s);
        self.beat.frame_presented(frame, self.plan.take(), [self.could_start_s, drawn_s, presented_s]);
    }

    /// Takes what the window system has told of a frame. It may move the planned start, so ask again afterward.
    pub fn frame_shown(&mut self, fate: FrameFate) {
        self.beat.take_fate(fate);
    }

    /// Call it when the window has changed size or monitor, since the compositor may then take frames at another time.
    pub fn relearn_compositor(&mut self) {
        self.beat.search_again();
    }

    /// Whether the deadline comes from the window system's feedback, and is not inferred from a blocking present.
    pub fn follows_feedback(&self) -> bool {
        self.follows_beat
    }

    /// How the current frame is started. Never `Auto` once an image has been acquired.
    pub fn in_use(&self) -> PacingMode {
        self.in_use
    }

    /// Frames that were started for a refresh, and came too late for it.
    pub fn missed(&self) -> u64 {
        self.deadline.missed + self.beat.missed
    }
}

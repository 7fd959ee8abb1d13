//! A tracker as the frame thread follows it: this frame's samples, its rate, and whether it sees the eyes.

use anyhow::{Context, Result};
use zr_gaze::{AddedDelay, Clock, DeviceName, Geometry, Link, Problem, Sample, Tracker};
use zr_platform::Arrivals;

use super::TrackerChoice;

pub(super) const FPOG_WARNING: &str = "so FPOG is used. It trails the eye by 50 ms or more, and it is not valid during \
    saccades, so those count as blinks and no label should be trusted.";
const NO_EYE: &str = "The tracker cannot see them. Face the screen from your usual distance.";
const OTHER_EYE: &str = "Gaze is taken from one eye, and the tracker sees only the other. Change the choice of eye.";
/// Until its rate has been measured.
const USUAL_RATE_HZ: f64 = 60.0;
/// The first measurement of the rate is short, so that pacing has a figure soon.
const FIRST_RATE_OVER_S: f64 = 0.5;
const RATE_OVER_S: f64 = 2.0;
const VALID_SHARE_OVER_S: f64 = 2.0;
/// Longer than a slow blink.
const EYES_LOST_AFTER_S: f64 = 1.0;

#[non_exhaustive]
pub struct LiveTracker {
    pub tracker: Tracker,
    /// What arrived for this frame.
    pub samples: Vec<Sample>,
    /// As measured, and 0 until then.
    pub rate_hz: f64,
    /// What the device calls itself, if it has said.
    pub device_name: Option<DeviceName>,
    /// Set it to let the pointer stand in for the tracker.
    pub is_set_aside: bool,
    /// As it was at the start of this frame.
    pub(super) link: Link,
    /// As it was at the start of this frame. There is none while the first attempt to connect is under way.
    problem: Option<Problem>,
    /// The last one that the application was told of, since the eyes were last seen.
    told_problem: Option<Problem>,
    pub(super) choice: TrackerChoice,
    has_warned: bool,
    eyes_seen_s: f64,
    /// The newest sample has an eye, but not the chosen one.
    sees_unused_eye: bool,
    /// Over about the last [`VALID_SHARE_OVER_S`].
    valid_share: f64,
    rate_counted_from_s: f64,
    samples_by_then: u64,
}

/// Why a tracker gives no gaze just now, in words for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GazeLoss {
    pub title: &'static str,
    pub cause: String,
}

impl LiveTracker {
    pub(super) fn start(choice: &TrackerChoice, delay: AddedDelay, clock: Clock) -> Result<Self> {
        let source = choice.open().map_err(anyhow::Error::msg)?;
        Ok(Self {
            tracker: Tracker::start(source, Geometry::default(), clock, delay)
                .context("cannot start the gaze thread")?,
            samples: Vec::new(),
            rate_hz: 0.0,
            device_name: None,
            is_set_aside: false,
            link: Link::Connecting,
            problem: None,
            told_problem: None,
            choice: choice.clone(),
            has_warned: false,
            eyes_seen_s: 0.0,
            sees_unused_eye: false,
            valid_share: 1.0,
            rate_counted_from_s: 0.0,
            samples_by_then: 0,
        })
    }

    pub fn address(&self) -> &str {
        &self.tracker.info().address
    }

    /// Why the source gives no gaze, if it knows.
    pub fn problem(&self) -> Option<&Problem> {
        self.problem.as_ref()
    }

    /// Gives each problem once, however often the source meets it again.
    pub(crate) fn take_new_problem(&mut self) -> Option<Problem> {
        let problem = self.problem.as_ref().filter(|&problem| Some(problem) != self.told_problem.as_ref())?;
        Some(self.told_problem.insert(problem.clone()).clone())
    }

    /// Given once, if the tracker sends only its vendor's filtered point.
    pub fn take_warning(&mut self) -> Option<String> {
        let is_due = self.tracker.counts().vendor_filtered > 0 && !self.has_warned;
        self.has_warned |= is_due;
        is_due.then(|| format!("The tracker at {} sends no BPOG, {FPOG_WARNING}", self.address()))
    }

    /// Takes this frame's samples. Returns whether it has begun or ceased to stream, or its first attempt has ended.
    pub(super) fn poll(&mut self, now_s: f64) -> bool {
        self.samples.clear();
        self.samples.extend(self.tracker.drain());
        self.device_name = self.tracker.device_name();
        let weight = (1.0 / (VALID_SHARE_OVER_S * self.rate_or_usual_hz())).min(1.0);
        for sample in &self.samples {
            self.valid_share += weight * (f64::from(sample.raw.valid) - self.valid_share);
            self.sees_unused_eye = !sample.raw.valid && sample.each_eye.iter().any(|eye| eye.point.is_some());
        }
        let before = std::mem::replace(&mut self.link, self.tracker.link());
        let was_streaming = before == Link::Streaming;
        if was_streaming {
            zr_profiling::plot!("queue depth", self.samples.len());
            zr_profiling::plot!("dropped samples", self.tracker.counts().dropped());
        }
        let problem = self.tracker.problem().filter(|_| self.link != Link::Connecting);
        if problem != self.problem.as_ref() {
            self.problem = problem.cloned();
        }
        let sees_eyes = self.samples.iter().any(|sample| sample.raw.valid);
        if sees_eyes && self.problem.is_none() {
            self.told_problem = None;
        }
        if sees_eyes || !was_streaming {
            self.eyes_seen_s = now_s;
        }
        self.measure_rate(now_s, was_streaming);
        before != self.link && (before == Link::Connecting || was_streaming || self.link == Link::Streaming)
    }

    fn measure_rate(&mut self, now_s: f64, was_streaming: bool) {
        let samples = self.tracker.counts().samples;
        if was_streaming {
            let elapsed_s = now_s - self.rate_counted_from_s;
            let needed_s = if self.rate_hz == 0.0 { FIRST_RATE_OVER_S } else { RATE_OVER_S };
            if elapsed_s < needed_s {
                return;
            }
            self.rate_hz = (samples - self.samples_by_then) as f64 / elapsed_s;
        }
        self.rate_counted_from_s = now_s;
        self.samples_by_then = samples;
    }

    fn rate_or_usual_hz(&self) -> f64 {
        if self.rate_hz > 0.0 { self.rate_hz } else { USUAL_RATE_HZ }
    }

    pub(super) fn arrivals(&mut self) -> Option<Arrivals> {
        let rate_hz = self.rate_or_usual_hz();
        Some(Arrivals { newest_s: self.tracker.newest()?.stamps.published_s, interval_s: 1.0 / rate_hz })
    }

    pub(super) fn health(&self) -> String {
        let dropped = self.tracker.counts().dropped();
        format!("{:.1} Hz, eyes seen {:.0}%, {dropped} dropped", self.rate_hz, 100.0 * self.valid_share)
    }

    pub(super) fn loss(&self, now_s: f64, needs_eyes: bool) -> Option<GazeLoss> {
        let address = self.address();
        let title = if self.tracker.info().is_webcam { "Waiting for the webcam" } else { "Waiting for the tracker" };
        let waiting = |cause: String| Some(GazeLoss { title, cause });
        let lacks_eyes = needs_eyes && now_s - self.eyes_seen_s > EYES_LOST_AFTER_S;
        if let Some(problem) = self.problem.as_ref().filter(|_| lacks_eyes || self.link != Link::Streaming) {
            return waiting(problem.cause.to_string());
        }
        match self.link {
            Link::Connecting => waiting(format!("Connecting to {address}.")),
            Link::Unreachable => waiting(format!("Nothing answers at {address}. Is the tracker's software running?")),
            Link::Silent => waiting(format!("{address} answers but sends no gaze. Is the camera plugged in?")),
            Link::Streaming if lacks_eyes => Some(GazeLoss {
                title: "Where are your eyes?",
                cause: if self.sees_unused_eye && !self.tracker.eye().is_both() { OTHER_EYE } else { NO_EYE }.into(),
            }),
            Link::Streaming => None,
        }
    }
}

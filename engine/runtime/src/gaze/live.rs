//! A tracker as the frame thread follows it: this frame's samples, its rate, and whether it sees the eyes.

use anyhow::{Context, Result};
use zr_gaze::{AddedDelay, Clock, Geometry, Link, Sample, Tracker};
use zr_platform::Arrivals;

use super::TrackerChoice;

pub(super) const FPOG_WARNING: &str = "so FPOG is used. It trails the eye by 50 ms or more, and it is not valid during \
    saccades, so those count as blinks and no label should be trusted.";
/// Until its rate has been measured.
const USUAL_RATE_HZ: f64 = 60.0;
/// The first measurement of the rate is short, so that pacing has a figure soon.
const FIRST_RATE_OVER_S: f64 = 0.5;
const RATE_OVER_S: f64 = 2.0;
/// Longer than a slow blink.
const EYES_LOST_AFTER_S: f64 = 1.0;

#[non_exhaustive]
pub struct LiveTracker {
    pub tracker: Tracker,
    /// What arrived for this frame.
    pub samples: Vec<Sample>,
    /// As measured, and 0 until then.
    pub rate_hz: f64,
    /// Set it to let the pointer stand in for the tracker.
    pub is_set_aside: bool,
    /// As it was at the start of this frame.
    pub(super) link: Link,
    has_warned: bool,
    eyes_seen_s: f64,
    /// Over about the last hundred samples.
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
        let source = (choice.kind.open)(choice.argument.as_deref()).map_err(anyhow::Error::msg)?;
        Ok(Self {
            tracker: Tracker::start(source, Geometry::default(), clock, delay)
                .context("cannot start the gaze thread")?,
            samples: Vec::new(),
            rate_hz: 0.0,
            is_set_aside: false,
            link: Link::Connecting,
            has_warned: false,
            eyes_seen_s: 0.0,
            valid_share: 1.0,
            rate_counted_from_s: 0.0,
            samples_by_then: 0,
        })
    }

    pub fn address(&self) -> &str {
        &self.tracker.info().address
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
        for sample in &self.samples {
            self.valid_share += 0.01 * (f64::from(sample.raw.valid) - self.valid_share);
        }
        let before = std::mem::replace(&mut self.link, self.tracker.link());
        let was_streaming = before == Link::Streaming;
        if was_streaming {
            zr_profiling::plot!("queue depth", self.samples.len());
            zr_profiling::plot!("dropped samples", self.tracker.counts().dropped());
        }
        if !was_streaming || self.samples.iter().any(|sample| sample.raw.valid) {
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

    pub(super) fn arrivals(&mut self) -> Option<Arrivals> {
        let rate_hz = if self.rate_hz > 0.0 { self.rate_hz } else { USUAL_RATE_HZ };
        Some(Arrivals { newest_s: self.tracker.newest()?.stamps.published_s, interval_s: 1.0 / rate_hz })
    }

    pub(super) fn health(&self) -> String {
        let dropped = self.tracker.counts().dropped();
        format!("{:.1} Hz, eyes seen {:.0}%, {dropped} dropped", self.rate_hz, 100.0 * self.valid_share)
    }

    pub(super) fn loss(&self, now_s: f64, needs_eyes: bool) -> Option<GazeLoss> {
        let address = self.address();
        let waiting = |cause: String| Some(GazeLoss { title: "Waiting for the tracker", cause });
        match self.link {
            Link::Connecting => waiting(format!("Connecting to {address}.")),
            Link::Unreachable => waiting(format!("Nothing answers at {address}. Is the tracker's software running?")),
            Link::Silent => waiting(format!("{address} answers but sends no gaze. Is the camera plugged in?")),
            Link::Streaming if needs_eyes && now_s - self.eyes_seen_s > EYES_LOST_AFTER_S => Some(GazeLoss {
                title: "Where are your eyes?",
                cause: "The tracker cannot see them. Face the screen from your usual distance.".into(),
            }),
            Link::Streaming => None,
        }
    }
}

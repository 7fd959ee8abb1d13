//! The live filter: it smooths without trailing a jump, and labels what the eye is doing. It works in
//! degrees, learns the tracker's noise and rate by itself, and allocates nothing.
//!
//! `position` smooths every sample. `labeller` turns the samples into `cues` about sixty times a second, hands them
//! to each `network`, and reads the answer by `thresholds`. `docs/filter.md` explains the whole.

pub(crate) mod cues;
pub(crate) mod fitted;
#[cfg(feature = "internals")]
pub(crate) mod fitting;
mod labeller;
pub(crate) mod network;
mod noise;
mod pace;
mod position;
mod stretches;
pub(crate) mod thresholds;
pub(crate) mod tracks;
mod wobble;

use std::sync::Arc;

use glam::Vec2;

use self::fitted::Model;
use self::labeller::Labeller;
use self::pace::Pace;
use self::position::Position;
use crate::{Geometry, Label, RawSample, Sample, ScreenFraction};

/// After a longer gap the eye could be anywhere.
const GAP_MAX_S: f32 = 0.1;
/// The opening lid distorts the point for at most this long after the eyes are found again.
const REOPENING_MAX_S: f64 = 0.15;
/// Keeps the way back from degrees to the screen finite.
const ANGLE_MAX_DEG: f32 = 89.9;

/// Smooths gaze and labels it as fixation, saccade, pursuit or blink. It is causal: a position uses no later sample.
/// Each sample is labelled twice, at once and more accurately when the next arrives. It serves any rate from 30 to
/// 2000 Hz, which it finds from the samples' times.
#[derive(Clone, Debug)]
pub struct Filter {
    /// The monitor's width and height over its distance.
    span: Vec2,
    model: Arc<Model>,
    pace: Pace,
    position: Position,
    labeller: Labeller,
    last: Option<Sample>,
    lost_at_s: f64,
}

impl Filter {
    pub fn new(geometry: Geometry) -> Self {
        Self {
            span: Vec2::from(geometry.monitor_mm) / geometry.distance_mm,
            model: Model::fitted(),
            pace: Pace::default(),
            position: Position::default(),
            labeller: Labeller::default(),
            last: None,
            lost_at_s: f64::NEG_INFINITY,
        }
    }

    /// A filter that expects a webcam's noise from the first sample on.
    pub fn for_webcam(geometry: Geometry) -> Self {
        Self { position: Position::for_webcam(), ..Self::new(geometry) }
    }

    pub fn push(&mut self, raw: RawSample) -> Sample {
        let last = self.last.unwrap_or_default();
        let elapsed_s = self.last.map(|last| (raw.time_s - last.raw.time_s) as f32);
        if let Some(elapsed_s) = elapsed_s.filter(|elapsed_s| !elapsed_s.is_nan()) {
            self.pace.add(elapsed_s.clamp(0.0, GAP_MAX_S));
        }
        let follows_gap = elapsed_s.is_some_and(|elapsed_s| elapsed_s > GAP_MAX_S);
        if follows_gap {
            self.position.forget_path();
            self.labeller.forget_path();
        }
        // One point that is not a number would stay in every running mean for good.
        let at = Some(self.to_degrees(raw.point)).filter(|at| raw.valid && at.is_finite());
        if at.is_none() {
            self.position.forget_path();
            self.lost_at_s = raw.time_s;
        }

        let interval_s = self.pace.interval_s();
        let was_in_flight = self.position.is_in_flight();
        let position = at.map(|at| self.position.update(at, interval_s, &self.model.motion));
        let takes_off = self.position.is_in_flight() && !was_in_flight;
        self.labeller.add(at, interval_s, self.position.noise_deg(), takes_off, &self.model);

        let settled = self.labeller.settle_previous(self.model.thresholds);
        let sample = Sample {
            raw,
            point: position.map_or(last.point, |position| self.to_screen(position)),
            label: if at.is_some() { self.provisional_label(raw.time_s) } else { Label::Blink },
            previous_label: if last.raw.valid && !follows_gap { settled } else { last.label },
            ..Sample::default()
        };
        self.last = Some(sample);
        sample
    }

    /// A coder counts the wobble after a saccade as part of it, and so do the networks. A game wants to know as soon
    /// as the gaze has landed, so here a saccade lasts only while the position is in flight.
    fn provisional_label(&self, time_s: f64) -> Label {
        let thresholds = self.model.thresholds;
        let vote = self.labeller.vote();
        if time_s - self.lost_at_s < REOPENING_MAX_S && thresholds.label(vote) == Label::Blink {
            Label::Blink
        } else if self.position.is_in_flight() && thresholds.is_unsteady(self.labeller.newest()) {
            Label::Saccade
        } else {
            thresholds.steady_label(vote)
        }
    }

    fn to_degrees(&self, point: ScreenFraction) -> Vec2 {
        ((Vec2::new(point.x, point.y) - 0.5) * self.span).map(|tangent| libm::atanf(tangent).to_degrees())
    }

    fn to_screen(&self, degrees: Vec2) -> ScreenFraction {
        let point =
            degrees.map(|angle| libm::tanf(angle.clamp(-ANGLE_MAX_DEG, ANGLE_MAX_DEG).to_radians())) / self.span + 0.5;
        ScreenFraction { x: point.x, y: point.y }
    }
}

#[cfg(test)]
mod tests;

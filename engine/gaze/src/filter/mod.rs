//! The live filter: it smooths without trailing a jump, and labels what the eye is doing. It works in
//! degrees, learns the tracker's noise by itself, and allocates nothing.

pub(crate) mod cues;
mod fitted;
pub(crate) mod labeller;
mod noise;
pub(crate) mod tracks;

use glam::Vec2;

use self::cues::{Cues, History};
use self::labeller::Labeller;
use self::noise::Noise;
use self::tracks::{Motion, Tracks};
use crate::{Geometry, Label, RawSample, Sample, ScreenFraction};

/// After a longer gap the eye could be anywhere.
const GAP_MAX_S: f32 = 0.1;
/// The opening lid distorts the point for at most this long after the eyes are found again.
const REOPENING_MAX_S: f64 = 0.15;
/// Keeps the way back from degrees to the screen finite.
const ANGLE_MAX_DEG: f32 = 89.9;

/// Smooths gaze and labels it as fixation, saccade, pursuit or blink. It is causal: a position uses no later sample.
/// Each sample is labelled twice, at once and more accurately when the next arrives.
#[derive(Clone, Debug)]
pub struct Filter {
    /// The monitor's width and height over its distance.
    span: Vec2,
    motion: Motion,
    labeller: &'static Labeller,
    noise: Noise,
    tracks: Tracks,
    history: History,
    last: Option<Sample>,
    lost_at_s: f64,
}

impl Filter {
    pub fn new(geometry: Geometry) -> Self {
        Self::with_motion(geometry, Motion::fitted())
    }

    pub(crate) fn with_motion(geometry: Geometry, motion: Motion) -> Self {
        let span = Vec2::from(geometry.monitor_mm) / geometry.distance_mm;
        Self {
            span,
            motion,
            labeller: Labeller::fitted(),
            noise: Noise::default(),
            tracks: Tracks::default(),
            history: History::default(),
            last: None,
            lost_at_s: f64::NEG_INFINITY,
        }
    }

    pub fn push(&mut self, raw: RawSample) -> Sample {
        self.push_with_cues(raw).0
    }

    /// Filters a sample, and also gives the cues from which the sample before was labelled, if that one was valid.
    pub(crate) fn push_with_cues(&mut self, raw: RawSample) -> (Sample, Option<Cues>) {
        let last = self.last.unwrap_or_default();
        let elapsed_s = ((raw.time_s - last.raw.time_s) as f32).max(1e-3);
        let mut point = last.point;
        if raw.valid {
            let at = self.to_degrees(raw.point);
            if !last.raw.valid || elapsed_s > GAP_MAX_S {
                self.tracks = Tracks::default();
                self.noise.forget_path();
            }
            self.noise.update(at, elapsed_s.min(GAP_MAX_S));
            let estimate = self.tracks.update(at, elapsed_s.min(GAP_MAX_S), self.noise.deg(), &self.motion);
            self.history.add(raw.time_s, Some((at, estimate)));
            point = self.to_screen(estimate.position);
        } else {
            self.history.add(raw.time_s, None);
            self.lost_at_s = raw.time_s;
        }

        let cues = last.raw.valid.then(|| self.history.cues(self.noise.deg()));
        let previous_label = cues.map_or(Label::Blink, |cues| self.labeller.label(&cues));
        let label = match previous_label {
            _ if !raw.valid => Label::Blink,
            Label::Blink if raw.time_s - self.lost_at_s < REOPENING_MAX_S => Label::Blink,
            _ if self.tracks.has_jumped() => Label::Saccade,
            Label::Pursuit => Label::Pursuit,
            _ => Label::Fixation,
        };
        let sample = Sample { raw, point, label, previous_label, ..Sample::default() };
        self.last = Some(sample);
        (sample, cues)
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

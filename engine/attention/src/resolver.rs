//! The way of one gaze sample: drift is learned and taken out, the targets are ranked, and dwell is summed.

use arrayvec::ArrayVec;
use glam::Vec2;
use zr_gaze::{Degrees, Geometry, Label, WindowPx};

use crate::drift::Drift;
use crate::dwell::{Event, Events, LOOKS_MAX, Looks, Targets};
use crate::history::History;
use crate::outline::{Frame, OUTLINES_MAX, Outline};
use crate::scoring::{Candidate, Scorer};
use crate::tuning::{Accuracy, Method, Tuning};

/// Enough for the default `motion_s` at the default `motion_step_s`.
const TRAIL_SAMPLES: usize = 48;

/// Resolves gaze samples to the [`Targets`] that an application keeps. It allocates only when it is made or cloned.
///
/// Every point that it takes is as the tracker gave it, with the drift still in.
#[derive(Clone, Debug)]
pub struct Resolver<Id> {
    pub tuning: Tuning,
    pub geometry: Geometry,
    accuracy: Accuracy,
    frames: History<Frame<Id>>,
    drift: Drift<Id>,
    looks: Looks<Id>,
    /// Times and corrected points since the last saccade, oldest first.
    trail: ArrayVec<(f64, Vec2), TRAIL_SAMPLES>,
}

impl<Id: Copy + PartialEq> Resolver<Id> {
    /// Makes a resolver that takes the tracker's accuracy to be unmeasured.
    pub fn new(geometry: Geometry, tuning: Tuning) -> Self {
        Self {
            tuning,
            geometry,
            accuracy: Accuracy::Unmeasured,
            frames: History::new(Frame::new()),
            drift: Drift::new(),
            looks: Looks::new(),
            trail: ArrayVec::new(),
        }
    }

    /// Call it for a new gaze source or a new calibration. The learned drift is forgotten.
    pub fn set_accuracy(&mut self, accuracy: Accuracy) {
        self.accuracy = accuracy;
        self.drift = Drift::new();
    }

    /// Takes the outlines of the frame that is shown from `time_s` on.
    pub fn show(&mut self, time_s: f64, outlines: impl IntoIterator<Item = Outline<Id>>) {
        self.frames.push(time_s, outlines.into_iter().take(OUTLINES_MAX).collect());
    }

    /// Takes a filtered sample, stamped with the time at which the eyes were there.
    pub fn sample<T: Targets<Id>>(
        &mut self,
        point: WindowPx,
        label: Label,
        time_s: f64,
        targets: &mut T,
    ) -> impl Iterator<Item = Event<Id>> + use<Id, T> {
        if label == Label::Blink {
            self.looks.undo_short_looks(&self.tuning, targets);
            self.interrupt();
            return Events::new().into_iter();
        }
        let px_per_deg = self.geometry.length_px(Degrees(1.0));
        self.drift.observe(point, label, time_s, self.frames.at(time_s), px_per_deg, &self.tuning.drift);
        self.extend_trail(self.corrected(point), label, time_s);
        let hits = self.hits(point, time_s, targets);
        self.looks.follow(&hits, label, time_s, &self.tuning, targets).into_iter()
    }

    /// Ends the looks that are under way, as for a pause. Their dwell is kept.
    pub fn interrupt(&mut self) {
        self.looks.end_all();
        self.trail.clear();
    }

    /// The best of the targets whose dwell a sample at `point` and `time_s` would add to.
    pub fn pointed_at(&self, point: WindowPx, time_s: f64, targets: &impl Targets<Id>) -> Option<Id> {
        self.hits(point, time_s, targets).first().copied()
    }

    /// The target that gaze at `point` was on at `time_s`, whether or not it awaits its dwell.
    pub fn looked_at(&self, point: WindowPx, time_s: f64, targets: &impl Targets<Id>) -> Option<Id> {
        self.rank(point, time_s, targets).first().map(|best| best.id)
    }

    /// A gaze point with the learned drift taken out.
    pub fn corrected(&self, point: WindowPx) -> WindowPx {
        let is_in_use = self.tuning.corrects_drift && !matches!(self.accuracy, Accuracy::Exact | Accuracy::Webcam(_));
        let offset_deg = if is_in_use { self.drift.offset_deg(&self.tuning.drift) } else { Vec2::ZERO };
        let offset_px = offset_deg * self.geometry.length_px(Degrees(1.0));
        WindowPx { x: point.x - offset_px.x, y: point.y - offset_px.y }
    }

    /// Takes a target out of the frames already shown, so that a late sample does not find it.
    pub(crate) fn forget(&mut self, id: Id) {
        self.looks.end(id);
        for frame in self.frames.iter_mut() {
            frame.retain(|outline| outline.id != id);
        }
    }

    fn extend_trail(&mut self, point: WindowPx, label: Label, time_s: f64) {
        self.trail.retain(|&mut (at_s, _)| label != Label::Saccade && time_s - at_s < self.tuning.motion_s);
        if self.trail.last().is_some_and(|(at_s, _)| (time_s - at_s).abs() < self.tuning.motion_step_s) {
            return;
        }
        if self.trail.is_full() {
            self.trail.remove(0);
        }
        self.trail.push((time_s, Vec2::new(point.x, point.y)));
    }

    /// The targets that await their dwell and that the gaze is on, best first. Targets that the gaze cannot
    /// tell apart lie together in the fovea, so the look counts for each.
    fn hits(&self, point: WindowPx, time_s: f64, targets: &impl Targets<Id>) -> ArrayVec<Id, LOOKS_MAX> {
        let ranked = self.rank(point, time_s, targets);
        let tie = if self.tuning.method == Method::Boxes { 0.0 } else { self.tuning.tie_score };
        let mut hits = ArrayVec::new();
        for candidate in ranked.iter().take_while(|candidate| candidate.score >= ranked[0].score - tie) {
            if !hits.is_full() && targets.awaits_dwell(candidate.id) && !hits.contains(&candidate.id) {
                hits.push(candidate.id);
            }
        }
        hits
    }

    fn rank(&self, point: WindowPx, time_s: f64, targets: &impl Targets<Id>) -> ArrayVec<Candidate<Id>, OUTLINES_MAX> {
        let scorer = Scorer {
            tuning: &self.tuning,
            geometry: &self.geometry,
            error: self.tuning.error(self.accuracy),
            looks: &self.looks,
            earlier: self.trail.first().map(|&(then_s, then)| (then, self.frames.at(then_s))),
        };
        scorer.rank(self.corrected(point), self.frames.at(time_s), |id| targets.awaits_dwell(id))
    }
}

//! Scores how well each target explains a gaze point.

use arrayvec::ArrayVec;
use glam::Vec2;
use zr_gaze::{Degrees, Geometry, WindowPx};

use crate::dwell::Looks;
use crate::outline::{Frame, OUTLINES_MAX, Outline, Rect};
use crate::tuning::{Method, Tuning};

/// Among targets that score alike the nearest wins.
const SCORE_PER_M: f32 = -1e-3;
/// The score of a box that awaits no dwell. It is below that of any box that awaits one, however far off.
const FINISHED_BOX_SCORE: f32 = -1e3;

pub(crate) struct Candidate<Id> {
    pub(crate) id: Id,
    pub(crate) score: f32,
}

/// All that a gaze point is judged against.
pub(crate) struct Scorer<'a, Id> {
    pub(crate) tuning: &'a Tuning,
    pub(crate) geometry: &'a Geometry,
    pub(crate) error: Degrees,
    pub(crate) looks: &'a Looks<Id>,
    /// Where the gaze was at the start of the motion window, and the frame that was up then.
    pub(crate) earlier: Option<(Vec2, &'a Frame<Id>)>,
}

impl<Id: Copy + PartialEq> Scorer<'_, Id> {
    /// Every target that explains the gaze better than no target does, best first.
    pub(crate) fn rank(
        &self,
        point: WindowPx,
        frame: &Frame<Id>,
        awaits_dwell: impl Fn(Id) -> bool,
    ) -> ArrayVec<Candidate<Id>, OUTLINES_MAX> {
        let mut candidates = ArrayVec::new();
        let window = Rect { min: Vec2::ZERO, max: self.geometry.window_px.into() };
        let is_near = window.distance_px(point) < self.geometry.length_px(Degrees(self.tuning.outside_deg));
        if !self.geometry.window_contains(point) && !is_near {
            return candidates;
        }
        for outline in frame.iter().filter(|outline| outline.in_range) {
            let score = match self.tuning.method {
                Method::Angular => self.angular_score(outline, point, awaits_dwell(outline.id)),
                Method::Boxes => self.box_score(outline, point, awaits_dwell(outline.id)),
            };
            if let Some(score) = score {
                candidates.push(Candidate { id: outline.id, score: score + SCORE_PER_M * outline.distance_m });
            }
        }
        candidates.sort_unstable_by(|a, b| b.score.total_cmp(&a.score));
        candidates
    }

    fn box_score(&self, outline: &Outline<Id>, point: WindowPx, awaits_dwell: bool) -> Option<f32> {
        let is_inside = outline.distance_px(point) <= self.geometry.length_px(Degrees(self.tuning.margin_deg));
        is_inside.then_some(if awaits_dwell { 0.0 } else { FINISHED_BOX_SCORE })
    }

    fn angular_score(&self, outline: &Outline<Id>, point: WindowPx, awaits_dwell: bool) -> Option<f32> {
        let tuning = self.tuning;
        let miss = outline.distance_px(point) / self.geometry.length_px(self.error);
        // A finished target stays a candidate, so that looking at it does not select its neighbour.
        let prior = if awaits_dwell {
            tuning.held_score * f32::from(self.looks.is_on(outline.id))
        } else {
            tuning.finished_score
        };
        let score = -miss * miss / 2.0 + prior + self.motion_score(outline, point).unwrap_or(0.0);
        (!outline.hidden && score > tuning.nothing_score).then_some(score)
    }

    /// How much better "it follows this target" explains the gaze's recent motion than "it is still". An
    /// offset of the tracker does not change motion, so this holds where distance misleads.
    fn motion_score(&self, outline: &Outline<Id>, point: WindowPx) -> Option<f32> {
        let (then, earlier_frame) = self.earlier?;
        let now = Vec2::new(point.x, point.y);
        let before = earlier_frame.iter().find(|before| before.id == outline.id)?;
        let rects = outline.rects.iter().zip(&before.rects);
        let (rect, was) = rects.min_by(|(a, _), (b, _)| a.distance_px(point).total_cmp(&b.distance_px(point)))?;
        // A target may also grow, so its motion is taken at the spot nearest the gaze.
        let spot = now.max(rect.min).min(rect.max);
        let spot_moved = spot - (was.min + (spot - rect.min) / (rect.max - rect.min) * (was.max - was.min));
        let moved = now - then;
        let error_px = self.geometry.length_px(Degrees(self.tuning.motion_error_deg));
        let evidence = (moved.length_squared() - moved.distance_squared(spot_moved)) / (2.0 * error_px * error_px);
        Some(evidence.clamp(-self.tuning.motion_score, self.tuning.motion_score))
    }
}

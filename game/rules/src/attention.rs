//! What the player looks at, and for how long.

use arrayvec::ArrayVec;
use glam::Vec2;
use zr_gaze::{Degrees, Geometry, Label, WindowPx};

use crate::screen::{History, OUTLINES_MAX};
use crate::things::Things;
use crate::{AttentionMethod, Lane, Outline, ThingId, tuning};

/// Enough for the motion window at 150 Hz.
const TRAIL_SAMPLES: usize = 48;
const LOOKS_MAX: usize = 3;
/// Among things that score alike the nearest wins.
const SCORE_PER_M: f32 = -1e-3;
/// Below that of any unnoticed box, however far off.
const SPENT_BOX_SCORE: f32 = -1e3;

/// All that a sample is judged against.
pub(crate) struct Sight<'a> {
    pub(crate) history: &'a History,
    pub(crate) things: &'a Things,
    pub(crate) geometry: &'a Geometry,
    pub(crate) tuning: &'a tuning::Attention,
    pub(crate) method: AttentionMethod,
    pub(crate) error: Degrees,
}

/// An unbroken look at one thing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Look {
    pub(crate) id: ThingId,
    pub(crate) seconds: f64,
    /// By the latest sample.
    pub(crate) added_s: f64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Attention {
    pub(crate) looks: ArrayVec<Look, LOOKS_MAX>,
    last_sample_s: f64,
    /// Times and points since the last saccade, oldest first.
    trail: ArrayVec<(f64, Vec2), TRAIL_SAMPLES>,
    /// The third of the window that valid gaze was last in (`None` outside the window), and when.
    last_third: Option<(Option<Lane>, f64)>,
}

impl Attention {
    /// The unnoticed things that gaze at `point` is on, best first, in the picture that was up at `time_s`.
    /// Things that the gaze cannot tell apart lie together in the fovea, so the look counts for each.
    pub(crate) fn pick(&self, point: WindowPx, time_s: f64, sight: &Sight) -> ArrayVec<ThingId, LOOKS_MAX> {
        let scored = self.rank(point, time_s, sight);
        let tie = if sight.method == AttentionMethod::Boxes { 0.0 } else { sight.tuning.tie_score };
        let best = scored.iter().take_while(|entry| entry.0 >= scored[0].0 - tie).map(|entry| entry.1);
        best.filter(|&id| sight.things.awaits_notice(id)).take(LOOKS_MAX).collect()
    }

    /// Every thing that explains the gaze better than nothing does, with its score, best first.
    pub(crate) fn rank(&self, point: WindowPx, time_s: f64, sight: &Sight) -> ArrayVec<(f32, ThingId), OUTLINES_MAX> {
        let is_inside = sight.geometry.window_contains(point);
        let outlines = sight.history.at(time_s).outlines.iter().filter(|outline| is_inside && outline.in_range);
        let score = |outline: &Outline| {
            Some((self.score(outline, point, sight)? + SCORE_PER_M * outline.distance_m, outline.id))
        };
        let mut scored: ArrayVec<_, OUTLINES_MAX> = outlines.filter_map(score).collect();
        scored.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        scored
    }

    /// `None` if looking at nothing explains the gaze better.
    fn score(&self, outline: &Outline, point: WindowPx, sight: &Sight) -> Option<f32> {
        let tuning = sight.tuning;
        let awaits_notice = sight.things.awaits_notice(outline.id);
        let miss_px = outline.distance_px(point);
        if sight.method == AttentionMethod::Boxes {
            let is_inside = miss_px <= sight.geometry.length_px(Degrees(tuning.margin_deg));
            return is_inside.then_some(if awaits_notice { 0.0 } else { SPENT_BOX_SCORE });
        }
        let miss = miss_px / sight.geometry.length_px(sight.error);
        // A noticed thing stays a candidate, so that aiming at it does not notice its neighbour.
        let is_held = self.looks.iter().any(|look| look.id == outline.id);
        let standing = if awaits_notice { tuning.held_score * f32::from(is_held) } else { tuning.noticed_score };
        let score = -miss * miss / 2.0 + standing + self.agreement(outline, point, sight).unwrap_or(0.0);
        (!outline.hidden && score > tuning.nothing_score).then_some(score)
    }

    /// How much better "it follows this thing" explains the gaze's recent motion than "it is still". An
    /// offset of the tracker does not change motion, so this holds where distance misleads.
    fn agreement(&self, outline: &Outline, point: WindowPx, sight: &Sight) -> Option<f32> {
        let &(then_s, then) = self.trail.first()?;
        let now = Vec2::new(point.x, point.y);
        let before = sight.history.at(then_s).outlines.iter().find(|before| before.id == outline.id)?;
        let boxes = outline.rects.iter().zip(&before.rects);
        let (rect, was) = boxes.min_by(|a, b| a.0.distance_px(point).total_cmp(&b.0.distance_px(point)))?;
        // A thing also grows, so its motion is taken at the spot nearest the gaze.
        let spot = now.max(rect.min).min(rect.max);
        let spot_moved = spot - (was.min + (spot - rect.min) / (rect.max - rect.min) * (was.max - was.min));
        let moved = now - then;
        let error_px = sight.geometry.length_px(Degrees(sight.tuning.motion_error_deg));
        let evidence = (moved.length_squared() - moved.distance_squared(spot_moved)) / (2.0 * error_px * error_px);
        Some(evidence.clamp(-sight.tuning.motion_score, sight.tuning.motion_score))
    }

    /// Takes a sample on `targets`. A saccade may carry a look on, but passing over a thing begins none.
    pub(crate) fn follow(&mut self, targets: &[ThingId], label: Label, time_s: f64, tuning: &tuning::Attention) {
        let elapsed_s = (time_s - self.last_sample_s).clamp(0.0, tuning.sample_gap_max_s);
        self.last_sample_s = time_s.max(self.last_sample_s);
        let look = |&id: &ThingId| match self.looks.iter().find(|look| look.id == id) {
            Some(look) => Some(Look { id, seconds: look.seconds + elapsed_s, added_s: elapsed_s }),
            None => (label != Label::Saccade).then_some(Look { id, seconds: 0.0, added_s: 0.0 }),
        };
        self.looks = targets.iter().filter_map(look).collect();
    }

    pub(crate) fn break_off(&mut self) {
        self.looks.clear();
        self.trail.clear();
    }

    /// Remembers a valid sample for the motion window and the lane rule.
    pub(crate) fn note(
        &mut self,
        point: WindowPx,
        label: Label,
        time_s: f64,
        geometry: &Geometry,
        tuning: &tuning::Attention,
    ) {
        self.trail.retain(|&mut (at_s, _)| label != Label::Saccade && time_s - at_s < tuning.motion_s);
        if self.trail.is_full() {
            self.trail.remove(0);
        }
        self.trail.push((time_s, Vec2::new(point.x, point.y)));
        let third = geometry.window_contains(point).then(|| Lane::of_screen(point.x / geometry.window_px[0]));
        self.last_third = Some((third, time_s));
    }

    pub(crate) fn third(&self, time_s: f64, tuning: &tuning::Attention) -> Option<Lane> {
        self.last_third.filter(|&(_, at_s)| time_s - at_s <= tuning.blink_s)?.0
    }
}

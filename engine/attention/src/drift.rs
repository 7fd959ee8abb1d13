//! Learns the tracker's offset from looks whose target is nearly certain.

use glam::Vec2;
use zr_gaze::{Label, WindowPx};

use crate::outline::Outline;
use crate::tuning::DriftTuning;

const LOOKS_KEPT: usize = 7;

/// A look that becomes evidence if it lasts.
#[derive(Clone, Copy, Debug)]
struct PendingLook<Id> {
    id: Id,
    since_s: f64,
    miss_sum_deg: Vec2,
    samples: f32,
}

#[derive(Clone, Debug)]
pub(crate) struct Drift<Id> {
    learned_deg: Vec2,
    /// The offset that each of the last looks showed. They start at zero.
    misses_deg: [Vec2; LOOKS_KEPT],
    /// Where the gaze last rested.
    rest: Option<Vec2>,
    /// When a saccade last carried the gaze far.
    arrived_s: Option<f64>,
    pending: Option<PendingLook<Id>>,
    last_used: Option<Id>,
}

impl<Id: Copy + PartialEq> Drift<Id> {
    pub(crate) fn new() -> Self {
        Self {
            learned_deg: Vec2::ZERO,
            misses_deg: [Vec2::ZERO; LOOKS_KEPT],
            rest: None,
            arrived_s: None,
            pending: None,
            last_used: None,
        }
    }

    pub(crate) fn offset_deg(&self, tuning: &DriftTuning) -> Vec2 {
        let [from_deg, to_deg] = tuning.fade_in_deg;
        self.learned_deg * ((self.learned_deg.length() - from_deg) / (to_deg - from_deg)).clamp(0.0, 1.0)
    }

    /// `point` is uncorrected.
    pub(crate) fn observe(
        &mut self,
        point: WindowPx,
        label: Label,
        time_s: f64,
        outlines: &[Outline<Id>],
        px_per_deg: f32,
        tuning: &DriftTuning,
    ) {
        if !matches!(label, Label::Fixation | Label::Pursuit) {
            return;
        }
        let at = Vec2::new(point.x, point.y);
        // Gaze that only happens to lie near a target says nothing; gaze that went to it does.
        if self.rest.replace(at).is_some_and(|rest| rest.distance(at) > tuning.arrival_deg * px_per_deg) {
            self.arrived_s = Some(time_s);
            self.pending = None;
        }
        let has_just_arrived = self.arrived_s.is_some_and(|at_s| time_s - at_s < tuning.arrival_s);
        let target = lone_small_target(at - self.learned_deg * px_per_deg, outlines, px_per_deg, tuning);
        let Some(outline) = target.filter(|outline| has_just_arrived && self.last_used != Some(outline.id)) else {
            self.pending = None;
            return;
        };

        let fresh = PendingLook { id: outline.id, since_s: time_s, miss_sum_deg: Vec2::ZERO, samples: 0.0 };
        let look = self.pending.insert(self.pending.filter(|look| look.id == outline.id).unwrap_or(fresh));
        look.miss_sum_deg += (at - outline.rects[0].min.midpoint(outline.rects[0].max)) / px_per_deg;
        look.samples += 1.0;
        if time_s - look.since_s >= tuning.look_s {
            let miss_deg = look.miss_sum_deg / look.samples;
            self.last_used = Some(outline.id);
            self.pending = None;
            self.learn(miss_deg, tuning);
        }
    }

    /// Moves the learned offset toward the median miss, which the odd look at something else does not move.
    fn learn(&mut self, miss_deg: Vec2, tuning: &DriftTuning) {
        self.misses_deg.rotate_right(1);
        self.misses_deg[0] = miss_deg;
        let median = Vec2::from_array([0, 1].map(|axis| {
            *self.misses_deg.map(|miss| miss[axis]).select_nth_unstable_by(LOOKS_KEPT / 2, f32::total_cmp).1
        }));
        self.learned_deg = self.learned_deg.lerp(median, tuning.gain).clamp_length_max(tuning.offset_max_deg);
    }
}

/// The only target within reach of the gaze, if it is small enough for its centre to stand for it.
fn lone_small_target<'a, Id>(
    gaze_px: Vec2,
    outlines: &'a [Outline<Id>],
    px_per_deg: f32,
    tuning: &DriftTuning,
) -> Option<&'a Outline<Id>> {
    let gaze = WindowPx { x: gaze_px.x, y: gaze_px.y };
    let visible = outlines.iter().filter(|outline| outline.in_range && !outline.hidden);
    let mut near = visible.filter(|outline| outline.distance_px(gaze) < tuning.reach_deg * px_per_deg);
    let outline = near.next()?;
    let [rect] = outline.rects.as_slice() else { return None };
    let is_small = (rect.max - rect.min).max_element() < tuning.size_max_deg * px_per_deg;
    (is_small && near.next().is_none()).then_some(outline)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_wild_looks_move_nothing_and_the_correction_stops_at_its_cap() {
        let mut drift = Drift::<u8>::new();
        let tuning = &crate::Tuning::default().drift;
        let mut after = |looks| {
            for _ in 0..looks {
                drift.learn(Vec2::new(0.0, 5.0), tuning);
            }
            drift.offset_deg(tuning)
        };
        assert_eq!([after(3), after(20)], [Vec2::ZERO, Vec2::new(0.0, 3.0)]);
    }
}

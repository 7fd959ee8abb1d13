//! Learns the tracker's offset from looks whose target is nearly certain. The tuning table says which.

use glam::Vec2;
use zr_gaze::{Label, WindowPx};

use crate::{Screen, ThingId, tuning};

const LOOKS_KEPT: usize = 7;

/// A look that may become evidence.
#[derive(Clone, Copy, Debug)]
struct Watch {
    id: ThingId,
    since_s: f64,
    miss_sum_deg: Vec2,
    samples: f32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Drift {
    learned_deg: Vec2,
    /// What each of the last looks said the offset was. They start by saying that there is none.
    misses_deg: [Vec2; LOOKS_KEPT],
    /// Where the gaze last rested, and when a saccade last carried it far.
    rest: Option<Vec2>,
    arrived_s: Option<f64>,
    watch: Option<Watch>,
    last_used: Option<ThingId>,
}

impl Drift {
    pub(crate) fn offset_deg(&self, tuning: &tuning::Drift) -> Vec2 {
        let [from_deg, to_deg] = tuning.fade_in_deg;
        self.learned_deg * ((self.learned_deg.length() - from_deg) / (to_deg - from_deg)).clamp(0.0, 1.0)
    }

    /// `point` is uncorrected.
    pub(crate) fn observe(
        &mut self,
        point: WindowPx,
        label: Label,
        time_s: f64,
        screen: &Screen,
        px_per_deg: f32,
        tuning: &tuning::Drift,
    ) {
        if !matches!(label, Label::Fixation | Label::Pursuit) {
            return;
        }
        let at = Vec2::new(point.x, point.y);
        // Gaze that only happens to lie near a thing says nothing; gaze that went to it does.
        if self.rest.replace(at).is_some_and(|rest| rest.distance(at) > tuning.arrival_deg * px_per_deg) {
            self.arrived_s = Some(time_s);
            self.watch = None;
        }
        let believed = at - self.learned_deg * px_per_deg;
        let believed = WindowPx { x: believed.x, y: believed.y };
        let mut near = screen
            .outlines
            .iter()
            .filter(|it| it.in_range && !it.hidden && it.distance_px(believed) < tuning.reach_deg * px_per_deg);
        let only =
            near.next().filter(|it| near.next().is_none() && it.rects.len() == 1 && self.last_used != Some(it.id));
        let small =
            only.filter(|it| (it.rects[0].max - it.rects[0].min).max_element() < tuning.size_max_deg * px_per_deg);
        let Some(outline) = small.filter(|_| self.arrived_s.is_some_and(|at_s| time_s - at_s < tuning.arrival_s))
        else {
            self.watch = None;
            return;
        };

        let fresh = Watch { id: outline.id, since_s: time_s, miss_sum_deg: Vec2::ZERO, samples: 0.0 };
        let watch = self.watch.insert(self.watch.filter(|watch| watch.id == outline.id).unwrap_or(fresh));
        watch.miss_sum_deg += (at - outline.rects[0].min.midpoint(outline.rects[0].max)) / px_per_deg;
        watch.samples += 1.0;
        if time_s - watch.since_s >= tuning.look_s {
            let miss_deg = watch.miss_sum_deg / watch.samples;
            self.last_used = Some(outline.id);
            self.watch = None;
            self.learn(miss_deg, tuning);
        }
    }

    /// The median shrugs off the odd look that was really at something else.
    fn learn(&mut self, miss_deg: Vec2, tuning: &tuning::Drift) {
        self.misses_deg.rotate_right(1);
        self.misses_deg[0] = miss_deg;
        let median = Vec2::from_array([0, 1].map(|axis| {
            *self.misses_deg.map(|miss| miss[axis]).select_nth_unstable_by(LOOKS_KEPT / 2, f32::total_cmp).1
        }));
        self.learned_deg = self.learned_deg.lerp(median, tuning.gain).clamp_length_max(tuning.offset_max_deg);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_wild_looks_move_nothing_and_the_correction_stops_at_its_cap() {
        let mut drift = Drift::default();
        let tuning = &crate::Tuning::built_in().drift;
        let mut after = |looks| {
            (0..looks).for_each(|_| drift.learn(Vec2::new(0.0, 5.0), tuning));
            drift.offset_deg(tuning)
        };
        assert_eq!([after(3), after(20)], [Vec2::ZERO, Vec2::new(0.0, 3.0)]);
    }
}

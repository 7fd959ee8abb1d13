//! What the player looks at, and for how long.

use zr_gaze::{Degrees, Geometry, WindowPx};

use crate::things::Things;
use crate::{Lane, Outline, Screen, ThingId, tuning};

/// A sum of sample intervals can fall short of the dwell time by rounding alone.
pub(crate) const DWELL_TOLERANCE_S: f64 = 1e-6;

#[derive(Debug, Default)]
pub(crate) struct Attention {
    target: Option<ThingId>,
    last_sample_s: f64,
    /// The third of the window that valid gaze was last in (`None` outside the window), and when.
    last_third: Option<(Option<Lane>, f64)>,
}

impl Attention {
    /// The unnoticed thing whose enlarged outline holds `point`. Among several, a look stays with its
    /// thing; a new look takes the outline closest to the point, then the nearer thing.
    pub(crate) fn pick(
        &self,
        point: WindowPx,
        screen: &Screen,
        things: &Things,
        geometry: &Geometry,
        tuning: &tuning::Attention,
    ) -> Option<ThingId> {
        if !geometry.window_contains(point) {
            return None;
        }
        let margin_px = geometry.length_px(Degrees(tuning.margin_deg));
        let rank = |outline: &Outline| {
            let miss_px = outline.rects.iter().map(|rect| rect.distance_px(point)).fold(f32::INFINITY, f32::min);
            let rank = (self.target != Some(outline.id), miss_px.to_bits(), outline.distance_m.to_bits());
            (miss_px <= margin_px).then_some((rank, outline.id))
        };
        let candidates = screen.outlines.iter().filter(|outline| outline.in_range && things.awaits_notice(outline.id));
        candidates.filter_map(rank).min().map(|(_, id)| id)
    }

    /// Returns the dwell that this sample adds: the time since the last one, if both were on `target`.
    pub(crate) fn look(&mut self, target: Option<ThingId>, time_s: f64, tuning: &tuning::Attention) -> f64 {
        let elapsed_s = (time_s - self.last_sample_s).clamp(0.0, tuning.sample_gap_max_s);
        let held = target.is_some() && target == self.target;
        (self.target, self.last_sample_s) = (target, time_s.max(self.last_sample_s));
        if held { elapsed_s } else { 0.0 }
    }

    pub(crate) fn break_off(&mut self) {
        self.target = None;
    }

    pub(crate) fn note_third(&mut self, point: WindowPx, time_s: f64, geometry: &Geometry) {
        let third = geometry.window_contains(point).then(|| Lane::of_screen(point.x / geometry.window_px[0]));
        self.last_third = Some((third, time_s));
    }

    pub(crate) fn third(&self, time_s: f64, tuning: &tuning::Attention) -> Option<Lane> {
        self.last_third.filter(|&(_, at_s)| time_s - at_s <= tuning.blink_s)?.0
    }
}

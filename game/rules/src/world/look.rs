//! What one gaze sample does to the world.

use zr_gaze::{Degrees, Label, WindowPx};

use super::{Listener, World};
use crate::attention::{Look, Sight};
use crate::{GazeDevice, Happening};

/// A sum of sample intervals can fall short of the dwell time by rounding alone.
const DWELL_TOLERANCE_S: f64 = 1e-6;

impl World {
    pub(super) fn look(&mut self, measured: WindowPx, label: Label, time_s: f64, listener: &mut Listener) {
        let tuning = &self.config.tuning;
        if label == Label::Blink || !self.config.switches().gaze {
            for look in &self.attention.looks {
                if look.seconds < tuning.attention.look_min_s && self.things.contains(look.id) {
                    self.things.dwell_s[look.id.slot()] -= look.seconds;
                }
            }
            return self.attention.break_off();
        }
        let px_per_deg = self.geometry.length_px(Degrees(1.0));
        self.drift.observe(measured, label, time_s, self.history.at(time_s), px_per_deg, &tuning.drift);

        let point = self.corrected(measured);
        self.attention.note(point, label, time_s, &self.geometry, &tuning.attention);
        let targets = self.attention.pick(point, time_s, &self.sight());
        self.attention.follow(&targets, label, time_s, &tuning.attention);
        self.attention.looks.clone().into_iter().for_each(|look| self.dwell(look, listener));
    }

    fn dwell(&mut self, Look { id, seconds, added_s }: Look, listener: &mut Listener) {
        let is_settled = seconds >= self.config.tuning.attention.look_min_s;
        if !std::mem::replace(&mut self.things.seen[id.slot()], true) {
            self.announce(Happening::Seen { id }, listener);
        }
        self.things.dwell_s[id.slot()] += added_s;
        if is_settled && self.things.dwell_s[id.slot()] >= self.config.options.dwell_s - DWELL_TOLERANCE_S {
            self.things.noticed_at_s[id.slot()] = Some(self.time_s);
            self.announce(Happening::Noticed { id }, listener);
        }
    }

    pub(super) fn sight(&self) -> Sight<'_> {
        let tuning = &self.config.tuning.attention;
        let error_deg = match self.device {
            GazeDevice::Pointer => tuning.error_floor_deg,
            GazeDevice::Tracker(None) => tuning.error_deg,
            GazeDevice::Tracker(Some(accuracy)) => {
                libm::hypotf(accuracy.0, tuning.error_floor_deg).min(tuning.error_max_deg)
            }
        };
        let history = &self.history;
        let things = &self.things;
        let geometry = &self.geometry;
        let method = self.config.options.attention;
        Sight { history, things, geometry, tuning, method, error: Degrees(error_deg) }
    }
}

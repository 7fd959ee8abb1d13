//! Puts the game's tuning, gaze device, outlines and things into the terms of `zr-attention`.

use zr_attention::{Accuracy, Dwell, Method, Targets};

use crate::things::Things;
use crate::{AttentionMethod, GazeDevice, Outline, RunConfig, State, ThingId};

pub(crate) fn tuning(config: &RunConfig) -> zr_attention::Tuning {
    let mut tuning = zr_attention::Tuning::default();
    tuning.dwell_s = config.options.dwell_s;
    tuning.corrects_drift = config.options.drift_correction;
    tuning.method = match config.options.attention {
        AttentionMethod::Angular => Method::Angular,
        AttentionMethod::Boxes => Method::Boxes,
    };

    let table = &config.tuning.attention;
    tuning.look_min_s = table.look_min_s;
    tuning.sample_gap_max_s = table.sample_gap_max_s;
    tuning.margin_deg = table.margin_deg;
    tuning.error_deg = table.error_deg;
    tuning.error_floor_deg = table.error_floor_deg;
    tuning.error_max_deg = table.error_max_deg;
    tuning.webcam_error_deg = table.webcam_error_deg;
    tuning.webcam_error_max_deg = table.webcam_error_max_deg;
    tuning.nothing_score = table.nothing_score;
    tuning.held_score = table.held_score;
    tuning.finished_score = table.noticed_score;
    tuning.tie_score = table.tie_score;
    tuning.motion_score = table.motion_score;
    tuning.motion_s = table.motion_s;
    tuning.motion_step_s = table.motion_step_s;
    tuning.motion_error_deg = table.motion_error_deg;

    let table = &config.tuning.drift;
    tuning.drift.arrival_deg = table.arrival_deg;
    tuning.drift.arrival_s = table.arrival_s;
    tuning.drift.reach_deg = table.reach_deg;
    tuning.drift.size_max_deg = table.size_max_deg;
    tuning.drift.look_s = table.look_s;
    tuning.drift.gain = table.gain;
    tuning.drift.offset_max_deg = table.offset_max_deg;
    tuning.drift.fade_in_deg = table.fade_in_deg;

    if let Some(night) = config.tuning.night.as_ref().filter(|_| config.switches().night) {
        // Night has its own rules for how long a look must be, and for looks at what is noticed already.
        tuning.dwell_s = f64::INFINITY;
        tuning.finished_score = 0.0;
        tuning.tie_score = 0.0;
        tuning.nothing_score = night.looking.nothing_score;
        tuning.outside_deg = night.looking.outside_deg;
    }
    tuning
}

pub(crate) fn accuracy(device: GazeDevice) -> Accuracy {
    match device {
        GazeDevice::Pointer => Accuracy::Exact,
        GazeDevice::Tracker(None) => Accuracy::Unmeasured,
        GazeDevice::Tracker(Some(error)) => Accuracy::Measured(error),
        GazeDevice::Webcam(error) => Accuracy::Webcam(error),
    }
}

pub(crate) fn outline(shown: &Outline) -> zr_attention::Outline<ThingId> {
    let mut outline = zr_attention::Outline::new(shown.id, shown.rects[0]);
    outline.rects.clone_from(&shown.rects);
    outline.distance_m = shown.distance_m;
    outline.in_range = shown.in_range;
    outline.hidden = shown.hidden;
    outline
}

/// A thing is noticed when it reaches its dwell.
impl Targets<ThingId> for Things {
    fn awaits_dwell(&self, id: ThingId) -> bool {
        self.contains(id) && self.state[id.slot()] == State::Ahead && !self.is_noticed(id.slot())
    }

    fn dwell_mut(&mut self, id: ThingId) -> Option<&mut Dwell> {
        self.contains(id).then(|| &mut self.dwell[id.slot()])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_engines_defaults_are_the_games_tuning() {
        assert_eq!(tuning(&RunConfig::new(crate::Mode::Classic, 1)), zr_attention::Tuning::default());
    }
}

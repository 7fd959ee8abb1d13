//! Turns the networks' probabilities into labels. The likeliest label is not always the best one: a rare class is
//! found better when it is called at less than even odds.

use super::network::Probabilities;
use crate::Label;

/// `thresholds.txt` has the values, in this order.
#[derive(Clone, Copy, Debug)]
pub struct Thresholds(pub [f32; 3]);

impl Thresholds {
    #[cfg(feature = "internals")]
    pub const NAMES: [&str; 3] = ["saccade", "saccade that was missed", "pursuit against fixation"];

    pub fn label(self, probabilities: Probabilities) -> Label {
        let [saccade_min, ..] = self.0;
        let [_, saccade, _, blink] = probabilities;
        if blink > 0.5 {
            Label::Blink
        } else if saccade > saccade_min * (1.0 - blink) {
            Label::Saccade
        } else {
            self.steady_label(probabilities)
        }
    }

    /// Fixation or pursuit, given that it is one of them.
    pub(super) fn steady_label(self, [fixation, _, pursuit, _]: Probabilities) -> Label {
        let [.., pursuit_min] = self.0;
        if pursuit > pursuit_min * (fixation + pursuit) { Label::Pursuit } else { Label::Fixation }
    }

    /// Whether the eye is in a saccade or under a lid.
    pub(super) fn is_unsteady(self, [_, saccade, _, blink]: Probabilities) -> bool {
        let [saccade_min, ..] = self.0;
        saccade + blink > saccade_min
    }

    /// Whether two steps that were labelled as steady seem, with more hindsight, to hold a saccade.
    pub(super) fn is_missed_saccade(self, steps: [Probabilities; 2], step_s: f32) -> bool {
        let [_, missed_min, _] = self.0;
        let [newer, older] = steps.map(|[_, saccade, ..]| saccade);
        // At 60 Hz a small saccade mostly covers both steps. At 30 Hz it covers one, so their probabilities add up.
        let apart = (step_s * 60.0 - 1.0).clamp(0.0, 1.0);
        older + apart * newer > missed_min
    }
}

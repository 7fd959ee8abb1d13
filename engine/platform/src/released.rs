//! Names that an earlier release made public, kept so that programs written against it still compile.

use crate::{ScaleGovernor, Visibility, reduce_wake_latency};

#[deprecated(note = "renamed to `reduce_wake_latency`")]
pub fn ask_for_prompt_wakes() {
    reduce_wake_latency();
}

impl Visibility {
    #[deprecated(note = "renamed to `is_hidden`")]
    pub fn is_put_away(&mut self) -> bool {
        self.is_hidden()
    }
}

impl ScaleGovernor {
    #[deprecated(note = "renamed to `record_frame`")]
    pub fn note_frame(&mut self, cost_s: f64, budget_s: f64) {
        self.record_frame(cost_s, budget_s);
    }
}

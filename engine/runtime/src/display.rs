//! Numbers the frames that are presented, and passes what the window system tells of them to the pacer and the meter.

use std::collections::VecDeque;

use zr_gaze::Clock;
use zr_platform::{DisplayFeedback, Pacer};
use zr_profiling::FrameStamps;

use crate::LatencyMeter;

/// A compositor that has asked for no new frame in this long is not showing the window.
const HIDDEN_AFTER_S: f64 = 0.5;
/// A system that tells nothing must not make the list grow.
const UNTOLD_MAX: usize = 16;

pub(crate) struct DisplayLink {
    /// Absent where the system has no way to tell.
    feedback: Option<Box<dyn DisplayFeedback>>,
    /// The frames whose fate is not known yet, each with the end of its present.
    untold: VecDeque<(u64, f64)>,
    /// When the compositor was last seen to be ready for a frame.
    ready_s: f64,
}

impl DisplayLink {
    pub(crate) fn new(feedback: Option<Box<dyn DisplayFeedback>>) -> Self {
        Self { feedback, untold: VecDeque::new(), ready_s: 0.0 }
    }

    pub(crate) fn before_present(&mut self, frame: u64, now_s: f64) {
        if !self.is_holding_back() {
            self.ready_s = now_s;
        }
        if let Some(feedback) = &mut self.feedback {
            feedback.before_present(frame);
        }
    }

    pub(crate) fn after_present(&mut self, frame: u64, stamps: FrameStamps) {
        if self.untold.len() == UNTOLD_MAX {
            self.untold.pop_front();
        }
        self.untold.push_back((frame, stamps.presented_s));
    }

    pub(crate) fn poll(&mut self, clock: Clock, pacer: &mut Pacer, meter: &mut LatencyMeter) {
        let Some(feedback) = &mut self.feedback else { return };
        while let Some(fate) = feedback.poll(clock.now_s()) {
            pacer.frame_shown(fate);
            meter.set_display_feedback(Some(feedback.name()));
            if let Some(&(_, presented_s)) = self.untold.iter().find(|(frame, _)| *frame == fate.frame) {
                meter.note_display(presented_s, fate.shown);
            }
        }
    }

    /// Whether the compositor has yet to ask for a new frame.
    pub(crate) fn is_holding_back(&self) -> bool {
        self.feedback.as_ref().is_some_and(|feedback| feedback.is_holding_back())
    }

    pub(crate) fn is_hidden(&self, now_s: f64) -> bool {
        self.is_holding_back() && now_s - self.ready_s > HIDDEN_AFTER_S
    }

    /// For a window whose size has changed, since a compositor may wait for a frame of the new size.
    pub(crate) fn assume_shown(&mut self, now_s: f64) {
        self.ready_s = now_s;
    }
}

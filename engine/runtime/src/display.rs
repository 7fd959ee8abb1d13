//! Numbers the frames that are presented, and passes what the window system tells of them to the pacer and the meter.

use std::collections::VecDeque;

use zr_platform::{DisplayFeedback, FrameFate, Pacer, Queueing, Shown};

use crate::Context;

/// A compositor that has asked for no new frame in this long is not showing the window.
const HIDDEN_AFTER_S: f64 = 0.5;
/// A system tells of a frame within this many, if at all.
const FRAMES_KEPT: usize = 16;
/// A period that the system measured from our own frames is theirs under a variable refresh rate, and may be another
/// monitor's. So it must lie within this share of the one that the window's monitor states.
const PERIOD_TOLERANCE: f64 = 0.02;

pub(crate) struct DisplayLink {
    /// How frames queue for the display. Absent while they are not aimed at its refreshes.
    pub(crate) queueing: Option<Queueing>,
    /// Absent where the system has no way to tell.
    feedback: Option<Box<dyn DisplayFeedback>>,
    /// The latest frames, each with the end of its present.
    presented: VecDeque<(u64, f64)>,
    last_shown_s: f64,
    /// The end of the first present that the compositor has not answered.
    unanswered_since_s: Option<f64>,
}

impl DisplayLink {
    pub(crate) fn new(feedback: Option<Box<dyn DisplayFeedback>>) -> Self {
        Self { queueing: None, feedback, presented: VecDeque::new(), last_shown_s: 0.0, unanswered_since_s: None }
    }

    pub(crate) fn before_present(&mut self, frame: u64) {
        if !self.is_holding_back() {
            self.unanswered_since_s = None;
        }
        if let Some(feedback) = &mut self.feedback {
            feedback.before_present(frame);
        }
    }

    pub(crate) fn after_present(&mut self, frame: u64, presented_s: f64) {
        self.unanswered_since_s.get_or_insert(presented_s);
        if self.presented.len() == FRAMES_KEPT {
            self.presented.pop_front();
        }
        self.presented.push_back((frame, presented_s));
    }

    pub(crate) fn poll(&mut self, context: &mut Context, pacer: &mut Pacer) {
        while let Some(feedback) = &mut self.feedback
            && let Some(fate) = feedback.poll(context.clock.now_s())
        {
            context.latency.set_display_feedback(Some(feedback.name()));
            let Some(&(_, presented_s)) = self.presented.iter().find(|(frame, _)| *frame == fate.frame) else {
                continue;
            };
            let shown = fate.shown.map(|shown| self.corrected(shown, presented_s, context.monitors.refresh_hz));
            pacer.frame_shown(FrameFate { shown, ..fate });
            context.latency.note_display(presented_s, shown);
        }
    }

    fn corrected(&mut self, mut shown: Shown, presented_s: f64, stated_hz: Option<f64>) -> Shown {
        // An estimate counts from before the frame was drawn, and does not know of a frame that waits before it.
        if let Some(period_s) = shown.refresh_s.filter(|_| !shown.is_measured) {
            shown.at_s += ((presented_s - shown.at_s) / period_s).ceil().max(0.0) * period_s;
            if self.queueing == Some(Queueing::Waits) && shown.at_s < self.last_shown_s + period_s / 2.0 {
                shown.at_s += period_s;
            }
        }
        self.last_shown_s = shown.at_s;
        let is_the_monitors =
            |period_s: &f64| stated_hz.is_none_or(|hz| (period_s * hz - 1.0).abs() < PERIOD_TOLERANCE);
        Shown { refresh_s: shown.refresh_s.filter(is_the_monitors), ..shown }
    }

    /// Whether the compositor has yet to ask for a new frame.
    pub(crate) fn is_holding_back(&self) -> bool {
        self.feedback.as_ref().is_some_and(|feedback| feedback.is_holding_back())
    }

    pub(crate) fn is_hidden(&self, now_s: f64) -> bool {
        self.is_holding_back() && self.unanswered_since_s.is_some_and(|since_s| now_s - since_s > HIDDEN_AFTER_S)
    }

    /// For a window whose size has changed, since a compositor may wait for a frame of the new size.
    pub(crate) fn assume_shown(&mut self, now_s: f64) {
        self.unanswered_since_s = Some(now_s);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_estimate_comes_after_its_present_and_after_the_frame_that_waits_before_it() {
        let mut link = DisplayLink::new(None);
        link.queueing = Some(Queueing::Waits);
        let mut shown_s = |at_s, is_measured, presented_s| {
            link.corrected(Shown { at_s, refresh_s: Some(0.25), is_measured }, presented_s, Some(4.0)).at_s
        };
        assert_eq!(shown_s(1.0, false, 1.125), 1.25);
        assert_eq!(shown_s(1.25, false, 1.2), 1.5);
        assert_eq!(shown_s(2.0, false, 1.9), 2.0);
        assert_eq!(shown_s(2.0, true, 2.1), 2.0);
    }

    #[test]
    fn a_period_that_is_not_the_monitors_is_no_beat() {
        let shown = Shown { at_s: 1.0, refresh_s: Some(1.0 / 59.94), is_measured: true };
        let has_beat = |stated_hz| DisplayLink::new(None).corrected(shown, 0.9, stated_hz).refresh_s.is_some();
        assert_eq!([Some(59.0), Some(144.0), None].map(has_beat), [true, false, true]);
    }
}

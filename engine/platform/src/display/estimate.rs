//! Feedback from a system that tells only when the display refreshes, and not which frame it showed.

use std::collections::VecDeque;

use super::{DisplayFeedback, FrameFate, Shown};

/// Older frames are left out, should the system stop telling its refreshes.
const WAITING_MAX: usize = 16;

/// A system's view of the display's beat. Its times are on its own clock.
pub(super) trait RefreshClock {
    const NAME: &'static str;

    fn now_s(&self) -> f64;

    /// Any refresh near to now, past or to come.
    fn refresh(&mut self) -> Option<Refresh>;
}

#[derive(Clone, Copy)]
pub(super) struct Refresh {
    pub(super) at_s: f64,
    pub(super) period_s: f64,
}

/// Takes each frame to be shown at the first refresh after its present, and says so once that has passed.
pub(super) struct EstimatedFeedback<C> {
    clock: C,
    /// Each frame's number, and when it was presented.
    waiting: VecDeque<(u64, f64)>,
}

impl<C> EstimatedFeedback<C> {
    pub(super) fn new(clock: C) -> Self {
        Self { clock, waiting: VecDeque::with_capacity(WAITING_MAX) }
    }
}

impl<C: RefreshClock> DisplayFeedback for EstimatedFeedback<C> {
    fn name(&self) -> &'static str {
        C::NAME
    }

    fn before_present(&mut self, frame: u64) {
        if self.waiting.len() == WAITING_MAX {
            self.waiting.pop_front();
        }
        self.waiting.push_back((frame, self.clock.now_s()));
    }

    fn poll(&mut self, now_s: f64) -> Option<FrameFate> {
        let &(frame, presented_s) = self.waiting.front()?;
        let system_now_s = self.clock.now_s();
        let Refresh { at_s, period_s } = self.clock.refresh().filter(|refresh| refresh.period_s > 0.0)?;
        let shown_s = at_s + ((presented_s - at_s) / period_s).ceil() * period_s;
        self.waiting.pop_front_if(|_| shown_s <= system_now_s)?;
        let shown = Shown { at_s: now_s - (system_now_s - shown_s), refresh_s: Some(period_s), is_measured: false };
        Some(FrameFate { frame, shown: Some(shown) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct TestClock {
        now_s: f64,
        refresh: Option<Refresh>,
    }

    impl RefreshClock for TestClock {
        const NAME: &'static str = "test";

        fn now_s(&self) -> f64 {
            self.now_s
        }

        fn refresh(&mut self) -> Option<Refresh> {
            self.refresh
        }
    }

    #[test]
    fn a_frame_is_estimated_at_the_next_refresh_once_that_has_passed() {
        for told_s in [99.0, 100.25, 101.0] {
            let refresh = Some(Refresh { at_s: told_s, period_s: 0.25 });
            let mut feedback = EstimatedFeedback::new(TestClock { now_s: 100.125, refresh });
            feedback.before_present(7);
            assert_eq!(feedback.poll(0.125), None);
            feedback.clock.now_s = 100.375;
            let shown = Shown { at_s: 0.25, refresh_s: Some(0.25), is_measured: false };
            assert_eq!(feedback.poll(0.375), Some(FrameFate { frame: 7, shown: Some(shown) }));
            assert_eq!(feedback.poll(0.375), None);
        }
    }

    #[test]
    fn a_silent_system_tells_nothing_and_frames_do_not_pile_up() {
        let mut feedback = EstimatedFeedback::new(TestClock { now_s: 0.0, refresh: None });
        for frame in 0..100 {
            feedback.before_present(frame);
            assert_eq!(feedback.poll(0.0), None);
        }
        assert_eq!(feedback.waiting.len(), WAITING_MAX);
    }
}

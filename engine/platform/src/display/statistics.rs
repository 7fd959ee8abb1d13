//! Feedback from a swap chain's frame statistics, which name only the newest present that has been shown.

use std::collections::VecDeque;

use super::{DisplayFeedback, FrameFate, Shown};

/// Older frames are left out, should the statistics stop.
const WAITING_MAX: usize = 16;
/// Two measures of the refresh period that differ by a larger share show a variable rate.
const STEADY_WITHIN: f64 = 0.05;

/// What DXGI offers. Its times are on its own clock, and its counts wrap round.
pub(super) trait SwapChain {
    fn now_s(&self) -> f64;

    /// The number of the last present that was made.
    fn last_present(&self) -> Option<u32>;

    /// `None` after a break in the counts, such as a change of display mode.
    fn statistics(&self) -> Option<Statistics>;
}

#[derive(Clone, Copy)]
pub(super) struct Statistics {
    /// The newest present that has been shown.
    pub(super) present: u32,
    /// The refresh at which it was.
    pub(super) present_refresh: u32,
    /// The refresh whose time is told, which may be a later one.
    pub(super) sync_refresh: u32,
    pub(super) sync_s: f64,
}

pub(super) struct StatisticsFeedback<S> {
    swap_chain: S,
    /// Each frame's number, and that of its present.
    waiting: VecDeque<(u64, u32)>,
    newest: Option<Statistics>,
    /// The last two measures of the refresh period, the newer first.
    periods_s: [Option<f64>; 2],
    /// No present between the newest that was shown and this earlier one can have been.
    replaced_after: Option<u32>,
}

impl<S: SwapChain> StatisticsFeedback<S> {
    pub(super) fn new(swap_chain: S) -> Self {
        let waiting = VecDeque::with_capacity(WAITING_MAX);
        Self { swap_chain, waiting, newest: None, periods_s: [None; 2], replaced_after: None }
    }

    fn read_statistics(&mut self) -> Option<Statistics> {
        let read = self.swap_chain.statistics().filter(|statistics| statistics.sync_s > 0.0);
        let (Some(earlier), Some(now)) = (std::mem::replace(&mut self.newest, read), read) else {
            self.periods_s = [None; 2];
            self.replaced_after = None;
            return read;
        };
        let refreshes = steps(earlier.sync_refresh, now.sync_refresh);
        if refreshes > 0 {
            self.periods_s = [Some((now.sync_s - earlier.sync_s) / f64::from(refreshes)), self.periods_s[0]];
        }
        if now.present != earlier.present {
            let leaves_no_refresh_between = steps(earlier.present_refresh, now.present_refresh) <= 1;
            self.replaced_after = leaves_no_refresh_between.then_some(earlier.present);
        }
        read
    }

    fn steady_period_s(&self) -> Option<f64> {
        let [Some(newer_s), Some(older_s)] = self.periods_s else { return None };
        ((newer_s - older_s).abs() < STEADY_WITHIN * newer_s).then_some(newer_s)
    }

    /// On the swap chain's clock. `None` if it takes a refresh period that is not known.
    fn shown_s(&self, statistics: Statistics) -> Option<f64> {
        match steps(statistics.present_refresh, statistics.sync_refresh) {
            0 => Some(statistics.sync_s),
            refreshes => Some(statistics.sync_s - f64::from(refreshes) * self.steady_period_s()?),
        }
    }
}

impl<S: SwapChain> DisplayFeedback for StatisticsFeedback<S> {
    fn name(&self) -> &'static str {
        "DXGI frame statistics"
    }

    fn before_present(&mut self, frame: u64) {
        let Some(present) = self.swap_chain.last_present().map(|last| last.wrapping_add(1)) else { return };
        // A present that failed has left its number to this one.
        self.waiting.retain(|&(_, earlier)| steps(earlier, present) > 0);
        if self.waiting.len() == WAITING_MAX {
            self.waiting.pop_front();
        }
        self.waiting.push_back((frame, present));
    }

    /// A frame that may have been shown between two calls is left out.
    fn poll(&mut self, now_s: f64) -> Option<FrameFate> {
        self.waiting.front()?;
        let offset_s = now_s - self.swap_chain.now_s();
        let statistics = self.read_statistics()?;
        loop {
            let (frame, present) =
                self.waiting.pop_front_if(|(_, present)| steps(*present, statistics.present) >= 0)?;
            if present != statistics.present {
                if self.replaced_after.is_some_and(|shown| steps(shown, present) > 0) {
                    return Some(FrameFate { frame, shown: None });
                }
            } else if let Some(shown_s) = self.shown_s(statistics) {
                let shown = Shown { at_s: shown_s + offset_s, refresh_s: self.steady_period_s(), is_measured: true };
                return Some(FrameFate { frame, shown: Some(shown) });
            }
        }
    }
}

/// How far a count has gone on from one value to another.
fn steps(from: u32, to: u32) -> i32 {
    to.wrapping_sub(from).cast_signed()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Its clock is 100 s ahead of the caller's, and its count of presents is about to wrap round.
    struct TestChain {
        presents: u32,
        statistics: Option<Statistics>,
    }

    const FIRST_PRESENT: u32 = u32::MAX - 1;

    impl SwapChain for TestChain {
        fn now_s(&self) -> f64 {
            150.0
        }

        fn last_present(&self) -> Option<u32> {
            Some(FIRST_PRESENT.wrapping_add(self.presents).wrapping_sub(1))
        }

        fn statistics(&self) -> Option<Statistics> {
            self.statistics
        }
    }

    fn presented(frames: u64) -> StatisticsFeedback<TestChain> {
        let mut feedback = StatisticsFeedback::new(TestChain { presents: 0, statistics: None });
        for frame in 0..frames {
            feedback.before_present(frame);
            feedback.swap_chain.presents += 1;
        }
        feedback
    }

    /// The fates that follow from statistics that name `frame`, its refresh and the timed one, and that one's time.
    fn told(
        feedback: &mut StatisticsFeedback<TestChain>,
        frame: u32,
        refreshes: [u32; 2],
        at_s: f64,
    ) -> Vec<FrameFate> {
        let [present_refresh, sync_refresh] = refreshes;
        let present = FIRST_PRESENT.wrapping_add(frame);
        feedback.swap_chain.statistics =
            Some(Statistics { present, present_refresh, sync_refresh, sync_s: 100.0 + at_s });
        std::iter::from_fn(|| feedback.poll(50.0)).collect()
    }

    fn shown(frame: u64, at_s: f64, refresh_s: Option<f64>) -> FrameFate {
        FrameFate { frame, shown: Some(Shown { at_s, refresh_s, is_measured: true }) }
    }

    #[test]
    fn each_frame_gets_the_time_of_its_own_refresh_once() {
        let feedback = &mut presented(5);
        assert_eq!(feedback.poll(50.0), None);
        assert_eq!(told(feedback, 0, [10, 10], 1.0), [shown(0, 1.0, None)]);
        assert_eq!(told(feedback, 0, [10, 11], 1.25), []);
        assert_eq!(told(feedback, 1, [12, 12], 1.5), [shown(1, 1.5, Some(0.25))]);
        assert_eq!(told(feedback, 2, [13, 15], 2.25), [shown(2, 1.75, Some(0.25))]);
    }

    #[test]
    fn a_frame_is_called_replaced_only_if_no_refresh_was_left_for_it() {
        let feedback = &mut presented(5);
        told(feedback, 0, [10, 10], 1.0);
        assert_eq!(told(feedback, 2, [11, 11], 1.25), [FrameFate { frame: 1, shown: None }, shown(2, 1.25, None)]);
        assert_eq!(told(feedback, 4, [13, 13], 1.75), [shown(4, 1.75, Some(0.25))]);
    }

    #[test]
    fn no_period_is_told_under_a_variable_rate_or_across_a_break() {
        let feedback = &mut presented(5);
        told(feedback, 0, [10, 10], 1.0);
        told(feedback, 1, [11, 11], 1.25);
        assert_eq!(told(feedback, 2, [12, 12], 1.75), [shown(2, 1.75, None)]);
        feedback.swap_chain.statistics = None;
        assert_eq!(feedback.poll(50.0), None);
        assert_eq!(told(feedback, 3, [13, 13], 2.25), [shown(3, 2.25, None)]);
    }
}

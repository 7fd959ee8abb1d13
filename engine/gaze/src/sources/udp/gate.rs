//! Decides which samples from an unordered, unlimited channel may pass.

use crate::Loss;

/// No network holds a datagram back for longer, so a larger step backward is a sender that has started again.
const REORDERING_MAX_S: f64 = 1.0;
/// If more samples in a row are late, it was the time before them that was wrong.
const LATE_IN_A_ROW_MAX: u32 = 10;
/// Twice the rate of the fastest trackers.
const RATE_MAX_HZ: f64 = 4000.0;
/// How many samples may come at once, as after a sender's stall. A frame takes in this many with ease.
const BURST_MAX: f64 = 1000.0;

/// The limit on the rate is a token bucket.
pub(super) struct Gate {
    newest_sent_s: f64,
    late_in_a_row: u32,
    tokens: f64,
    filled_at_s: f64,
}

impl Gate {
    pub(super) fn new(now_s: f64) -> Self {
        Self { newest_sent_s: f64::NEG_INFINITY, late_in_a_row: 0, tokens: BURST_MAX, filled_at_s: now_s }
    }

    /// Samples with equal times pass, since a coarse clock gives those.
    pub(super) fn admit(&mut self, sent_s: Option<f64>, now_s: f64) -> Result<(), Loss> {
        let late_s = self.newest_sent_s - REORDERING_MAX_S..self.newest_sent_s;
        if sent_s.is_some_and(|sent_s| late_s.contains(&sent_s)) && self.late_in_a_row < LATE_IN_A_ROW_MAX {
            self.late_in_a_row += 1;
            return Err(Loss::OutOfOrder);
        }
        self.late_in_a_row = 0;
        self.tokens = (self.tokens + (now_s - self.filled_at_s) * RATE_MAX_HZ).min(BURST_MAX);
        self.filled_at_s = now_s;
        if self.tokens < 1.0 {
            return Err(Loss::Excess);
        }
        self.tokens -= 1.0;
        self.newest_sent_s = sent_s.unwrap_or(self.newest_sent_s);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_late_sample_is_refused_but_not_a_coarse_or_a_restarted_clock() {
        let mut gate = Gate::new(0.0);
        let passed = [5.0, 5.2, 5.1, 5.2, 0.0, 1e9, 0.1].map(|sent_s| gate.admit(Some(sent_s), 0.0).is_ok());
        assert_eq!(passed, [true, true, false, true, true, true, true]);
    }

    #[test]
    fn one_time_that_lies_in_the_future_costs_only_a_few_samples() {
        let mut gate = Gate::new(0.0);
        let times_s = [0.9].into_iter().chain((0..100).map(|index| f64::from(index) / 100.0));
        assert_eq!(times_s.filter(|&sent_s| gate.admit(Some(sent_s), 0.0).is_err()).count(), 10);
    }

    #[test]
    fn the_fastest_tracker_passes_whole_even_in_bursts_and_a_flood_is_cut_to_the_limit() {
        let passed_in_10_s = |rate_hz: u32| {
            let mut gate = Gate::new(0.0);
            (0..10 * rate_hz).filter(|index| gate.admit(None, f64::from(4 * index / rate_hz) / 4.0).is_ok()).count()
        };
        assert_eq!([passed_in_10_s(2000), passed_in_10_s(50_000)], [20_000, 40_000]);
    }
}

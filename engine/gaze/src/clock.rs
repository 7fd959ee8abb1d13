//! The one clock that samples and frames share, and the mapping of a tracker's clock onto it.

use std::time::Instant;

use crate::host;

const TICK_ROUNDING_S: f64 = 1e-4;

/// Monotonic seconds since it was started. Copies agree with each other.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    started: Instant,
    /// What the machine's monotonic clock read then.
    pub(crate) tick_origin_s: f64,
}

impl Clock {
    pub fn start() -> Self {
        // Read twice, since the first call may have to page in its code.
        host::monotonic_clock_s();
        Self { started: Instant::now(), tick_origin_s: host::monotonic_clock_s() }
    }

    pub fn now_s(&self) -> f64 {
        self.started.elapsed().as_secs_f64()
    }

    /// Converts a time on this clock to the machine's [`monotonic_clock_s`](crate::monotonic_clock_s).
    pub fn monotonic_s(&self, time_s: f64) -> f64 {
        self.tick_origin_s + time_s
    }

    /// Converts a capture time to this clock. Gives `None` if it is so far from the arrival that it must be from
    /// another machine's clock.
    pub(crate) fn captured_s(&self, monotonic_s: f64, arrival_s: f64) -> Option<f64> {
        let captured_s = monotonic_s - self.tick_origin_s;
        (-TICK_ROUNDING_S..BACKLOG_MAX_S).contains(&(arrival_s - captured_s)).then_some(captured_s.min(arrival_s))
    }
}

/// The fastest that the offset may grow. Real clocks drift far less, so the mapping follows a slow tracker clock.
const DRIFT_MAX: f64 = 5e-4;
/// A sample that seems older than this means that the tracker's clock jumped, since no queue is that long.
const BACKLOG_MAX_S: f64 = 2.0;

/// A queue empties in one burst. Samples that stay late for this long mean that the tracker's clock lost time.
const LATE_FOR_MAX_S: f64 = 0.5;
const LATE_S: f64 = 0.05;

/// Maps tracker time to ours by the least delay seen, which removes jitter and backlog but cannot
/// reveal the tracker's own latency.
#[derive(Debug, Default)]
pub(crate) struct ClockMap {
    offset_s: f64,
    last_tracker_s: Option<f64>,
    last_mapped_s: f64,
    /// When the first of an unbroken row of late samples arrived.
    late_since_s: Option<f64>,
}

impl ClockMap {
    /// The result never runs backward and never lies after `arrival_s`.
    pub(crate) fn map(&mut self, tracker_s: Option<f64>, arrival_s: f64) -> f64 {
        let mapped_s = tracker_s.map_or(arrival_s, |tracker_s| {
            let delay_s = arrival_s - tracker_s;
            let is_late = delay_s - self.offset_s > LATE_S;
            self.late_since_s = is_late.then(|| self.late_since_s.unwrap_or(arrival_s));
            let slipped = self.late_since_s.is_some_and(|since_s| arrival_s - since_s > LATE_FOR_MAX_S);
            let is_continuous = !slipped && delay_s - self.offset_s < BACKLOG_MAX_S;
            self.offset_s = match self.last_tracker_s {
                Some(last_s) if tracker_s > last_s && is_continuous => {
                    delay_s.min(self.offset_s + (tracker_s - last_s) * DRIFT_MAX)
                }
                _ => delay_s,
            };
            tracker_s + self.offset_s
        });
        self.last_tracker_s = tracker_s;
        self.last_mapped_s = mapped_s.min(arrival_s).max(self.last_mapped_s);
        self.last_mapped_s
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_tick_shortly_before_the_arrival_is_taken_for_this_machines() {
        let clock = Clock { tick_origin_s: 1000.0, ..Clock::start() };
        assert_eq!([1004.5, 1005.5, 4.5].map(|tick_s| clock.captured_s(tick_s, 5.0)), [Some(4.5), None, None]);
    }

    #[test]
    fn a_burst_keeps_the_spacing_of_its_ticks() {
        let mut map = ClockMap::default();
        map.map(Some(500.0), 1.0);
        let times = [500.1, 500.2, 500.3].map(|tick| map.map(Some(tick), 1.3));
        for (time, expected) in times.into_iter().zip([1.1, 1.2, 1.3]) {
            assert!((time - expected).abs() < 1e-3, "{times:?}");
        }
    }

    #[test]
    fn a_clock_that_restarts_or_sticks_falls_back_on_arrival() {
        let mut map = ClockMap::default();
        map.map(Some(500.0), 1.0);
        assert_eq!(map.map(Some(0.0), 2.0), 2.0);
        assert_eq!(map.map(Some(0.0), 3.0), 3.0);
        assert_eq!(map.map(None, 4.0), 4.0);
    }

    #[test]
    fn a_clock_that_loses_time_is_caught_up_with_within_a_second() {
        let mut map = ClockMap::default();
        map.map(Some(0.0), 0.0);
        let ages: Vec<_> =
            (1..120).map(|n| f64::from(n) / 60.0).map(|tick| tick + 0.6 - map.map(Some(tick), tick + 0.6)).collect();
        assert!(ages[0] > 0.5 && ages[60..].iter().all(|&age_s| age_s < 1e-3), "{ages:?}");
    }

    #[test]
    fn a_slow_tracker_clock_is_followed() {
        let mut map = ClockMap::default();
        let mut age_s = 0.0;
        for arrival_s in (0..216_000).map(|n| f64::from(n) / 60.0) {
            age_s = arrival_s - map.map(Some(arrival_s * (1.0 - 1e-4)), arrival_s);
        }
        assert!(age_s < 1e-3, "{age_s}");
    }
}

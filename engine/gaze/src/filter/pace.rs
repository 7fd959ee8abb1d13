//! Estimates the time between samples. A coarse clock gives many samples one time and a network delivers them in
//! bunches, but the tracker took them evenly, so the mean interval is nearer the truth than any one difference.

const MEMORY_S: f32 = 0.5;
/// Holds when the clock has yet to tick. It is half the interval at 2000 Hz.
const INTERVAL_MIN_S: f32 = 0.000_25;

/// Sums that fade over `MEMORY_S`.
#[derive(Clone, Debug, Default)]
pub(super) struct Pace {
    seconds: f32,
    intervals: f32,
}

impl Pace {
    /// `elapsed_s` is the time since the sample before, from zero to well under `MEMORY_S`.
    pub(super) fn add(&mut self, elapsed_s: f32) {
        let kept = 1.0 - elapsed_s / MEMORY_S;
        self.seconds = self.seconds * kept + elapsed_s;
        self.intervals = self.intervals * kept + 1.0;
    }

    pub(super) fn interval_s(&self) -> f32 {
        if self.intervals == 0.0 { 1.0 / 60.0 } else { (self.seconds / self.intervals).max(INTERVAL_MIN_S) }
    }
}

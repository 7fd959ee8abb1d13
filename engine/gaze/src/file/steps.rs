//! Counts the steps from each row's time to the next. They give the sampling rate, and show whether rows are samples.

use std::collections::BTreeMap;

use super::row::Row;
use crate::Reading;

/// The slowest trackers give 30 samples a second; a table of fixations has about three rows a second.
pub(super) const STEP_MAX_S: f64 = 1.0 / 8.0;
/// A coarse clock makes some steps twice as long as the usual one, so only longer ones are gaps.
const GAP_STEPS: f64 = 2.5;
/// A GP3 needs three samples for a fixation, and one for the saccade before it.
const FIXATION_MIN_S: f64 = 0.025;

pub(super) const TOO_SLOW: &str = "has under 8 rows a second, so it holds fixations, not samples, or its times are \
                                   not in seconds; from Gazepoint Analysis use the all_gaze export";

/// The steps of one length.
#[derive(Clone, Copy, Default)]
struct Bin {
    steps: u64,
    /// The rows at the times from which those steps start.
    rows: u64,
    total_s: f64,
}

#[derive(Clone, Copy)]
struct Before {
    time_s: f64,
    reading: Reading,
    fixation: Option<f64>,
}

#[derive(Default)]
pub(super) struct Steps {
    before: Option<Before>,
    rows_at_this_time: u64,
    /// The forward steps by their length. Counting microseconds, up to a second, bounds the memory.
    forward: BTreeMap<u32, Bin>,
    all: u64,
    backward: u64,
    tied: u64,
    /// Too long, either way, to lie between samples.
    long: u64,
    into_a_new_fixation: u64,
    moved_when_tied: u64,
    moved_otherwise: u64,
}

impl Steps {
    pub(super) fn push(&mut self, row: &Row) {
        let before = self.before.replace(Before { time_s: row.time_s, reading: row.reading, fixation: row.fixation });
        let Some(before) = before.filter(|_| !row.starts_recording) else {
            self.rows_at_this_time = 1;
            return;
        };
        let step_s = row.time_s - before.time_s;
        let moved = u64::from(row.reading.point != before.reading.point);
        self.all += 1;
        if step_s == 0.0 {
            self.tied += 1;
            self.moved_when_tied += moved;
            self.rows_at_this_time += 1;
            return;
        }
        self.moved_otherwise += moved;
        self.long += u64::from(step_s.abs() > STEP_MAX_S);
        // Each stimulus restarts both the clock and the numbering of fixations.
        let is_new_fixation = row.fixation.is_some() && (row.fixation != before.fixation || step_s < 0.0);
        self.into_a_new_fixation += u64::from(is_new_fixation && step_s.abs() > FIXATION_MIN_S);
        if step_s > 0.0 {
            let bin = self.forward.entry((step_s.min(1.0) * 1e6).round() as u32).or_default();
            bin.steps += 1;
            bin.rows += self.rows_at_this_time;
            bin.total_s += step_s;
        } else {
            self.backward += 1;
        }
        self.rows_at_this_time = 1;
    }

    /// Whether most rows so far have each been another of the vendor's fixations.
    pub(super) fn are_between_fixations(&self) -> bool {
        3 * self.into_a_new_fixation > 2 * self.all
    }

    /// Whether there have been enough steps to say that most are too long for samples.
    pub(super) fn are_long(&self) -> bool {
        self.all >= 4 && 2 * self.long > self.all
    }

    /// Samples a second, leaving out gaps, or why the rows are not samples.
    pub(super) fn rate_hz(&self) -> Result<f64, &'static str> {
        let is_mostly_tied = 2 * self.tied >= self.all;
        if is_mostly_tied && self.moved_when_tied == 0 && 2 * self.moved_otherwise > self.all - self.tied {
            return Err("most rows repeat the time and the point of the row before; remove the repeats");
        }
        let median_s = self.median_s(f64::INFINITY, |bin| bin.steps as f64);
        let Some(median_s) = median_s.filter(|&median_s| {
            median_s > 0.0 && 2 * self.backward < self.all - self.tied && !(is_mostly_tied && median_s > STEP_MAX_S)
        }) else {
            return Err("time does not advance in most rows; are they sorted backward, or their times rounded?");
        };
        // Where samples were stamped as they came in bursts, most steps are tiny, but most time passes between bursts.
        let usual_s = self.median_s(STEP_MAX_S, |bin| bin.total_s).unwrap_or_default().max(median_s);
        let rows: u64 = self.up_to(GAP_STEPS * usual_s).map(|(_, bin)| bin.rows).sum();
        let total_s: f64 = self.up_to(GAP_STEPS * usual_s).map(|(_, bin)| bin.total_s).sum();
        if median_s > STEP_MAX_S { Err(TOO_SLOW) } else { Ok((rows as f64 / total_s * 1e6).round() / 1e6) }
    }

    fn up_to(&self, longest_s: f64) -> impl Iterator<Item = (f64, Bin)> {
        let lengths = self.forward.iter().map(|(&step_us, &bin)| (f64::from(step_us) / 1e6, bin));
        lengths.take_while(move |&(step_s, _)| step_s <= longest_s)
    }

    fn median_s(&self, longest_s: f64, weight: impl Fn(Bin) -> f64) -> Option<f64> {
        let total: f64 = self.up_to(longest_s).map(|(_, bin)| weight(bin)).sum();
        let mut passed = 0.0;
        self.up_to(longest_s).find_map(|(step_s, bin)| {
            passed += weight(bin);
            (2.0 * passed >= total).then_some(step_s)
        })
    }
}

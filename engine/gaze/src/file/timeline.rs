//! Puts a file's rows on one clock that starts at 0 and advances.

use std::collections::VecDeque;
use std::iter::Peekable;

use super::error::Fault;
use super::row::{Row, Rows};
use super::steps::STEP_MAX_S;

/// Longer than any recording: a time beyond it is damage, and would never be reached in play.
const DURATION_MAX_S: f64 = 30.0 * 24.0 * 3600.0;
/// How many rows of one time are held at once. The coarsest tick at 2000 Hz has 250.
const TICK_ROWS_MAX: usize = 4096;
/// Rows that would be spaced this many times wider than those before them are followed by a gap.
const GAP_SPACINGS: f64 = 2.5;

pub(super) struct Timeline {
    rows: Peekable<Rows>,
    /// The rows that share the file's current time and have not been given out, with their own times.
    tick: VecDeque<(f64, Row)>,
    origin_s: Option<f64>,
    /// The file's time for the last tick.
    last_row_s: Option<f64>,
    /// The time before the last row, if that row went back.
    restarted_from_s: Option<f64>,
    /// Where the next tick starts on this clock.
    next_s: f64,
    /// The time that the last tick had for each of its rows.
    spacing_s: f64,
}

impl Timeline {
    pub(super) fn new(rows: Rows) -> Self {
        Self {
            rows: rows.peekable(),
            tick: VecDeque::new(),
            origin_s: None,
            last_row_s: None,
            restarted_from_s: None,
            next_s: 0.0,
            spacing_s: 0.0,
        }
    }

    pub(super) fn origin_s(&self) -> f64 {
        self.origin_s.unwrap_or_default()
    }

    fn check(&mut self, row: &Row) -> Result<(), Fault> {
        let last_s = self.last_row_s.replace(row.time_s).filter(|_| !row.starts_recording);
        let before_s = std::mem::replace(&mut self.restarted_from_s, last_s.filter(|&last_s| row.time_s < last_s));
        // A clock that goes back for one row and then carries on where it was has not restarted.
        if let Some((before_s, last_s)) = before_s.zip(last_s)
            && (0.0..1.0).contains(&(row.time_s - before_s))
            && row.time_s - last_s > 1.0
        {
            return Err(Fault::at(row.line, "the row before this one has a time far from its neighbours'"));
        }
        if self.next_s > DURATION_MAX_S {
            return Err(Fault::at(row.line, "the time is over 30 days after the first; times must be in seconds"));
        }
        Ok(())
    }

    /// Reads the rows that share the time of `first`, and spreads them evenly up to the next time.
    fn read_tick(&mut self, first: Row) {
        let row_s = first.time_s;
        let step_to = |row: &Result<Row, Fault>| {
            row.as_ref().ok().filter(|row| !row.starts_recording).map(|row| row.time_s - row_s)
        };
        self.origin_s.get_or_insert(row_s);
        self.tick.push_back((0.0, first));
        while self.tick.len() < TICK_ROWS_MAX
            && let Some(Ok(row)) = self.rows.next_if(|row| step_to(row) == Some(0.0))
        {
            self.tick.push_back((0.0, row));
        }
        let count = self.tick.len() as f64;
        // An Analysis export restarts its clock at each stimulus; the last spacing stands in for the join.
        let step_s = self.rows.peek().and_then(step_to).filter(|&step_s| step_s >= 0.0);
        let step_s = step_s.unwrap_or(self.spacing_s * count);
        let spacing_s = step_s / count;
        let is_gap = self.spacing_s > 0.0 && spacing_s > GAP_SPACINGS * self.spacing_s;
        let spread_s = if is_gap { self.spacing_s } else { spacing_s }.min(STEP_MAX_S / count);
        for (index, (time_s, _)) in self.tick.iter_mut().enumerate() {
            *time_s = self.next_s + index as f64 * spread_s;
        }
        self.next_s += step_s;
        self.spacing_s = spacing_s;
    }
}

impl Iterator for Timeline {
    /// A row, after its time on this clock.
    type Item = Result<(f64, Row), Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.tick.is_empty() {
            match self.rows.next()?.and_then(|row| self.check(&row).map(|()| row)) {
                Ok(first) => self.read_tick(first),
                Err(fault) => return Some(Err(fault)),
            }
        }
        self.tick.pop_front().map(Ok)
    }
}

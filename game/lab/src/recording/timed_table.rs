//! A table whose rows end with a time of display. Each row is held back until the system has told that time.

use std::collections::VecDeque;

use zr_latency::{DisplayCells, DisplayStamp, DisplayTimes};

use super::line_file::{LineFile, OrBlank};

/// A caller that tells no times of display must not make rows pile up in memory.
const HELD_MAX_S: f64 = 1.0;

/// How to complete a row. Times are on the clock of the stamps.
#[derive(Clone, Copy)]
pub(super) enum Ending {
    /// `display_s`, `display_is_measured` and `replaced`. The offset leads to the game's clock.
    Frame { presented_s: f64, offset_s: f64 },
    /// `display_s` and `display_is_measured`.
    Sample { presented_s: f64, offset_s: f64 },
    /// `gaze_to_display_ms` and `display_is_measured`.
    Feedback { presented_s: f64, arrived_s: f64 },
    /// This many blank cells.
    Untimed(usize),
}

impl Ending {
    fn presented_s(self) -> Option<f64> {
        match self {
            Self::Frame { presented_s, .. } | Self::Sample { presented_s, .. } | Self::Feedback { presented_s, .. } => {
                Some(presented_s)
            }
            Self::Untimed(_) => None,
        }
    }

    fn cells(self, displays: &DisplayTimes) -> String {
        let frame = self.presented_s().and_then(|presented_s| displays.frame(presented_s));
        let stamp = frame.and_then(|frame| frame.display);
        let in_game_time = |offset_s| DisplayCells(stamp.map(|it| DisplayStamp { at_s: it.at_s - offset_s, ..it }));
        match self {
            Self::Frame { offset_s, .. } => {
                let told = frame.filter(|frame| frame.was_replaced || frame.display.is_some());
                format!(",{},{}", in_game_time(offset_s), OrBlank(told.map(|frame| u8::from(frame.was_replaced))))
            }
            Self::Sample { offset_s, .. } => format!(",{}", in_game_time(offset_s)),
            Self::Feedback { arrived_s, .. } => {
                let ms = OrBlank(stamp.map(|it| (it.at_s - arrived_s) * 1e3));
                format!(",{ms:.3},{}", OrBlank(stamp.map(|it| u8::from(it.is_measured))))
            }
            Self::Untimed(count) => ",".repeat(count),
        }
    }
}

pub(super) struct TimedTable {
    pub(super) file: LineFile,
    held: VecDeque<(String, Ending)>,
}

impl TimedTable {
    pub(super) fn new(file: LineFile) -> Self {
        Self { file, held: VecDeque::new() }
    }

    pub(super) fn hold(&mut self, start: String, ending: Ending) {
        self.held.push_back((start, ending));
    }

    /// Writes the rows in order, up to the first whose frame is not settled.
    pub(super) fn write_settled(&mut self, displays: &DisplayTimes) {
        let newest_s = self.held.back().and_then(|(_, ending)| ending.presented_s()).unwrap_or(0.0);
        let is_settled = |ending: Ending| {
            ending.presented_s().is_none_or(|at_s| displays.is_settled(at_s) || newest_s - at_s > HELD_MAX_S)
        };
        self.write(self.held.iter().take_while(|&&(_, ending)| is_settled(ending)).count(), displays);
    }

    pub(super) fn write_all(&mut self, displays: &DisplayTimes) {
        self.write(self.held.len(), displays);
    }

    fn write(&mut self, count: usize, displays: &DisplayTimes) {
        for (start, ending) in self.held.drain(..count) {
            self.file.line(format_args!("{start}{}", ending.cells(displays)));
        }
    }
}

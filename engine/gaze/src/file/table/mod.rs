//! Reads gaze from a text table, whose columns it finds by their names.

mod cells;
mod eyetribe;
mod fractions;
mod header;
mod layout;
mod pro_lab;
mod records;
mod start;

use std::collections::VecDeque;
use std::io::BufRead;

use self::cells::Cells;
use self::header::Header;
use self::layout::Layout;
use self::records::Records;
use self::start::Start;
pub(super) use self::start::{find_start, no_header, why_no_start};
use super::error::Fault;
use super::row::{ROW_CUT_SHORT, Row, Text};
use super::spelling::{key, number};

/// How many samples are read to tell the unit of time, if the header does not state it.
const ROWS_FOR_THE_UNIT: usize = 16;
/// Trackers sample every 0.5 to 50 ms. So a step of this many units is in microseconds, and a smaller in milliseconds.
const MICROSECONDS_STEP_MIN: f64 = 250.0;

pub(super) struct Table {
    records: Records<Text>,
    header: Header,
    layout: Layout,
    vendor_only: bool,
    is_below_header: bool,
    /// How many units of time make a second, if the header does not say.
    inferred_per_second: f64,
    /// What was read to infer that.
    ahead: VecDeque<Result<Row, Fault>>,
}

impl Table {
    pub(super) fn new(mut text: Text, start: Start) -> Result<Self, Fault> {
        for _ in 0..start.line {
            text.skip_until(b'\n')?;
        }
        let mut table = Self {
            records: Records::new(text, start.dialect, start.line),
            header: start.header,
            layout: start.layout,
            vendor_only: start.vendor_only,
            is_below_header: true,
            inferred_per_second: 1.0,
            ahead: VecDeque::new(),
        };
        if table.layout.per_second().is_none() {
            table.infer_unit_of_time();
        }
        Ok(table)
    }

    fn infer_unit_of_time(&mut self) {
        self.ahead = self.by_ref().take(ROWS_FOR_THE_UNIT).collect();
        // A row of units may have come first.
        if self.layout.per_second().is_none() {
            let times: Vec<f64> = self.ahead.iter().flatten().map(|row| row.time_s).collect();
            let least_step = times.windows(2).map(|pair| pair[1] - pair[0]).filter(|&step| step > 0.0).reduce(f64::min);
            self.inferred_per_second = if least_step >= Some(MICROSECONDS_STEP_MIN) { 1e6 } else { 1e3 };
            self.ahead.iter_mut().flatten().for_each(|row| row.time_s /= self.inferred_per_second);
        }
    }

    fn read(&mut self) -> Result<Option<Row>, Fault> {
        while let Some(line) = self.records.read()? {
            let is_below_header = std::mem::take(&mut self.is_below_header);
            match self.layout.row(Cells { header: &self.header, record: &self.records.record }) {
                Ok(Some(row)) => {
                    let time_s = row.time_s / self.layout.per_second().unwrap_or(self.inferred_per_second);
                    return Ok(Some(Row { line, time_s, ..row }));
                }
                Ok(None) => {}
                Err(cause) => self.take_other_row(cause, is_below_header).map_err(|cause| Fault::at(line, cause))?,
            }
        }
        Ok(None)
    }

    /// Deals with a row that is no sample for this `cause`. It is a fault unless it was never meant as one.
    fn take_other_row(&mut self, cause: String, is_below_header: bool) -> Result<(), String> {
        let record = &self.records.record;
        let cells = Cells { header: &self.header, record };
        let first = cells.text(0);
        if first.starts_with("# ") || first.starts_with("```") || matches!(key(&first).as_str(), "total" | "totals") {
            return Ok(());
        }
        // Files joined end to end each bring a header.
        let mut header = Header::new(record);
        let mut layout = Layout::find(&header, self.vendor_only)?;
        self.is_below_header = layout.is_some();
        if layout.is_none() && is_below_header && holds_units(cells) {
            header = self.header.with_units(record);
            layout = Layout::find(&header, self.vendor_only)?;
        }
        let Some(layout) = layout else {
            return Err(if record.iter().any(|cell| cell.starts_with(b"\"") != cell.ends_with(b"\"")) {
                format!("{cause} (a quoted text in this row may hold a tab or a line break; if so, take that out)")
            } else if record.len() < self.header.named_width() {
                ROW_CUT_SHORT.into()
            } else {
                cause
            });
        };
        self.layout = layout;
        self.header = header;
        Ok(())
    }
}

impl Iterator for Table {
    type Item = Result<Row, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        self.ahead.pop_front().or_else(|| self.read().transpose())
    }
}

fn holds_units(cells: Cells) -> bool {
    let is_unit =
        |text: &str| ["-", "s", "sec", "seconds", "ms", "px"].contains(&text.trim_matches(['(', ')', '[', ']']));
    cells.texts().all(|text| number(&text).is_err()) && cells.texts().any(|text| is_unit(&text))
}

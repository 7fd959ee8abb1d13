//! Reads gaze from a text table, whose columns it finds by their names.

use std::io::{self, Read};

use csv::ByteRecord;

use super::error::Fault;
use super::row::{HEAD_BYTES, Row, Text};
use crate::ScreenFraction;
use crate::messages::COORDINATE_MAX;

/// The names of x, y and the flag, best first.
const POINTS: [[&str; 3]; 3] = [["bpogx", "bpogy", "bpogv"], ["x", "y", "valid"], ["fpogx", "fpogy", "fpogv"]];
const HEADER_LINE_MAX: u64 = 100;
const ROW_BYTES_MAX: u64 = 1024 * 1024;

struct Columns {
    time: usize,
    x: usize,
    y: usize,
    valid: Option<usize>,
    vendor_filtered: bool,
}

impl Columns {
    fn find(header: &ByteRecord, line: u64, vendor_only: bool) -> Result<Option<Self>, Fault> {
        // Analysis puts the recording's date in the header: `TIME(2025/04/04 11:56:41.651)`.
        let name = |cell| {
            String::from_utf8_lossy(cell)
                .split('(')
                .next()
                .unwrap_or_default()
                .trim_start_matches('\u{feff}')
                .trim()
                .to_lowercase()
        };
        let names: Vec<String> = header.iter().map(name).collect();
        let column = |wanted: &str| names.iter().position(|name| name == wanted);
        let point = POINTS[if vendor_only { 2 } else { 0 }..]
            .iter()
            .find_map(|point| Some((point, column(point[0])?, column(point[1])?)));
        let Some((point, x, y)) = point else { return Ok(None) };
        let Some(time) = column("t_s").or(column("time")) else { return Ok(None) };
        for used in [names[time].as_str(), point[0], point[1], point[2]] {
            if names.iter().filter(|name| *name == used).count() > 1 {
                return Err(Fault::at(line, format!("two columns are named {used}; remove or rename one")));
            }
        }
        Ok(Some(Self {
            time,
            x,
            y,
            valid: column(point[2]).or(column("validity")),
            vendor_filtered: *point == POINTS[2],
        }))
    }
}

pub(super) struct Table {
    reader: csv::Reader<io::Take<Text>>,
    columns: Columns,
    header: ByteRecord,
    record: ByteRecord,
    header_line: u64,
}

impl Table {
    pub(super) fn new(mut text: Text, vendor_only: bool) -> Result<Self, Fault> {
        let mut head = text.by_ref().take(HEAD_BYTES);
        for header_line in 1..=HEADER_LINE_MAX {
            let Some(line) = read_line(&mut head)? else { break };
            for separator in [b',', b';', b'\t', b'|'].into_iter().filter(|separator| line.contains(separator)) {
                let mut header = ByteRecord::new();
                reader(separator, true, &line[..]).read_byte_record(&mut header).map_err(io::Error::from)?;
                if let Some(columns) = Columns::find(&header, header_line, vendor_only)? {
                    // PyGaze writes markers between tabs as they come, quotes and all.
                    let quoting = separator != b'\t' || line.contains(&b'"');
                    let reader = reader(separator, quoting, text.take(ROW_BYTES_MAX));
                    return Ok(Self { reader, columns, header, record: ByteRecord::new(), header_line });
                }
            }
        }
        let expected = if vendor_only {
            "TIME with FPOGX, FPOGY and FPOGV"
        } else {
            "t_s, x, y and valid, or TIME with BPOGX, BPOGY and BPOGV"
        };
        Err(Fault::new(format!(
            "no header names gaze columns in the first {HEADER_LINE_MAX} lines; expected a text table (CSV) with {expected}"
        )))
    }

    pub(super) fn read(&mut self) -> Result<Option<Row>, Fault> {
        loop {
            self.reader.get_mut().set_limit(ROW_BYTES_MAX);
            if !self.reader.read_byte_record(&mut self.record).map_err(io::Error::from)? {
                return Ok(None);
            }
            let line = self.line();
            if self.reader.get_ref().limit() == 0 {
                return Err(Fault::at(line, "the row is longer than 1 MB"));
            }
            let breaks = self.record.as_slice().iter().filter(|&&byte| byte == b'\n').count() as u64;
            if breaks > 0 {
                return Err(Fault::at(line - breaks, "a quote that opens here is not closed on this line"));
            }
            if self.record.iter().all(<[u8]>::is_empty) {
                continue;
            }
            let cause = match self.row(line) {
                Ok(row) => return Ok(Some(row)),
                Err(_) if self.record.len() < self.header.iter().filter(|name| !name.is_empty()).count() => {
                    "the row is cut short; if the recording broke off here, delete the row".into()
                }
                Err(cause) => cause,
            };
            // Files joined end to end each bring a header.
            self.columns =
                Columns::find(&self.record, line, self.columns.vendor_filtered)?.ok_or(Fault::at(line, cause))?;
            self.header = self.record.clone();
        }
    }

    /// The line on which the record just read ends. Its own position would be that of blank lines before it.
    fn line(&self) -> u64 {
        self.header_line + self.reader.position().line() - 1
    }

    fn row(&self, line: u64) -> Result<Row, String> {
        if self.record.iter().skip(self.header.len()).any(|cell| !cell.is_empty()) {
            return Err("the row has more cells than the header; are commas both separator and decimal mark?".into());
        }
        let Columns { time, x, y, valid, vendor_filtered } = self.columns;
        let time_s = self.number(time, 1e12)?;
        let valid = match valid {
            Some(column) => self.flag(column)?,
            // With no flag, a lost sample is a blank or the origin.
            None => {
                let is_blank = ["", "nan", "na"].contains(&self.cell(x).to_lowercase().as_str());
                let is_origin = self.number(x, 1.0) == Ok(0.0) && self.number(y, 1.0) == Ok(0.0);
                !is_blank && !is_origin
            }
        };
        let coordinate = |column| match self.number(column, COORDINATE_MAX.into()) {
            // Tools leave the point of a lost sample blank, or write NaN.
            Err(_) if !valid => Ok(0.0),
            number => number.map(|number| number as f32),
        };
        Ok(Row { line, time_s, point: ScreenFraction { x: coordinate(x)?, y: coordinate(y)? }, valid, vendor_filtered })
    }

    fn cell(&self, column: usize) -> std::borrow::Cow<'_, str> {
        String::from_utf8_lossy(self.record.get(column).unwrap_or_default())
    }

    fn number(&self, column: usize, size_max: f64) -> Result<f64, String> {
        match self.cell(column).replace(',', ".").parse::<f64>() {
            Ok(number) if number.abs() <= size_max => Ok(number),
            Ok(number) if number.is_finite() => Err(self.cell_error(column, "is out of range")),
            _ => Err(self.cell_error(column, "is not a number")),
        }
    }

    fn flag(&self, column: usize) -> Result<bool, String> {
        match (self.cell(column).to_lowercase().as_str(), self.number(column, 1.0)) {
            ("true", _) | (_, Ok(1.0)) => Ok(true),
            ("false", _) | (_, Ok(0.0)) => Ok(false),
            _ => Err(self.cell_error(column, "is neither 0 nor 1")),
        }
    }

    fn cell_error(&self, column: usize, fault: &str) -> String {
        let shown: String = self.cell(column).chars().take(40).collect();
        format!("{shown:?} in column {} {fault}", String::from_utf8_lossy(&self.header[column]))
    }
}

fn reader<R: Read>(separator: u8, quoting: bool, text: R) -> csv::Reader<R> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).quoting(quoting).has_headers(false).flexible(true).trim(csv::Trim::All);
    builder.terminator(csv::Terminator::Any(b'\n')).from_reader(text)
}

fn read_line(text: &mut impl io::BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    Ok((text.read_until(b'\n', &mut line)? > 0).then_some(line))
}

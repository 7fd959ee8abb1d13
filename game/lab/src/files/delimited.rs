//! Reads a table that was saved as text, with commas, semicolons, tabs or vertical bars between its cells.

use std::io::ErrorKind;
use std::path::Path;

use super::fault::Fault;
use super::sheet::{HEADER_ROW_MAX, MEGABYTES_MAX, ROWS_MAX, Record, Sheet};
use super::text::read_text;

/// Of those that fit equally well, the last is taken.
const SEPARATORS: [u8; 4] = [b'|', b'\t', b';', b','];
/// This row is put after the text. A quotation mark that is never closed swallows it, and so is found.
const LAST_ROW: &str = "end";

/// `find_header` gives the index of the header among the top rows.
pub(crate) fn read(path: &Path, find_header: impl Fn(&[Record]) -> Option<usize>) -> Result<Sheet, Fault> {
    let text = read_text(path, MEGABYTES_MAX).map_err(|error| {
        let cure = if error.kind() == ErrorKind::InvalidData { "; save the table as CSV UTF-8" } else { "" };
        Fault::new(path, format!("{error}{cure}"))
    })?;
    let text = format!("{}\n{LAST_ROW}\n", text.replace("\r\n", "\n").replace('\r', "\n"));
    // Questions and comments have commas of their own, but only the true separator makes the rows as wide as the header.
    let fit = |&separator: &u8| {
        let top: Vec<_> = records(&text, separator).take(HEADER_ROW_MAX).collect();
        let widths = top.iter().map(|record| record.cells.len());
        let header_width = find_header(&top).map(|index| top[index].cells.len());
        (widths.clone().filter(|&width| Some(width) == header_width).count(), header_width, widths.sum::<usize>())
    };
    let separator = SEPARATORS.into_iter().max_by_key(fit).unwrap_or(b',');
    let mut records: Vec<_> = records(&text, separator).take(ROWS_MAX + 2).collect();
    if records.len() > ROWS_MAX + 1 {
        return Err(Fault::new(path, format!("it has more than {ROWS_MAX} rows")));
    }
    if let Some(last) = records.pop().filter(|last| last.cells != vec![LAST_ROW]) {
        return Err(Fault::at(path, last.line, "a cell of this row opens with a quotation mark that is never closed"));
    }
    Ok(Sheet { path: path.to_owned(), name: None, is_hidden: false, records })
}

fn records(text: &str, separator: u8) -> impl Iterator<Item = Record> {
    let mut reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let mut breaks_above = 0;
    let next = move || {
        // Rows of any length are allowed and the text is UTF-8, so reading cannot fail.
        let mut cells = reader.records().next()?.ok()?;
        // The reader gives the place before the empty lines that it passed over.
        let start = cells.position()?;
        let line =
            start.line() + text.bytes().skip(start.byte() as usize).take_while(|&byte| byte == b'\n').count() as u64;
        let row = line - breaks_above;
        breaks_above += cells.as_slice().matches('\n').count() as u64;
        cells.trim();
        Some(Record { row, line, cells })
    };
    std::iter::from_fn(next).filter(|record| !record.cells.as_slice().is_empty())
}

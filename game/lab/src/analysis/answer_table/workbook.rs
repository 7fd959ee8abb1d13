//! Reads the sheets of an Excel workbook (.xlsx), within limits on how large it may turn out to be.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx, XlsxError};
use flate2::bufread::DeflateDecoder;

use crate::files::Fault;
use crate::files::sheet::{MEGABYTES_MAX, ROWS_MAX, Record, Sheet};

const UNPACKED_MEGABYTES_MAX: u64 = 64;
const CELLS_MAX: usize = 2_000_000;
const SHEETS_MAX: usize = 1000;

#[derive(Debug, thiserror::Error)]
enum Error {
    #[error("it is too large: a workbook may have {0} {1} at most")]
    TooLarge(u64, &'static str),
    #[error("it cannot be read as an Excel workbook ({0}); save it again as .xlsx, without a password")]
    Damaged(#[from] XlsxError),
    #[error(transparent)]
    Unreadable(#[from] io::Error),
}

/// What the sheets hold so far. A small file can hold much, since cells share their texts and empty ones are not stored.
#[derive(Default)]
struct Size {
    cells: usize,
    text_bytes: usize,
}

pub(super) fn read(path: &Path) -> Result<Vec<Sheet>, Fault> {
    sheets(path).map_err(|error| Fault::new(path, error))
}

fn sheets(path: &Path) -> Result<Vec<Sheet>, Error> {
    let mut bytes = Vec::new();
    File::open(path)?.take((MEGABYTES_MAX << 20) + 1).read_to_end(&mut bytes)?;
    limit(bytes.len().div_ceil(1 << 20), MEGABYTES_MAX, "MB")?;
    check_unpacked_size(&bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes))?;
    let listed = workbook.sheets_metadata().to_vec();
    limit(listed.len(), SHEETS_MAX as u64, "sheets")?;
    let mut size = Size::default();
    let mut sheets = Vec::new();
    for sheet in listed.into_iter().filter(|sheet| sheet.typ == SheetType::WorkSheet) {
        let records = records(&mut workbook, &sheet.name, &mut size)?;
        let is_hidden = sheet.visible != SheetVisible::Visible;
        sheets.push(Sheet { path: path.to_owned(), name: Some(sheet.name), is_hidden, records });
    }
    Ok(sheets)
}

fn limit(amount: usize, most: u64, unit: &'static str) -> Result<(), Error> {
    if amount as u64 > most { Err(Error::TooLarge(most, unit)) } else { Ok(()) }
}

/// A workbook is a ZIP archive, and calamine unpacks some of its parts whole. So each is first unpacked into nothing.
fn check_unpacked_size(archive: &[u8]) -> Result<(), Error> {
    const PART_HEADER_BYTES: usize = 30;
    const DEFLATE: usize = 8;
    let mut unpacked = 0;
    for (start, header) in archive.windows(PART_HEADER_BYTES).enumerate() {
        let field = |at: usize| usize::from(u16::from_le_bytes([header[at], header[at + 1]]));
        if !header.starts_with(b"PK\x03\x04") || field(8) != DEFLATE {
            continue;
        }
        // The part's name and some extra fields stand between the header and the data.
        let data = archive.get(start + PART_HEADER_BYTES + field(26) + field(28)..).unwrap_or_default();
        let mut part = DeflateDecoder::new(data);
        // Damage is left for calamine to report.
        _ = io::copy(&mut part.by_ref().take((UNPACKED_MEGABYTES_MAX << 20) + 1), &mut io::sink());
        unpacked += part.total_out().max(part.total_in()) as usize;
        limit(unpacked.div_ceil(1 << 20), UNPACKED_MEGABYTES_MAX, "MB when it is unpacked")?;
    }
    Ok(())
}

fn records(workbook: &mut Xlsx<Cursor<Vec<u8>>>, name: &str, size: &mut Size) -> Result<Vec<Record>, Error> {
    let mut reader = workbook.worksheet_cells_reader(name)?;
    let mut rows = BTreeMap::<u32, Vec<String>>::new();
    while let Some(cell) = reader.next_cell_with_formula()? {
        let text = match cell.formula {
            // Some scripts write a formula without its result. That must not pass for a missing answer.
            Some(formula) if cell.value == DataRef::Empty => format!("={formula}"),
            _ => text_of(cell.value),
        };
        if text.is_empty() {
            continue;
        }
        let column = cell.pos.1 as usize;
        let cells = rows.entry(cell.pos.0).or_default();
        let width = cells.len().max(column + 1);
        size.cells += width - cells.len();
        size.text_bytes += text.len();
        limit(size.cells, CELLS_MAX as u64, "cells")?;
        limit(size.text_bytes.div_ceil(1 << 20), MEGABYTES_MAX, "MB of text")?;
        cells.resize(width, String::new());
        cells[column] = text;
        limit(rows.len(), ROWS_MAX as u64, "rows on a sheet")?;
    }
    let record = |(index, cells): (u32, Vec<String>)| {
        let row = u64::from(index) + 1;
        Record { row, line: row, cells: cells.into() }
    };
    Ok(rows.into_iter().map(record).collect())
}

fn text_of(value: DataRef) -> String {
    match value {
        // Excel stores a date as a number, which must not pass for a point of a scale.
        DataRef::DateTime(date) => format!("(date or time {date})"),
        other => calamine::Data::from(other).to_string().trim().to_owned(),
    }
}

//! The summary tables as one Excel workbook.

use std::path::Path;

use rust_xlsxwriter::{Format, Workbook, XlsxError};

use super::table::{Cell, Output, SIMULATED, Table};
use crate::files::Fault;

const SHEET_NAME_MAX: usize = 31;

/// A sheet for each table. Text is stored as text, so none of it is ever taken for a formula.
pub(super) fn write<'a>(tables: impl Iterator<Item = &'a Table>, out: &Output) -> Result<(), Fault> {
    let path = out.folder.join("summary.xlsx");
    fill(tables, out.is_simulated, &path).map_err(|error| Fault::new(&path, error))
}

fn fill<'a>(tables: impl Iterator<Item = &'a Table>, is_simulated: bool, path: &Path) -> Result<(), XlsxError> {
    let mut workbook = Workbook::new();
    let bold = Format::new().set_bold();
    let mark = is_simulated.then_some(Cell::Count(1));
    for table in tables {
        let sheet = workbook.add_worksheet().set_name(format!("{:.SHEET_NAME_MAX$}", table.name))?;
        let names = table.columns.iter().map(String::as_str).chain(is_simulated.then_some(SIMULATED));
        for (column, name) in (0..).zip(names) {
            sheet.write_string_with_format(0, column, name, &bold)?;
        }
        for (line, row) in (1..).zip(&table.rows) {
            for (column, cell) in (0..).zip(row.iter().chain(&mark)) {
                match *cell {
                    Cell::Text(ref text) => sheet.write_string(line, column, text)?,
                    Cell::Count(count) => sheet.write_number(line, column, count as f64)?,
                    Cell::Number(number) if number.is_finite() => sheet.write_number(line, column, number)?,
                    Cell::Number(_) | Cell::Missing => continue,
                };
            }
        }
        sheet.set_freeze_panes(1, 0)?.set_autofit_max_width(400).autofit();
    }
    workbook.save(path)
}

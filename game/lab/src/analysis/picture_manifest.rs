//! The table of pictures on which `gaze webcam-check` calibrates and is tested.

use std::path::Path;

use zr_gaze::ScreenFraction;

use crate::files::sheet::{HEADER_ROW_MAX, Record, quoted};
use crate::files::{Fault, delimited};

const COLUMNS: [&str; 4] = ["picture", "x", "y", "use"];

/// One row of a manifest.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ListedPicture {
    pub line: u64,
    /// As the manifest spells it: a path from the manifest's folder.
    pub name: String,
    /// Where the person looked, for a picture to calibrate on. That of a picture to test is never read.
    pub target: Option<ScreenFraction>,
}

impl ListedPicture {
    pub fn read_all(manifest: &Path) -> Result<Vec<Self>, Fault> {
        let find_header = |rows: &[Record]| rows.iter().take(HEADER_ROW_MAX).position(|row| columns(row).is_some());
        let sheet = delimited::read(manifest, find_header)?;
        let header = find_header(&sheet.records).and_then(|index| Some((index, columns(&sheet.records[index])?)));
        let (index, columns) = header.ok_or_else(|| sheet.fault("no row names the columns picture, x, y and use"))?;
        let width = sheet.records[index].cells.len();
        let read = |row: &Record| {
            if row.cells.iter().skip(width).any(|cell| !cell.is_empty()) {
                return Err("it has more cells than the header; put a cell that holds a comma in quotes".into());
            }
            Self::of_cells(row.line, columns.map(|column| row.text(column)))
        };
        sheet.records[index + 1..].iter().map(|row| read(row).map_err(|cause| sheet.fault_at(row, cause))).collect()
    }

    fn of_cells(line: u64, [name, x, y, purpose]: [&str; 4]) -> Result<Self, String> {
        let target = match purpose.to_lowercase().as_str() {
            "calibrate" => Some(ScreenFraction { x: fraction("x", x)?, y: fraction("y", y)? }),
            "test" => None,
            _ => return Err(format!("use is {}, and must be calibrate or test", quoted(purpose))),
        };
        if name.is_empty() { Err("it names no picture".into()) } else { Ok(Self { line, name: name.into(), target }) }
    }
}

fn columns(row: &Record) -> Option<[usize; 4]> {
    let [picture, x, y, purpose] =
        COLUMNS.map(|name| row.cells.iter().position(|cell| cell.eq_ignore_ascii_case(name)));
    Some([picture?, x?, y?, purpose?])
}

/// A target may lie a little off the screen.
fn fraction(column: &str, text: &str) -> Result<f32, String> {
    let number = text.replace(',', ".").parse().ok().filter(|number| (-0.5..=1.5).contains(number));
    number.ok_or_else(|| format!("{column} is {}, and must be a fraction of the screen, from 0 to 1", quoted(text)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Vec<(String, Option<ScreenFraction>)>, String> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        let rows = ListedPicture::read_all(file.path()).map_err(|fault| fault.to_string())?;
        Ok(rows.into_iter().map(|row| (row.name, row.target)).collect())
    }

    #[test]
    fn a_manifest_from_a_spreadsheet_reads_like_a_clean_one() {
        let expected = [("a b.jpg".into(), Some(ScreenFraction { x: 0.25, y: 1.0 })), ("c.png".into(), None)];
        assert_eq!(read("picture,x,y,use\na b.jpg,0.25,1,calibrate\nc.png,,,test").unwrap(), expected);
        let saved = "\u{feff}Round 1\r\n\r\nUse;Y;X;Picture\r\nCalibrate;1;0,25;a b.jpg\r\n;;;\r\nTEST;?;?;c.png\r\n";
        assert_eq!(read(saved).unwrap(), expected);
    }

    #[test]
    fn a_wrong_row_is_named_with_its_cause() {
        let cause = |row: &str| read(&format!("picture,x,y,use\n{row}")).unwrap_err();
        assert!(cause("a.jpg,960,540,calibrate").contains("line 2: x is \"960\", and must be a fraction"));
        assert!(cause("a.jpg,0,0,train").contains("must be calibrate or test"));
        assert!(cause("a.jpg,0,5,0,5,test").contains("more cells") && cause(",0,0,test").contains("no picture"));
    }
}

//! Tells a file's format from how it starts, whatever its name.

use std::io::{BufReader, Cursor, Read};

use super::capture::Capture;
use super::error::Fault;
use super::eyelink::{self, Asc};
use super::line_feeds::LineFeeds;
use super::row::{Rows, Text};
use super::table::{self, Table};

/// The header, or the first record of a capture, must lie this near the start.
const HEAD_BYTES: u64 = 64 * 1024;

/// How files start that are not text, and what to do with each.
const SIGNATURES: [(&[u8], &str); 4] = [
    (b"SR_RESEARCH", "is an EyeLink EDF file; convert it to ASC with SR Research's edf2asc"),
    (b"PK\x03\x04", "is a workbook or a ZIP archive; save the sheet as CSV, or unpack the archive"),
    (b"\xd0\xcf\x11\xe0", "is an Excel workbook; save the sheet as CSV"),
    (b"\x1f\x8b", "is compressed with gzip; unpack it first"),
];

pub(super) fn rows(bytes: impl Read + Send + 'static, vendor_only: bool) -> Result<Rows, Fault> {
    let mut decoded = LineFeeds::new(encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).build(bytes));
    let mut head = Vec::new();
    decoded.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
    if let Some((_, cause)) = SIGNATURES.iter().find(|(signature, _)| head.starts_with(signature)) {
        return Err(Fault::new(*cause));
    }
    let text: Text = Box::new(BufReader::new(Cursor::new(head.clone()).chain(decoded)));
    if let Some(start) = table::find_start(&head, vendor_only)? {
        Ok(Box::new(Table::new(text, start)?))
    } else if vendor_only {
        Err(Fault::new(table::no_header("a text table (CSV) with TIME with FPOGX, FPOGY and FPOGV")))
    } else if head.windows(5).any(|bytes| bytes == b"<REC ") {
        Ok(Box::new(Capture::new(text)))
    } else if eyelink::is_asc(&String::from_utf8_lossy(&head)) {
        Ok(Box::new(Asc::new(text)))
    } else if head.trim_ascii().is_empty() {
        Err(Fault::new("is empty"))
    } else if head.contains(&0) {
        Err(Fault::new("is not text, or is UTF-16 with no byte-order mark; export or save it as CSV in UTF-8"))
    } else {
        Err(table::why_no_start(&head))
    }
}

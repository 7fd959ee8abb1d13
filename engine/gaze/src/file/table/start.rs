//! Finds a table's header below any titles, or says why there is none.

use super::header::Header;
use super::layout::Layout;
use super::records::{Dialect, Records};
use crate::file::error::Fault;

const HEADER_LINE_MAX: usize = 100;

/// Where a table starts, and what its header says.
pub(in crate::file) struct Start {
    pub(super) line: u64,
    pub(super) dialect: Dialect,
    pub(super) header: Header,
    pub(super) layout: Layout,
    pub(super) vendor_only: bool,
}

pub(in crate::file) fn find_start(head: &[u8], vendor_only: bool) -> Result<Option<Start>, Fault> {
    for (line, dialect, header) in possible_headers(head) {
        if let Some(layout) = Layout::find(&header, vendor_only).map_err(|cause| Fault::at(line, cause))? {
            // Pro Lab's rows end in blank cells, so a tab in a quoted text would shift the others unnoticed.
            let dialect = Dialect { quoting: dialect.quoting || matches!(layout, Layout::ProLab(_)), ..dialect };
            return Ok(Some(Start { line, dialect, header, layout, vendor_only }));
        }
    }
    Ok(None)
}

/// Names what the likeliest header lacks.
pub(in crate::file) fn why_no_start(head: &[u8]) -> Fault {
    let near_miss = possible_headers(head).find_map(|(line, dialect, header)| {
        let has = |part: &str| header.names().any(|name| name.contains(part));
        let cause = if dialect.separator == b' ' {
            return None;
        } else if header.point("fpog").or(header.point("bpog")).is_some() {
            "the header has no TIME column; from Gazepoint Analysis use the all_gaze export with TIME, since its \
             _fixations file holds fixations, not samples"
        } else if has("currentfix") || (has("fixation") && has("duration")) {
            "the table holds fixations, not samples; export the samples"
        } else if header.point("raw").is_some() {
            "an EyeTribe log needs its time and state columns too"
        } else if header.point("").is_some() {
            "the header has no column of times; name it t_s, or t_ms if it holds milliseconds"
        } else if header.point("gazepoint").is_some() {
            "the header has no column of times; from Tobii Pro Lab export Recording timestamp too"
        } else {
            return None;
        };
        Some(Fault::at(line, cause))
    });
    near_miss.unwrap_or_else(|| {
        Fault::new(no_header(
            "a text table (CSV) with t_s, x, y and valid, or TIME with BPOGX, BPOGY and BPOGV, or PyGaze's log of an \
             EyeTribe, a Tobii Pro Lab data export or an EyeLink ASC file",
        ))
    })
}

pub(in crate::file) fn no_header(expected: &str) -> String {
    format!("no header names gaze columns in the first {HEADER_LINE_MAX} lines; expected {expected}")
}

/// Each of the first lines, cut at each separator that it has. Blanks come last, since every title has some.
fn possible_headers(head: &[u8]) -> impl Iterator<Item = (u64, Dialect, Header)> {
    [&b",;\t|"[..], b" "].into_iter().flat_map(move |separators| {
        let lines = (1..).zip(head.split_inclusive(|&byte| byte == b'\n')).take(HEADER_LINE_MAX);
        lines.flat_map(move |(line, text)| {
            separators.iter().filter(|separator| text.contains(separator)).filter_map(move |&separator| {
                // PyGaze writes markers between tabs as they come, quotes and all.
                let dialect = Dialect { separator, quoting: separator != b'\t' || text.contains(&b'"') };
                let mut records = Records::new(text, dialect, 1);
                records.read().ok()??;
                Some((line, dialect, Header::new(&records.record)))
            })
        })
    })
}

//! What the reader of each format takes and gives.

use std::io::BufRead;

use crate::ScreenFraction;

/// The header, or the first record of a capture, must lie this near the start.
pub(super) const HEAD_BYTES: u64 = 64 * 1024;

/// UTF-8 whose lines all end in a line feed.
pub(super) type Text = Box<dyn BufRead + Send>;

/// A sample on the file's own clock.
pub(super) struct Row {
    pub(super) line: u64,
    pub(super) time_s: f64,
    pub(super) point: ScreenFraction,
    pub(super) valid: bool,
    pub(super) vendor_filtered: bool,
}

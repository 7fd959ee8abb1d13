//! Reads a capture of what a GP3 sent, with the same scanner as the live stream.

use std::collections::VecDeque;
use std::io::{Bytes, Read};

use super::error::Fault;
use super::row::{Row, Text};
use crate::opengaze::decoder::Decoder;
use crate::opengaze::scanner::{Scanned, Scanner, parse};
use crate::protocol::Decoded;

/// More records than one read of a socket holds.
const RECENT_MAX: usize = 64;

pub(super) struct Capture {
    bytes: Bytes<Text>,
    scanner: Scanner,
    decoder: Decoder,
    line: u64,
    /// The counters and times of the last records. PyGaze's debug log has each twice: as read, and as parsed.
    recent: VecDeque<(u64, f64)>,
}

impl Capture {
    pub(super) fn new(text: Text) -> Self {
        Self { bytes: text.bytes(), scanner: Scanner::new(), decoder: Decoder::default(), line: 1, recent: [].into() }
    }

    fn read(&mut self) -> Result<Option<Row>, Fault> {
        for byte in &mut self.bytes {
            let byte = byte?;
            let line = self.line;
            self.line += u64::from(byte == b'\n');
            // Logs put their own remarks between the messages.
            let Some(Scanned::Message(message)) = self.scanner.push(byte) else { continue };
            match self.decoder.decode(message) {
                Decoded::Reading(mut reading) => {
                    let time_s = reading.tracker_s.ok_or_else(|| Fault::at(line, "the record has no TIME"))?;
                    if let Some(count) = message.value(b"CNT").and_then(parse) {
                        if self.recent.contains(&(count, time_s)) {
                            continue;
                        }
                        self.recent.truncate(RECENT_MAX);
                        self.recent.push_front((count, time_s));
                    }
                    // The ticks are those of another machine, or of another day.
                    reading.captured_s = None;
                    return Ok(Some(Row { line, time_s, reading, ..Row::default() }));
                }
                Decoded::Unreadable if message.tag() == b"REC" => {
                    return Err(Fault::at(line, "the record's point or validity flag is missing or not a number"));
                }
                _ => {}
            }
        }
        Ok(None)
    }
}

impl Iterator for Capture {
    type Item = Result<Row, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}

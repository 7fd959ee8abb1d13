//! Reads a capture of what a GP3 sent, with the same scanner as the live stream.

use std::io::{Bytes, Read};

use super::error::Fault;
use super::row::{Row, Text};
use crate::opengaze::decoder::Decoder;
use crate::opengaze::scanner::{Scanned, Scanner};
use crate::protocol::Decoded;

pub(super) struct Capture {
    bytes: Bytes<Text>,
    scanner: Scanner,
    decoder: Decoder,
    line: u64,
}

impl Capture {
    pub(super) fn new(text: Text) -> Self {
        Self { bytes: text.bytes(), scanner: Scanner::new(), decoder: Decoder::default(), line: 1 }
    }

    pub(super) fn read(&mut self) -> Result<Option<Row>, Fault> {
        for byte in &mut self.bytes {
            let byte = byte?;
            let line = self.line;
            self.line += u64::from(byte == b'\n');
            // Logs put their own remarks between the messages.
            let Some(Scanned::Message(message)) = self.scanner.push(byte) else { continue };
            match self.decoder.decode(message) {
                Decoded::Reading(reading) => {
                    let time_s = reading.tracker_s.ok_or_else(|| Fault::at(line, "the record has no TIME"))?;
                    let point = reading.point;
                    let valid = reading.valid;
                    let vendor_filtered = reading.vendor_filtered;
                    return Ok(Some(Row { line, time_s, point, valid, vendor_filtered }));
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

//! Gazepoint's Open Gaze API: one XML-like element a line, over TCP.

pub(crate) mod decoder;
pub(crate) mod scanner;
pub(crate) mod server;
mod session;

use std::io::Write;

use self::decoder::Decoder;
use self::scanner::{Scanned, Scanner};
use crate::calibration::{SAMPLING_S, TRAVEL_S};
use crate::protocol::{Command, Decoded, Protocol};

/// Data goes on last, or the first records are empty.
const GROUPS: [&str; 11] = [
    "COUNTER",
    "TIME",
    "TIME_TICK",
    "POG_BEST",
    "POG_LEFT",
    "POG_RIGHT",
    "PUPIL_LEFT",
    "PUPIL_RIGHT",
    "PUPILMM",
    "USER_DATA",
    "DATA",
];
/// The user can pick another monitor in Gazepoint Control at any time, and the server does not say so.
const ASK_MONITOR_EVERY_S: f64 = 5.0;

pub(crate) struct OpenGaze {
    scanner: Scanner,
    decoder: Decoder,
    ask_monitor_at_s: Option<f64>,
}

impl OpenGaze {
    pub(crate) fn new() -> Self {
        Self { scanner: Scanner::new(), decoder: Decoder::default(), ask_monitor_at_s: None }
    }
}

impl Protocol for OpenGaze {
    fn push(&mut self, byte: u8) -> Option<Decoded> {
        Some(match self.scanner.push(byte)? {
            Scanned::Message(message) => self.decoder.decode(message),
            Scanned::Unreadable => Decoded::Unreadable,
        })
    }

    /// Nothing waits for an answer, so a slow or silent server delays nothing.
    fn speak(&mut self, now_s: f64, command: Option<Command>, out: &mut Vec<u8>) {
        let mut say = |request: std::fmt::Arguments| drop(write!(out, "<{request} />\r\n"));
        let is_first = self.ask_monitor_at_s.is_none();
        if self.ask_monitor_at_s.is_none_or(|at_s| now_s >= at_s) {
            self.ask_monitor_at_s = Some(now_s + ASK_MONITOR_EVERY_S);
            say(format_args!(r#"GET ID="SCREEN_SIZE""#));
        }
        if is_first {
            say(format_args!(r#"GET ID="TIME_TICK_FREQUENCY""#));
            GROUPS.iter().for_each(|group| say(format_args!(r#"SET ID="ENABLE_SEND_{group}" STATE="1""#)));
        }
        match command {
            Some(Command::Calibrate(points)) => {
                // Control's own window stays hidden: the game draws the targets.
                say(format_args!(r#"SET ID="CALIBRATE_SHOW" STATE="0""#));
                say(format_args!(r#"SET ID="CALIBRATE_CLEAR""#));
                points.iter().for_each(|point| {
                    say(format_args!(r#"SET ID="CALIBRATE_ADDPOINT" X="{}" Y="{}""#, point.x, point.y))
                });
                say(format_args!(r#"SET ID="CALIBRATE_DELAY" VALUE="{TRAVEL_S}""#));
                say(format_args!(r#"SET ID="CALIBRATE_TIMEOUT" VALUE="{SAMPLING_S}""#));
                say(format_args!(r#"SET ID="CALIBRATE_START" STATE="1""#));
            }
            Some(Command::StopCalibrating) => say(format_args!(r#"SET ID="CALIBRATE_START" STATE="0""#)),
            Some(Command::Watch([x, y], [width, height])) => {
                say(format_args!(r#"SET ID="SCREEN_SIZE" X="{x}" Y="{y}" WIDTH="{width}" HEIGHT="{height}""#));
            }
            Some(Command::Mark(text)) => say(format_args!(r#"SET ID="USER_DATA" VALUE="{text}""#)),
            _ => {}
        }
    }
}

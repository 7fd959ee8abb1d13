//! The source for a Gazepoint GP3, through the Open Gaze server of Gazepoint Control.

use std::io::Write;

use crate::opengaze::FIELD_GROUPS;
use crate::opengaze::decoder::{Decoder, NAME_PARTS};
use crate::opengaze::scanner::{Scanned, Scanner};
use crate::protocol::{Decoded, Protocol};
use crate::tcp::{TcpSource, check_address};
use crate::{Calibration, Command, GazeSource, SourceInfo, SourceKind};

pub(crate) const KIND: SourceKind = SourceKind {
    name: "gp3",
    usage: "gp3[:HOST:PORT]",
    is_searched: true,
    open: |address| check_address(address.unwrap_or("127.0.0.1:4242")).map(source),
};

pub(crate) fn source(address: &str) -> Box<dyn GazeSource> {
    let info = SourceInfo { title: "Gazepoint", calibrates: true, ..SourceInfo::new(KIND.name, address) };
    Box::new(TcpSource::<OpenGaze>::new(info))
}

/// The user can pick another monitor in Gazepoint Control at any time, and the server does not say so.
const ASK_MONITOR_EVERY_S: f64 = 5.0;

pub(crate) struct OpenGaze {
    scanner: Scanner,
    decoder: Decoder,
    ask_monitor_at_s: Option<f64>,
}

impl Default for OpenGaze {
    fn default() -> Self {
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
    fn write_requests(&mut self, now_s: f64, command: Option<Command>, out: &mut Vec<u8>) {
        let mut send = |request: std::fmt::Arguments| drop(write!(out, "<{request} />\r\n"));
        let is_first = self.ask_monitor_at_s.is_none();
        if self.ask_monitor_at_s.is_none_or(|at_s| now_s >= at_s) {
            self.ask_monitor_at_s = Some(now_s + ASK_MONITOR_EVERY_S);
            send(format_args!(r#"GET ID="SCREEN_SIZE""#));
        }
        if is_first {
            for id in NAME_PARTS {
                send(format_args!(r#"GET ID="{id}""#));
            }
            send(format_args!(r#"GET ID="TIME_TICK_FREQUENCY""#));
            for group in FIELD_GROUPS {
                send(format_args!(r#"SET ID="ENABLE_SEND_{group}" STATE="1""#));
            }
        }
        match command {
            Some(Command::Calibrate(points)) => {
                // Control's own window stays hidden: the application draws the targets.
                send(format_args!(r#"SET ID="CALIBRATE_SHOW" STATE="0""#));
                send(format_args!(r#"SET ID="CALIBRATE_CLEAR""#));
                for point in points {
                    send(format_args!(r#"SET ID="CALIBRATE_ADDPOINT" X="{}" Y="{}""#, point.x, point.y));
                }
                send(format_args!(r#"SET ID="CALIBRATE_DELAY" VALUE="{}""#, Calibration::TRAVEL_S));
                send(format_args!(r#"SET ID="CALIBRATE_TIMEOUT" VALUE="{}""#, Calibration::SAMPLING_S));
                send(format_args!(r#"SET ID="CALIBRATE_START" STATE="1""#));
            }
            Some(Command::StopCalibrating) => send(format_args!(r#"SET ID="CALIBRATE_START" STATE="0""#)),
            Some(Command::SelectMonitor { position: [x, y], size_px: [width, height] }) => {
                send(format_args!(r#"SET ID="SCREEN_SIZE" X="{x}" Y="{y}" WIDTH="{width}" HEIGHT="{height}""#));
            }
            Some(Command::Mark(text)) => send(format_args!(r#"SET ID="USER_DATA" VALUE="{text}""#)),
            Some(Command::Learn { .. }) | None => {}
        }
    }
}

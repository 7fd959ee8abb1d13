//! A tracker's wire protocol, apart from its socket, so that tests and fuzzers can feed it bytes.

use crate::{Command, Reading, SourceEvent};

/// The state of one connection. Neither method may allocate once gaze is flowing.
pub(crate) trait Protocol: Default {
    /// Takes the next byte that the server sent, and gives the message that it completes.
    fn push(&mut self, byte: u8) -> Option<Decoded>;

    /// Appends what is to be sent now: the set-up at first, then heartbeats and the requests for `command`.
    fn write_requests(&mut self, now_s: f64, command: Option<Command>, out: &mut Vec<u8>);

    /// Why the server can give no gaze, if it has said.
    fn problem(&self) -> Option<&'static str> {
        None
    }
}

/// One message from a server.
#[derive(Debug, PartialEq)]
pub(crate) enum Decoded {
    Reading(Reading),
    Event(SourceEvent),
    /// An acknowledgement, an empty record, or anything else of no consequence.
    Other,
    Unreadable,
}

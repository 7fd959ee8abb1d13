//! Gazepoint's Open Gaze API, which is one XML-like element a line, over TCP. The GP3 source, the reader of
//! captures and the simulated tracker share what is here.

pub(crate) mod decoder;
pub(crate) mod scanner;
pub(crate) mod server;

/// The groups of fields that a client enables. `DATA` starts the stream, so it is last, or the first records are empty.
pub(crate) const FIELD_GROUPS: [&str; 11] = [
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

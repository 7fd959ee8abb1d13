//! Gazepoint's Open Gaze API: one XML-like element a line, over TCP.

pub(crate) mod client;
pub(crate) mod decoder;
pub(crate) mod scanner;
pub(crate) mod server;

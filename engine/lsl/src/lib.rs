//! Lab Streaming Layer (LSL): a [gaze source](source) for any tracker that has an LSL connector, and an outlet for
//! [markers](MarkerOutlet).
//!
//! [`find`], a running source and an outlet all use the local network, as LSL's `lsl_api.cfg` sets it up. Nothing else
//! here does. So `cargo test` covers the rest, and `scripts/check-lsl` tries those three against liblsl, in a network
//! namespace.

mod channel;
mod decoder;
mod layout;
mod mapping;
mod outlet;
mod search;
mod source;
mod stamps;

pub use mapping::{ChannelName, Mapping, Origin, Unit};
pub use outlet::MarkerOutlet;
pub use search::{GazeStream, find};
pub use source::{KIND, source};

#[cfg(test)]
mod tests;

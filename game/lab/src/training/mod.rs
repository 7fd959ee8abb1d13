//! Trains the learned camera on recordings, and measures cameras against each other.
//!
//! [`train()`] reads how people turned the view by hand, fits a network to it, and evaluates the result. A [`Trial`]
//! lets a simulated player play under one camera. `docs/cameras.md` gives the methods.

mod demonstrations;
mod evaluation;
mod linear;
mod network;
mod train;
mod trial;

pub use evaluation::{Errors, Evaluation};
pub use train::{Progress, Trained, train};
pub use trial::{Outcome, Trial, record_players};

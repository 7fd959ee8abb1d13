//! Trains the learned camera on recordings, and measures cameras against each other. `docs/cameras.md` gives the methods.

mod figures;
mod lessons;
mod model_file;
mod network;
mod styles;
mod training;
mod trial;

pub use figures::Figures;
pub(crate) use figures::Sums;
pub use model_file::{read_model, write_model};
pub(crate) use styles::Clustering;
pub use training::{Errors, Evaluation, Progress, Trained, train};
pub use trial::{Outcome, Trial, record_simulated};

/// In a recording, in a participant's folder, and beside a player's settings.
pub const MODEL_FILE: &str = "camera-model.json";

//! The player's own files: settings, best scores, nights, the saved expedition and the webcam's calibration.

mod bindings;
mod files;
pub mod limits;
mod nights;
mod saved_game;
mod scores;
mod settings;
mod webcam;

pub use bindings::Action;
pub use files::{Store, Stored, set_aside};
pub use limits::Limit;
pub use nights::{NightKind, NightResult, Nights};
pub use saved_game::SavedGame;
pub use scores::{Score, Scores};
pub use settings::{Controls, Settings, Timing};
pub use webcam::{WebcamCalibration, models_folder, users_models_folder};

#[cfg(test)]
mod tests;

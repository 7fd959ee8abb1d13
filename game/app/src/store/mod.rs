//! The player's own files: settings, best scores and the saved expedition.

mod bindings;
mod files;
pub mod limits;
mod saved_game;
mod scores;
mod settings;

pub use bindings::Action;
pub use files::{Store, Stored, set_aside};
pub use limits::Limit;
pub use saved_game::SavedGame;
pub use scores::{Score, Scores};
pub use settings::{Controls, Settings, Timing};

#[cfg(test)]
mod tests;

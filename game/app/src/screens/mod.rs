//! The screens. Each owns the state that only it needs, is given what it reads, and returns what it wants done.
//!
//! A run lies at the bottom, or else the backdrop. The [`ScreenStack`] holds what covers it.

mod accuracy;
mod backdrop;
mod run;
mod setup;
mod stack;
mod study;
mod training;

pub use accuracy::TrackerAccuracy;
pub use backdrop::Backdrop;
pub use run::{RunInputs, RunScreen};
pub use setup::{SetupResult, SetupScreen};
pub use stack::{Screen, ScreenInputs, ScreenStack};
pub use study::{StudyInputs, StudyRequest, StudyScreen};
pub use training::CameraTrainer;

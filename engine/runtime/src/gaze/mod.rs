//! Gaze as an application gets it, the same way from a tracker, the pointer or a file.

mod choice;
mod input;
mod live;

pub use choice::{GazeChoice, TrackerChoice};
pub use input::{GazeInput, GazePoint, check_gaze_file};
pub use live::{GazeLoss, LiveTracker};

//! Trackers -> samples -> filter -> hand-off. No window and no GPU.
//!
//! [`Tracker::connect`] starts the gaze thread and gives the frame thread its end of the hand-off.
//! [`GazeFile`] reads recordings, and [`SimulatedTracker`] serves gaze where there is no hardware.

mod clock;
mod file;
mod filter;
mod handoff;
mod opengaze;
mod sample;
mod tracker;
mod units;

pub use clock::Clock;
pub use file::{FileError, FileFacts, GazeFile};
pub use filter::Filter;
pub use handoff::{Counts, Link};
pub use opengaze::server::{SimulatedTracker, Wanderer};
pub use sample::{Label, RawSample, Sample};
pub use tracker::Tracker;
pub use units::{Degrees, Geometry, ScreenFraction, WindowPx};

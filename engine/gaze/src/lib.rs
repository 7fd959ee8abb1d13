//! Trackers -> samples -> filter -> hand-off. No window and no GPU.
//!
//! [`Tracker::connect`] starts the gaze thread and gives the frame thread its end of the hand-off.
//! [`GazeFile`] reads recordings, and [`SimulatedTracker`] serves gaze where there is no hardware.

mod calibration;
mod client;
mod clock;
mod delay;
mod eyetribe;
mod file;
mod filter;
mod handoff;
mod host;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
mod opengaze;
mod protocol;
mod sample;
mod tracker;
mod units;
mod wanderer;

pub use calibration::{Calibration, CalibrationError, CalibrationResult, CalibrationTarget};
pub use clock::Clock;
pub use delay::Delay;
pub use file::{FileError, FileFacts, GazeFile};
pub use filter::Filter;
pub use handoff::{Counts, Link};
pub use opengaze::server::SimulatedTracker;
pub use protocol::{TrackedMonitor, TrackerKind};
pub use sample::{Eye, Label, RawSample, Sample, Stamps};
pub use tracker::Tracker;
pub use units::{Degrees, Geometry, ScreenFraction, WindowPx};
pub use wanderer::Wanderer;

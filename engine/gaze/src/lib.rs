//! Reads eye trackers on a thread of its own, filters their gaze, and hands it to the frame thread with no lock.
//! It needs no window and no GPU.
//!
//! [`Tracker::start`] runs a [`GazeSource`] and gives the frame thread its end of the hand-off. [`SOURCES`] lists
//! the sources that come with this crate. [`GazeFile`] reads recordings, and [`SimulatedTracker`] serves gaze where
//! there is no hardware.
//!
//! # Writing a source
//!
//! A source waits for its next reading and hands it to a [`Sink`]. This crate does the rest: the thread, time stamps,
//! the filter, noticing silence, reconnecting, added delay and the hand-off.
//!
//! ```
//! use std::{io, thread, time::Duration};
//! use zr_gaze::{AddedDelay, Clock, GazeSource, Geometry, Reading, ScreenFraction, Sink, SourceInfo, Tracker};
//!
//! /// Looks at the middle of the screen, 100 times a second.
//! struct Centre;
//!
//! impl GazeSource for Centre {
//!     fn info(&self) -> SourceInfo {
//!         SourceInfo::new("centre", "this machine")
//!     }
//!
//!     fn stream(&mut self, sink: &mut Sink) -> io::Result<()> {
//!         while sink.keep_reading() {
//!             thread::sleep(Duration::from_millis(10)); // A real source waits for its device here.
//!             sink.push(Reading::new(Some(ScreenFraction { x: 0.5, y: 0.5 })));
//!         }
//!         Ok(())
//!     }
//! }
//!
//! let mut tracker = Tracker::start(Box::new(Centre), Geometry::default(), Clock::start(), AddedDelay::NONE)?;
//! while tracker.newest().is_none() {
//!     thread::park(); // Each burst of samples wakes the thread that started the tracker.
//! }
//! assert_eq!(tracker.newest().unwrap().raw.point, ScreenFraction { x: 0.5, y: 0.5 });
//! # Ok::<(), io::Error>(())
//! ```

mod calibration;
mod calibration_result;
mod clock;
mod counts;
mod delay;
mod eye_choice;
mod file;
mod filter;
mod handoff;
mod host;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
mod markers;
mod messages;
mod opengaze;
mod protocol;
mod released;
mod sample;
mod simulated_eyes;
mod sink;
mod socket;
mod source;
mod sources;
mod tcp;
mod tracker;
mod units;

pub use calibration::{Calibration, CalibrationError, CalibrationTarget};
pub use calibration_result::{CalibratedPoint, CalibrationResult};
pub use clock::Clock;
pub use counts::{Counts, Loss};
pub use delay::{AddedDelay, Delay};
pub use eye_choice::EyeChoice;
pub use file::{FileError, FileFacts, GazeFile};
pub use filter::Filter;
pub use handoff::Link;
pub use host::monotonic_clock_s;
pub use messages::{Command, DeviceName, Problem, Reading, SourceEvent, TrackedMonitor};
pub use opengaze::server::SimulatedTracker;
pub use released::*;
pub use sample::{Eye, Label, RawSample, Sample, Stamps};
pub use simulated_eyes::SimulatedEyes;
pub use sink::Sink;
pub use source::{GazeSource, SourceInfo, SourceKind};
pub use sources::SOURCES;
pub use tracker::Tracker;
pub use units::{Degrees, Geometry, ScreenFraction, WindowPx};

//! Tells which target the gaze is on and for how long, and learns the tracker's drift.
//!
//! Give an [`Attention`] the outlines of each frame and every gaze sample. It reads no clock, so frames and samples
//! must be stamped with the same one.
//!
//! ```
//! use glam::vec2;
//! use zr_attention::{Attention, Event, Outline, Rect};
//! use zr_gaze::{Geometry, Label};
//!
//! let button = Rect { min: vec2(100.0, 100.0), max: vec2(300.0, 200.0) };
//! let mut attention = Attention::new(Geometry::default());
//! let mut events = Vec::new();
//! for time_s in (0..60).map(|frame| f64::from(frame) / 60.0) {
//!     attention.show(time_s, [Outline::new("ok", button)]);
//!     events.extend(attention.sample(button.centre(), Label::Fixation, time_s));
//! }
//! assert_eq!(events, [Event::FirstSeen("ok"), Event::DwellReached("ok")]);
//! ```
//!
//! An application that keeps each target's [`Dwell`] in its own tables uses the [`Resolver`] beneath instead.

mod attention;
mod buttons;
mod drift;
mod dwell;
mod history;
mod outline;
mod resolver;
mod scoring;
mod tuning;

pub use attention::Attention;
pub use buttons::DwellButtons;
pub use dwell::{Dwell, Event, Targets};
pub use history::History;
pub use outline::{OUTLINES_MAX, Outline, Rect};
pub use resolver::Resolver;
pub use tuning::{Accuracy, DriftTuning, Method, Tuning};

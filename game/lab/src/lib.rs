//! Runs without a window: the headless driver, the pilot that plays a simulated player into the
//! journal, the event log, and the measures of gaze.

pub mod accuracy;
pub mod evaluation;
mod event_log;
mod headless;
mod pilot;
pub mod settling;

pub use event_log::write_event;
pub use headless::Headless;
pub use pilot::Pilot;

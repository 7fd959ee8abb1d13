//! Runs without a window: the headless driver, the pilot that plays a simulated player into the
//! journal, and the event log.

mod event_log;
mod headless;
mod pilot;

pub use event_log::write_event;
pub use headless::Headless;
pub use pilot::Pilot;

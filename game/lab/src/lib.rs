//! Runs without a window: the headless driver, the pilot that plays a simulated player into the
//! journal, the event log, and the measures of gaze and latency.

pub mod accuracy;
pub mod evaluation;
mod event_log;
mod headless;
mod html;
pub mod latency;
mod pilot;
pub mod settling;
mod workload;

pub use event_log::write_event;
pub use headless::Headless;
pub use pilot::Pilot;
pub use workload::Workload;

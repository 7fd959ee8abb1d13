//! All that needs no window: the headless driver and its pilot, the event log, recordings, studies and their
//! reports, the camera's training, and the measures of gaze and latency.

pub mod accuracy;
pub mod bids;
pub mod camera;
mod cohort;
pub mod evaluation;
mod event_log;
pub mod expeditions;
pub mod files;
mod headless;
mod pilot;
pub mod recording;
mod released;
pub mod report;
pub mod settling;
mod statistics;
pub mod study;
mod workload;

pub use cohort::Cohort;
pub use event_log::{explain, write_event};
pub use headless::Headless;
pub use pilot::Pilot;
pub use released::*;
pub use workload::Workload;

/// The release, and the commit if the build was made in a checkout.
fn build() -> String {
    format!("{} {}", env!("CARGO_PKG_VERSION"), env!("ZR_COMMIT")).trim().to_owned()
}

fn unix_s() -> f64 {
    std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as f64 / 1e3
}

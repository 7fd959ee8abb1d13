//! Follows each gaze sample from its capture to the frame that first showed it, and reports the times.

mod ledger;
mod page;
mod report;
mod rows;

pub use ledger::{Feedback, FeedbackKind, Ledger, SampleWay, ShownFrame};
pub use report::{Measurements, Report, STAGES, Stage};

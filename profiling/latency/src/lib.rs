//! Follows each gaze sample from its capture to the frame that first showed it, and reports the times.
//!
//! Add every frame to a [`Ledger`], ask it for the [`SampleTrace`] of each sample that the frame took in, and collect
//! those in [`Measurements`], which gives a [`Report`], CSV rows and an HTML page. A [`DisplayQueue`] follows each
//! frame on to the display.

mod display;
mod ledger;
mod measurements;
mod page;
mod released;
mod report;
mod rows;

pub use display::{DisplayBasis, DisplayCells, DisplayQueue, DisplayStamp, DisplayTimes, SettledFrame};
pub use ledger::{Feedback, FeedbackKind, Ledger, SampleTrace, ShownFrame};
pub use measurements::Measurements;
pub use report::{Report, STAGES, Stage};

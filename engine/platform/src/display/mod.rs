//! When frames really reach the display, as each window system tells it.

mod feedback;

pub use feedback::{DisplayFeedback, FrameFate, Shown};

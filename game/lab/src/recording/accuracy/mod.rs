//! Measures a tracker on a person: a target moves through a script, and the raw gaze is compared with it.
//! There is no window here; the game draws the target and hands over the samples.

mod checks;
mod eyes;
mod validation;

pub use checks::{Check, CheckReport, Rmse};
pub use eyes::EyeComparison;
pub use validation::{PointQuality, Validation, ValidationReport, Verdict};

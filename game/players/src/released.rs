//! Names that a release had, kept so that programs written against it still compile.

use crate::{GroundTruth, TrackerErrors};

#[deprecated(note = "use `TrackerErrors`")]
pub type Flaws = TrackerErrors;

#[deprecated(note = "use `GroundTruth`")]
pub type Truth = GroundTruth;

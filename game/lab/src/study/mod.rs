//! Takes a participant through the steps of a study file. `docs/study-files.md` describes the files.
//!
//! There is no window here: a [`Session`] says what to show with a [`Prompt`], and is told what came of it with a
//! [`Reply`]. A step passes through these files in turn:
//!
//! 1. `design.rs` has each kind of step as the file states it, and `reader.rs` reads it.
//! 2. `plan.rs` lays the designs out as one participant's steps, which `step.rs` defines.
//! 3. `session.rs` prompts for each step, and logs the replies in the entries of `log.rs`.
//! 4. `progress.rs` works out from that log how far each step has got.
//!
//! To add a kind of step, add a variant to `StepKind` in `design.rs`, and follow the compiler.

mod counterbalancing;
mod design;
mod file;
mod limits;
mod log;
mod messages;
mod participant;
mod pilot;
mod plan;
mod progress;
mod questionnaire;
mod random;
mod reader;
mod session;
mod settings;
mod staircase;
mod step;

pub use design::GazeKind;
pub use file::{Mistakes, Study};
pub use messages::{ExperimenterCommand, Prompt, Reply};
pub use participant::Enrolment;
pub use pilot::pilot;
pub use questionnaire::{Answer, Item, Questionnaire};
pub use session::Session;
pub use settings::HostSettings;
pub use step::PlannedLife;

pub use crate::released::in_study::*;

pub(crate) use log::{Entry, LifeCounts};
pub(crate) use participant::Participant;
pub(crate) use progress::{Outcome, Progress, Status};
pub(crate) use questionnaire::Scale;
pub(crate) use step::{Step, Task};

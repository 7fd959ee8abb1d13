//! Takes a participant through the steps of a study file. `docs/study-files.md` describes the files.
//!
//! There is no window here: a [`Session`] says what to show with a [`Prompt`], and is told what came of it with a
//! [`Reply`]. A step passes through these files in turn:
//!
//! 1. `design.rs` has each kind of step as the file states it, and `reader.rs` reads it.
//! 2. `plan.rs` lays the designs out as one participant's steps, which `step.rs` defines.
//! 3. `prompts.rs` says what each step shows, and `session.rs` logs the replies in the entries of `log.rs`.
//! 4. `log_reader.rs` checks that log against the plan, and `progress.rs` works out how far each step has got.
//!
//! To add a kind of step, add a variant to `StepKind` in `design.rs`, and follow the compiler.

mod analysis_plan;
mod consistency;
mod constant_stimuli;
mod contents;
mod counterbalancing;
mod design;
mod exclusion;
mod exclusion_rule;
mod factors;
mod file;
mod folder;
mod fonts;
mod item;
mod limits;
mod log;
mod log_reader;
mod messages;
mod participant;
mod phrases;
mod pilot;
mod plan;
mod progress;
mod prompts;
mod questionnaire;
mod random;
mod reader;
mod roster;
mod scale;
mod session;
mod settings;
mod sitting;
mod staircase;
mod step;
mod withdrawal;

pub use design::GazeKind;
pub(crate) use exclusion::qualities_of_play;
pub use file::{Mistakes, Study};
pub use item::{Answer, Item};
pub use messages::{ExperimenterCommand, Prompt, Reply};
pub use phrases::Phrases;
pub use pilot::pilot;
pub use questionnaire::Questionnaire;
pub use roster::{Enrolment, Roster};
pub use scale::Slider;
pub use session::Session;
pub use settings::HostSettings;
pub use step::PlannedLife;
pub use withdrawal::{Withdrawal, withdraw};

pub use crate::released::in_study::*;

pub(crate) use analysis_plan::{AnalysisPlan, Factor};
pub(crate) use log::{Entry, LifeCounts};
pub(crate) use participant::Participant;
pub(crate) use pilot::simulated_threshold_ms;
pub(crate) use progress::{Outcome, Progress, Status};
pub(crate) use step::{Step, Task};
pub(crate) use withdrawal::is_withdrawal_marker;

#[cfg(test)]
mod tests;

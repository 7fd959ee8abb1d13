//! What a session says, and what it can be told.

use serde::{Deserialize, Serialize};
use zr_rules::Summary;

use super::item::{Answer, Item};
use super::step::PlannedLife;
use crate::recording::CalibrationQuality;

/// What to show the participant now.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Prompt {
    /// The participant may go on after `wait_s`.
    Page {
        title: String,
        text: String,
        wait_s: f64,
    },
    /// It names the coming run of a pair, and passes by itself.
    Cue(&'static str),
    /// `earlier` is what was answered before the participant went back.
    Question {
        earlier: Option<Answer>,
        lead: String,
        item: Item,
        number: usize,
        count: usize,
    },
    Calibration {
        nine_points: bool,
        tries: usize,
        may_go_on: bool,
        /// If not, the participant may go on only because the tries are used up.
        is_usable: bool,
    },
    Play(Box<PlannedLife>),
    /// The participant chooses between the first run and the second.
    Choice {
        question: String,
    },
    Finished,
    /// `accept` and `decline` are the words on its two buttons.
    Consent {
        title: String,
        text: String,
        accept: String,
        decline: String,
    },
    /// The tracker's accuracy is measured, with no calibration before it.
    Validation {
        tries: usize,
        /// One of the tries gave a result.
        is_measured: bool,
        may_go_on: bool,
    },
    /// The participant has declined, or is not eligible.
    EndedEarly {
        text: String,
    },
}

/// What came of a prompt.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Reply {
    Continue,
    Answer(Option<Answer>),
    PreviousQuestion,
    Calibrated(Option<CalibrationQuality>),
    /// Send it once the recording is on the disk.
    Played(Summary),
    Choice {
        second: bool,
    },
    Consent {
        is_given: bool,
    },
    Validated(Option<CalibrationQuality>),
}

/// What the experimenter can do to a session.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ExperimenterCommand {
    Pause,
    Resume,
    Recalibrate,
    Redo,
    /// Redo the step before.
    Back,
    Skip,
    Note(String),
}

impl ExperimenterCommand {
    /// Whether the run that is being played must be stopped first.
    pub fn ends_play(&self) -> bool {
        !matches!(self, Self::Pause | Self::Resume | Self::Note(_))
    }
}

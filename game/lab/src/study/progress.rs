//! Where a participant stands, worked out from the log alone. Resuming and reporting both rest on it.

use std::collections::BTreeMap;

use super::item::Answer;
use super::log::{Choice, Entry, LifeCounts, Line};
use super::staircase::{Staircase, StaircaseState};
use crate::files::Fault;
use crate::recording::CalibrationQuality;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Status {
    #[default]
    Open,
    Done,
    Skipped,
    /// It was done, but its log cannot be true.
    Damaged,
}

/// The results of a step that count. All that was redone or broken off stays only in the log and the recordings.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outcome {
    pub(crate) status: Status,
    /// The page or cue before play is over.
    pub(super) is_ready: bool,
    pub(super) has_consented: bool,
    /// A life or a choice of this step cannot be true.
    pub(super) is_damaged: bool,
    pub(super) calibration_tries: usize,
    pub(super) validations: Vec<Option<CalibrationQuality>>,
    pub(crate) answers: Vec<Option<Answer>>,
    /// The answers that the participant went back on, by their items' indices.
    pub(super) retracted: BTreeMap<usize, Vec<Option<Answer>>>,
    pub(crate) lives: Vec<LifeCounts>,
    pub(crate) choices: Vec<Choice>,
}

impl Outcome {
    /// How often the participant went back to this item.
    pub(crate) fn times_retracted(&self, item_index: usize) -> usize {
        self.retracted.get(&item_index).map_or(0, Vec::len)
    }

    pub(super) fn drop_if_damaged(&mut self) {
        if self.is_damaged {
            let status = if self.status == Status::Done { Status::Damaged } else { self.status };
            *self = Self { status, is_damaged: true, ..Self::default() };
        }
    }

    pub(super) fn played_s(&self) -> f64 {
        self.lives.iter().map(|life| life.seconds).sum()
    }

    pub(super) fn clearings(&self) -> u32 {
        self.lives.iter().map(|life| life.clearings).fold(0, u32::saturating_add)
    }

    /// How many runs of the current trial have been played.
    pub(super) fn side(&self) -> usize {
        self.lives.len().saturating_sub(2 * self.choices.len())
    }

    pub(crate) fn staircase_state(&self, staircase: &Staircase) -> StaircaseState {
        staircase.after(self.choices.iter().filter_map(|choice| choice.right))
    }
}

pub(crate) struct Progress {
    /// The index of the current step. It is the number of steps once the participant has finished.
    pub(crate) step: usize,
    pub(crate) outcomes: Vec<Outcome>,
    /// Finished steps that the experimenter went back to. One that is then skipped counts again.
    set_aside: BTreeMap<usize, Outcome>,
    pub(crate) lines: Vec<Line>,
    pub(crate) calibration: Option<CalibrationQuality>,
    /// The tries of a calibration that the experimenter has asked for.
    pub(super) recalibrating: Option<usize>,
    pub(super) is_paused: bool,
    /// A screening has ended the study. `step` stays at that screening, so the participant has not finished.
    pub(crate) is_screened_out: bool,
    /// What was left out in reading the log, or is missing from it.
    pub(crate) damage: Vec<Fault>,
    /// The part of `damage` that says that the log has lost lines.
    pub(super) shortfall: Option<Fault>,
}

impl Progress {
    pub(super) fn new(steps: usize) -> Self {
        let outcomes = vec![Outcome::default(); steps];
        Self {
            step: 0,
            outcomes,
            set_aside: BTreeMap::new(),
            lines: Vec::new(),
            calibration: None,
            recalibrating: None,
            is_paused: false,
            is_screened_out: false,
            damage: Vec::new(),
            shortfall: None,
        }
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.step == self.outcomes.len()
    }

    /// Takes in the next line of the log.
    pub(super) fn apply(&mut self, line: Line) {
        let mut beyond_the_end = Outcome::default();
        let is_finished = self.is_finished();
        let outcome = self.outcomes.get_mut(self.step).unwrap_or(&mut beyond_the_end);
        match line.entry.clone() {
            Entry::Ready => outcome.is_ready = true,
            Entry::Answered { answer, .. } => outcome.answers.push(answer),
            Entry::Retracted => {
                if let Some(answer) = outcome.answers.pop() {
                    outcome.retracted.entry(outcome.answers.len()).or_default().push(answer);
                }
            }
            Entry::Consented => outcome.has_consented = true,
            Entry::ScreenedOut => {
                outcome.status = Status::Done;
                self.is_screened_out = true;
            }
            Entry::Validated { quality } => {
                outcome.validations.push(quality);
                // One that failed has left the tracker's calibration as it was.
                self.calibration = quality.or(self.calibration);
            }
            Entry::Calibrated { quality } => {
                *self.recalibrating.as_mut().unwrap_or(&mut outcome.calibration_tries) += 1;
                self.calibration = quality;
            }
            Entry::Played(counts) => {
                // After a death the next life starts at once.
                outcome.is_ready = counts.deaths > 0;
                outcome.lives.push(counts);
            }
            Entry::Chose(choice) => outcome.choices.push(choice),
            Entry::Interrupted { kept } => {
                outcome.is_ready = false;
                outcome.lives.truncate(kept);
            }
            entry @ (Entry::Done | Entry::Skipped) => {
                outcome.status = if matches!(entry, Entry::Done) { Status::Done } else { Status::Skipped };
                if let Some(earlier) = self.set_aside.remove(&self.step).filter(|_| outcome.status == Status::Skipped) {
                    *outcome = earlier;
                }
                self.step += usize::from(!is_finished);
            }
            Entry::Redo => {
                *outcome = Outcome::default();
                self.is_screened_out = false;
            }
            Entry::Back => {
                self.step = self.step.saturating_sub(1);
                let later = self.outcomes.iter_mut().skip(self.step).map(std::mem::take);
                self.set_aside.extend((self.step..).zip(later).filter(|step| step.1.status == Status::Done));
            }
            Entry::Recalibrate => self.recalibrating = Some(0),
            Entry::Recalibrated => self.recalibrating = None,
            Entry::Paused => self.is_paused = true,
            Entry::Resumed | Entry::Opened { .. } => self.is_paused = false,
            Entry::Started { .. } | Entry::Note { .. } | Entry::Unsound => {}
        }
        self.lines.push(line);
    }
}

//! Where a participant stands, worked out from the log alone. Resuming and reporting both rest on it.

use std::collections::BTreeMap;

use super::Answer;
use super::log::{Choice, Entry, Figures, Line};
use crate::recording::CalibrationQuality;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Status {
    #[default]
    Open,
    Done,
    Skipped,
}

/// What counts of a step. All that was redone or broken off stays only in the log and the recordings.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outcome {
    pub(crate) status: Status,
    pub(super) is_ready: bool,
    pub(super) calibration_tries: usize,
    pub(crate) answers: Vec<Option<Answer>>,
    /// By their items' indices.
    pub(super) retracted: BTreeMap<usize, Answer>,
    pub(crate) lives: Vec<Figures>,
    pub(crate) choices: Vec<Choice>,
}

pub(crate) struct Progress {
    /// From 0. It is the number of steps once the participant has finished.
    pub(crate) step: usize,
    pub(crate) outcomes: Vec<Outcome>,
    /// Finished steps that the experimenter went back to. One that is then skipped counts again.
    set_aside: BTreeMap<usize, Outcome>,
    pub(crate) lines: Vec<Line>,
    pub(crate) calibration: Option<CalibrationQuality>,
    /// The tries of a calibration that the experimenter has asked for.
    pub(super) recalibrating: Option<usize>,
    pub(super) is_paused: bool,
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
        }
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.step == self.outcomes.len()
    }

    pub(super) fn note(&mut self, line: Line) {
        let mut beyond_the_end = Outcome::default();
        let is_finished = self.is_finished();
        let outcome = self.outcomes.get_mut(self.step).unwrap_or(&mut beyond_the_end);
        match line.entry.clone() {
            Entry::Ready => outcome.is_ready = true,
            Entry::Answered { answer, .. } => outcome.answers.push(answer),
            Entry::Retracted => {
                let answer = outcome.answers.pop().flatten();
                outcome.retracted.extend(answer.map(|answer| (outcome.answers.len(), answer)));
            }
            Entry::Calibrated { quality } => {
                *self.recalibrating.as_mut().unwrap_or(&mut outcome.calibration_tries) += 1;
                self.calibration = quality;
            }
            Entry::Played(figures) => {
                // After a death the next life starts at once.
                outcome.is_ready = figures.deaths > 0;
                outcome.lives.push(figures);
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
            Entry::Redo => *outcome = Outcome::default(),
            Entry::Back => {
                self.step = self.step.saturating_sub(1);
                let later = self.outcomes.iter_mut().skip(self.step).map(std::mem::take);
                self.set_aside.extend((self.step..).zip(later).filter(|step| step.1.status == Status::Done));
            }
            Entry::Recalibrate => self.recalibrating = Some(0),
            Entry::Recalibrated => self.recalibrating = None,
            Entry::Paused => self.is_paused = true,
            Entry::Resumed | Entry::Opened { .. } => self.is_paused = false,
            Entry::Started { .. } | Entry::Note { .. } => {}
        }
        self.lines.push(line);
    }
}

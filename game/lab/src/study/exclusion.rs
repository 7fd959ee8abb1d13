//! Whether an exclusion rule applies to a participant.

use std::collections::BTreeSet;

use super::exclusion_rule::{Criterion, Exclusion};
use super::log::{Entry, LifeCounts};
use super::participant::Participant;
use super::progress::{Progress, Status};
use super::step::Task;
use crate::recording::CalibrationQuality;

impl Exclusion {
    /// `data_loss` is the participant's share of lost samples. A rule does not apply where its measure is missing.
    pub(crate) fn applies_to(&self, participant: &Participant, progress: &Progress, data_loss: Option<f64>) -> bool {
        let done = || participant.steps.iter().zip(&progress.outcomes).filter(|step| step.1.status == Status::Done);
        let ratio = |part: fn(&LifeCounts) -> u32, whole: fn(&LifeCounts) -> u32| {
            let runs = || done().filter(|it| matches!(it.0.task, Task::Run { .. })).flat_map(|it| &it.1.lives);
            let [part, whole] = [part, whole].map(|count| runs().map(count).map(f64::from).sum::<f64>());
            (whole > 0.0).then(|| part / whole)
        };
        let worst = |degrees: fn(&CalibrationQuality) -> Option<f32>| {
            // By way of its digits, so that a logged 1.1 is not above a limit of 1.1.
            let most = qualities_of_play(participant, progress).iter().filter_map(degrees).reduce(f32::max);
            most?.to_string().parse().ok()
        };
        let value = match self.when {
            Criterion::Unfinished => return !progress.is_finished(),
            Criterion::Answer => {
                let mut answers = done().filter_map(|(step, outcome)| match &step.task {
                    Task::Questionnaire(asked) => outcome.answers.get(self.item_in(asked)?)?.as_ref(),
                    _ => None,
                });
                return answers.any(|answer| self.rules_out(answer));
            }
            Criterion::AccuracyDeg => worst(|quality| quality.accuracy_deg),
            Criterion::PrecisionDeg => worst(|quality| quality.precision_deg),
            Criterion::DataLoss => data_loss,
            Criterion::KillRatio => ratio(|life| life.kills, |life| life.enemies),
            Criterion::NoticedRatio => ratio(|life| life.noticed, |life| life.spawned),
        };
        value.is_some_and(|value| self.is_beyond_limits(value))
    }
}

/// The measurements that held during finished play other than practice, and the validations that came after such play
/// with no new calibration between.
pub(crate) fn qualities_of_play(participant: &Participant, progress: &Progress) -> Vec<CalibrationQuality> {
    let steps = participant.steps.iter().zip(&progress.outcomes);
    let played =
        steps.filter(|(step, outcome)| outcome.status == Status::Done && !matches!(step.task, Task::Practice(_)));
    let counted: BTreeSet<_> =
        played.flat_map(|(_, outcome)| &outcome.lives).map(|life| life.recording.as_str()).collect();
    let mut qualities = Vec::new();
    let mut latest = None;
    let mut has_played = false;
    for line in &progress.lines {
        match &line.entry {
            Entry::Calibrated { quality } => {
                latest = *quality;
                has_played = false;
            }
            Entry::Validated { quality } => {
                latest = quality.or(latest);
                qualities.extend(quality.filter(|_| has_played));
            }
            Entry::Played(life) if counted.contains(life.recording.as_str()) => {
                qualities.extend(latest);
                has_played = true;
            }
            _ => {}
        }
    }
    qualities
}

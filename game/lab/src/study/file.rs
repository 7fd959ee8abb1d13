//! A study file that has been read and found to have no mistakes.

use std::fmt;
use std::path::Path;

use super::analysis_plan::AnalysisPlan;
use super::design::{GazeKind, StudyDesign};
use super::settings::HostSettings;
use super::step::{Step, Task};
use super::{plan, reader};
use crate::files::{self, Fault};

/// The fingerprint covers the plans of at most this many participants.
const FINGERPRINT_PLANS_MAX: usize = 24;
const ENGLISH_IDS_SHOWN: usize = 8;

pub struct Study {
    pub(super) design: StudyDesign,
}

impl Study {
    /// `name` is a file, or the name of a study that is built in.
    pub fn read<S: HostSettings>(name: &Path) -> Result<Self, Mistakes> {
        reader::read::<S>(name).map(|design| Self { design }).map_err(Mistakes)
    }

    pub fn gaze(&self) -> GazeKind {
        self.design.preamble.gaze
    }

    pub(crate) fn name(&self) -> &str {
        &self.design.preamble.name
    }

    pub(crate) fn analysis_plan(&self) -> AnalysisPlan {
        self.design.analysis.clone()
    }

    /// The steps of the participant with this number, from 1.
    pub(super) fn plan(&self, number: u32) -> Vec<Step> {
        plan::for_participant(&self.design, number)
    }

    /// The same for two files only if they give the same steps.
    pub(super) fn fingerprint(&self) -> u32 {
        let participants = plan::cycle(&self.design.steps).min(FINGERPRINT_PLANS_MAX) as u32;
        let plans: Vec<_> = (1..=participants).map(|number| self.plan(number)).collect();
        let mut text = serde_json::to_string(&(self.gaze(), plans)).unwrap_or_default();
        if let Some(model) = &self.design.camera_model {
            text += &serde_json::to_string(model).unwrap_or_default();
        }
        if !self.design.phrases.is_empty() {
            text += &serde_json::to_string(&self.design.phrases).unwrap_or_default();
        }
        files::checksum(&text)
    }

    /// A participant's steps, a line each, and what they add up to.
    pub fn describe(&self, number: u32) -> String {
        let steps = self.plan(number);
        let mut text: String =
            (1..).zip(&steps).map(|(place, step)| format!("{place:>4}  {}\n", step.describe())).collect();
        let count = steps.len();
        let plural = if count == 1 { "" } else { "s" };
        let minutes = steps.iter().map(Step::timed_s).sum::<f64>() / 60.0;
        text += &format!(
            "Participant {number} has {count} step{plural}, of which the timed ones take up to {minutes:.1} minutes."
        );
        let cycle = plan::cycle(&self.design.steps);
        if cycle > 1 {
            text += &format!(" The orders are balanced after every {cycle} participants.");
        }
        let calibrates = steps.iter().any(|step| matches!(step.task, Task::Calibration(_)));
        if self.gaze() != GazeKind::Pointer && !calibrates {
            text += " No step calibrates the tracker.";
        }
        self.remarks().iter().fold(text, |text, remark| format!("{text}\n{remark}"))
    }

    /// What the file says beyond its steps, a sentence each.
    fn remarks(&self) -> Vec<String> {
        let AnalysisPlan { factors, exclusions } = &self.design.analysis;
        let factors = factors.iter().filter_map(|factor| {
            let varies = if factor.between { "between" } else { "within" };
            Some(format!(
                "The factor {} varies {varies} participants: {}.",
                factor.name.as_ref()?,
                factor.levels.join(", ")
            ))
        });
        let exclusions = exclusions.iter().map(|rule| format!("Left out of the analysis: {}.", rule.reason()));
        let phrases = (!self.design.phrases.is_empty()).then(|| {
            let english = self.design.phrases.still_english();
            let shown = english[..english.len().min(ENGLISH_IDS_SHOWN)].join(", ");
            match english.len() {
                0 => "None of the game's phrases is still in English.".into(),
                count @ ..=ENGLISH_IDS_SHOWN => format!("Phrases still in English: {count} ({shown})."),
                count => format!("Phrases still in English: {count} ({shown}, ...)."),
            }
        });
        factors.chain(exclusions).chain(phrases).collect()
    }
}

/// All that is wrong with a study file, in the order of their lines.
#[derive(Debug, thiserror::Error)]
pub struct Mistakes(Vec<Fault>);

impl fmt::Display for Mistakes {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let lines: Vec<_> = self.0.iter().map(Fault::to_string).collect();
        match &lines[..] {
            [only] => out.write_str(only),
            _ => write!(out, "{} mistakes\n{}", lines.len(), lines.join("\n")),
        }
    }
}

//! Finds the steps and rules of a study that are sound on their own, but do not fit the rest of it.

use super::design::{GazeKind, Mistake, StepDesign, TaskDesign};
use super::exclusion_rule::{Criterion, Exclusion};
use super::limits::{InvalidValue, require};
use super::settings::SettingsLayer;

/// The steps that cannot work with the study's source of gaze, or without gaze.
pub(super) fn against_gaze(steps: &[StepDesign], outer: &SettingsLayer, gaze: GazeKind) -> Vec<Mistake> {
    let mut mistakes = Vec::new();
    for step in steps {
        let mut settings = outer.clone();
        if let Some(condition) = &step.condition {
            settings = settings.overridden_by(&condition.settings);
        }
        settings = settings.overridden_by(&step.settings);
        let mut delay_trials = |name: &'static str| {
            let lacks_gaze = settings.config(0).is_ok_and(|config| !config.switches().gaze);
            mistakes.extend(lacks_gaze.then(|| (step.offset, format!("{name} needs a mode with gaze"))));
            (!lacks_gaze).then_some(name)
        };
        let tracker_feature = match &step.task {
            TaskDesign::Staircase(_) => delay_trials("a staircase"),
            TaskDesign::ConstantStimuli(_) => delay_trials("the method of constant stimuli"),
            TaskDesign::Block(_, conditions, inner) => {
                for condition in conditions {
                    mistakes.extend(against_gaze(inner, &settings.overridden_by(&condition.settings), gaze));
                }
                None
            }
            TaskDesign::Calibration(_) => Some("a calibration"),
            TaskDesign::Validation(_) => Some("a validation"),
            TaskDesign::Pairs(_, conditions) => {
                conditions.iter().find_map(|condition| settings.overridden_by(&condition.settings).tracker_feature())
            }
            TaskDesign::Practice(_) | TaskDesign::Runs(_) => settings.tracker_feature(),
            TaskDesign::Instructions(_)
            | TaskDesign::Consent(_)
            | TaskDesign::Questionnaire(_)
            | TaskDesign::Rest(_) => None,
        };
        if let Some(feature) = tracker_feature.filter(|_| gaze == GazeKind::Pointer) {
            mistakes.push((step.offset, format!("{feature} needs a tracker, but the study's gaze is the pointer")));
        }
    }
    mistakes
}

/// The steps whose own settings or conditions map an LSL stream. The stream is opened once, for the whole sitting.
pub(super) fn late_lsl_mappings(steps: &[StepDesign]) -> Vec<Mistake> {
    let maps = |step: &&StepDesign| {
        let listed = match &step.task {
            TaskDesign::Block(_, conditions, _) | TaskDesign::Pairs(_, conditions) => &conditions[..],
            _ => &[],
        };
        step.settings.maps_lsl() || step.condition.iter().chain(listed).any(|it| it.settings.maps_lsl())
    };
    let cause = "gaze.lsl cannot change during a study; put it under [settings], not in a step or its conditions";
    flattened(steps).into_iter().filter(maps).map(|step| (step.offset, cause.to_owned())).collect()
}

/// The first step that uses a webcam's gaze, if no calibration comes before it. A webcam has none of its own.
pub(super) fn uncalibrated_webcam(steps: &[StepDesign], gaze: GazeKind) -> Option<Mistake> {
    use TaskDesign::{Block, Calibration, Consent, Instructions, Questionnaire, Rest};
    let needs_no_gaze =
        |it: &TaskDesign| matches!(it, Block(..) | Consent(_) | Instructions(_) | Questionnaire(_) | Rest(_));
    let first = flattened(steps).into_iter().find(|step| !needs_no_gaze(&step.task))?;
    let cause = "a webcam gives no gaze until it is calibrated; put a calibration before this step";
    (gaze == GazeKind::Webcam && !matches!(first.task, Calibration(_))).then(|| (first.offset, cause.to_owned()))
}

/// The consents that are asked once something could have been stored.
pub(super) fn late_consents(steps: &[StepDesign]) -> Vec<Mistake> {
    let is_consent = |step: &StepDesign| matches!(step.task, TaskDesign::Consent(_));
    let opening = steps.iter().take_while(|step| is_consent(step) || matches!(step.task, TaskDesign::Instructions(_)));
    let cause = "consent must come first, outside any block; only instructions and other consents may precede it";
    let late = flattened(&steps[opening.count()..]).into_iter().filter(|step| is_consent(step));
    late.map(|step| (step.offset, cause.to_owned())).collect()
}

/// Checks that some step measures what the rule is about.
pub(super) fn check_rule(rule: &Exclusion, steps: &[StepDesign]) -> Result<(), InvalidValue> {
    use TaskDesign::{Calibration, ConstantStimuli, Pairs, Questionnaire, Runs, Staircase, Validation};
    let tasks: Vec<_> = flattened(steps).into_iter().map(|step| &step.task).collect();
    let needs = |is_needed: fn(&TaskDesign) -> bool, what: &str| {
        require(tasks.iter().copied().any(is_needed), "when", format!("this rule needs {what}, and the study has none"))
    };
    let needs_play =
        || needs(|it| matches!(it, Runs(_) | Pairs(..) | Staircase(_) | ConstantStimuli(_)), "runs or trials");
    match rule.when {
        Criterion::Unfinished => Ok(()),
        Criterion::AccuracyDeg | Criterion::PrecisionDeg => {
            needs(|it| matches!(it, Calibration(_) | Validation(_)), "a calibration or a validation")?;
            needs_play()
        }
        Criterion::DataLoss => needs_play(),
        Criterion::KillRatio | Criterion::NoticedRatio => needs(|it| matches!(it, Runs(_)), "timed runs"),
        Criterion::Answer => {
            let asked = tasks.iter().filter_map(|task| if let Questionnaire(it) = task { Some(it) } else { None });
            rule.check_item(&asked.collect::<Vec<_>>())
        }
    }
}

/// The steps, and those inside their blocks.
fn flattened(steps: &[StepDesign]) -> Vec<&StepDesign> {
    let mut all = Vec::new();
    for step in steps {
        all.push(step);
        if let TaskDesign::Block(_, _, inner) = &step.task {
            all.extend(flattened(inner));
        }
    }
    all
}

//! From folders of recordings to a model, and its error on those that were held out.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::Vec2;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg32;
use serde::Serialize;
use zr_players::PlayerKind;
use zr_rules::expedition::{CameraModel, Cues, Origin};

use super::lessons::{self, Lesson, Moment};
use super::network::{self, Example};
use super::styles::scale_of;
use super::{Clustering, Outcome, Trial};
use crate::Cohort;
use crate::files::Fault;

const VERSION: u32 = 1;
const MINUTES_MIN: f64 = 4.0;
const HELD_OUT_SHARE: f64 = 0.25;
const CLOSED_LOOP_RUNS: u64 = 10;

#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    pub stage: &'static str,
    /// Of all of the work.
    pub share: f64,
}

pub struct Trained {
    pub model: Arc<CameraModel>,
    pub evaluation: Evaluation,
}

/// The root mean square error of the predicted turn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Errors {
    pub learned: f64,
    pub direct: f64,
    pub still: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Evaluation {
    pub version: u32,
    pub trained_on: Origin,
    pub held_out: Vec<PathBuf>,
    pub held_out_minutes: f64,
    pub horizon_s: f64,
    pub held_out_error_deg: Errors,
    /// The one that fits the training recordings best.
    pub direct_damping_per_s: f64,
    pub styles: usize,
    pub silhouette: Option<f64>,
    /// The simulated expert's play under each camera, with this model steering `learned`.
    #[serde(serialize_with = "by_name")]
    pub closed_loop_simulated: Vec<(String, Outcome)>,
    pub warnings: Vec<String>,
}

fn by_name<S: serde::Serializer>(outcomes: &[(String, Outcome)], out: S) -> Result<S::Ok, S::Error> {
    out.collect_map(outcomes.iter().map(|(name, outcome)| (name, outcome)))
}

/// The same recordings and seed give the same model, in whatever order the folders are named.
pub fn train(folders: &[PathBuf], seed: u64, on_progress: &mut impl FnMut(Progress)) -> Result<Trained, Fault> {
    let mut report =
        |stage, [from, to]: [f64; 2], done: f64| on_progress(Progress { stage, share: from + (to - from) * done });
    let mut cohort = Cohort::gather(folders)?;
    let place = folders.first().map_or(Path::new(""), PathBuf::as_path);
    let mut lessons = lessons::read(&mut cohort, &mut |done| report("reading", [0.0, 0.3], done));
    let mut dice = Pcg32::seed_from_u64(seed);
    let minutes = |lessons: &[(PathBuf, Lesson)]| lessons.iter().fold(0.0, |sum, lesson| sum + lesson.1.minutes());
    if lessons.len() < 2 || minutes(&lessons) < MINUTES_MIN {
        let cause = format!(
            "too little to learn from: {:.1} minutes, and usable recordings: {}. Training needs {MINUTES_MIN} minutes in at least 2 expeditions, played with a tracker and the manual camera",
            (minutes(&lessons) * 10.0).floor() / 10.0,
            lessons.len()
        );
        return Err(Fault::new(
            place,
            [cause].iter().chain(cohort.warnings().iter().rev()).cloned().collect::<Vec<_>>().join(". "),
        ));
    }
    lessons.shuffle(&mut dice);
    let held_out = hold_out(&mut lessons);

    report("finding styles", [0.3, 0.35], 0.0);
    let Clustering { styles, silhouette } =
        Clustering::of(&lessons.iter().flat_map(|lesson| &lesson.1.spans).flatten().copied().collect::<Vec<_>>());
    let cues = (0..Cues::NAMES.len()).map(|cue| scale_of(both_ways(&lessons).map(|it| it.0.0[cue]))).collect();
    let origin =
        Origin { simulated: cohort.is_simulated(), recordings: lessons.len(), minutes: minutes(&lessons), seed };
    let mut model = CameraModel { origin, styles, cues, layers: Vec::new() };

    let example = |(cues, turn_deg, lesson, moment): (Cues, Vec2, &Lesson, &Moment)| Example {
        inputs: model.inputs(&cues, lesson.style_at(moment, &model)),
        turn_deg,
    };
    let (examples, inputs): (Vec<_>, _) =
        (both_ways(&lessons).map(example).collect(), model.cues.len() + model.styles.centres.len());
    model.layers = network::fit(&examples, inputs, &mut dice, &mut |done| report("training", [0.35, 0.8], done));
    if let Some(cause) = model.fault() {
        return Err(Fault::new(place, format!("training gave no usable model: {cause}")));
    }

    let model = Arc::new(model);
    let direct_share = direct_share(&lessons);
    let trials = Trial::of_each_camera(PlayerKind::Expert, Some(model.clone()));
    let play = |(index, trial): (usize, &Trial)| {
        report("steering a simulated player", [0.8, 1.0], index as f64 / trials.len() as f64);
        (trial.name(), trial.play(CLOSED_LOOP_RUNS))
    };
    let evaluation = Evaluation {
        version: VERSION,
        trained_on: origin,
        held_out_minutes: minutes(&held_out),
        horizon_s: CameraModel::HORIZON_S,
        held_out_error_deg: Errors {
            learned: error_deg(&held_out, |lesson, moment| {
                model.next_turn_deg(&moment.cues, lesson.style_at(moment, &model))
            }),
            direct: error_deg(&held_out, |_, moment| moment.cues.gaze_deg() * direct_share as f32),
            still: error_deg(&held_out, |_, _| Vec2::ZERO),
        },
        held_out: held_out.into_iter().map(|lesson| lesson.0).collect(),
        direct_damping_per_s: direct_share / CameraModel::HORIZON_S,
        styles: model.styles.centres.len(),
        silhouette,
        closed_loop_simulated: trials.iter().enumerate().map(play).collect(),
        warnings: cohort.warnings().to_vec(),
    };
    Ok(Trained { model, evaluation })
}

/// Whole recordings, of up to a quarter of the time, or else the shortest alone.
fn hold_out(lessons: &mut Vec<(PathBuf, Lesson)>) -> Vec<(PathBuf, Lesson)> {
    let lengths = || lessons.iter().map(|lesson| lesson.1.moments.len());
    let wanted = (lengths().sum::<usize>() as f64 * HELD_OUT_SHARE) as usize;
    let shortest = lengths().min().unwrap_or(0);
    let mut room = wanted.max(shortest);
    lessons
        .extract_if(.., |lesson| room.checked_sub(lesson.1.moments.len()).map(|left| room = left).is_some())
        .collect()
}

fn moments(lessons: &[(PathBuf, Lesson)]) -> impl Iterator<Item = (&Lesson, &Moment)> {
    lessons.iter().flat_map(|(_, lesson)| lesson.moments.iter().map(move |moment| (lesson, moment)))
}

/// Each moment and its mirror image, so that the model favours neither side.
fn both_ways(lessons: &[(PathBuf, Lesson)]) -> impl Iterator<Item = (Cues, Vec2, &Lesson, &Moment)> {
    moments(lessons).flat_map(|(lesson, moment @ &Moment { cues, turn_deg, .. })| {
        [(cues, turn_deg, lesson, moment), (cues.mirrored(), turn_deg.with_x(-turn_deg.x), lesson, moment)]
    })
}

/// By least squares, the share of the gaze's offset that is turned within the horizon.
fn direct_share(lessons: &[(PathBuf, Lesson)]) -> f64 {
    let sum = |of: fn(&Moment) -> Vec2| {
        moments(lessons).map(|(_, it)| f64::from(of(it).dot(it.cues.gaze_deg()))).sum::<f64>()
    };
    sum(|it| it.turn_deg) / sum(|it| it.cues.gaze_deg()).max(1e-9)
}

fn error_deg(lessons: &[(PathBuf, Lesson)], predict: impl Fn(&Lesson, &Moment) -> Vec2) -> f64 {
    let squares =
        moments(lessons).map(|(lesson, moment)| f64::from(predict(lesson, moment).distance_squared(moment.turn_deg)));
    (squares.sum::<f64>() / moments(lessons).count() as f64).sqrt()
}

impl Errors {
    /// The share by which the model's is below the better of the other two.
    pub fn gain(&self) -> f64 {
        1.0 - self.learned / self.direct.min(self.still).max(1e-9)
    }
}

impl fmt::Display for Evaluation {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Origin { simulated, recordings, minutes, .. } = self.trained_on;
        let errors = self.held_out_error_deg;
        let who = if simulated { "simulated players" } else { "people" };
        writeln!(out, "Trained on {minutes:.1} minutes of {who}. Recordings: {recordings}.")?;
        let silhouette = self.silhouette.map(|it| format!(", with a silhouette of {it:.2}")).unwrap_or_default();
        writeln!(out, "Play styles: {}{silhouette}.\n", self.styles)?;
        writeln!(
            out,
            "Error in predicting the hand's turn of the next {} s, over {:.1} minutes held out. Recordings: {}.",
            self.horizon_s,
            self.held_out_minutes,
            self.held_out.len()
        )?;
        let verdict = if errors.gain() > 0.0 { "less" } else { "MORE" };
        writeln!(
            out,
            "learned  {:6.2} degrees, {:.0}% {verdict} than the better of these two",
            errors.learned,
            100.0 * errors.gain().abs()
        )?;
        writeln!(out, "direct   {:6.2}, at a damping of {:.2} a second", errors.direct, self.direct_damping_per_s)?;
        writeln!(
            out,
            "still    {:6.2}\n\nIn closed loop, played by the simulated expert:\n{}",
            errors.still,
            Outcome::HEADING
        )?;
        self.closed_loop_simulated.iter().try_for_each(|(camera, outcome)| writeln!(out, "{camera:<10}{outcome}"))
    }
}

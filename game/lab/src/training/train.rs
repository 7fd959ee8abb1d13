//! From folders of recordings to a model, and its error on those that were held out.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::Vec2;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg32;
use zr_players::PlayerKind;
use zr_rules::expedition::{CameraModel, Cues, Edition, Origin, Scale};

use super::demonstrations::{self, Demonstration, Observation};
use super::evaluation::{Errors, Evaluation};
use super::linear::LinearModel;
use super::network::{self, Example};
use super::trial::Trial;
use crate::analysis::{Clustering, Cohort, scale_of};
use crate::files::Fault;

const VERSION: u32 = 1;
const MINUTES_MIN: f64 = 4.0;
const HELD_OUT_SHARE: f64 = 0.25;
const CLOSED_LOOP_RUNS: u64 = 10;

/// How far training has got.
#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    pub stage: &'static str,
    /// The share of all of the work that is done.
    pub share: f64,
}

pub struct Trained {
    pub model: Arc<CameraModel>,
    pub evaluation: Evaluation,
}

/// The same recordings and seed give the same model, in whatever order the folders are named.
pub fn train(folders: &[PathBuf], seed: u64, on_progress: &mut impl FnMut(Progress)) -> Result<Trained, Fault> {
    let mut report =
        |stage, [from, to]: [f64; 2], done: f64| on_progress(Progress { stage, share: from + (to - from) * done });
    let mut cohort = Cohort::gather(folders)?;
    let place = folders.first().map_or(Path::new(""), PathBuf::as_path);
    let mut demonstrations = demonstrations::read(&mut cohort, &mut |done| report("reading", [0.0, 0.3], done));
    let mut rng = Pcg32::seed_from_u64(seed);
    if demonstrations.len() < 2 || minutes(&demonstrations) < MINUTES_MIN {
        return Err(Fault::new(place, too_little(&demonstrations, cohort.warnings())));
    }
    demonstrations.shuffle(&mut rng);
    let held_out = hold_out(&mut demonstrations);
    let is_known = |other: &Demonstration| demonstrations.iter().any(|it| it.person == other.person);
    let editions = || demonstrations.iter().chain(&held_out).map(|it| it.edition);
    let edition = editions().max_by_key(|&edition| u8::from(edition)).unwrap_or_default();
    let is_mixed = editions().any(|other| other != edition);
    if is_mixed {
        cohort.warn(format!("The recordings are of more than one edition. The model is tried in edition {edition}."));
    }
    // The first edition's simulated recordings are all of the same two players.
    let repeats_players = cohort.is_simulated() && editions().any(|edition| edition == Edition::First);
    let holds_out_people = !held_out.iter().any(is_known) && !repeats_players;

    report("finding styles", [0.3, 0.35], 0.0);
    let spans = demonstrations.iter().flat_map(|demonstration| &demonstration.spans);
    let Clustering { styles, silhouette } = Clustering::of(&spans.flatten().copied().collect::<Vec<_>>());
    let cues = (0..Cues::NAMES.len()).map(|cue| cue_scale(&demonstrations, cue)).collect();
    let origin = Origin {
        simulated: cohort.is_simulated(),
        recordings: demonstrations.len(),
        minutes: minutes(&demonstrations),
        seed,
    };
    let mut model = CameraModel { origin, styles, cues, layers: Vec::new() };

    let examples = examples(&demonstrations, &model);
    let inputs = model.cues.len() + model.styles.centres.len();
    model.layers = network::fit(&examples, inputs, &mut rng, &mut |done| report("training", [0.35, 0.8], done));
    if let Some(cause) = model.fault() {
        return Err(Fault::new(place, format!("training gave no usable model: {cause}")));
    }

    let model = Arc::new(model);
    let direct_share = direct_share(&demonstrations);
    let linear = LinearModel::fit(&examples).ok_or_else(|| Fault::new(place, "no linear model fits the recordings"))?;
    let trials = Trial::in_edition(edition, PlayerKind::Expert, Some(model.clone()));
    let play = |(index, trial): (usize, &Trial)| {
        report("steering a simulated player", [0.8, 1.0], index as f64 / trials.len() as f64);
        (trial.name(), trial.play(CLOSED_LOOP_RUNS))
    };
    let evaluation = Evaluation {
        version: VERSION,
        trained_on: origin,
        held_out_minutes: minutes(&held_out),
        holds_out_people,
        edition,
        horizon_s: CameraModel::HORIZON_S,
        held_out_error_deg: Errors {
            learned: error_deg(&held_out, |demonstration, observation| {
                model.next_turn_deg(&observation.cues, demonstration.style_at(observation, &model))
            }),
            linear: error_deg(&held_out, |demonstration, observation| {
                linear.next_turn_deg(&model.inputs(&observation.cues, demonstration.style_at(observation, &model)))
            }),
            direct: error_deg(&held_out, |_, observation| observation.cues.gaze_deg() * direct_share as f32),
            still: error_deg(&held_out, |_, _| Vec2::ZERO),
        },
        held_out: held_out.into_iter().map(|demonstration| demonstration.folder).collect(),
        direct_damping_per_s: direct_share / CameraModel::HORIZON_S,
        styles: model.styles.centres.len(),
        silhouette,
        closed_loop_simulated: trials.iter().enumerate().map(play).collect(),
        warnings: cohort.warnings().to_vec(),
    };
    Ok(Trained { model, evaluation })
}

fn minutes(demonstrations: &[Demonstration]) -> f64 {
    demonstrations.iter().fold(0.0, |sum, demonstration| sum + demonstration.minutes())
}

fn too_little(demonstrations: &[Demonstration], warnings: &[String]) -> String {
    let mut cause = format!(
        "too little to learn from: {:.1} minutes, and usable recordings: {}. Training needs {MINUTES_MIN} minutes in at least 2 expeditions, played with a tracker and the manual camera",
        (minutes(demonstrations) * 10.0).floor() / 10.0,
        demonstrations.len()
    );
    for warning in warnings.iter().rev() {
        cause += &format!(". {warning}");
    }
    cause
}

/// Takes out whole people, of up to a quarter of the time, or else the shortest alone. If all the recordings are of one
/// person, it does the same with whole recordings.
fn hold_out(demonstrations: &mut Vec<Demonstration>) -> Vec<Demonstration> {
    let is_one_person = demonstrations.iter().all(|it| it.person == demonstrations[0].person);
    let mut groups = Vec::<Vec<Demonstration>>::new();
    for demonstration in demonstrations.drain(..) {
        match groups.iter_mut().find(|group| !is_one_person && group[0].person == demonstration.person) {
            Some(group) => group.push(demonstration),
            None => groups.push(vec![demonstration]),
        }
    }
    let length = |group: &Vec<Demonstration>| observations(group).count();
    let wanted = (groups.iter().map(length).sum::<usize>() as f64 * HELD_OUT_SHARE) as usize;
    let mut room = wanted.max(groups.iter().map(length).min().unwrap_or(0));
    let mut held_out = Vec::new();
    for group in groups {
        match room.checked_sub(length(&group)) {
            Some(left) => {
                room = left;
                held_out.extend(group);
            }
            None => demonstrations.extend(group),
        }
    }
    held_out
}

fn observations(demonstrations: &[Demonstration]) -> impl Iterator<Item = (&Demonstration, &Observation)> {
    demonstrations.iter().flat_map(|demonstration| {
        demonstration.observations.iter().map(move |observation| (demonstration, observation))
    })
}

/// The mean and deviation of one cue, over the observations and their mirror images.
fn cue_scale(demonstrations: &[Demonstration], cue: usize) -> Scale {
    scale_of(observations(demonstrations).flat_map(|(_, it)| [it.cues.0[cue], it.cues.mirrored().0[cue]]))
}

/// Each observation and its mirror image, so that the model favours neither side.
fn examples(demonstrations: &[Demonstration], model: &CameraModel) -> Vec<Example> {
    let mut examples = Vec::new();
    for (demonstration, observation) in observations(demonstrations) {
        let Observation { cues, turn_deg, .. } = *observation;
        let style = demonstration.style_at(observation, model);
        examples.push(Example { inputs: model.inputs(&cues, style), turn_deg });
        examples
            .push(Example { inputs: model.inputs(&cues.mirrored(), style), turn_deg: turn_deg.with_x(-turn_deg.x) });
    }
    examples
}

/// By least squares, the share of the gaze's offset that is turned within the horizon.
fn direct_share(demonstrations: &[Demonstration]) -> f64 {
    let sum = |of: fn(&Observation) -> Vec2| {
        observations(demonstrations).map(|(_, it)| f64::from(of(it).dot(it.cues.gaze_deg()))).sum::<f64>()
    };
    sum(|it| it.turn_deg) / sum(|it| it.cues.gaze_deg()).max(1e-9)
}

fn error_deg(demonstrations: &[Demonstration], predict: impl Fn(&Demonstration, &Observation) -> Vec2) -> f64 {
    let squares = observations(demonstrations).map(|(demonstration, observation)| {
        f64::from(predict(demonstration, observation).distance_squared(observation.turn_deg))
    });
    (squares.sum::<f64>() / observations(demonstrations).count() as f64).sqrt()
}

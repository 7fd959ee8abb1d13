//! Reads recordings as demonstrations to imitate: what the player saw, and how they then turned the view by hand.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use glam::{DVec2, Vec2};
use zr_rules::expedition::{CameraKind, CameraModel, Cues, Derived, Edition};
use zr_rules::{GazeDevice, Input};

use crate::analysis::Cohort;
use crate::files::Fault;
use crate::recording::{Playback, Recording, Source, replay};

const OBSERVATION_EVERY_S: f64 = 0.1;
/// A shorter recording is mostly its first steps along a path.
const OBSERVATIONS_MIN: usize = 100;
/// A larger turn within the horizon is not one that a player meant.
const TURN_MAX_DEG: f32 = 360.0;

/// The model's inputs at one moment, and the turn that followed.
#[derive(PartialEq)]
pub(super) struct Observation {
    pub(super) cues: Cues,
    /// How many spans had ended. Only those may tell the style.
    pub(super) spans_before: usize,
    pub(super) turn_deg: Vec2,
}

/// The training data of one recording.
pub(super) struct Demonstration {
    pub(super) folder: PathBuf,
    /// The place of its player in the cohort.
    pub(super) person: usize,
    pub(super) edition: Edition,
    pub(super) observations: Vec<Observation>,
    /// Missing where a tracker and the manual camera were not in use throughout.
    pub(super) spans: Vec<Option<Derived>>,
}

/// One for each usable recording. The cohort is warned of those that are left out.
pub(super) fn read(cohort: &mut Cohort, on_progress: &mut impl FnMut(f64)) -> Vec<Demonstration> {
    let people = cohort.people.iter().enumerate();
    let lives = people.flat_map(|(number, person)| person.lives.iter().map(move |life| (number, life.folder.clone())));
    let folders: Vec<_> = lives.collect();
    let mut kept = Vec::<Demonstration>::new();
    let mut left_out = BTreeMap::<_, u32>::new();
    for (index, (person, folder)) in folders.iter().enumerate() {
        on_progress(index as f64 / folders.len() as f64);
        match Demonstration::of(folder, *person) {
            Err(fault) => cohort.leave_out(&fault),
            Ok(Err(why)) => *left_out.entry(why).or_default() += 1,
            Ok(Ok(new)) => match kept.iter_mut().find(|other| other.begins_like(&new)) {
                // A copy among those held out would make the model seem better than it is.
                Some(copy) => {
                    *left_out.entry("a copy of another").or_default() += 1;
                    if copy.observations.len() < new.observations.len() {
                        *copy = new;
                    }
                }
                None => kept.push(new),
            },
        }
    }
    for (why, count) in left_out {
        cohort.warn(format!("Recordings left out as {why}: {count}"));
    }
    kept
}

impl Demonstration {
    /// The inner error says why a sound recording is of no use for training.
    fn of(folder: &Path, person: usize) -> Result<Result<Self, &'static str>, Fault> {
        let recording = Recording::open(folder)?;
        match recording.header().expedition {
            None => return Ok(Err("not of an expedition")),
            Some(setup) if setup.camera != CameraKind::Manual => return Ok(Err("not of the manual camera")),
            Some(_) => {}
        }
        if let Some(divergence) = replay(&recording, &mut |_| {})?.divergence {
            return Err(divergence);
        }
        let demonstration = Self::observe(&recording, person)?;
        let count = |holds: fn(&Observation) -> bool| {
            demonstration.observations.iter().filter(|observation| holds(observation)).count()
        };
        Ok(if demonstration.observations.len() < OBSERVATIONS_MIN {
            Err("under 10 s of play with a tracker")
        } else if 2 * count(|observation| observation.cues.gaze_deg() != Vec2::ZERO) < demonstration.observations.len()
        {
            Err("mostly without gaze")
        } else if count(|observation| observation.turn_deg != Vec2::ZERO) == 0 {
            Err("never turning")
        } else {
            Ok(demonstration)
        })
    }

    /// The features are computed anew from the journal, by the very code that feeds the model in play.
    fn observe(recording: &Recording, person: usize) -> Result<Self, Fault> {
        let mut playback = Playback::start(recording)?;
        let mut has_tracker = recording.header().source != Source::Pointer;
        let mut path = Vec::new();
        let mut pending = Vec::new();
        let mut spans = Vec::new();
        let mut is_span_whole = true;
        while let Some(record) = playback.step(&mut |_| {})? {
            let world = playback.world();
            let Some(expedition) = world.expedition().filter(|_| world.status().ending.is_none()) else { break };
            match record.input {
                Input::Device(device) => has_tracker = device != GazeDevice::Pointer,
                Input::Frame => {
                    let time_s = world.screen().time_s;
                    let is_of_use = has_tracker && world.config().expedition.camera == CameraKind::Manual;
                    is_span_whole &= is_of_use;
                    if expedition.totals().seconds + 1e-6 >= (spans.len() + 1) as f64 * Derived::SPAN_S {
                        spans.push(expedition.last_span().filter(|_| std::mem::replace(&mut is_span_whole, true)));
                    }
                    let tick = |time_s: f64| (time_s / OBSERVATION_EVERY_S + 1e-6) as u64;
                    if is_of_use && path.last().is_some_and(|&(last_s, _)| tick(last_s) < tick(time_s)) {
                        pending.extend(world.cues().map(|cues| (path.len(), cues, spans.len())));
                    }
                    path.push((time_s, expedition.steered_deg()));
                }
                _ => {}
            }
        }
        let observation = |(frame, cues, spans_before): (usize, _, _)| {
            let later_deg = steered_at(&path, path[frame].0 + CameraModel::HORIZON_S)?;
            let turn_deg = (later_deg - path[frame].1).as_vec2();
            (turn_deg.length() < TURN_MAX_DEG).then_some(Observation { cues, spans_before, turn_deg })
        };
        Ok(Self {
            folder: recording.folder().to_owned(),
            person,
            edition: recording.header().expedition.unwrap_or_default().edition,
            observations: pending.into_iter().filter_map(observation).collect(),
            spans,
        })
    }

    /// True of a copy of the recording, even of one that was taken in the middle of the run.
    fn begins_like(&self, other: &Self) -> bool {
        self.observations[..OBSERVATIONS_MIN] == other.observations[..OBSERVATIONS_MIN]
    }

    pub(super) fn minutes(&self) -> f64 {
        self.observations.len() as f64 * OBSERVATION_EVERY_S / 60.0
    }

    pub(super) fn style_at(&self, observation: &Observation, model: &CameraModel) -> usize {
        model.styles.of(self.spans[..observation.spans_before].last().and_then(Option::as_ref))
    }
}

/// How far the view had been turned at `time_s`, interpolated between the frames on either side.
fn steered_at(path: &[(f64, DVec2)], time_s: f64) -> Option<DVec2> {
    let after = path.partition_point(|frame| frame.0 < time_s);
    let &(from_s, from) = path.get(after.checked_sub(1)?)?;
    let &(to_s, to) = path.get(after)?;
    Some(from.lerp(to, (time_s - from_s) / (to_s - from_s)))
}

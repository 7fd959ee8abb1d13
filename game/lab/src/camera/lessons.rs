//! What one recording has to teach: moments with the turn that followed each, and spans of play.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use glam::{DVec2, Vec2};
use zr_rules::expedition::{CameraKind, CameraModel, Cues, Derived};
use zr_rules::{GazeDevice, Input};

use crate::Cohort;
use crate::files::Fault;
use crate::recording::{Playback, Recording, Source};

const MOMENT_EVERY_S: f64 = 0.1;
/// A shorter recording is mostly its first steps along a path.
const MOMENTS_MIN: usize = 100;
/// No hand means more than this between two moments.
const TURN_MAX_DEG: f32 = 360.0;

#[derive(PartialEq)]
pub(super) struct Moment {
    pub(super) cues: Cues,
    /// How many spans had ended. Only those may tell the style.
    pub(super) spans_before: usize,
    pub(super) turn_deg: Vec2,
}

pub(super) struct Lesson {
    pub(super) moments: Vec<Moment>,
    /// Missing where a tracker was not in use throughout.
    pub(super) spans: Vec<Option<Derived>>,
}

/// Each with its folder. The cohort is warned of those that are left out.
pub(super) fn read(cohort: &mut Cohort, on_progress: &mut impl FnMut(f64)) -> Vec<(PathBuf, Lesson)> {
    let folders: Vec<_> =
        cohort.people.iter().flat_map(|person| &person.takes).map(|take| take.folder.clone()).collect();
    let mut lessons = Vec::<(PathBuf, Lesson)>::new();
    let mut left_out = BTreeMap::<_, u32>::new();
    for (index, folder) in folders.iter().enumerate() {
        on_progress(index as f64 / folders.len() as f64);
        match Lesson::of(folder) {
            Err(fault) => cohort.leave_out(&fault),
            Ok(Err(why)) => *left_out.entry(why).or_default() += 1,
            // A copy among those held out would flatter the model, even one that was taken in the middle of the run.
            Ok(Ok(lesson)) => {
                match lessons.iter_mut().find(|other| other.1.moments[..MOMENTS_MIN] == lesson.moments[..MOMENTS_MIN]) {
                    Some(other) => {
                        *left_out.entry("a copy of another").or_default() += 1;
                        if other.1.moments.len() < lesson.moments.len() {
                            *other = (folder.clone(), lesson);
                        }
                    }
                    None => lessons.push((folder.clone(), lesson)),
                }
            }
        }
    }
    left_out.into_iter().for_each(|(why, count)| cohort.warn(format!("Recordings left out as {why}: {count}")));
    lessons
}

impl Lesson {
    /// Or why the recording teaches nothing.
    fn of(folder: &Path) -> Result<Result<Self, &'static str>, Fault> {
        let recording = Recording::open(folder)?;
        match recording.header().expedition {
            None => return Ok(Err("not of an expedition")),
            Some(setup) if setup.camera != CameraKind::Manual => return Ok(Err("not of the manual camera")),
            _ => recording.replay(&mut |_| {})?.divergence.map_or(Ok(()), Err)?,
        }
        let lesson = Self::replay(&recording)?;
        let count = |holds: fn(&Moment) -> bool| lesson.moments.iter().filter(|moment| holds(moment)).count();
        Ok(if lesson.moments.len() < MOMENTS_MIN {
            Err("under 10 s of play with a tracker")
        } else if 2 * count(|moment| moment.cues.gaze_deg() != Vec2::ZERO) < lesson.moments.len() {
            Err("mostly without gaze")
        } else if count(|moment| moment.turn_deg != Vec2::ZERO) == 0 {
            Err("never turning")
        } else {
            Ok(lesson)
        })
    }

    /// The features are computed anew from the journal, by the very code that feeds the model in play.
    fn replay(recording: &Recording) -> Result<Self, Fault> {
        let mut playback = Playback::start(recording)?;
        let mut has_tracker = recording.header().source != Source::Pointer;
        let mut path = Vec::new();
        let mut asked = Vec::new();
        let mut spans = Vec::new();
        let mut is_span_whole = true;
        while let Some(record) = playback.step(&mut |_| {})? {
            let world = playback.world();
            let Some(expedition) = world.expedition().filter(|_| world.status().ending.is_none()) else { break };
            match record.input {
                Input::Device(device) => has_tracker = device != GazeDevice::Pointer,
                Input::Frame => {
                    let time_s = world.screen().time_s;
                    is_span_whole &= has_tracker;
                    if expedition.totals().seconds + 1e-6 >= (spans.len() + 1) as f64 * Derived::SPAN_S {
                        spans.push(expedition.last_span().filter(|_| std::mem::replace(&mut is_span_whole, true)));
                    }
                    let tick = |time_s: f64| (time_s / MOMENT_EVERY_S + 1e-6) as u64;
                    if has_tracker && path.last().is_some_and(|&(last_s, _)| tick(last_s) < tick(time_s)) {
                        asked.extend(world.cues().map(|cues| (path.len(), cues, spans.len())));
                    }
                    path.push((time_s, expedition.steered_deg()));
                }
                _ => {}
            }
        }
        let moment = |(frame, cues, spans_before): (usize, _, _)| {
            let later_deg = steered_at(&path, path[frame].0 + CameraModel::HORIZON_S)?;
            let turn_deg = (later_deg - path[frame].1).as_vec2();
            (turn_deg.length() < TURN_MAX_DEG).then_some(Moment { cues, spans_before, turn_deg })
        };
        Ok(Self { moments: asked.into_iter().filter_map(moment).collect(), spans })
    }

    pub(super) fn minutes(&self) -> f64 {
        self.moments.len() as f64 * MOMENT_EVERY_S / 60.0
    }

    pub(super) fn style_at(&self, moment: &Moment, model: &CameraModel) -> usize {
        model.styles.of(self.spans[..moment.spans_before].last().and_then(Option::as_ref))
    }
}

/// Between the frames on either side.
fn steered_at(path: &[(f64, DVec2)], time_s: f64) -> Option<DVec2> {
    let after = path.partition_point(|frame| frame.0 < time_s);
    let &(from_s, from) = path.get(after.checked_sub(1)?)?;
    let &(to_s, to) = path.get(after)?;
    Some(from.lerp(to, (time_s - from_s) / (to_s - from_s)))
}

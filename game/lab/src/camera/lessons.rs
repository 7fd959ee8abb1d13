//! What one recording has to teach: moments with the turn that followed each, and spans of play.

use glam::{DVec2, Vec2};
use zr_rules::expedition::{CameraKind, CameraModel, Cues, Derived};
use zr_rules::{GazeDevice, Input};

use crate::files::Fault;
use crate::recording::{Playback, Recording, Source};

pub(super) const MOMENT_EVERY_S: f64 = 0.1;

#[derive(PartialEq)]
pub(super) struct Moment {
    pub(super) cues: Cues,
    /// How many spans had ended. Only those may tell the style.
    pub(super) spans_before: usize,
    pub(super) turn_deg: Vec2,
}

#[derive(PartialEq)]
pub(super) struct Lesson {
    pub(super) moments: Vec<Moment>,
    /// Missing where a tracker was not in use throughout.
    pub(super) spans: Vec<Option<Derived>>,
}

impl Lesson {
    /// Why a recording can teach nothing, by its header.
    pub(super) fn objection(recording: &Recording) -> Option<&'static str> {
        match recording.header().expedition {
            None => Some("not of an expedition"),
            Some(setup) if setup.camera != CameraKind::Manual => Some("not of the manual camera"),
            _ => None,
        }
    }

    /// The features are computed anew from the journal, by the very code that feeds the model in play.
    pub(super) fn of(recording: &Recording) -> Result<Self, Fault> {
        let mut playback = Playback::start(recording)?;
        let mut has_tracker = recording.header().source != Source::Pointer;
        let (mut path, mut asked, mut spans, mut is_span_whole) = (Vec::new(), Vec::new(), Vec::new(), true);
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
            Some(Moment { cues, spans_before, turn_deg: (later_deg - path[frame].1).as_vec2() })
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
    let (&(from_s, from), &(to_s, to)) = (path.get(after.checked_sub(1)?)?, path.get(after)?);
    Some(from.lerp(to, (time_s - from_s) / (to_s - from_s)))
}

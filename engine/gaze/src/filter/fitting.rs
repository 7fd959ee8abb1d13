//! The filter's stages one at a time, for the program that fits them.

use std::sync::Arc;

use super::Filter;
use super::cues::{Cues, Path};
use super::fitted::Model;
use super::noise::Noise;
use super::position::Position;
use super::tracks::Motion;
use crate::{Geometry, RawSample, ScreenFraction};

/// A filter with numbers other than the shipped ones.
pub fn filter_with(geometry: Geometry, model: Arc<Model>) -> Filter {
    Filter { model, ..Filter::new(geometry) }
}

/// The filtered point of each valid sample, without the cost of labelling it. The samples are `interval_s` apart.
pub fn positions_of(
    geometry: Geometry,
    motion: Motion,
    samples: &[RawSample],
    interval_s: f32,
) -> Vec<Option<ScreenFraction>> {
    let filter = Filter::new(geometry);
    let mut position = Position::default();
    let point = |raw: &RawSample| {
        if !raw.valid {
            position.forget_path();
        }
        raw.valid.then(|| filter.to_screen(position.update(filter.to_degrees(raw.point), interval_s, &motion)))
    };
    samples.iter().map(point).collect()
}

/// The cues that the network is given for each sample, when the samples are a step of `step_s` apart.
pub fn cues_of(geometry: Geometry, motion: Motion, samples: &[RawSample], step_s: f32) -> Vec<Cues> {
    let filter = Filter::new(geometry);
    let mut noise = Noise::default();
    let mut path = Path::default();
    let cues = |raw: &RawSample| {
        let at = raw.valid.then(|| filter.to_degrees(raw.point));
        match at {
            Some(at) => noise.update(at, step_s),
            None => noise.forget_path(),
        }
        path.step(at, step_s, noise.deg(), &motion)
    };
    samples.iter().map(cues).collect()
}

//! The synthesiser's parts: envelopes, noise, an oscillator and a filter.

use std::f32::consts::{PI, TAU};

use rand::{RngExt, SeedableRng};

/// The sample rate of every sound.
pub const SAMPLE_RATE_HZ: u32 = 32_000;
const RATE: f32 = SAMPLE_RATE_HZ as f32;

/// Calls `signal` with the time of each sample.
pub(super) fn render(seconds: f32, signal: impl FnMut(f32) -> f32) -> Vec<f32> {
    (0..(seconds * RATE) as u32).map(|index| index as f32 / RATE).map(signal).collect()
}

/// Scales the samples so that the loudest is `peak`.
pub(super) fn normalised(samples: Vec<f32>, peak: f32) -> Vec<f32> {
    let gain = peak / samples.iter().fold(0.0, |loudest: f32, sample| loudest.max(sample.abs()));
    samples.into_iter().map(|sample| sample * gain).collect()
}

/// An envelope that falls from 1 by a factor of e in `span_s`, and is 0 before it starts.
pub(super) fn decay(time_s: f32, span_s: f32) -> f32 {
    if time_s < 0.0 { 0.0 } else { (-time_s / span_s).exp() }
}

/// An envelope that rises from 0 to 1 and falls back within `span_s`.
pub(super) fn swell(time_s: f32, span_s: f32) -> f32 {
    (PI * (time_s / span_s).clamp(0.0, 1.0)).sin().max(0.0)
}

/// A struck tone of three decaying partials.
pub(super) fn bell(time_s: f32, pitch_hz: f32, span_s: f32) -> f32 {
    let partial =
        |ratio: f32| (TAU * pitch_hz * ratio * time_s).sin() * decay(time_s, span_s / ratio) / (ratio * ratio);
    (partial(1.0) + partial(2.0) + partial(2.76)) * (time_s * 400.0).clamp(0.0, 1.0)
}

pub(super) struct Noise(rand_pcg::Pcg32);

impl Noise {
    pub(super) fn new(seed: u64) -> Self {
        Self(rand_pcg::Pcg32::seed_from_u64(seed))
    }

    pub(super) fn sample(&mut self) -> f32 {
        self.0.random_range(-1.0..1.0)
    }
}

/// An oscillator that keeps its phase, so that its pitch can glide.
#[derive(Default)]
pub(super) struct Oscillator(f32);

impl Oscillator {
    pub(super) fn saw(&mut self, pitch_hz: f32) -> f32 {
        self.0 = (self.0 + pitch_hz / RATE).fract();
        2.0 * self.0 - 1.0
    }

    pub(super) fn sine(&mut self, pitch_hz: f32) -> f32 {
        -(PI * self.saw(pitch_hz)).sin()
    }
}

/// A state-variable filter. It is stable up to about a sixth of the sample rate.
#[derive(Default)]
pub(super) struct Filter {
    low: f32,
    band: f32,
}

impl Filter {
    pub(super) fn band_pass(&mut self, input: f32, centre_hz: f32, width: f32) -> f32 {
        let step = 2.0 * (PI * centre_hz / RATE).sin();
        self.low += step * self.band;
        self.band += step * (input - self.low - width * self.band);
        self.band * width
    }

    pub(super) fn low_pass(&mut self, input: f32, cutoff_hz: f32) -> f32 {
        self.band_pass(input, cutoff_hz, 1.0);
        self.low
    }
}

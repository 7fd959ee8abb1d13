//! The filter on made-up gaze whose true path is known.

use rand::{RngExt, SeedableRng};

use super::fitted::fitted_rows;
use super::*;

/// The share of the reference screen's width that one degree spans.
const X_PER_DEG: f32 = 41.0 / 1920.0;

/// Three seconds of gaze along `path_deg`, with uniform noise of `noise_deg` RMS on each axis.
fn filtered(rate_hz: f64, noise_deg: f32, path_deg: impl Fn(f64) -> Option<f32>) -> (Vec<Sample>, Filter) {
    let mut filter = Filter::new(Geometry::default());
    let mut rng = rand_pcg::Pcg32::seed_from_u64(1);
    let sample = |index: u32| {
        let time_s = f64::from(index) / rate_hz;
        let mut noise = || rng.random_range(-1.732..1.732) * noise_deg;
        let point = ScreenFraction {
            x: 0.5 + (path_deg(time_s).unwrap_or(-20.0) + noise()) * X_PER_DEG,
            y: 0.5 + noise() * 41.0 / 1080.0,
        };
        filter.push(RawSample { time_s, point, valid: path_deg(time_s).is_some() })
    };
    ((0..(3.0 * rate_hz) as u32).map(sample).collect(), filter)
}

fn deg(sample: &Sample) -> f32 {
    (sample.point.x - 0.5) / X_PER_DEG
}

fn last_two_seconds(samples: &[Sample]) -> &[Sample] {
    &samples[samples.len() / 3..]
}

fn share(samples: &[Sample], label: Label) -> f32 {
    samples.iter().filter(|sample| sample.previous_label == label).count() as f32 / samples.len() as f32
}

fn rms_deg(samples: &[Sample], path_deg: impl Fn(f64) -> f32) -> f32 {
    (samples.iter().map(|sample| (deg(sample) - path_deg(sample.raw.time_s)).powi(2)).sum::<f32>()
        / samples.len() as f32)
        .sqrt()
}

#[test]
fn the_fitted_files_are_whole() {
    assert_eq!(fitted_rows(include_str!("motion.txt")).flatten().count(), Motion::fitted().0.len());
    assert_eq!(fitted_rows(include_str!("labels.txt")).flatten().count() * size_of::<f32>(), size_of::<Labeller>());
}

#[test]
fn a_stare_is_a_fixation_with_most_of_its_noise_gone_and_that_noise_is_learned() {
    for (rate_hz, noise_deg) in [(30.0, 0.3), (60.0, 0.0), (60.0, 0.15), (60.0, 0.6), (150.0, 0.3)] {
        let (samples, filter) = filtered(rate_hz, noise_deg, |_| Some(2.0));
        assert!(share(last_two_seconds(&samples), Label::Fixation) > 0.9, "{rate_hz} Hz, {noise_deg}");
        assert!(rms_deg(last_two_seconds(&samples), |_| 2.0) < 0.6 * noise_deg + 0.01, "{rate_hz} Hz, {noise_deg}");
        assert!(
            (filter.noise.deg() - noise_deg).abs() < 0.25 * noise_deg + 0.04,
            "{:?} for {noise_deg}",
            filter.noise.deg()
        );
    }
}

#[test]
fn a_jump_is_passed_on_by_the_sample_that_shows_it_and_labelled() {
    for rate_hz in [30.0, 60.0, 150.0] {
        let (samples, _) = filtered(rate_hz, 0.2, |time_s| Some(if time_s < 1.999 { -6.0 } else { 6.0 }));
        let (before, after) = samples.split_at((2.0 * rate_hz) as usize);
        assert_eq!((before.last().unwrap().label, after[0].label), (Label::Fixation, Label::Saccade), "{rate_hz} Hz");
        assert!(after.iter().all(|sample| (deg(sample) - 6.0).abs() < 0.6), "{rate_hz} Hz");
        assert!(after[..4].iter().any(|sample| sample.previous_label == Label::Saccade), "{rate_hz} Hz");
    }
}

#[test]
fn pursuit_is_labelled_and_not_trailed() {
    for rate_hz in [30.0, 60.0, 150.0] {
        let path_deg = |time_s: f64| 5.0 * time_s as f32 - 8.0;
        let (samples, _) = filtered(rate_hz, 0.3, |time_s| Some(path_deg(time_s)));
        assert!(share(last_two_seconds(&samples), Label::Pursuit) > 0.85, "{rate_hz} Hz");
        assert!(rms_deg(last_two_seconds(&samples), path_deg) < 0.2, "{rate_hz} Hz");
    }
}

#[test]
fn a_blink_is_labelled_and_moves_nothing() {
    let (samples, _) = filtered(60.0, 0.2, |time_s| (!(1.0..1.2).contains(&time_s)).then_some(3.0));
    assert!(samples[60..72].iter().all(|sample| sample.label == Label::Blink && sample.point == samples[59].point));
    assert!(samples[61..73].iter().all(|sample| sample.previous_label == Label::Blink));
    assert!(samples[82..].iter().all(|sample| sample.label != Label::Blink));
}

#[test]
fn samples_with_one_time_or_far_off_the_screen_give_finite_points() {
    let mut filter = Filter::new(Geometry::default());
    for x in [0.5, 0.6, 999.0, -999.0, 0.5, 0.5] {
        let sample = filter.push(RawSample { time_s: 1.0, point: ScreenFraction { x, y: -x }, valid: true });
        assert!(sample.point.x.is_finite() && sample.point.y.is_finite());
    }
}

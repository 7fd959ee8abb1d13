//! The filter on made-up gaze whose true path is known.

use rand::{RngExt, SeedableRng};

use super::fitted::numbers;
use super::*;

/// The share of the reference screen's width that one degree spans.
const X_PER_DEG: f32 = 41.0 / 1920.0;
const Y_PER_DEG: f32 = 41.0 / 1080.0;
const RATES_HZ: [f64; 9] = [30.0, 60.0, 75.0, 90.0, 120.0, 150.0, 500.0, 1200.0, 2000.0];

fn raw(time_s: f64, [x_deg, y_deg]: [f32; 2], valid: bool) -> RawSample {
    RawSample { time_s, point: ScreenFraction { x: 0.5 + x_deg * X_PER_DEG, y: 0.5 + y_deg * Y_PER_DEG }, valid }
}

/// Three seconds of gaze along `path_deg`, with uniform noise of `noise_deg` RMS on each axis.
fn gaze(rate_hz: f64, noise_deg: f32, path_deg: impl Fn(f64) -> Option<f32>) -> Vec<RawSample> {
    let mut rng = rand_pcg::Pcg32::seed_from_u64(1);
    let sample = |index: u32| {
        let time_s = f64::from(index) / rate_hz;
        let mut noise = || rng.random_range(-1.732..1.732) * noise_deg;
        raw(time_s, [path_deg(time_s).unwrap_or(-20.0) + noise(), noise()], path_deg(time_s).is_some())
    };
    (0..(3.0 * rate_hz) as u32).map(sample).collect()
}

fn run(gaze: impl IntoIterator<Item = RawSample>) -> (Vec<Sample>, Filter) {
    let mut filter = Filter::new(Geometry::default());
    (gaze.into_iter().map(|raw| filter.push(raw)).collect(), filter)
}

fn filtered(rate_hz: f64, noise_deg: f32, path_deg: impl Fn(f64) -> Option<f32>) -> (Vec<Sample>, Filter) {
    run(gaze(rate_hz, noise_deg, path_deg))
}

/// The start and the size in degrees of each saccade of `tour_deg`.
const TOUR_SACCADES: [(f64, f32); 4] = [(0.51, 8.0), (0.92, -4.0), (1.33, -12.0), (2.44, 6.0)];
const TOUR_SACCADE_S: f64 = 0.045;

/// Three fixations, a pursuit, and a fixation with a blink in it.
fn tour_deg(time_s: f64) -> Option<f32> {
    let jumped = TOUR_SACCADES.map(|(start_s, size_deg)| {
        let progress = ((time_s - start_s) / TOUR_SACCADE_S).clamp(0.0, 1.0) as f32;
        size_deg * progress * progress * (3.0 - 2.0 * progress)
    });
    let pursued_deg = 8.0 * (time_s.clamp(1.35, 2.45) - 1.35) as f32;
    (!(2.75..2.9).contains(&time_s)).then_some(jumped.iter().sum::<f32>() + pursued_deg)
}

fn between(samples: &[Sample], from_s: f64, to_s: f64) -> &[Sample] {
    let first_from = |time_s: f64| samples.partition_point(|sample| sample.raw.time_s < time_s);
    &samples[first_from(from_s)..first_from(to_s)]
}

/// The times of the first and the last sample of each run whose final label is saccade.
fn saccades(samples: &[Sample]) -> Vec<[f64; 2]> {
    let settled: Vec<_> = samples.windows(2).map(|pair| (pair[0].raw.time_s, pair[1].previous_label)).collect();
    let runs = settled.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1 == Label::Saccade);
    runs.map(|run| [run[0].0, run[run.len() - 1].0]).collect()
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
    let model = Model::fitted();
    let bytes = |text| numbers(text).count() * size_of::<f32>();
    assert_eq!(bytes(include_str!("motion.txt")), size_of_val(&model.motion));
    assert_eq!(bytes(include_str!("labels.txt")), size_of_val(&model.networks));
    assert_eq!(bytes(include_str!("thresholds.txt")), size_of_val(&model.thresholds));
}

#[test]
fn a_stare_is_a_fixation_with_most_of_its_noise_gone_and_that_noise_is_learned() {
    for (rate_hz, noise_deg) in [(30.0, 0.3), (60.0, 0.0), (60.0, 0.15), (60.0, 0.6), (150.0, 0.3), (2000.0, 0.3)] {
        let (samples, filter) = filtered(rate_hz, noise_deg, |_| Some(2.0));
        assert!(share(last_two_seconds(&samples), Label::Fixation) > 0.9, "{rate_hz} Hz, {noise_deg}");
        assert!(rms_deg(last_two_seconds(&samples), |_| 2.0) < 0.6 * noise_deg + 0.01, "{rate_hz} Hz, {noise_deg}");
        assert!(
            (filter.position.noise_deg() - noise_deg).abs() < 0.25 * noise_deg + 0.04,
            "{:?} for {noise_deg}",
            filter.position.noise_deg()
        );
    }
}

#[test]
fn a_jump_is_passed_on_by_the_sample_that_shows_it_and_labelled() {
    for rate_hz in RATES_HZ {
        let (samples, _) = filtered(rate_hz, 0.2, |time_s| Some(if time_s < 1.9999 { -6.0 } else { 6.0 }));
        let (before, after) = samples.split_at((2.0 * rate_hz) as usize);
        assert_eq!((before.last().unwrap().label, after[0].label), (Label::Fixation, Label::Saccade), "{rate_hz} Hz");
        assert!(after.iter().all(|sample| (deg(sample) - 6.0).abs() < 0.6), "{rate_hz} Hz");
        assert!(between(after, 2.0, 2.1).iter().any(|sample| sample.previous_label == Label::Saccade), "{rate_hz} Hz");
    }
}

#[test]
fn pursuit_is_labelled_and_not_trailed() {
    for rate_hz in RATES_HZ {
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

#[test]
fn one_signal_gives_the_same_movements_at_every_rate() {
    for (rate_hz, noise_deg) in RATES_HZ.into_iter().flat_map(|rate_hz| [(rate_hz, 0.0), (rate_hz, 0.2)]) {
        let case = format!("{rate_hz} Hz, {noise_deg}");
        let (samples, _) = filtered(rate_hz, noise_deg, tour_deg);
        let found = saccades(between(&samples, 0.0, 2.7));
        assert_eq!(found.len(), TOUR_SACCADES.len(), "{case}: {found:?}");
        for ([first_s, last_s], (start_s, _)) in found.into_iter().zip(TOUR_SACCADES) {
            let end_s = start_s + TOUR_SACCADE_S;
            assert!((first_s - start_s).abs() < 0.035 && (last_s - end_s).abs() < 0.04, "{case}: {first_s} {last_s}");
        }
        for (from_s, to_s, label) in [
            (0.1, 0.5, Label::Fixation),
            (0.65, 0.9, Label::Fixation),
            (1.05, 1.3, Label::Fixation),
            (1.7, 2.4, Label::Pursuit),
        ] {
            let steady = between(&samples, from_s, to_s);
            assert!(share(steady, label) > 0.9, "{case}: from {from_s} s");
            assert!(rms_deg(steady, |time_s| tour_deg(time_s).unwrap()) < 0.2, "{case}: from {from_s} s");
        }
        assert_eq!(share(between(&samples, 2.81, 2.9), Label::Blink), 1.0, "{case}");
    }
}

#[test]
fn the_provisional_label_sees_a_flight_and_calls_its_landing_within_one_sample_or_20_ms() {
    for rate_hz in RATES_HZ {
        let (samples, _) = filtered(rate_hz, 0.1, tour_deg);
        for (start_s, _) in TOUR_SACCADES {
            let end_s = start_s + TOUR_SACCADE_S;
            let flight = between(&samples, start_s + 0.015, end_s - 0.01);
            assert!(flight.iter().all(|sample| sample.label == Label::Saccade), "{rate_hz} Hz, {start_s} s");
            let landed = between(&samples, end_s + (1.0 / rate_hz).max(0.02), end_s + 0.15);
            assert!(landed.iter().all(|sample| sample.label != Label::Saccade), "{rate_hz} Hz, {start_s} s");
        }
    }
}

#[test]
fn a_coarse_or_bunching_clock_changes_few_labels() {
    for (rate_hz, tick_s) in [(60.0, 0.015_625), (60.0, 0.05), (150.0, 0.015_625), (1200.0, 0.015_625)] {
        let even = gaze(rate_hz, 0.2, tour_deg);
        let coarse = even.iter().map(|&raw| RawSample { time_s: (raw.time_s / tick_s).ceil() * tick_s, ..raw });
        let (coarse, _) = run(coarse);
        let (even, _) = run(even);
        let changed = even.iter().zip(&coarse).filter(|(a, b)| a.previous_label != b.previous_label).count();
        assert!(changed < even.len() / 20, "{rate_hz} Hz, ticks of {tick_s} s: {changed} of {}", even.len());
    }
}

#[test]
fn a_stare_through_a_gp3s_correlated_noise_is_seldom_pursuit() {
    let mut rng = rand_pcg::Pcg32::seed_from_u64(1);
    let mut noise_deg = [0.0; 2];
    let (samples, _) = run((0..1800).map(|index| {
        // This is 0.4 degrees RMS.
        noise_deg = noise_deg.map(|deg| 0.65 * deg + rng.random_range(-0.53..0.53));
        raw(f64::from(index) / 60.0, noise_deg, true)
    }));
    assert!(share(&samples, Label::Pursuit) < 0.05, "{}", share(&samples, Label::Pursuit));
    assert!(share(&samples, Label::Fixation) > 0.9, "{}", share(&samples, Label::Fixation));
}

#[test]
fn a_move_during_a_gap_in_the_samples_is_followed_at_once_and_is_no_saccade() {
    let gaze = gaze(60.0, 0.1, |time_s| Some(if time_s < 1.2 { -6.0 } else { 6.0 }));
    let (samples, _) = run(gaze.into_iter().filter(|raw| !(1.0..1.5).contains(&raw.time_s)));
    assert!(between(&samples, 1.5, 3.0).iter().all(|sample| (deg(sample) - 6.0).abs() < 0.3));
    assert_eq!(saccades(between(&samples, 0.5, 3.0)), [[0.0; 2]; 0]);
}

#[test]
fn a_point_that_is_not_a_number_spoils_nothing_after_it() {
    let mut gaze = gaze(60.0, 0.2, tour_deg);
    gaze[10].point.x = f32::NAN;
    let (samples, _) = run(gaze);
    assert!(samples.iter().all(|sample| sample.point.x.is_finite()));
    assert_eq!(saccades(between(&samples, 0.4, 2.7)).len(), TOUR_SACCADES.len());
}

#[test]
fn a_filter_allocates_nothing_once_it_is_made() {
    for rate_hz in [60.0, 2000.0] {
        let gaze = gaze(rate_hz, 0.3, tour_deg);
        let mut filter = Filter::new(Geometry::default());
        let allocations = allocation_counter::measure(|| {
            for &raw in &gaze {
                filter.push(raw);
            }
        });
        assert_eq!(allocations.count_total, 0, "{rate_hz} Hz");
    }
}

#[test]
fn a_webcams_noise_is_smoothed_at_once_and_is_not_taken_for_saccades() {
    for noise_deg in [0.7, 1.5, 3.0] {
        let path_deg = |time_s: f64| if time_s < 1.5 { -7.0 } else { 7.0 };
        let judge = |mut filter: Filter| {
            let raws = gaze(30.0, noise_deg, |time_s| Some(path_deg(time_s)));
            let samples: Vec<_> = raws.into_iter().map(|raw| filter.push(raw)).collect();
            let at_rest = [between(&samples, 0.2, 1.5), between(&samples, 1.6, 3.0)].concat();
            let miss_deg = |it: &Sample| (it.point.x - 0.5) / X_PER_DEG - path_deg(it.raw.time_s);
            let error_deg = (at_rest.iter().map(|it| miss_deg(it).powi(2)).sum::<f32>() / at_rest.len() as f32).sqrt();
            let is_look = |it: &&Sample| matches!(it.label, Label::Fixation | Label::Pursuit);
            (error_deg / noise_deg, at_rest.iter().filter(is_look).count() as f32 / at_rest.len() as f32)
        };
        let (noise_left, looking) = judge(Filter::for_webcam(Geometry::default()));
        assert!(noise_left < 0.8 * judge(Filter::new(Geometry::default())).0);
        assert!(noise_left < 0.6 && looking > 0.95, "{noise_deg}: {noise_left}, {looking}");
    }
}

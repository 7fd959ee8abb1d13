//! Simulated observers, whose thresholds are known, are measured and fitted.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::analysis::statistics::{PSYCHOMETRIC_METHOD, Psychometric, fit_psychometric, mean};

/// Slopes and lapse rates. The first is that of the observer in a pilot.
const OBSERVERS: [(f64, f64); 5] = [(2.0, 0.0), (1.2, 0.0), (3.5, 0.0), (2.0, 0.05), (1.2, 0.05)];

struct Observer {
    threshold_ms: f64,
    slope: f64,
    lapse_rate: f64,
    rng: Pcg32,
}

impl Observer {
    fn answer(&mut self, delay_ms: f64) -> (f64, bool) {
        let scale_ms = self.threshold_ms / (-(1.0 - 0.294 / (0.5 - self.lapse_rate)).ln()).powf(1.0 / self.slope);
        let noticed = 1.0 - (-(delay_ms / scale_ms).powf(self.slope)).exp();
        (delay_ms, self.rng.random_bool(0.5 + (0.5 - self.lapse_rate) * noticed))
    }

    /// The trials of a staircase with a study file's defaults.
    fn staircase(&mut self) -> Vec<(f64, bool)> {
        let mut trials = Vec::new();
        let mut delay_ms = 200.0;
        let mut streak = 0;
        let mut was_falling = None;
        let mut reversals = 0;
        while reversals < 8 && trials.len() < 70 {
            let is_right = self.answer(delay_ms).1;
            trials.push((delay_ms, is_right));
            streak = if is_right { streak + 1 } else { 0 };
            if streak % 3 == 0 {
                reversals += usize::from(was_falling.replace(is_right) == Some(!is_right));
                let factor = if reversals < 2 { 2.0 } else { std::f64::consts::SQRT_2 };
                delay_ms = if is_right { delay_ms / factor } else { delay_ms * factor }.clamp(2.0, 500.0);
            }
        }
        trials
    }

    fn constant_stimuli(&mut self) -> Vec<(f64, bool)> {
        [0.0, 20.0, 40.0, 80.0, 160.0, 320.0].repeat(30).into_iter().map(|delay_ms| self.answer(delay_ms)).collect()
    }
}

#[test]
fn known_thresholds_are_recovered_and_lie_in_their_intervals() {
    const PEOPLE: u64 = 100;
    for measure in [Observer::staircase, Observer::constant_stimuli] {
        let mut covered = 0;
        for (kind, (slope, lapse_rate)) in (0..).zip(OBSERVERS) {
            let mut log_errors = Vec::new();
            for person in 0..PEOPLE {
                let mut rng = Pcg32::seed_from_u64(kind * PEOPLE + person);
                let threshold_ms = rng.random_range(40.0..120.0);
                let fit = fit_psychometric(&measure(&mut Observer { threshold_ms, slope, lapse_rate, rng })).unwrap();
                covered += u64::from((fit.interval_ms[0]..fit.interval_ms[1]).contains(&threshold_ms));
                log_errors.push((fit.threshold_ms / threshold_ms).ln());
            }
            let bias = mean(&log_errors).unwrap();
            assert!(bias.abs() < 0.12, "{bias} with the slope {slope} and the lapse rate {lapse_rate}");
        }
        let coverage = covered as f64 / (PEOPLE as f64 * OBSERVERS.len() as f64);
        assert!((0.91..0.98).contains(&coverage), "{coverage}");
    }
}

#[test]
fn many_trials_give_the_observers_own_curve() {
    let mut observer = Observer { threshold_ms: 70.0, slope: 3.0, lapse_rate: 0.04, rng: Pcg32::seed_from_u64(1) };
    let trials: Vec<_> = (0..20_000).map(|trial| observer.answer(f64::from(trial % 200))).collect();
    let fit: Psychometric = fit_psychometric(&trials).unwrap();
    assert!(fit.is_bounded && (fit.threshold_ms - 70.0).abs() < 2.0 && (fit.slope - 3.0).abs() < 0.5, "{fit:?}");
    assert_eq!(fit.chance_right(0.0), 0.5);
    assert!((fit.chance_right(fit.threshold_ms) - 0.794).abs() < 1e-9 && PSYCHOMETRIC_METHOD.contains("79.4%"));
    assert!((fit.chance_right(500.0) - 0.96).abs() < 0.01, "{fit:?}");
}

#[test]
fn perfect_answers_and_guesses_bound_the_threshold_on_one_side_only() {
    let perfect = fit_psychometric(&[(50.0, true), (100.0, true)].repeat(20)).unwrap();
    assert!(!perfect.is_bounded && perfect.interval_ms[1] < 50.0, "{perfect:?}");
    let guesses = fit_psychometric(&[(200.0, true), (200.0, false)].repeat(20)).unwrap();
    assert!(!guesses.is_bounded && guesses.interval_ms[0] > 200.0, "{guesses:?}");
    assert!(fit_psychometric(&[]).is_none() && fit_psychometric(&[(0.0, true), (f64::NAN, true)]).is_none());
}

//! Fits the chance of telling which of two runs was delayed, as a function of the delay.

use std::collections::BTreeMap;

pub(crate) const PSYCHOMETRIC_METHOD: &str = "The curve is a Weibull function that rises from 50% right, and the \
    threshold is the delay at which it reaches 79.4%. It is a Bayesian fit to all of a participant's trials, which \
    assumes a threshold between 1 and 2048 ms (uniform in its logarithm), a slope near 2 (log-normal, from 0.7 to 5.7) \
    and lapses on about 2% of trials (at most 8%). The threshold given is the median of the posterior, and its \
    interval holds the middle 95%.";

/// Where a staircase that falls after three right answers settles.
const RIGHT_AT_THRESHOLD: f64 = 0.794;
/// Delays and thresholds lie on one grid, which starts at 1 ms. No delay is moved by more than 1.1% to get there.
const STEPS_PER_DOUBLING: usize = 32;
const STEPS: usize = 11 * STEPS_PER_DOUBLING;
const SLOPES: [f64; 9] = [0.71, 0.92, 1.19, 1.54, 2.0, 2.59, 3.36, 4.36, 5.66];
const USUAL_SLOPE: f64 = 2.0;
const LOG_SLOPE_SD: f64 = 0.55;
/// The share of wrong answers at the longest delays, each with its prior weight.
const LAPSE_RATES: [(f64, f64); 4] = [(0.002, 0.35), (0.02, 0.35), (0.045, 0.2), (0.08, 0.1)];
/// If an end of the grid is this likely beside the best threshold, the grid's end sets the interval, not the data.
const OPEN_END: f64 = 0.02;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Psychometric {
    /// The delay at which 79.4% of answers are right.
    pub(crate) threshold_ms: f64,
    /// The threshold's 95% credible interval.
    pub(crate) interval_ms: [f64; 2],
    /// The Weibull function's exponent.
    pub(crate) slope: f64,
    pub(crate) lapse_rate: f64,
    /// False if the trials set no lower or no upper bound, as when all answers are right or all are guesses.
    pub(crate) is_bounded: bool,
}

impl Psychometric {
    pub(crate) fn chance_right(&self, delay_ms: f64) -> f64 {
        weibull(delay_ms.max(0.0) / self.threshold_ms, self.slope, self.lapse_rate)
    }
}

/// A slope and a lapse rate, with the logarithm of the posterior at each step of the threshold.
struct Shape {
    slope: f64,
    lapse_rate: f64,
    log_posterior: Vec<f64>,
}

/// Each trial is a delay in ms, and whether the answer was right. There is no fit if no trial had a delay.
pub(crate) fn fit_psychometric(trials: &[(f64, bool)]) -> Option<Psychometric> {
    let mut counts = BTreeMap::<usize, [f64; 2]>::new();
    // Without a delay every curve gives 50%, so such a trial says nothing.
    for &(delay_ms, is_right) in trials.iter().filter(|trial| trial.0 > 0.0) {
        let step = (delay_ms.log2() * STEPS_PER_DOUBLING as f64).round() as usize;
        counts.entry(step.min(STEPS)).or_default()[usize::from(is_right)] += 1.0;
    }
    if counts.is_empty() {
        return None;
    }
    let shapes: Vec<_> =
        SLOPES.iter().flat_map(|&slope| LAPSE_RATES.map(|lapses| Shape::new(slope, lapses, &counts))).collect();
    let best = shapes.iter().flat_map(|shape| &shape.log_posterior).copied().fold(f64::MIN, f64::max);
    let mut posterior = [0.0; STEPS + 1];
    let mut log_slope = 0.0;
    let mut lapse_rate = 0.0;
    for shape in &shapes {
        let own_log_slope = shape.slope.ln();
        for (sum, log) in posterior.iter_mut().zip(&shape.log_posterior) {
            let weight = (log - best).exp();
            *sum += weight;
            log_slope += weight * own_log_slope;
            lapse_rate += weight * shape.lapse_rate;
        }
    }
    let total: f64 = posterior.iter().sum();
    let peak = posterior.iter().copied().fold(0.0, f64::max);
    Some(Psychometric {
        threshold_ms: quantile_ms(&posterior, 0.5 * total),
        interval_ms: [0.025, 0.975].map(|share| quantile_ms(&posterior, share * total)),
        slope: (log_slope / total).exp(),
        lapse_rate: lapse_rate / total,
        is_bounded: posterior[0].max(posterior[STEPS]) < OPEN_END * peak,
    })
}

impl Shape {
    /// `counts` has the wrong and the right answers at each step of delay.
    fn new(slope: f64, (lapse_rate, weight): (f64, f64), counts: &BTreeMap<usize, [f64; 2]>) -> Self {
        // The chance depends only on how many steps the threshold lies above the delay, so one table serves all trials.
        let log_chances = |place: usize| {
            let right = weibull(factor(STEPS as f64 - place as f64), slope, lapse_rate);
            [(1.0 - right).ln(), right.ln()]
        };
        let table: Vec<_> = (0..=2 * STEPS).map(log_chances).collect();
        let log_prior = weight.ln() - 0.5 * ((slope / USUAL_SLOPE).ln() / LOG_SLOPE_SD).powi(2);
        let mut log_posterior = vec![log_prior; STEPS + 1];
        for (delay, [wrong, right]) in counts {
            for (sum, logs) in log_posterior.iter_mut().zip(&table[STEPS - delay..]) {
                *sum += wrong * logs[0] + right * logs[1];
            }
        }
        Self { slope, lapse_rate, log_posterior }
    }
}

/// The chance of a right answer at a delay of so many `thresholds`.
fn weibull(thresholds: f64, slope: f64, lapse_rate: f64) -> f64 {
    let rise = 0.5 - lapse_rate;
    let unnoticed_at_threshold = 1.0 - (RIGHT_AT_THRESHOLD - 0.5) / rise;
    0.5 + rise * (1.0 - unnoticed_at_threshold.powf(thresholds.powf(slope)))
}

/// By how much a delay grows over so many steps of the grid.
fn factor(steps: f64) -> f64 {
    (steps / STEPS_PER_DOUBLING as f64).exp2()
}

/// The threshold below which the posterior has the weight `below`.
fn quantile_ms(posterior: &[f64], mut below: f64) -> f64 {
    for (step, &weight) in posterior.iter().enumerate() {
        if below < weight {
            return factor(step as f64 - 0.5 + below / weight);
        }
        below -= weight;
    }
    factor(STEPS as f64)
}

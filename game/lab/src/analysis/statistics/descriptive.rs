//! Means, medians, spreads and confidence intervals.

use statrs::distribution::{ContinuousCDF, StudentsT};

/// A spread this small beside the values is rounding.
const NEGLIGIBLE: f64 = 1e-12;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Description {
    pub(crate) n: usize,
    pub(crate) mean: Option<f64>,
    pub(crate) sd: Option<f64>,
    pub(crate) se: Option<f64>,
}

impl Description {
    pub(crate) fn of(values: &[f64]) -> Self {
        let n = values.len();
        let sd = variance(values).map(f64::sqrt);
        Self { n, mean: mean(values), sd, se: sd.map(|sd| sd / (n as f64).sqrt()) }
    }

    /// The mean's 95% confidence interval.
    pub(crate) fn interval(&self) -> Option<[f64; 2]> {
        interval(self.mean?, self.se?, self.n as f64 - 1.0)
    }
}

pub(crate) fn mean(values: &[f64]) -> Option<f64> {
    (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
}

pub(crate) fn median(values: &[f64]) -> Option<f64> {
    let sorted = sorted(values);
    mean(sorted.get(sorted.len().checked_sub(1)? / 2..=sorted.len() / 2)?)
}

pub(crate) fn centred(values: &[f64]) -> Vec<f64> {
    let mean = mean(values).unwrap_or(0.0);
    values.iter().map(|value| value - mean).collect()
}

pub(super) fn sorted(values: &[f64]) -> Vec<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_unstable_by(f64::total_cmp);
    sorted
}

pub(super) fn sum_of_squares(values: &[f64]) -> f64 {
    let mean = mean(values).unwrap_or(0.0);
    let sum: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
    if sum.sqrt() > NEGLIGIBLE * mean.abs().max(1.0) { sum } else { 0.0 }
}

pub(super) fn variance(values: &[f64]) -> Option<f64> {
    (values.len() > 1).then(|| sum_of_squares(values) / (values.len() - 1) as f64)
}

pub(super) fn interval(estimate: f64, se: f64, df: f64) -> Option<[f64; 2]> {
    let reach = se * StudentsT::new(0.0, 1.0, df).ok()?.inverse_cdf(0.975);
    Some([estimate - reach, estimate + reach])
}

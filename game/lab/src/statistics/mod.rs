//! The tests of a report. All are two-sided, and each gives `None` where its data cannot support it.

mod normality;
mod parametric;
mod ranks;

use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

pub(crate) use normality::shapiro_wilk;
pub(crate) use parametric::{one_way_anova, paired_t, repeated_anova, welch_t};
pub(crate) use ranks::{friedman, kruskal_wallis, mann_whitney, wilcoxon};

/// A spread this small beside the values is rounding.
const NEGLIGIBLE: f64 = 1e-12;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Test {
    pub(crate) name: &'static str,
    pub(crate) statistic: (&'static str, f64),
    pub(crate) df: [Option<f64>; 2],
    pub(crate) p: f64,
    pub(crate) effect: (&'static str, f64),
    /// These are 95% confidence intervals.
    pub(crate) effect_interval: Option<[f64; 2]>,
    pub(crate) difference: Option<(f64, [f64; 2])>,
}

impl Test {
    fn new(name: &'static str, statistic: (&'static str, f64), p: f64, effect: (&'static str, f64)) -> Self {
        Self { name, statistic, df: [None; 2], p: p.min(1.0), effect, effect_interval: None, difference: None }
    }
}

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

/// Holm's correction of each p for how many there are.
pub(crate) fn holm(ps: &[f64]) -> Vec<f64> {
    let sorted = sorted(ps);
    let adjusted = |p: &f64| {
        let up_to_it = sorted.iter().take_while(|&other| other <= p).enumerate();
        up_to_it.map(|(rank, other)| other * (ps.len() - rank) as f64).fold(0.0, f64::max).min(1.0)
    };
    ps.iter().map(adjusted).collect()
}

fn sorted(values: &[f64]) -> Vec<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_unstable_by(f64::total_cmp);
    sorted
}

fn sum_of_squares(values: &[f64]) -> f64 {
    let mean = mean(values).unwrap_or(0.0);
    let sum: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
    if sum.sqrt() > NEGLIGIBLE * mean.abs().max(1.0) { sum } else { 0.0 }
}

fn variance(values: &[f64]) -> Option<f64> {
    (values.len() > 1).then(|| sum_of_squares(values) / (values.len() - 1) as f64)
}

fn interval(estimate: f64, se: f64, df: f64) -> Option<[f64; 2]> {
    let reach = se * StudentsT::new(0.0, 1.0, df).ok()?.inverse_cdf(0.975);
    Some([estimate - reach, estimate + reach])
}

fn normal() -> Normal {
    Normal::standard()
}

#[cfg(test)]
mod tests;

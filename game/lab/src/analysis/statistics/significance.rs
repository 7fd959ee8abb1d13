//! The result of a significance test, and the correction for making several.

use super::descriptive::sorted;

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
    pub(super) fn new(name: &'static str, statistic: (&'static str, f64), p: f64, effect: (&'static str, f64)) -> Self {
        Self { name, statistic, df: [None; 2], p: p.min(1.0), effect, effect_interval: None, difference: None }
    }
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

//! The percentiles that every report gives.

use serde::{Deserialize, Serialize};

/// Each percentile is the least value that this share of all does not exceed, to three decimals.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Spread {
    pub n: usize,
    pub p50: f64,
    pub p95: f64,
    pub p99: f64,
    pub max: f64,
}

impl Spread {
    pub fn of(values: impl IntoIterator<Item = f64>) -> Option<Self> {
        let mut values: Vec<_> = values.into_iter().collect();
        values.sort_unstable_by(f64::total_cmp);
        let n = values.len();
        let at = |percent: usize| (values[(n * percent).div_ceil(100) - 1] * 1e3).round() / 1e3;
        (n > 0).then(|| Self { n, p50: at(50), p95: at(95), p99: at(99), max: at(100) })
    }

    pub fn values(&self) -> [f64; 4] {
        [self.p50, self.p95, self.p99, self.max]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_by_nearest_rank() {
        assert_eq!(Spread::of((1..=200).rev().map(f64::from)).unwrap().values(), [100.0, 190.0, 198.0, 200.0]);
        assert_eq!(Spread::of([3.0, 1.0, 2.0]).unwrap().values(), [2.0, 3.0, 3.0, 3.0]);
        assert_eq!(Spread::of([]), None);
    }
}

//! The last few values of a measurement, and their quantiles.

/// It holds the last `N` values, and allocates nothing.
#[derive(Debug)]
pub(super) struct Recent<const N: usize> {
    values: [f64; N],
    /// The same values in rising order, since they are asked for far more often than they change.
    sorted: [f64; N],
    pushed: usize,
}

impl<const N: usize> Default for Recent<N> {
    fn default() -> Self {
        Self { values: [0.0; N], sorted: [0.0; N], pushed: 0 }
    }
}

impl<const N: usize> Recent<N> {
    pub(super) fn push(&mut self, value: f64) {
        self.values[self.pushed % N] = value;
        self.pushed += 1;
        self.sorted = self.values;
        self.sorted[..self.pushed.min(N)].sort_unstable_by(f64::total_cmp);
    }

    /// 0 before the first value.
    pub(super) fn quantile(&self, share: f64) -> f64 {
        let last = self.pushed.clamp(1, N) - 1;
        self.sorted[(last as f64 * share).round() as usize]
    }
}

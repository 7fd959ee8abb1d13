//! A linear axis with round ticks.

/// The range of an axis, its ticks and its title.
#[derive(Clone, Copy)]
pub struct Axis<'a> {
    pub min: f64,
    pub max: f64,
    /// The distance between ticks, if it has any.
    step: Option<f64>,
    pub(crate) title: &'a str,
}

impl<'a> Axis<'a> {
    /// From 0 to the first round number at or above `value`.
    pub fn up_to(value: f64, title: &'a str) -> Self {
        Self::around([0.0, if value > 0.0 { value } else { 1.0 }], title)
    }

    /// Between the nearest round numbers that take in all of `values`.
    pub fn around(values: impl IntoIterator<Item = f64>, title: &'a str) -> Self {
        let finite = values.into_iter().filter(|value| value.is_finite());
        let ends = finite.map(|value| [value; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
        let [low, mut high] = ends.unwrap_or([0.0, 1.0]);
        if high - low < 1e-5 {
            high = low + 1.0;
        }
        let power = 10_f64.powf(((high - low) / 8.0).log10().floor());
        let fits = |factor: &f64| high - low <= 8.0 * factor * power;
        let step = power * [1.0, 2.0, 5.0].into_iter().find(fits).unwrap_or(10.0);
        // A value that passes a tick by rounding alone adds no step.
        Self {
            min: (low / step + 1e-9).floor() * step,
            max: (high / step - 1e-9).ceil() * step,
            step: Some(step),
            title,
        }
    }

    /// From 0 to `max`, with no ticks.
    pub fn unmarked(max: f64, title: &'a str) -> Self {
        Self { min: 0.0, max, step: None, title }
    }

    /// 0 at its start and 1 at its end.
    pub(crate) fn share(self, value: f64) -> f64 {
        (value - self.min) / (self.max - self.min)
    }

    pub(crate) fn ticks(self) -> impl Iterator<Item = f64> {
        let ticks = move |step: f64| {
            (0..=((self.max - self.min) / step).round() as u32).map(move |tick| self.min + f64::from(tick) * step)
        };
        // Adding 0 turns -0 into 0.
        self.step.into_iter().flat_map(ticks).map(|tick| (tick * 1e8).round() / 1e8 + 0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_and_take_in_every_value() {
        let ticks = |values: &[f64]| Axis::around(values.iter().copied(), "").ticks().collect::<Vec<_>>();
        assert_eq!(ticks(&[-0.3, 0.7, f64::NAN]), [-0.4, -0.2, 0.0, 0.2, 0.4, 0.6, 0.8]);
        assert_eq!(ticks(&[412.0, 437.0]), [410.0, 415.0, 420.0, 425.0, 430.0, 435.0, 440.0]);
        assert_eq!(ticks(&[-1e-17, 0.1 + 0.2]), [0.0, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3]);
        assert_eq!(ticks(&[3.0]), [3.0, 3.2, 3.4, 3.6, 3.8, 4.0]);
    }
}

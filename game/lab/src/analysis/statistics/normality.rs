//! The Shapiro-Wilk test, by Royston's (1995) approximations.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_PI_3, PI};

use statrs::distribution::{ContinuousCDF, Normal};
use statrs::function::evaluate::polynomial;

use super::descriptive::{sorted, sum_of_squares};

/// W and its p, for 3 to 5000 values that are not all alike.
pub(crate) fn shapiro_wilk(values: &[f64]) -> Option<[f64; 2]> {
    let count = values.len();
    let spread = sum_of_squares(values);
    let sorted = sorted(values);
    if !(3..=5000).contains(&count) || spread == 0.0 {
        return None;
    }
    let ranges = sorted.iter().rev().zip(&sorted).map(|(high, low)| high - low);
    let w = (weights(count).iter().zip(ranges).map(|(weight, range)| weight * range).sum::<f64>().powi(2) / spread)
        .min(1.0);
    let n = count as f64;
    let (transformed, mean, log_sd) = match count {
        3 => return Some([w, (6.0 / PI * (w.sqrt().asin() - FRAC_PI_3)).max(0.0)]),
        ..=11 => (
            -(0.459 * n - 2.273 - (1.0 - w).ln()).max(0.0).ln(),
            polynomial(n, &[0.544, -0.39978, 0.025054, -0.0006714]),
            polynomial(n, &[1.3822, -0.77857, 0.062767, -0.0020322]),
        ),
        _ => (
            (1.0 - w).ln(),
            polynomial(n.ln(), &[-1.5861, -0.31082, -0.083751, 0.0038915]),
            polynomial(n.ln(), &[-0.4803, -0.082676, 0.0030302]),
        ),
    };
    Some([w, Normal::standard().sf((transformed - mean) / log_sd.exp())])
}

/// The weights of the upper half, outermost first.
fn weights(count: usize) -> Vec<f64> {
    const CORRECTIONS: [[f64; 6]; 2] = [
        [0.0, 0.221157, -0.147981, -2.07119, 4.434685, -2.706056],
        [0.0, 0.042981, -0.293762, -1.752461, 5.682633, -3.582633],
    ];
    if count == 3 {
        return vec![FRAC_1_SQRT_2];
    }
    let n = count as f64;
    let scores: Vec<_> =
        (1..=count / 2).map(|rank| -Normal::standard().inverse_cdf((rank as f64 - 0.375) / (n + 0.25))).collect();
    let squares = |values: &[f64]| 2.0 * values.iter().map(|value| value * value).sum::<f64>();
    let corrected = scores.iter().zip(&CORRECTIONS[..if count > 5 { 2 } else { 1 }]);
    let mut weights: Vec<_> =
        corrected.map(|(score, terms)| score / squares(&scores).sqrt() + polynomial(n.sqrt().recip(), terms)).collect();
    let inner = &scores[weights.len()..];
    let scale = ((1.0 - squares(&weights)) / squares(inner)).sqrt();
    weights.extend(inner.iter().map(|score| score * scale));
    weights
}

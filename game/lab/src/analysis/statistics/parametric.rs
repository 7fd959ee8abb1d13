//! t-tests and analyses of variance.

use statrs::distribution::{ChiSquared, Continuous, ContinuousCDF, FisherSnedecor, Normal, StudentsT};

use super::descriptive::{centred, interval, mean, sum_of_squares, variance};
use super::significance::Test;

/// Takes the differences within participants.
pub(crate) fn paired_t(differences: &[f64]) -> Option<Test> {
    let n = differences.len() as f64;
    let difference = mean(differences)?;
    let sd = variance(differences)?.sqrt();
    let test = t_test("paired t", difference, sd / n.sqrt(), n - 1.0)?;
    with_effect(test, "Cohen's dz", difference / sd, n, n - 1.0)
}

pub(crate) fn welch_t(first: &[f64], second: &[f64]) -> Option<Test> {
    let n1 = first.len() as f64;
    let n2 = second.len() as f64;
    let difference = mean(first)? - mean(second)?;
    let v1 = variance(first)? / n1;
    let v2 = variance(second)? / n2;
    let df = (v1 + v2).powi(2) / (v1 * v1 / (n1 - 1.0) + v2 * v2 / (n2 - 1.0));
    let pooled_sd = ((sum_of_squares(first) + sum_of_squares(second)) / (n1 + n2 - 2.0)).sqrt();
    let test = t_test("Welch's t", difference, (v1 + v2).sqrt(), df)?;
    with_effect(test, "Cohen's d", difference / pooled_sd, n1 * n2 / (n1 + n2), n1 + n2 - 2.0)
}

fn t_test(name: &'static str, difference: f64, se: f64, df: f64) -> Option<Test> {
    let t = Some(difference / se).filter(|t| t.is_finite())?;
    let test = Test::new(name, ("t", t), 2.0 * StudentsT::new(0.0, 1.0, df).ok()?.sf(t.abs()), ("", 0.0));
    Some(Test { df: [Some(df), None], difference: Some((difference, interval(difference, se, df)?)), ..test })
}

/// The interval holds the effects under which the observed one is within the middle 95% of the noncentral t.
fn with_effect(test: Test, name: &'static str, effect: f64, n: f64, df: f64) -> Option<Test> {
    const SLICES: usize = 600;
    let t = effect * n.sqrt();
    let chi_squared = ChiSquared::new(df).ok()?;
    // The estimated deviation over the true one lies within seven of its own deviations of 1.
    let reach = 7.0 / (2.0 * df).sqrt();
    let low = (1.0 - reach).max(0.0);
    let high = 1.0 + reach;
    let ratios = (0..SLICES).map(|slice| low + (high - low) * (slice as f64 + 0.5) / SLICES as f64);
    let weights: Vec<_> = ratios.map(|ratio| (ratio, ratio * chi_squared.pdf(df * ratio * ratio))).collect();
    let total: f64 = weights.iter().map(|it| it.1).sum();
    let below = |shift: f64| {
        weights.iter().map(|(ratio, weight)| weight * Normal::standard().cdf(t * ratio - shift)).sum::<f64>() / total
    };
    let limit = |share: f64| {
        let mut bounds = [-1.0, 1.0].map(|side| t + side * (8.0 + t.abs() * reach));
        for _ in 0..40 {
            let middle = bounds[0].midpoint(bounds[1]);
            bounds[usize::from(below(middle) < share)] = middle;
        }
        bounds[0] / n.sqrt()
    };
    Some(Test { effect: (name, effect), effect_interval: Some([0.975, 0.025].map(limit)), ..test })
}

pub(crate) fn one_way_anova(groups: &[Vec<f64>]) -> Option<Test> {
    let all = groups.concat();
    let k = groups.len() as f64;
    let total = sum_of_squares(&all);
    let within = groups.iter().map(|group| sum_of_squares(group)).sum();
    f_test("one-way ANOVA", [total - within, within], [k - 1.0, all.len() as f64 - k], "eta squared")
}

/// Each row is one participant's conditions. The degrees of freedom have Greenhouse and Geisser's correction.
pub(crate) fn repeated_anova(rows: &[Vec<f64>]) -> Option<Test> {
    let n = rows.len() as f64;
    let k = rows.first()?.len();
    let rows: Vec<_> = rows.iter().map(|row| centred(row)).collect();
    let residuals: Vec<_> =
        (0..k).map(|column| centred(&rows.iter().map(|row| row[column]).collect::<Vec<_>>())).collect();
    let within = sum_of_squares(&rows.concat());
    let error = sum_of_squares(&residuals.concat());
    let product = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let squares: f64 = residuals.iter().flat_map(|a| residuals.iter().map(|b| product(a, b).powi(2))).sum();
    let df = error * error / squares;
    f_test("repeated-measures ANOVA", [within - error, error], [df, df * (n - 1.0)], "partial eta squared")
}

fn f_test(name: &'static str, [explained, error]: [f64; 2], df: [f64; 2], effect: &'static str) -> Option<Test> {
    let explained = explained.max(0.0);
    let f = Some((explained / df[0]) / (error / df[1])).filter(|f| f.is_finite())?;
    let p = FisherSnedecor::new(df[0], df[1]).ok()?.sf(f);
    Some(Test { df: df.map(Some), ..Test::new(name, ("F", f), p, (effect, explained / (explained + error))) })
}

//! Tests on ranks. Those of two conditions are exact for small samples, even with ties.

use statrs::distribution::{ChiSquared, ContinuousCDF, Normal};

use super::descriptive::{sorted, sum_of_squares};
use super::significance::Test;

const EXACT_N_MAX: usize = 50;

/// Ranks count from 1. Values that differ only by rounding are tied, and share their mean rank.
fn ranks(values: &[f64]) -> Vec<f64> {
    let rounded: Vec<_> = values.iter().map(|&value| rounded(value)).collect();
    let sorted = sorted(&rounded);
    let rank = |value| sorted.partition_point(|&it| it < value) + sorted.partition_point(|&it| it <= value) + 1;
    rounded.iter().map(|&value| rank(value) as f64 / 2.0).collect()
}

fn rounded(value: f64) -> f64 {
    (value * 1e9).round()
}

/// `ways[count][sum]` is how many choices of `count` ranks add up to half of `sum`.
fn ways_to_choose(ranks: &[f64]) -> Vec<Vec<f64>> {
    let mut ways = vec![vec![0.0; ranks.len() * (ranks.len() + 1) + 1]; ranks.len() + 1];
    ways[0][0] = 1.0;
    for doubled in ranks.iter().map(|rank| (2.0 * rank) as usize) {
        for count in (1..ways.len()).rev() {
            for sum in doubled..ways[0].len() {
                ways[count][sum] += ways[count - 1][sum - doubled];
            }
        }
    }
    ways
}

fn exact_p(ways: &[Vec<f64>], rank_sum: f64) -> f64 {
    let doubled = (2.0 * rank_sum) as usize;
    let share = |part: fn(&[f64], usize) -> &[f64]| ways.iter().flat_map(|row| part(row, doubled)).sum::<f64>();
    2.0 * share(|row, at| &row[..=at]).min(share(|row, at| &row[at..])) / share(|row, _| row)
}

/// Takes the differences within participants. Those of 0 are left out.
pub(crate) fn wilcoxon(differences: &[f64]) -> Option<Test> {
    let differences: Vec<_> = differences.iter().copied().filter(|&it| rounded(it) != 0.0).collect();
    let ranks = ranks(&differences.iter().map(|it| it.abs()).collect::<Vec<_>>());
    let above: f64 = ranks.iter().zip(&differences).filter(|it| *it.1 > 0.0).map(|it| it.0).sum();
    let all: f64 = ranks.iter().sum();
    let p = match ranks.len() {
        0 => return None,
        1..=EXACT_N_MAX => exact_p(&ways_to_choose(&ranks), above),
        _ => {
            2.0 * Normal::standard()
                .sf((2.0 * above - all).abs() / ranks.iter().map(|rank| rank * rank).sum::<f64>().sqrt())
        }
    };
    Some(Test::new(
        "Wilcoxon signed-rank",
        ("W", above.min(all - above)),
        p,
        ("rank-biserial r", 2.0 * above / all - 1.0),
    ))
}

pub(crate) fn mann_whitney(first: &[f64], second: &[f64]) -> Option<Test> {
    let ranks = ranks(&[first, second].concat());
    let n1 = first.len() as f64;
    let n2 = second.len() as f64;
    let rank_sum: f64 = ranks[..first.len()].iter().sum();
    let u = rank_sum - n1 * (n1 + 1.0) / 2.0;
    let sd = (sum_of_squares(&ranks) * n1 * n2 / ((n1 + n2) * (n1 + n2 - 1.0))).sqrt();
    let p = match ranks.len() {
        _ if !sd.is_normal() => return None,
        ..=EXACT_N_MAX => exact_p(&ways_to_choose(&ranks)[first.len()..=first.len()], rank_sum),
        _ => 2.0 * Normal::standard().sf(((u - n1 * n2 / 2.0).abs() - 0.5) / sd),
    };
    Some(Test::new("Mann-Whitney U", ("U", u), p, ("rank-biserial r", 2.0 * u / (n1 * n2) - 1.0)))
}

pub(crate) fn kruskal_wallis(groups: &[Vec<f64>]) -> Option<Test> {
    let ranks = ranks(&groups.concat());
    let mut rest = &ranks[..];
    let within: f64 = groups.iter().filter_map(|group| rest.split_off(..group.len())).map(sum_of_squares).sum();
    let share = 1.0 - within / sum_of_squares(&ranks);
    chi_squared_test(
        "Kruskal-Wallis",
        ("H", share * (ranks.len() as f64 - 1.0)),
        groups.len(),
        ("epsilon squared", share),
    )
}

/// Each row is one participant's conditions.
pub(crate) fn friedman(rows: &[Vec<f64>]) -> Option<Test> {
    let ranks: Vec<_> = rows.iter().map(|row| ranks(row)).collect();
    let k = rows.first()?.len();
    let sums: Vec<f64> = (0..k).map(|column| ranks.iter().map(|row| row[column]).sum()).collect();
    let concordance = sum_of_squares(&sums) / (rows.len() as f64 * sum_of_squares(&ranks.concat()));
    chi_squared_test(
        "Friedman",
        ("chi squared", concordance * (rows.len() * (k - 1)) as f64),
        k,
        ("Kendall's W", concordance),
    )
}

fn chi_squared_test(
    name: &'static str,
    statistic: (&'static str, f64),
    groups: usize,
    effect: (&'static str, f64),
) -> Option<Test> {
    let df = groups as f64 - 1.0;
    let p = ChiSquared::new(df).ok().filter(|_| statistic.1.is_finite())?.sf(statistic.1);
    Some(Test { df: [Some(df), None], ..Test::new(name, statistic, p, effect) })
}

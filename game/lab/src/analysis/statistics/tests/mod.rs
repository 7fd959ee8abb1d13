//! The reference values are SciPy's. `scripts/scipy-reference.py` writes them.

mod factorial;
mod psychometric;

use proptest::prelude::*;
use serde_json::{Value, json};

use super::*;

fn figures(test: Option<Test>) -> Value {
    let Test { statistic, df, p, effect, effect_interval, difference, .. } = test.unwrap();
    let interval = difference.map(|difference| difference.1);
    json!({ "statistic": statistic.1, "df": df, "p": p, "effect": effect.1, "effect_interval": effect_interval, "interval": interval })
}

fn differences(first: &[f64], second: &[f64]) -> Vec<f64> {
    first.iter().zip(second).map(|(first, second)| first - second).collect()
}

fn rows(groups: &[Vec<f64>]) -> Vec<Vec<f64>> {
    (0..groups[0].len()).map(|row| groups.iter().map(|group| group[row]).collect()).collect()
}

fn assert_close(ours: &Value, theirs: &Value, place: &str) {
    match theirs {
        Value::Object(keys) => {
            for (key, it) in keys {
                assert_close(&ours[key], it, &format!("{place}.{key}"));
            }
        }
        Value::Array(all) => {
            for (index, it) in all.iter().enumerate() {
                assert_close(&ours[index], it, place);
            }
        }
        _ => {
            let ours = ours.as_f64().expect(place);
            let theirs = theirs.as_f64().unwrap();
            let tolerance = if place.contains("effect_interval") {
                1e-4
            } else if place.ends_with("mauchly_p") {
                // In the series' second term pingouin follows R, with the number of levels for that of the contrasts.
                1e-3
            } else {
                1e-5 * theirs.abs() + 1e-10
            };
            assert!((ours - theirs).abs() <= tolerance, "{place}: {ours}, not {theirs}");
        }
    }
}

#[test]
fn every_test_agrees_with_scipy() {
    let cases = include_str!("scipy.jsonl").lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    for (number, case) in (1..).zip(cases) {
        let groups: Vec<Vec<f64>> = serde_json::from_value(case["groups"].clone()).unwrap();
        let first = &groups[0];
        let second = &groups[1];
        let ps = serde_json::from_value::<Vec<f64>>(case["ps"].clone()).unwrap();
        // Groups of unequal size, for the tests that allow them.
        let unequal = [first.clone(), second[1..].to_vec(), groups[2].clone()];
        let ours = json!({
            "se": Description::of(first).se,
            "median": median(first),
            "holm": holm(&ps),
            "shapiro": shapiro_wilk(first),
            "paired_t": figures(paired_t(&differences(first, second))),
            "wilcoxon": figures(wilcoxon(&differences(first, second))),
            "welch_t": figures(welch_t(first, &unequal[1])),
            "mann_whitney": figures(mann_whitney(first, &unequal[1])),
            "anova": figures(one_way_anova(&unequal)),
            "kruskal": figures(kruskal_wallis(&unequal)),
            "repeated": figures(repeated_anova(&rows(&groups))),
            "friedman": figures(friedman(&rows(&groups))),
        });
        assert_eq!(case["expected"].as_object().unwrap().len(), 12);
        assert_close(&ours, &case["expected"], &format!("case {number}"));
    }
}

fn all_tests(groups: &[Vec<f64>]) -> [Option<Test>; 8] {
    let first = &groups[0];
    let second = &groups[1];
    let rows = rows(groups);
    let differences = differences(first, second);
    [
        paired_t(&differences),
        wilcoxon(&differences),
        welch_t(first, second),
        mann_whitney(first, second),
        one_way_anova(groups),
        kruskal_wallis(groups),
        repeated_anova(&rows),
        friedman(&rows),
    ]
}

#[test]
fn values_that_never_vary_get_no_test() {
    assert!(all_tests(&vec![vec![0.1; 7]; 3]).iter().all(Option::is_none));
    assert_eq!(shapiro_wilk(&[0.1; 7]), None);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn tiny_tied_samples_give_a_probability_or_nothing(rows in prop::collection::vec([0..3_u8, 0..3, 0..3], 0..6)) {
        let groups: Vec<Vec<f64>> = (0..3).map(|column| rows.iter().map(|row| f64::from(row[column]) / 3.0).collect()).collect();
        for test in all_tests(&groups).into_iter().flatten() {
            prop_assert!((0.0..=1.0).contains(&test.p) && test.effect.1.is_finite(), "{test:?}");
        }
    }
}

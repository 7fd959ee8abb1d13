//! The reference values are those of statsmodels and pingouin. `scripts/anova-reference.py` writes them.

use proptest::prelude::*;
use serde::Deserialize;
use serde_json::{Value, json};

use super::assert_close;
use crate::analysis::statistics::sphericity::Sphericity;
use crate::analysis::statistics::{Effect, Subject, factorial_anova};

#[derive(Deserialize)]
struct Case {
    between: Vec<usize>,
    within: Vec<usize>,
    groups: Vec<Vec<usize>>,
    values: Vec<Vec<f64>>,
    expected: Vec<Expected>,
}

#[derive(Deserialize)]
struct Expected {
    source: String,
    between: Vec<usize>,
    within: Vec<usize>,
    figures: Value,
}

fn figures(effect: &Effect) -> Value {
    let mut figures = json!({
        "ss": effect.ss, "ss_error": effect.ss_error, "df": effect.df, "f": effect.f, "p": effect.p,
        "f_type3": effect.f_type3, "p_type3": effect.p_type3,
        "np2": effect.partial_eta_squared, "ng2": effect.generalized_eta_squared,
    });
    if let Some(Sphericity { epsilon_gg, p_gg, epsilon_hf, p_hf, mauchly }) = effect.sphericity {
        figures["gg"] = json!([epsilon_gg, p_gg]);
        figures["hf"] = json!([epsilon_hf, p_hf]);
        figures["w"] = json!(mauchly.map(|it| it[0]));
        figures["mauchly_p"] = json!(mauchly.map(|it| it[1]));
    }
    figures
}

fn subjects(rows: &[(&[usize], &[f64])]) -> Vec<Subject> {
    rows.iter().map(|(groups, values)| Subject { groups: groups.to_vec(), values: values.to_vec() }).collect()
}

#[test]
fn every_effect_agrees_with_statsmodels_and_pingouin() {
    for line in include_str!("anova.jsonl").lines() {
        let Case { between, within, groups, values, expected } = serde_json::from_str(line).unwrap();
        let subjects: Vec<_> =
            groups.into_iter().zip(values).map(|(groups, values)| Subject { groups, values }).collect();
        let effects = factorial_anova(&between, &within, &subjects).unwrap();
        assert_eq!(effects.len(), (1 << (between.len() + within.len())) - 1);
        for effect in effects {
            let is_same = |theirs: &&Expected| theirs.between == effect.between && theirs.within == effect.within;
            let references: Vec<_> = expected.iter().filter(is_same).collect();
            assert!(!references.is_empty(), "{effect:?}");
            for theirs in references {
                let place = format!("{between:?} by {within:?}, {}, {effect:?}", theirs.source);
                assert_close(&figures(&effect), &theirs.figures, &place);
            }
        }
    }
}

#[test]
fn data_that_allow_no_analysis_are_given_the_reason() {
    let reason = |between: &[usize], within: &[usize], rows: &[(&[usize], &[f64])]| {
        factorial_anova(between, within, &subjects(rows)).unwrap_err()
    };
    assert!(reason(&[2], &[], &[(&[0], &[1.0]), (&[0], &[2.0]), (&[0], &[4.0])]).contains("group has no"));
    assert!(reason(&[2], &[], &[(&[0], &[1.0]), (&[1], &[2.0])]).contains("too few"));
    assert!(reason(&[2], &[], &[(&[2], &[1.0])]).contains("none of the groups"));
    assert!(reason(&[], &[2], &[(&[], &[0.1, 0.7]), (&[], &[1.1, 1.7])]).contains("do not vary"));
    assert!(reason(&[], &[2], &[(&[], &[0.1, f64::NAN])]).contains("lacks a value"));
    assert!(reason(&[], &[2], &[]).contains("no participant"));
    assert!(reason(&[], &[2; 5], &[]).contains("four"));
    assert!(reason(&[1], &[2], &[]).contains("one level"));
}

#[test]
fn an_effect_without_error_is_left_out_and_the_others_stay() {
    let rows = subjects(&[(&[0], &[1.0, 2.0]), (&[0], &[2.0, 3.0]), (&[1], &[4.0, 5.0]), (&[1], &[5.0, 6.0])]);
    let effects = factorial_anova(&[2], &[2], &rows).unwrap();
    assert_eq!(effects.iter().map(|it| (it.within.len(), it.f.round())).collect::<Vec<_>>(), [(0, 18.0)]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 256, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn tiny_tied_samples_give_probabilities_or_a_reason(rows in prop::collection::vec((0..2_usize, [0..2_u8, 0..2, 0..2, 0..2]), 0..8)) {
        let subject = |(group, values): &(usize, [u8; 4])| Subject { groups: vec![*group], values: values.map(|it| f64::from(it) / 3.0).into() };
        for effect in factorial_anova(&[2], &[4], &rows.iter().map(subject).collect::<Vec<_>>()).unwrap_or_default() {
            let mut shares = vec![effect.p, effect.p_type3, effect.partial_eta_squared, effect.generalized_eta_squared];
            shares.extend(effect.sphericity.iter().flat_map(|it| [it.epsilon_gg, it.p_gg, it.epsilon_hf, it.p_hf]));
            shares.extend(effect.sphericity.and_then(|it| it.mauchly).into_iter().flatten());
            prop_assert!(shares.iter().all(|share| (0.0..=1.0).contains(share)), "{effect:?}");
        }
    }
}

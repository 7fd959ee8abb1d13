//! Tests each measure across its conditions, paired or not as the data are.

use std::collections::BTreeSet;

use super::measures::{Group, Measures};
use super::section::Section;
use super::table::{Table, row};
use crate::analysis::design::Design;
use crate::analysis::statistics::{self, Description, Test};

const METHOD: &str = "Each participant gives one value for each condition. Conditions that the same people met are compared within those people, and others between groups. Every comparison has a parametric test and a rank test: prefer the rank test where the Shapiro-Wilk check of the differences or residuals has a p under 0.05. Tests are two-sided, and intervals are 95%. Holm's correction covers the pairs of one measure, and nothing corrects for the number of measures. A test is missing where the values do not vary, and a design that mixes within and between has pairs here, and its overall tests under Factors if its blocks name them.";
/// Only this many conditions are compared in pairs, because more would give hundreds of pairs.
const PAIRWISE_CONDITIONS_MAX: usize = 24;

struct Comparison {
    conditions: String,
    is_paired: bool,
    n: usize,
    normality: Option<[f64; 2]>,
    /// The parametric one, then the one on ranks.
    tests: [Option<Test>; 2],
}

pub(super) fn section(measures: &Measures, design: &Design) -> Section {
    let mut means = Table::new(
        "means",
        "Each measure by condition",
        "measure,condition,n,mean,sd,se,low,high,median,degrees_assumed",
    )
    .folded();
    let mut values =
        Table::new("measures", "Each participant's values", "participant,measure,condition,value").folded();
    let has_levels = |&(factor, _): &(usize, &str)| {
        let mut groups = measures.all.iter().flat_map(|measure| &measure.1);
        !design.factors[factor].levels.is_empty()
            || groups.any(|group| design.named_levels(&group.0, "").contains_key(&factor))
    };
    let factors: Vec<_> = design.named_factors().filter(has_levels).collect();
    values.columns.extend(factors.iter().map(|factor| factor.1).chain(["degrees_assumed"]).map(String::from));
    let mut tests = Table::new(
        "tests",
        "Every figure of each test",
        "measure,conditions,design,n,test,statistic,value,df1,df2,p,p_holm,effect,effect_size,effect_low,effect_high,\
         difference,difference_low,difference_high,normality_w,normality_p,degrees_assumed",
    )
    .folded();
    let mut overview = Table::new(
        "comparisons",
        "Overview",
        "measure,conditions,design,n,effect,parametric_p_holm,rank_p_holm,normality_p",
    );
    for (measure, groups) in &measures.all {
        let is_assumed = measures.is_assumed(measure, None);
        for (condition, group) in groups {
            let it = Description::of(&group.values());
            let [low, high] = ends(it.interval());
            means.add(row![
                measure,
                condition,
                it.n,
                it.mean,
                it.sd,
                it.se,
                low,
                high,
                statistics::median(&group.values()),
                is_assumed
            ]);
            for id in group.participants() {
                let levels = design.named_levels(condition, id);
                let level = |&(factor, _): &(usize, &str)| {
                    levels.get(&factor).map(|&level| design.level_name(factor, level)).into()
                };
                let cells = [row![id, measure, condition, group.of(id)], factors.iter().map(level).collect()];
                values.add([cells.concat(), row![measures.is_assumed(measure, Some(id))]].concat());
            }
        }
        let all: Vec<_> = groups.iter().collect();
        let pairs = (0..all.len().min(PAIRWISE_CONDITIONS_MAX))
            .flat_map(|second| (0..second).map(move |first| (first, second)));
        let pairs: Vec<_> = pairs.filter_map(|(first, second)| compare(&[all[first], all[second]])).collect();
        let overall: Vec<_> = compare(&all).filter(|_| all.len() > 2).into_iter().collect();
        for family in [overall, pairs] {
            add_family(measure, is_assumed, &family, &mut overview, &mut tests);
        }
    }
    Section {
        title: "Comparisons",
        method: METHOD,
        tables: vec![if factors.is_empty() { overview.unfolded() } else { overview.folded() }, tests, means, values],
        ..Section::default()
    }
}

/// Adds the rows of comparisons whose p values are corrected together.
fn add_family(measure: &str, is_assumed: Option<bool>, family: &[Comparison], overview: &mut Table, tests: &mut Table) {
    let mut corrected = [0, 1].map(|kind| {
        let ps: Vec<_> = family.iter().filter_map(|it| Some(it.tests[kind]?.p)).collect();
        statistics::holm(&ps).into_iter()
    });
    for Comparison { conditions, is_paired, n, normality, tests: both } in family {
        let design = if *is_paired { "within" } else { "between" };
        let [w, normality_p] = ends(*normality);
        let p_holm = [0, 1].map(|kind| both[kind].and_then(|_| corrected[kind].next()));
        overview.add(row![
            measure,
            conditions,
            design,
            *n,
            both[0].map(describe_effect),
            p_holm[0],
            p_holm[1],
            normality_p
        ]);
        for (test, p_holm) in both.iter().zip(p_holm).filter_map(|(test, p)| test.zip(p)) {
            let Test { name, statistic, df, p, effect, effect_interval, difference } = test;
            let [effect_low, effect_high] = ends(effect_interval);
            let [low, high] = ends(difference.map(|it| it.1));
            let mut cells =
                row![measure, conditions, design, *n, name, statistic.0, statistic.1, df[0], df[1], p, p_holm];
            cells.extend(row![
                effect.0,
                effect.1,
                effect_low,
                effect_high,
                difference.map(|it| it.0),
                low,
                high,
                w,
                normality_p,
                is_assumed
            ]);
            tests.add(cells);
        }
    }
}

fn ends(interval: Option<[f64; 2]>) -> [Option<f64>; 2] {
    interval.map_or([None; 2], |ends| ends.map(Some))
}

fn describe_effect(Test { effect: (name, size), effect_interval, .. }: Test) -> String {
    let interval = effect_interval.map(|[low, high]| format!(" ({low:.2} to {high:.2})"));
    format!("{name} {size:.2}{}", interval.unwrap_or_default())
}

/// `None` if the groups are neither the same people nor all different people.
fn compare(groups: &[&(String, Group)]) -> Option<Comparison> {
    let separator = if groups.len() == 2 { " − " } else { ", " };
    let conditions = groups.iter().map(|group| group.0.as_str()).collect::<Vec<_>>().join(separator);
    let everyone: BTreeSet<_> = groups.iter().flat_map(|group| group.1.participants()).collect();
    // One row for each participant who met every condition.
    let rows: Vec<Vec<_>> =
        everyone.iter().filter_map(|id| groups.iter().map(|group| group.1.of(id)).collect()).collect();
    let columns: Vec<_> = groups.iter().map(|group| group.1.values()).collect();
    let is_nobody_in_two = columns.iter().map(Vec::len).sum::<usize>() == everyone.len();
    let are_independent = is_nobody_in_two && columns.iter().all(|it| it.len() > 1);
    let (residuals, tests) = match &columns[..] {
        [_, _] if rows.len() > 1 => {
            let differences: Vec<_> = rows.iter().map(|row| row[0] - row[1]).collect();
            let tests = [statistics::paired_t(&differences), statistics::wilcoxon(&differences)];
            (differences, tests)
        }
        _ if rows.len() > 1 => {
            let rows_centred: Vec<_> = rows.iter().map(|row| statistics::centred(row)).collect();
            let column =
                |index: usize| statistics::centred(&rows_centred.iter().map(|row| row[index]).collect::<Vec<_>>());
            (
                (0..groups.len()).flat_map(column).collect(),
                [statistics::repeated_anova(&rows), statistics::friedman(&rows)],
            )
        }
        _ if !are_independent => return None,
        independent => (
            independent.iter().flat_map(|column| statistics::centred(column)).collect(),
            match independent {
                [first, second] => [statistics::welch_t(first, second), statistics::mann_whitney(first, second)],
                _ => [statistics::one_way_anova(independent), statistics::kruskal_wallis(independent)],
            },
        ),
    };
    let n = if are_independent { everyone.len() } else { rows.len() };
    Some(Comparison {
        conditions,
        is_paired: !are_independent,
        n,
        normality: statistics::shapiro_wilk(&residuals),
        tests,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each group is its participants, a letter each.
    fn design(groups: &[&str]) -> Option<(bool, usize, [&'static str; 2])> {
        let mut measures = Measures::default();
        for (index, group) in (1..).zip(groups) {
            for id in group.chars() {
                measures.add("m", &format!("{index}"), &id.to_string(), Some(f64::from(u32::from(id) * index).sin()));
            }
        }
        let it = compare(&measures.all[0].1.iter().collect::<Vec<_>>())?;
        Some((it.is_paired, it.n, it.tests.map(|test| test.unwrap().name)))
    }

    #[test]
    fn the_test_follows_who_met_which_conditions() {
        assert_eq!(design(&["abcd", "abc"]), Some((true, 3, ["paired t", "Wilcoxon signed-rank"])));
        assert_eq!(design(&["abc", "de"]), Some((false, 5, ["Welch's t", "Mann-Whitney U"])));
        assert_eq!(design(&["abc", "abc", "abcd"]), Some((true, 3, ["repeated-measures ANOVA", "Friedman"])));
        assert_eq!(design(&["ab", "cd", "ef"]), Some((false, 6, ["one-way ANOVA", "Kruskal-Wallis"])));
        assert_eq!([design(&["ab", "ab", "cd"]), design(&["a", "a"]), design(&["a", "bc"])], [None; 3]);
    }
}

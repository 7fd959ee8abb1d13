//! The section on the study's factors: analyses of variance, follow-up comparisons and interaction plots.

use maud::html;

use super::factorial::Layout;
use super::figure::Figure;
use super::measures::Measures;
use super::plots::Grouped;
use super::section::Section;
use super::table::{Cell, Table, row};
use crate::analysis::design::Design;
use crate::analysis::statistics::{self, Description, Effect, Test};

const METHOD: &str = "Each measure gets a repeated-measures, mixed or between-participants ANOVA over the factors that the study's blocks name, on one mean for each participant and cell. A participant who lacks a value in any of their cells is left out of that measure's analysis, and so is a level at which nobody has one. Both are listed, and nothing is imputed. F and p use Type II sums of squares and no correction. Type III stands beside them, and differs only if the groups are unequal. Where an effect has more than two levels within participants, prefer the p with Greenhouse and Geisser's correction. Follow-up t-tests compare each factor's levels, overall and at each level of each other factor, with Holm's correction in each of these families. Nothing corrects for the number of measures. Plots show means over participants, with one standard error.";
const COLUMNS: &str = "measure,effect,design,n,n_left_out,F,df1,df2,p,partial_eta_squared,p_gg,epsilon_gg,p_hf,epsilon_hf,\
    mauchly_w,mauchly_p,generalized_eta_squared,ss,ss_error,F_type3,p_type3,factors";
const FOLLOW_UP_COLUMNS: &str = "measure,factor,at,levels,design,n,difference,difference_low,difference_high,t,df1,p,p_holm,\
    effect,effect_size,effect_low,effect_high,degrees_assumed";
/// A factor of more levels is followed up only overall, since it would give thousands of pairs.
const SIMPLE_EFFECT_LEVELS_MAX: usize = 6;

pub(super) fn section(measures: &Measures, design: &Design) -> Section {
    let mut effects = Table::new("anova", "Effects", COLUMNS).unfolded();
    let mut follow_ups = Table::new("follow-ups", "Follow-up comparisons", FOLLOW_UP_COLUMNS).folded();
    let mut gaps = Table::new("anova-left-out", "What the analyses leave out", "measure,participant,reason");
    let mut figures = Vec::new();
    for (measure, groups) in &measures.all {
        for layout in Layout::all(groups, design) {
            for &(factor, level) in &layout.empty_levels {
                let level = format!("{} = {}", layout.name(factor), design.level_name(factor, level));
                gaps.add(row![
                    measure,
                    Cell::Missing,
                    format!("nobody has a value at {level}, so that level is left out")
                ]);
            }
            if layout.factors.is_empty() {
                continue;
            }
            for &id in &layout.left_out {
                gaps.add(row![measure, id, "no value in one of their cells"]);
            }
            match statistics::factorial_anova(&layout.sizes(true), &layout.sizes(false), &layout.subjects()) {
                Ok(found) => {
                    for effect in &found {
                        effects.add([row![measure], effect_cells(effect, &layout)].concat());
                    }
                    for cells in follow_up(&layout) {
                        follow_ups.add([row![measure], cells, row![measures.is_assumed(measure, None)]].concat());
                    }
                }
                Err(reason) => gaps.add(row![measure, Cell::Missing, format!("no analysis: {reason}")]),
            }
            figures.extend(interaction_plot(&measures.title(measure), &layout));
        }
    }
    Section { title: "Factors", method: METHOD, remarks: html! {}, figures, tables: vec![effects, gaps, follow_ups] }
}

fn effect_cells(effect: &Effect, layout: &Layout) -> Vec<Cell> {
    let of_kind = |indices: &[usize], is_between| {
        indices.iter().map(|&index| layout.of_kind(is_between)[index]).collect::<Vec<_>>()
    };
    let mut factors = [of_kind(&effect.between, true), of_kind(&effect.within, false)].concat();
    factors.sort_unstable();
    let name = |factors: &[usize], separator| {
        factors.iter().map(|&factor| layout.name(factor)).collect::<Vec<_>>().join(separator)
    };
    let design = match (effect.between.is_empty(), effect.within.is_empty()) {
        (true, _) => "within",
        (_, true) => "between",
        _ => "mixed",
    };
    let sphericity = effect.sphericity.as_ref();
    let mauchly = sphericity.and_then(|it| it.mauchly);
    let [p_gg, epsilon_gg, p_hf, epsilon_hf] =
        sphericity.map_or([None; 4], |it| [it.p_gg, it.epsilon_gg, it.p_hf, it.epsilon_hf].map(Some));
    [
        row![name(&factors, ":"), design, layout.count(), layout.left_out.len()],
        row![effect.f, effect.df[0], effect.df[1], effect.p, effect.partial_eta_squared],
        row![p_gg, epsilon_gg, p_hf, epsilon_hf, mauchly.map(|it| it[0]), mauchly.map(|it| it[1])],
        row![effect.generalized_eta_squared, effect.ss, effect.ss_error, effect.f_type3, effect.p_type3],
        row![name(&layout.factors.keys().copied().collect::<Vec<_>>(), " × ")],
    ]
    .concat()
}

struct FollowUp {
    /// The other factor and its level. Absent for a comparison over all of them.
    at: Option<(usize, usize)>,
    levels: [usize; 2],
    n: usize,
    test: Test,
}

fn follow_up(layout: &Layout) -> Vec<Vec<Cell>> {
    let mut rows = Vec::new();
    for (&factor, levels) in &layout.factors {
        let others =
            layout.factors.iter().filter(|other| *other.0 != factor && levels.len() <= SIMPLE_EFFECT_LEVELS_MAX);
        let at_each_level = others.map(|(&other, levels)| levels.iter().map(|&level| Some((other, level))).collect());
        for places in [vec![None]].into_iter().chain(at_each_level) {
            let family: Vec<_> = places.into_iter().flat_map(|at| compare_levels(layout, factor, at)).collect();
            let corrected = statistics::holm(&family.iter().map(|it| it.test.p).collect::<Vec<_>>());
            rows.extend(family.iter().zip(corrected).map(|(it, p_holm)| it.cells(layout, factor, p_holm)));
        }
    }
    rows
}

fn compare_levels(layout: &Layout, factor: usize, at: Option<(usize, usize)>) -> Vec<FollowUp> {
    let levels = &layout.factors[&factor];
    let pairs = (0..levels.len())
        .flat_map(|first| (first + 1..levels.len()).map(move |second| [levels[first], levels[second]]));
    let compare = |levels: [usize; 2]| {
        let [first, second] =
            levels.map(|level| layout.means_at(&[(factor, level)].into_iter().chain(at).collect::<Vec<_>>()));
        let (n, test) = if layout.is_between(factor) {
            (first.len() + second.len(), statistics::welch_t(&first, &second)?)
        } else {
            (first.len(), statistics::paired_t(&first.iter().zip(&second).map(|(a, b)| a - b).collect::<Vec<_>>())?)
        };
        Some(FollowUp { at, levels, n, test })
    };
    pairs.filter_map(compare).collect()
}

impl FollowUp {
    fn cells(&self, layout: &Layout, factor: usize, p_holm: f64) -> Vec<Cell> {
        let Test { statistic, df, p, effect, effect_interval, difference, .. } = self.test;
        let at = self
            .at
            .map(|(other, level)| format!("{} = {}", layout.name(other), layout.design.level_name(other, level)));
        let levels = self.levels.map(|level| layout.design.level_name(factor, level)).join(" − ");
        let design = if layout.is_between(factor) { "between" } else { "within" };
        [
            row![layout.name(factor), at, levels, design, self.n],
            row![difference.map(|it| it.0), difference.map(|it| it.1[0]), difference.map(|it| it.1[1])],
            row![
                statistic.1,
                df[0],
                p,
                p_holm,
                effect.0,
                effect.1,
                effect_interval.map(|it| it[0]),
                effect_interval.map(|it| it[1])
            ],
        ]
        .concat()
    }
}

/// The innermost factor runs along the axis, and each combination of the others has a line.
fn interaction_plot(y_title: &str, layout: &Layout) -> Option<Figure> {
    let along = layout.of_kind(false).pop().or(layout.of_kind(true).pop())?;
    let mut lines = vec![Vec::new()];
    for (&factor, levels) in layout.factors.iter().filter(|it| *it.0 != along) {
        lines = lines
            .iter()
            .flat_map(|line| levels.iter().map(move |&level| [line, &[(factor, level)][..]].concat()))
            .collect();
    }
    let name = |&(factor, level): &(usize, usize)| layout.design.level_name(factor, level);
    let levels = &layout.factors[&along];
    let factors: Vec<_> = layout.factors.keys().map(|&factor| layout.name(factor)).collect();
    let plot = Grouped {
        caption: format!("{y_title}, by {}", factors.join(" and ")),
        x_title: layout.name(along),
        y_title,
        groups: &levels.iter().map(|&level| name(&(along, level))).collect::<Vec<_>>(),
        series: &lines.iter().map(|line| line.iter().map(name).collect::<Vec<_>>().join("+")).collect::<Vec<_>>(),
    };
    plot.lines(|group, line| Description::of(&layout.means_at(&[&lines[line][..], &[(along, levels[group])]].concat())))
}

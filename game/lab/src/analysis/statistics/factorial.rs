//! The analysis of variance of several factors, each of which varies between participants or within them.
//!
//! Each participant's cells are turned into contrasts, one set for each combination of within factors. Every such set
//! is then fitted by the between factors, as in an analysis without repeated measures, and has an error of its own.

use statrs::distribution::{ContinuousCDF, FisherSnedecor};

use super::projection::{Basis, dot};
use super::sphericity::Sphericity;

const FACTORS_MAX: usize = 4;
/// An error this small beside the values is rounding.
const NEGLIGIBLE: f64 = 1e-11;

/// One participant's values of a measure.
#[derive(Clone, Debug)]
pub(crate) struct Subject {
    /// The participant's level of each between factor.
    pub(crate) groups: Vec<usize>,
    /// One for each cell of the within factors, of which the last varies fastest. Without such factors there is one.
    pub(crate) values: Vec<f64>,
}

/// A main effect or an interaction. Its sums of squares are of Type II, unless the name says Type III.
#[derive(Clone, Debug)]
pub(crate) struct Effect {
    /// The indices of its factors.
    pub(crate) between: Vec<usize>,
    pub(crate) within: Vec<usize>,
    pub(crate) ss: f64,
    pub(crate) ss_error: f64,
    /// Neither these nor `p` are corrected for sphericity.
    pub(crate) df: [f64; 2],
    pub(crate) f: f64,
    pub(crate) p: f64,
    /// Type III weighs all groups alike. It differs from Type II only where their sizes differ.
    pub(crate) f_type3: f64,
    pub(crate) p_type3: f64,
    pub(crate) partial_eta_squared: f64,
    /// It takes every factor for one that the experimenter set.
    pub(crate) generalized_eta_squared: f64,
    /// For effects whose within factors have more than one degree of freedom.
    pub(crate) sphericity: Option<Sphericity>,
}

/// A combination of between factors, with its columns in the linear model. That of no factors is the intercept.
struct Term {
    factors: Vec<usize>,
    columns: Vec<Vec<f64>>,
}

/// A combination of within factors, with a column of the participants' scores for each of its contrasts.
struct Stratum {
    factors: Vec<usize>,
    scores: Vec<Vec<f64>>,
    residuals: Vec<Vec<f64>>,
    ss_error: f64,
}

/// `between` and `within` give each factor's number of levels. Main effects come first, and an effect whose error is
/// zero is left out. The error says why there is no analysis.
pub(crate) fn factorial_anova(
    between: &[usize],
    within: &[usize],
    subjects: &[Subject],
) -> Result<Vec<Effect>, &'static str> {
    check(between, within, subjects)?;
    let residual_df = (subjects.len() - between.iter().product::<usize>()) as f64;
    let terms: Vec<_> = combinations(between.len()).map(|factors| Term::new(factors, between, subjects)).collect();
    let model: Basis = terms.iter().flat_map(|term| &term.columns).collect();
    let strata: Vec<_> =
        combinations(within.len()).map(|factors| Stratum::new(factors, within, subjects, &model)).collect();
    let all_errors: f64 = strata.iter().map(|stratum| stratum.ss_error).sum();
    let size = subjects.iter().map(|subject| dot(&subject.values, &subject.values)).sum::<f64>().sqrt();
    let mut effects = Vec::new();
    for term in &terms {
        let type2 = term.after(terms.iter().filter(|other| !other.contains(term)));
        let type3 = term.after(terms.iter().filter(|other| other.factors != term.factors));
        let is_effect = |stratum: &&Stratum| !(term.factors.is_empty() && stratum.factors.is_empty());
        for stratum in strata.iter().filter(is_effect).filter(|stratum| stratum.ss_error.sqrt() > NEGLIGIBLE * size) {
            let explained = |basis: &Basis| -> f64 {
                stratum.scores.iter().map(|scores| basis.explained_by_last(term.columns.len(), scores)).sum()
            };
            let ss = explained(&type2);
            let ss_error = stratum.ss_error;
            let df = [term.columns.len() as f64, residual_df].map(|df| df * stratum.scores.len() as f64);
            let distribution = FisherSnedecor::new(df[0], df[1]).expect("there are more participants than groups");
            let ratio = |ss: f64| (ss / df[0]) / (ss_error / df[1]);
            let f = ratio(ss);
            let f_type3 = ratio(explained(&type3));
            effects.push(Effect {
                between: term.factors.clone(),
                within: stratum.factors.clone(),
                ss,
                ss_error,
                df,
                f,
                p: distribution.sf(f),
                f_type3,
                p_type3: distribution.sf(f_type3),
                partial_eta_squared: ss / (ss + ss_error),
                generalized_eta_squared: ss / (ss + all_errors),
                sphericity: Sphericity::of(&stratum.residuals, residual_df, f, df),
            });
        }
    }
    effects.sort_by_key(|effect| (effect.between.len() + effect.within.len(), effect.within.len()));
    if effects.is_empty() { Err("the values do not vary from one participant to another") } else { Ok(effects) }
}

fn check(between: &[usize], within: &[usize], subjects: &[Subject]) -> Result<(), &'static str> {
    let require = |holds: bool, cause| if holds { Ok(()) } else { Err(cause) };
    require(!between.is_empty() || !within.is_empty(), "there is no factor")?;
    require(between.len() + within.len() <= FACTORS_MAX, "there are more than four factors")?;
    require(between.iter().chain(within).all(|&levels| levels > 1), "a factor has only one level")?;
    require(!subjects.is_empty(), "no participant has a value in every cell")?;
    for Subject { groups, values } in subjects {
        let is_grouped =
            groups.len() == between.len() && groups.iter().zip(between).all(|(level, count)| level < count);
        require(is_grouped, "a participant is in none of the groups")?;
        let is_whole = values.len() == within.iter().product::<usize>() && values.iter().all(|it| it.is_finite());
        require(is_whole, "a participant lacks a value")?;
    }
    let filled: std::collections::HashSet<_> = subjects.iter().map(|subject| &subject.groups).collect();
    require(filled.len() == between.iter().product::<usize>(), "a group has no participants")?;
    require(subjects.len() > filled.len(), "there are too few participants")
}

/// Every choice among so many factors, from none to all.
fn combinations(count: usize) -> impl Iterator<Item = Vec<usize>> {
    (0..1_usize << count).map(move |bits| (0..count).filter(|factor| bits >> factor & 1 == 1).collect())
}

/// Weights over all cells, of length 1 and at right angles, that tell the `chosen` factors' levels apart and average
/// over the other factors.
fn contrasts(levels: &[usize], chosen: &[usize]) -> Vec<Vec<f64>> {
    let mut contrasts = vec![vec![1.0]];
    for (factor, &count) in levels.iter().enumerate() {
        let own = if chosen.contains(&factor) { helmert(count) } else { vec![vec![(count as f64).powf(-0.5); count]] };
        let cross =
            |outer: &[f64], inner: &[f64]| outer.iter().flat_map(|a| inner.iter().map(move |b| a * b)).collect();
        contrasts = contrasts.iter().flat_map(|outer| own.iter().map(|inner| cross(outer, inner))).collect();
    }
    contrasts
}

/// Each level after the first, against the mean of those before it.
fn helmert(count: usize) -> Vec<Vec<f64>> {
    let against_earlier = |level: usize| {
        let length = ((level * (level + 1)) as f64).sqrt();
        let mut weights = vec![-1.0 / length; level];
        weights.push(level as f64 / length);
        weights.resize(count, 0.0);
        weights
    };
    (1..count).map(against_earlier).collect()
}

impl Term {
    fn new(factors: Vec<usize>, levels: &[usize], subjects: &[Subject]) -> Self {
        let cell =
            |subject: &Subject| subject.groups.iter().zip(levels).fold(0, |cell, (level, count)| cell * count + level);
        let column = |weights: &Vec<f64>| subjects.iter().map(|subject| weights[cell(subject)]).collect();
        Self { columns: contrasts(levels, &factors).iter().map(column).collect(), factors }
    }

    fn contains(&self, other: &Self) -> bool {
        other.factors.iter().all(|factor| self.factors.contains(factor))
    }

    /// The model in which this term is entered last.
    fn after<'a>(&'a self, others: impl Iterator<Item = &'a Self>) -> Basis {
        others.chain([self]).flat_map(|term| &term.columns).collect()
    }
}

impl Stratum {
    fn new(factors: Vec<usize>, levels: &[usize], subjects: &[Subject], model: &Basis) -> Self {
        let column = |weights: &Vec<f64>| subjects.iter().map(|subject| dot(weights, &subject.values)).collect();
        let scores: Vec<Vec<f64>> = contrasts(levels, &factors).iter().map(column).collect();
        let residuals: Vec<_> = scores.iter().map(|column| model.residuals(column)).collect();
        let ss_error = residuals.iter().map(|column| dot(column, column)).sum();
        Self { factors, scores, residuals, ss_error }
    }
}

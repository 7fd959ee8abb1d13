//! Lays one measure's values out by the study's named factors.

use std::collections::{BTreeMap, BTreeSet};

use super::measures::Group;
use crate::analysis::design::{Design, Levels};
use crate::analysis::statistics::{Subject, mean};

/// A measure under some crossed factors.
pub(super) struct Layout<'a> {
    /// The index of each factor, outer ones first, with those of its levels that have values.
    pub(super) factors: BTreeMap<usize, Vec<usize>>,
    /// Those who have a value in every cell that they could meet.
    people: Vec<BTreeMap<Levels, f64>>,
    /// Those who lack one, or have no value at all.
    pub(super) left_out: Vec<&'a str>,
    /// The factor and level of each level that nobody has a value at.
    pub(super) empty_levels: Vec<(usize, usize)>,
    pub(super) design: &'a Design,
}

type Values<'a> = BTreeMap<&'a str, BTreeMap<Levels, Vec<f64>>>;

impl<'a> Layout<'a> {
    /// One for each set of factors that are crossed. Blocks that only follow one another give separate ones.
    pub(super) fn all(groups: &'a [(String, Group)], design: &'a Design) -> Vec<Self> {
        let mut sets = BTreeMap::<BTreeSet<usize>, Values>::new();
        for (condition, group) in groups {
            for id in group.participants() {
                let levels = design.named_levels(condition, id);
                let values = sets.entry(levels.keys().copied().collect()).or_default();
                values.entry(id).or_default().entry(levels).or_default().extend(group.of(id));
            }
        }
        // Values from outside an inner block, such as a baseline, have no place in its cells.
        let is_widest = |set: &BTreeSet<usize>| sets.keys().all(|other| other == set || !other.is_superset(set));
        sets.iter().filter(|set| is_widest(set.0)).map(|set| Self::of(set.1, design)).collect()
    }

    fn of(values: &Values<'a>, design: &'a Design) -> Self {
        let mut present = BTreeMap::<usize, BTreeSet<usize>>::new();
        for (&factor, &level) in values.values().flat_map(BTreeMap::keys).flatten() {
            present.entry(factor).or_default().insert(level);
        }
        let mut empty_levels = Vec::new();
        for (&factor, levels) in &present {
            let absent = (0..design.factors[factor].levels.len()).filter(|level| !levels.contains(level));
            empty_levels.extend(absent.map(|level| (factor, level)));
        }
        let varied = present.into_iter().filter(|it| it.1.len() > 1);
        let factors = varied.map(|(factor, levels)| (factor, levels.into_iter().collect())).collect();
        let left_out = design.participants().filter(|id| !values.contains_key(id)).collect();
        let mut layout = Self { factors, people: Vec::new(), left_out, empty_levels, design };
        let cells: usize = layout.sizes(false).iter().product();
        for (&id, own) in values {
            if own.len() == cells {
                layout
                    .people
                    .push(own.iter().filter_map(|(levels, values)| Some((levels.clone(), mean(values)?))).collect());
            } else {
                layout.left_out.push(id);
            }
        }
        layout
    }

    pub(super) fn count(&self) -> usize {
        self.people.len()
    }

    pub(super) fn is_between(&self, factor: usize) -> bool {
        self.design.factors[factor].between
    }

    pub(super) fn name(&self, factor: usize) -> &str {
        self.design.factors[factor].name.as_deref().unwrap_or_default()
    }

    /// The factors that are between participants, or those that are within.
    pub(super) fn of_kind(&self, is_between: bool) -> Vec<usize> {
        self.factors.keys().copied().filter(|&factor| self.is_between(factor) == is_between).collect()
    }

    /// How many levels each of those has.
    pub(super) fn sizes(&self, is_between: bool) -> Vec<usize> {
        self.of_kind(is_between).iter().map(|factor| self.factors[factor].len()).collect()
    }

    pub(super) fn subjects(&self) -> Vec<Subject> {
        let subject = |own: &BTreeMap<Levels, f64>| {
            let group =
                |factor| self.factors[&factor].iter().position(|level| own.keys().all(|cell| cell[&factor] == *level));
            // The cells are sorted by their outer factors first, so the last factor varies fastest.
            Subject {
                groups: self.of_kind(true).into_iter().filter_map(group).collect(),
                values: own.values().copied().collect(),
            }
        };
        self.people.iter().map(subject).collect()
    }

    /// The mean over the cells that have these levels, for each participant who has such cells.
    pub(super) fn means_at(&self, levels: &[(usize, usize)]) -> Vec<f64> {
        let has_levels = |cell: &Levels| levels.iter().all(|(factor, level)| cell[factor] == *level);
        let own_mean = |own: &BTreeMap<Levels, f64>| {
            mean(&own.iter().filter(|it| has_levels(it.0)).map(|it| *it.1).collect::<Vec<_>>())
        };
        self.people.iter().filter_map(own_mean).collect()
    }
}

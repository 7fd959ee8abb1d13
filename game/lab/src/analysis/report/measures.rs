//! Everything that can be compared between conditions, as one value for each participant and condition.

use std::collections::{BTreeMap, BTreeSet};

use super::figure::Figure;
use super::plots::Grouped;
use super::section::degrees_mark;
use crate::analysis::design::Design;
use crate::analysis::statistics::{Description, mean};

/// One measure under one condition, by participant. A participant's several values are averaged.
#[derive(Default)]
pub(super) struct Group(BTreeMap<String, Vec<f64>>);

#[derive(Default)]
pub(super) struct Measures {
    /// Measures and their conditions keep the order in which they first came, until they are sorted.
    pub(super) all: Vec<(String, Vec<(String, Group)>)>,
    /// Each measure in degrees of visual angle, with those whose degrees rest on an assumed screen size or distance.
    in_degrees: BTreeMap<String, BTreeSet<String>>,
}

/// The value for `name` in a list that keeps its order. It is added at the end if it is not there.
pub(super) fn entry<'a, T: Default>(list: &'a mut Vec<(String, T)>, name: &str) -> &'a mut T {
    let index = list.iter().position(|entry| entry.0 == name).unwrap_or_else(|| {
        list.push((name.to_owned(), T::default()));
        list.len() - 1
    });
    &mut list[index].1
}

impl Measures {
    pub(super) fn add(&mut self, measure: &str, condition: &str, participant: &str, value: Option<f64>) {
        if let Some(value) = value {
            entry(entry(&mut self.all, measure), condition).0.entry(participant.to_owned()).or_default().push(value);
        }
    }

    pub(super) fn note_degrees(&mut self, measure: &str, participant: &str, is_assumed: bool) {
        self.in_degrees.entry(measure.into()).or_default().extend(is_assumed.then(|| participant.into()));
    }

    /// For one participant, or else for any. `None` for a measure that is not in degrees.
    pub(super) fn is_assumed(&self, measure: &str, participant: Option<&str>) -> Option<bool> {
        let assumed = self.in_degrees.get(measure)?;
        Some(participant.map_or(!assumed.is_empty(), |id| assumed.contains(id)))
    }

    /// Its name as a plot gives it.
    pub(super) fn title(&self, measure: &str) -> String {
        format!("{measure}{}", degrees_mark(self.is_assumed(measure, None) == Some(true)))
    }

    pub(super) fn append(&mut self, mut later: Self) {
        self.all.append(&mut later.all);
        self.in_degrees.append(&mut later.in_degrees);
    }

    pub(super) fn sort_conditions(&mut self, design: &Design) {
        for (_, groups) in &mut self.all {
            design.sort(groups, |group| &group.0);
        }
    }

    pub(super) fn groups(&self, measure: &str) -> &[(String, Group)] {
        self.all.iter().find(|it| it.0 == measure).map_or(&[], |it| &it.1)
    }

    pub(super) fn values(&self, measure: &str, condition: &str) -> Vec<f64> {
        self.groups(measure).iter().filter(|it| it.0 == condition).flat_map(|it| it.1.values()).collect()
    }

    /// A bar for each condition.
    pub(super) fn figure(&self, measure: &str, design: &Design) -> Option<Figure> {
        let groups = &design.conditions(self.groups(measure).iter().map(|group| group.0.as_str()));
        let y_title = &self.title(measure);
        let plot = Grouped { caption: format!("{y_title}, by condition"), x_title: "", y_title, groups, series: &[] };
        plot.bars(|group, _| Description::of(&self.values(measure, &groups[group])))
    }
}

impl Group {
    pub(super) fn participants(&self) -> impl Iterator<Item = &String> {
        self.0.keys()
    }

    pub(super) fn of(&self, participant: &str) -> Option<f64> {
        mean(self.0.get(participant)?)
    }

    pub(super) fn values(&self) -> Vec<f64> {
        self.0.values().filter_map(|values| mean(values)).collect()
    }
}

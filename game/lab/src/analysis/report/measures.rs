//! Everything that can be compared between conditions, as one value for each participant and condition.

use std::collections::BTreeMap;

use crate::analysis::statistics::mean;

/// One measure under one condition, by participant. A participant's several values are averaged.
#[derive(Default)]
pub(super) struct Group(BTreeMap<String, Vec<f64>>);

/// Measures and their conditions keep the order in which they first came.
#[derive(Default)]
pub(super) struct Measures(pub(super) Vec<(String, Vec<(String, Group)>)>);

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
            entry(entry(&mut self.0, measure), condition).0.entry(participant.to_owned()).or_default().push(value);
        }
    }

    pub(super) fn values(&self, measure: &str, condition: &str) -> Vec<f64> {
        let groups = self.0.iter().filter(|it| it.0 == measure).flat_map(|it| &it.1);
        groups.filter(|it| it.0 == condition).flat_map(|it| it.1.values()).collect()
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

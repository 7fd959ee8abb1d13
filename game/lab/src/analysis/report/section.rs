//! One section of a report, and small helpers for filling one.

use maud::Markup;

use super::table::Table;

/// A heading, the method in words, charts, and tables. A section with no rows and no figures is left out.
pub(super) struct Section {
    pub(super) title: &'static str,
    pub(super) method: &'static str,
    pub(super) figures: Markup,
    pub(super) tables: Vec<Table>,
}

impl Section {
    pub(super) fn is_empty(&self) -> bool {
        self.figures.0.is_empty() && self.tables.iter().all(Table::is_empty)
    }
}

/// Each name once, in the order of first appearance.
pub(super) fn distinct<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let mut seen = std::collections::BTreeSet::new();
    names.into_iter().filter(|name| seen.insert(*name)).map(String::from).collect()
}

/// `None` if `whole` is zero.
pub(super) fn ratio(part: impl Into<f64>, whole: impl Into<f64>) -> Option<f64> {
    Some(part.into() / whole.into()).filter(|ratio| ratio.is_finite())
}

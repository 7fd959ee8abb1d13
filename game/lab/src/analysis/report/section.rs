//! One section of a report, and small helpers for filling one.

use maud::Markup;

use super::figure::Figure;
use super::table::Table;

/// A heading, the method in words, remarks, plots, and tables. A section with only a heading and a method is left out.
#[derive(Default)]
pub(super) struct Section {
    pub(super) title: &'static str,
    pub(super) method: &'static str,
    pub(super) remarks: Markup,
    pub(super) figures: Vec<Figure>,
    pub(super) tables: Vec<Table>,
}

impl Section {
    pub(super) fn is_empty(&self) -> bool {
        self.remarks.0.is_empty() && self.figures.is_empty() && self.tables.iter().all(Table::is_empty)
    }
}

/// To follow the name of a measure that is in degrees.
pub(super) fn degrees_mark(is_assumed: bool) -> &'static str {
    if is_assumed { " (assumed geometry)" } else { "" }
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

//! The data dictionary: what each column of each table means. The words are in `dictionary.toml`.

use std::collections::BTreeMap;

use super::table::{SIMULATED, Table, row};
use crate::analysis::design::Design;

/// By table, then by column.
type Meanings = BTreeMap<String, BTreeMap<String, String>>;

pub(super) fn table<'a>(tables: impl Iterator<Item = &'a Table>, design: &Design, is_simulated: bool) -> Table {
    let meanings: Meanings = toml::from_str(include_str!("dictionary.toml")).expect("the built-in file is sound");
    let mut dictionary = Table::new("dictionary", "Every column of every table", "table,column,meaning").folded();
    for table in tables {
        for column in table.columns.iter().map(String::as_str).chain(is_simulated.then_some(SIMULATED)) {
            let is_factor = table.name == "measures" && design.named_factors().any(|factor| factor.1 == column);
            let key = match column {
                _ if is_factor => "FACTOR",
                _ if column.starts_with("style_") => "STYLE",
                _ => column,
            };
            let meaning = [&table.name, "any-table"].into_iter().find_map(|name| meanings.get(name)?.get(key));
            debug_assert!(meaning.is_some(), "dictionary.toml lacks {column} of {}", table.name);
            dictionary.add(row![&table.name, column, meaning]);
        }
    }
    dictionary
}

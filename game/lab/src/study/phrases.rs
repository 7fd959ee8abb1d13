//! The game's own phrases in a study's language. `assets/phrases.toml` gives each its id and its English text.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::limits::{InvalidValue, require};

pub(super) const VERSION: i64 = 1;
const CHARS_MAX: usize = 250;
const KEYS_IN_A_ROW_MAX: usize = 14;

/// The id of each phrase, by its English text.
static IDS: LazyLock<BTreeMap<String, String>> = LazyLock::new(|| {
    let table: toml::Table = zr_assets::PHRASES.parse().expect("a test reads the built-in phrases");
    table.into_iter().filter_map(|(id, english)| Some((english.as_str()?.to_owned(), id))).collect()
});

/// The phrases that a study words in its own way, by their ids. The default is all English.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Phrases(BTreeMap<String, String>);

impl Phrases {
    /// The study's words for one of the game's phrases. Never pass it a text that a researcher wrote.
    pub fn say<'a>(&'a self, english: &'a str) -> &'a str {
        IDS.get(english).and_then(|id| self.0.get(id)).map_or(english, String::as_str)
    }

    /// The same for a phrase with placeholders. `values` are in the order that the English text has them.
    pub fn fill(&self, english: &str, values: &[&dyn Display]) -> String {
        let filled = pieces(self.say(english)).map(|(text, name)| {
            let value = placeholders(english).zip(values).find(|value| Some(value.0) == name);
            value.map_or_else(|| text.to_owned(), |(_, value)| format!("{text}{value}"))
        });
        filled.collect()
    }

    /// The same for a message from the engine, in which the tracker's address may be filled in already.
    pub fn retell(&self, message: &str) -> String {
        let with_address = IDS.keys().find_map(|english| {
            let (before, after) = english.split_once("{address}")?;
            Some(self.fill(english, &[&message.strip_prefix(before)?.strip_suffix(after)?]))
        });
        with_address.unwrap_or_else(|| self.say(message).to_owned())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The ids of those that are as the game has them. A row of digits belongs to no language.
    pub(super) fn still_english(&self) -> Vec<&'static str> {
        let is_english = |english: &str| self.say(english) == english && english.contains(char::is_alphabetic);
        let ids: BTreeSet<_> = IDS.iter().filter(|phrase| is_english(phrase.0)).map(|it| it.1.as_str()).collect();
        ids.into_iter().collect()
    }

    pub(super) fn set(&mut self, typed_id: &str, text: String) -> Result<(), InvalidValue> {
        let Some((english, id)) = IDS.iter().find(|phrase| phrase.1.eq_ignore_ascii_case(typed_id)) else {
            return require(
                false,
                typed_id,
                format!("there is no phrase `{typed_id}`; `study copy phrases` lists them"),
            );
        };
        require(!self.0.contains_key(id), typed_id, format!("`{id}` is given twice"))?;
        let chars_max = if id.starts_with("keyboard_row") { KEYS_IN_A_ROW_MAX } else { CHARS_MAX };
        let fits = !text.trim().is_empty() && text.chars().count() <= chars_max && !text.contains('\n');
        require(fits, typed_id, format!("{id} must be one line of 1 to {chars_max} characters"))?;

        let wanted: BTreeSet<_> = placeholders(english).collect();
        let has_stray_brace = pieces(&text).any(|(text, _)| text.contains(['{', '}']));
        let listed: Vec<_> = wanted.iter().map(|name| format!("{{{name}}}")).collect();
        let cause = match listed.is_empty() {
            true => format!("{id} takes nothing in braces"),
            false => format!("{id} must have {}, and nothing else in braces", listed.join(" and ")),
        };
        require(!has_stray_brace && placeholders(&text).collect::<BTreeSet<_>>() == wanted, typed_id, cause)?;
        self.0.insert(id.clone(), text);
        Ok(())
    }
}

/// Each stretch of plain text, with the name of the placeholder that follows it.
fn pieces(phrase: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    phrase.split_inclusive('}').map(|piece| match piece.strip_suffix('}').and_then(|open| open.rsplit_once('{')) {
        Some((text, name)) => (text, Some(name)),
        None => (piece, None),
    })
}

fn placeholders(phrase: &str) -> impl Iterator<Item = &str> {
    pieces(phrase).filter_map(|(_, name)| name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_phrases_have_the_same_english_text() {
        assert_eq!(IDS.len() + 1, zr_assets::PHRASES.parse::<toml::Table>().unwrap().len());
    }

    #[test]
    fn placeholders_are_filled_by_name_and_values_stay_text() {
        let mut phrases = Phrases::default();
        phrases.set("Run_Title", "{count}: {number}".into()).unwrap();
        phrases.set("tracker_connecting", "{address}…".into()).unwrap();
        assert_eq!(phrases.fill("Run {number} of {count}", &[&"{count}", &3]), "3: {count}");
        assert_eq!(phrases.fill("Lesson {number} of {count}", &[&1, &3]), "Lesson 1 of 3");
        assert_eq!(phrases.retell("Connecting to lab:4242."), "lab:4242…");
        assert_eq!(phrases.retell("Something else."), "Something else.");
    }
}

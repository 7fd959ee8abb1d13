//! Questions, and the key that scores them.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::item::{Answer, Item};
use super::limits::{InvalidValue, TEXT_CHARS, fits_screen, require};
use super::scale::Scale;
use crate::files::{Fault, Node, TomlFile};

pub(super) const VERSION: i64 = 1;
const ITEMS_MAX: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Questionnaire {
    #[serde(default)]
    pub(crate) name: String,
    /// Shown above each question.
    #[serde(default)]
    pub(crate) lead: String,
    /// For each item that names no other way to answer.
    #[serde(default, skip_serializing)]
    scale: Option<Scale>,
    pub(crate) items: Vec<Item>,
    #[serde(default)]
    pub(crate) components: Vec<Component>,
    /// In a screening: what a participant reads who is not eligible.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) closing: Option<String>,
}

/// The mean of some items. They count from 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Component {
    pub(crate) name: String,
    pub(crate) items: Vec<usize>,
    /// Those of them that count from the scale's other end.
    #[serde(default)]
    reversed: Vec<usize>,
}

impl Questionnaire {
    /// `name` is a file, or the name of one that is built in.
    pub fn read(name: &Path) -> Result<Self, Fault> {
        let file = TomlFile::find(Path::new(""), name, zr_assets::QUESTIONNAIRES)?;
        Self::of_table(&file, &mut file.versioned_root(VERSION)?, file.stem())
    }

    pub(super) fn of_table(file: &TomlFile, table: &mut Node, default_name: String) -> Result<Self, Fault> {
        let mut questionnaire: Self = file.decode(table)?;
        if questionnaire.name.is_empty() {
            questionnaire.name = default_name;
        }
        let fault = |(key, cause): InvalidValue| file.fault_under(table, &key, cause);
        if let Some(scale) = questionnaire.scale.take() {
            scale.check("scale").map_err(fault)?;
            for item in questionnaire.items.iter_mut().filter(|item| !item.free_text && item.choices.is_empty()) {
                item.scale.get_or_insert_with(|| scale.clone());
            }
        }
        for item in &mut questionnaire.items {
            item.required |= item.screens();
        }
        questionnaire.check().map_err(fault)?;
        Ok(questionnaire)
    }

    pub(super) fn check(&self) -> Result<(), InvalidValue> {
        require(!self.name.is_empty(), "name", "give the questionnaire a name")?;
        require((1..=ITEMS_MAX).contains(&self.items.len()), "items", format!("there must be 1 to {ITEMS_MAX} items"))?;
        fits_screen("lead", &self.lead, 85)?;
        fits_screen("closing", self.closing.as_deref().unwrap_or_default(), TEXT_CHARS)?;
        self.items.iter().enumerate().try_for_each(|(index, item)| item.check(&format!("items.{index}")))?;
        for (index, Component { name, items, reversed }) in self.components.iter().enumerate() {
            let key = |part| format!("components.{index}.{part}");
            let is_new = self.components[..index].iter().all(|earlier| earlier.name != *name);
            require(is_new, key("name"), format!("there is already a component named {name:?}"))?;
            require((1..=self.items.len()).contains(&items.len()), key("items"), "list its items, each once")?;
            for (place, &number) in items.iter().enumerate() {
                require(
                    self.scale_of(number).is_some(),
                    key("items"),
                    format!("there is no item {number} on a scale"),
                )?;
                require(!items[..place].contains(&number), key("items"), format!("item {number} is listed twice"))?;
            }
            require(reversed.iter().all(|it| items.contains(it)), key("reversed"), "list these under items too")?;
        }
        Ok(())
    }

    pub(crate) fn is_screening(&self) -> bool {
        self.items.iter().any(Item::screens)
    }

    pub(super) fn finds_eligible(&self, answers: &[Option<Answer>]) -> bool {
        self.items.iter().zip(answers).all(|(item, answer)| item.is_eligible(answer.as_ref()))
    }

    fn scale_of(&self, number: usize) -> Option<&Scale> {
        self.items.get(number.checked_sub(1)?)?.scale.as_ref()
    }

    /// For each component, the mean of those of its items that were answered.
    pub(crate) fn score(&self, answers: &[Option<Answer>]) -> Vec<Option<f64>> {
        let score = |component: &Component| {
            let point = |number: &usize| {
                let Scale { from, to, .. } = self.scale_of(*number)?;
                let answer = answers.get(number - 1)?;
                let Some(Answer::Number(point)) = answer else { return None };
                let point = f64::from(*point);
                Some(if component.reversed.contains(number) {
                    f64::from(*from) + f64::from(*to) - point
                } else {
                    point
                })
            };
            let points: Vec<_> = component.items.iter().filter_map(point).collect();
            (!points.is_empty()).then(|| points.iter().sum::<f64>() / points.len() as f64)
        };
        self.components.iter().map(score).collect()
    }
}

//! Questions, and the key that scores them.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::limits::{InvalidValue, fits_screen, require};
use crate::files::{Fault, Node, TomlFile};

const VERSION: i64 = 1;
const ITEMS_MAX: usize = 200;
/// As many as fit on the screen: enough for a scale of 0 to 10.
const OPTIONS_MAX: usize = 11;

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
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Item {
    pub text: String,
    pub required: bool,
    pub free_text: bool,
    choices: Vec<String>,
    pub(crate) scale: Option<Scale>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Scale {
    pub(crate) from: i16,
    pub(crate) to: i16,
    /// None, one for each end, or one for each point.
    #[serde(default)]
    labels: Vec<String>,
}

/// The mean of some items. They count from 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Component {
    pub(crate) name: String,
    items: Vec<usize>,
    /// Those of them that count from the scale's other end.
    #[serde(default)]
    reversed: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Answer {
    Number(i16),
    Text(String),
}

impl Item {
    /// The answers to choose from, each with its label. Free text has none.
    pub fn options(&self) -> Vec<(String, Answer)> {
        let Some(Scale { from, to, labels }) = &self.scale else {
            return self.choices.iter().map(|choice| (choice.clone(), Answer::Text(choice.clone()))).collect();
        };
        let label = |point: i16| match &labels[..] {
            [low, high] => [(*from, low), (*to, high)].into_iter().find(|end| end.0 == point).map(|end| end.1),
            each => each.get((point - from) as usize),
        };
        let option = |point| (format!("{point}   {}", label(point).map_or("", String::as_str)), Answer::Number(point));
        (*from..=*to).map(option).collect()
    }

    fn check(&self, key: &str) -> Result<(), InvalidValue> {
        let ways = [self.free_text, !self.choices.is_empty(), self.scale.is_some()];
        let one_way = "an item needs exactly one of a scale, choices, or free_text = true";
        require(ways.iter().filter(|&&way| way).count() == 1, key, one_way)?;
        fits_screen(&format!("{key}.text"), &self.text, 170)?;
        let count = self.choices.len();
        require(count != 1 && count <= OPTIONS_MAX, format!("{key}.choices"), "there must be 2 to 11 choices")?;
        self.scale.iter().try_for_each(|scale| scale.check(&format!("{key}.scale")))?;
        self.choices.iter().try_for_each(|choice| fits_screen(&format!("{key}.choices"), choice, 60))
    }
}

impl Scale {
    fn check(&self, key: &str) -> Result<(), InvalidValue> {
        let points = i32::from(self.to) - i32::from(self.from) + 1;
        require((2..=OPTIONS_MAX as i32).contains(&points), key, "a scale must rise through 2 to 11 points")?;
        let labelled = [0, 2, points as usize].contains(&self.labels.len());
        require(labelled, format!("{key}.labels"), format!("give a label for each end, or for all {points} points"))?;
        self.labels.iter().try_for_each(|label| fits_screen(&format!("{key}.labels"), label, 55))
    }
}

impl Questionnaire {
    /// `name` is a file, or the name of one that is built in.
    pub fn read(name: &Path) -> Result<Self, Fault> {
        Self::of_file(&TomlFile::find(Path::new(""), name, zr_assets::QUESTIONNAIRES)?)
    }

    pub(super) fn of_file(file: &TomlFile) -> Result<Self, Fault> {
        Self::of_table(file, &mut file.versioned_root(VERSION)?, file.stem())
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
        questionnaire.check().map_err(fault)?;
        Ok(questionnaire)
    }

    pub(super) fn check(&self) -> Result<(), InvalidValue> {
        require(!self.name.is_empty(), "name", "give the questionnaire a name")?;
        require((1..=ITEMS_MAX).contains(&self.items.len()), "items", format!("there must be 1 to {ITEMS_MAX} items"))?;
        fits_screen("lead", &self.lead, 85)?;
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

//! One question, the answers that it takes, and in a screening those that make a participant eligible.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::limits::{InvalidValue, fits_screen, require};
use super::scale::{OPTIONS_MAX, Scale, Slider};
use crate::files::name_key;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Item {
    pub text: String,
    pub required: bool,
    pub free_text: bool,
    pub(crate) choices: Vec<String>,
    pub(crate) scale: Option<Scale>,
    #[serde(skip_serializing_if = "Option::is_none")]
    eligible: Option<Vec<Answer>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    at_least: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    at_most: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "an answer must be a whole number or a text in quotes")]
pub enum Answer {
    Number(i16),
    Text(String),
}

impl Answer {
    /// A point of a scale, or a text that is a number. A decimal comma counts as a point.
    pub fn number(&self) -> Option<f64> {
        name_key(&self.to_string()).replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
    }

    /// Whether it is one of these, in any letter case.
    pub(super) fn is_among(&self, answers: &[Self]) -> bool {
        answers.iter().any(|other| name_key(&other.to_string()) == name_key(&self.to_string()))
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(point) => point.fmt(out),
            Self::Text(text) => text.fmt(out),
        }
    }
}

impl Item {
    /// The answers to choose from, each with its label. Free text has none.
    pub fn options(&self) -> Vec<(String, Answer)> {
        let Some(scale) = &self.scale else {
            return self.choices.iter().map(|choice| (choice.clone(), Answer::Text(choice.clone()))).collect();
        };
        let option = |point| (format!("{point}   {}", scale.label(point).unwrap_or_default()), Answer::Number(point));
        scale.points().map(option).collect()
    }

    /// Present if the item is answered on a line.
    pub fn slider(&self) -> Option<Slider> {
        self.scale.as_ref()?.slider()
    }

    /// Whether only a number will do as its answer, as for an age in a screening.
    pub fn needs_number(&self) -> bool {
        self.at_least.or(self.at_most).is_some()
    }

    /// Why a participant cannot have given this answer.
    pub(super) fn objection_to(&self, answer: &Answer) -> Option<String> {
        match (&self.scale, answer) {
            (Some(scale), Answer::Number(point)) if scale.contains(*point) => None,
            (Some(Scale { from, to, step: 1, .. }), _) => Some(format!("is off the scale of {from} to {to}")),
            (Some(Scale { from, to, step, .. }), _) => Some(format!("is off the scale of {from} to {to} by {step}")),
            (None, Answer::Text(text)) if self.free_text || self.choices.contains(text) => None,
            (None, _) if self.free_text => Some("is not a text".into()),
            (None, _) => Some("is not among the choices".into()),
        }
    }

    /// Checks answers that a study file lists under `key`.
    pub(super) fn check_listed(&self, key: &str, listed: &[Answer]) -> Result<(), InvalidValue> {
        let options: Vec<_> = self.options().into_iter().map(|option| option.1).collect();
        let takes = match &self.scale {
            Some(Scale { from, to, .. }) => format!("the points of its scale, from {from} to {to}"),
            None => self.choices.join(", "),
        };
        match listed.iter().find(|answer| !self.free_text && !answer.is_among(&options)) {
            Some(answer) => require(false, key, format!("the item has no answer \"{answer}\"; it takes {takes}")),
            None => Ok(()),
        }
    }

    pub(super) fn screens(&self) -> bool {
        self.eligible.is_some() || self.needs_number()
    }

    pub(super) fn is_eligible(&self, answer: Option<&Answer>) -> bool {
        let Some(answer) = answer else { return !self.screens() };
        let range = self.at_least.unwrap_or(f64::MIN)..=self.at_most.unwrap_or(f64::MAX);
        let is_in_range = !self.needs_number() || answer.number().is_some_and(|number| range.contains(&number));
        is_in_range && self.eligible.as_ref().is_none_or(|eligible| answer.is_among(eligible))
    }

    /// The options with which a participant goes on. For free text, those that the screening names.
    pub(super) fn eligible_answers(&self) -> Vec<Answer> {
        let mut answers: Vec<_> = self.options().into_iter().map(|option| option.1).collect();
        if self.free_text {
            let listed = self.eligible.iter().flatten().map(Answer::to_string);
            answers.extend(listed.chain(self.at_least.or(self.at_most).map(|it| it.to_string())).map(Answer::Text));
        }
        answers.retain(|answer| self.is_eligible(Some(answer)));
        answers
    }

    pub(super) fn check(&self, key: &str) -> Result<(), InvalidValue> {
        let ways = [self.free_text, !self.choices.is_empty(), self.scale.is_some()];
        let one_way = "an item needs exactly one of a scale, choices, or free_text = true";
        require(ways.iter().filter(|&&way| way).count() == 1, key, one_way)?;
        fits_screen(&format!("{key}.text"), &self.text, 170)?;
        let count = self.choices.len();
        require(count != 1 && count <= OPTIONS_MAX, format!("{key}.choices"), "there must be 2 to 11 choices")?;
        self.scale.iter().try_for_each(|scale| scale.check(&format!("{key}.scale")))?;
        self.choices.iter().try_for_each(|choice| fits_screen(&format!("{key}.choices"), choice, 60))?;
        if self.screens() { self.check_criteria(key) } else { Ok(()) }
    }

    fn check_criteria(&self, key: &str) -> Result<(), InvalidValue> {
        let cause = "at_least and at_most need a scale or free text; list choices under eligible";
        require(self.choices.is_empty() || !self.needs_number(), key, cause)?;
        let are_numbers = self.at_least.into_iter().chain(self.at_most).all(f64::is_finite);
        require(are_numbers, key, "at_least and at_most must be numbers")?;
        self.check_listed(&format!("{key}.eligible"), self.eligible.as_deref().unwrap_or_default())?;
        require(!self.eligible_answers().is_empty(), key, "no answer to this item is eligible")
    }
}

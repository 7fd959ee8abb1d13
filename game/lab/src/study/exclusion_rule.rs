//! A rule that leaves participants out of the analysis, as the study file states it.

use serde::{Deserialize, Serialize};

use super::item::Answer;
use super::limits::{InvalidValue, Limits, require, within};
use super::questionnaire::Questionnaire;
use crate::files::name_key;

const REASON_CHARS_MAX: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Exclusion {
    pub(super) when: Criterion,
    above: Option<f64>,
    below: Option<f64>,
    questionnaire: Option<String>,
    /// It counts from 1.
    item: Option<usize>,
    #[serde(default)]
    answers: Vec<Answer>,
    reason: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Criterion {
    Unfinished,
    AccuracyDeg,
    PrecisionDeg,
    DataLoss,
    KillRatio,
    NoticedRatio,
    Answer,
}

impl Limits for Exclusion {
    fn check(&self) -> Result<(), InvalidValue> {
        let is_a_line =
            |reason: &str| (1..=REASON_CHARS_MAX).contains(&reason.chars().count()) && !reason.contains('\n');
        let cause = format!("a reason must be one line of 1 to {REASON_CHARS_MAX} characters");
        require(self.reason.as_deref().map(str::trim).is_none_or(is_a_line), "reason", cause)?;
        let is_about_an_item = self.questionnaire.is_some() || self.item.is_some() || !self.answers.is_empty();
        let cause = "questionnaire, item and answers belong to when = \"answer\"";
        require(self.when == Criterion::Answer || !is_about_an_item, "when", cause)?;

        let range = match self.when {
            Criterion::Unfinished => return require(!self.has_limit(), "when", "unfinished takes no above or below"),
            Criterion::AccuracyDeg | Criterion::PrecisionDeg => 0.0..=90.0,
            Criterion::DataLoss | Criterion::KillRatio | Criterion::NoticedRatio => 0.0..=1.0,
            Criterion::Answer => -1e9..=1e9,
        };
        for (key, limit) in [("above", self.above), ("below", self.below)] {
            limit.map_or(Ok(()), |limit| within(key, limit, range.clone()))?;
        }
        let leaves_room = self.below.zip(self.above).is_none_or(|(below, above)| below <= above);
        require(leaves_room, "below", "below is more than above, which would leave everybody out")?;
        match self.when {
            Criterion::Answer => {
                require(
                    self.questionnaire.is_some() && self.item.is_some(),
                    "when",
                    "name a questionnaire and an item",
                )?;
                require(self.has_limit() == self.answers.is_empty(), "when", "give either answers, or above or below")
            }
            Criterion::KillRatio | Criterion::NoticedRatio => require(self.has_limit(), "when", "give above or below"),
            _ => {
                require(self.above.is_some() && self.below.is_none(), "when", "more is worse here, so give only above")
            }
        }
    }
}

impl Exclusion {
    /// The reason that the file gives, or else the rule in words.
    pub(crate) fn reason(&self) -> String {
        self.reason.as_deref().map_or_else(|| self.in_words(), |reason| reason.trim().to_owned())
    }

    pub(crate) fn rests_on_degrees(&self) -> bool {
        matches!(self.when, Criterion::AccuracyDeg | Criterion::PrecisionDeg)
    }

    fn in_words(&self) -> String {
        let measure = match self.when {
            Criterion::Unfinished => return "did not finish".into(),
            Criterion::AccuracyDeg => "accuracy".into(),
            Criterion::PrecisionDeg => "precision".into(),
            Criterion::DataLoss => "data loss".into(),
            Criterion::KillRatio => "kill ratio".into(),
            Criterion::NoticedRatio => "noticed ratio".into(),
            Criterion::Answer => {
                let name = self.questionnaire.as_deref().unwrap_or_default();
                format!("item {} of {name} answered", self.item.unwrap_or_default())
            }
        };
        let unit = if self.rests_on_degrees() { "°" } else { "" };
        let limits = [("below", self.below), ("above", self.above)];
        let limits = limits.into_iter().filter_map(|(side, limit)| Some(format!("{side} {}{unit}", limit?)));
        let cases: Vec<_> = self.answers.iter().map(|answer| format!("\"{answer}\"")).chain(limits).collect();
        format!("{measure} {}", cases.join(" or "))
    }

    fn has_limit(&self) -> bool {
        self.above.or(self.below).is_some()
    }

    pub(super) fn is_beyond_limits(&self, value: f64) -> bool {
        self.above.is_some_and(|above| value > above) || self.below.is_some_and(|below| value < below)
    }

    pub(super) fn rules_out(&self, answer: &Answer) -> bool {
        answer.is_among(&self.answers) || answer.number().is_some_and(|number| self.is_beyond_limits(number))
    }

    /// The index of the rule's item, if the rule is about this questionnaire.
    pub(super) fn item_in(&self, questionnaire: &Questionnaire) -> Option<usize> {
        let is_meant = name_key(self.questionnaire.as_deref()?) == name_key(&questionnaire.name);
        is_meant.then_some(self.item?.wrapping_sub(1))
    }

    /// Checks a rule about an answer against the questionnaires that the study asks.
    pub(super) fn check_item(&self, asked: &[&Questionnaire]) -> Result<(), InvalidValue> {
        let meant: Vec<_> = asked.iter().filter_map(|it| Some((it, self.item_in(it)?))).collect();
        let name = self.questionnaire.as_deref().unwrap_or_default();
        let names: std::collections::BTreeSet<_> = asked.iter().map(|it| it.name.as_str()).collect();
        let known = if names.is_empty() { "none".into() } else { Vec::from_iter(names).join(", ") };
        require(!meant.is_empty(), "questionnaire", format!("no step asks {name:?}; the study asks: {known}"))?;
        for (questionnaire, index) in meant {
            let count = questionnaire.items.len();
            require(index < count, "item", format!("{name} has the items 1 to {count}"))?;
            let item = &questionnaire.items[index];
            let cause = "above and below need a scale or free text; list choices under answers";
            require(item.choices.is_empty() || !self.has_limit(), "item", cause)?;
            item.check_listed("answers", &self.answers)?;
        }
        Ok(())
    }
}

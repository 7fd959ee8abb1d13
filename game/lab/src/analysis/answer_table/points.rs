//! Reads a cell as the answer to an item: a point of its scale, by number or by label, or else text.

use crate::files::name_key;
use crate::study::{Answer, Item};

const CHOICES_MAX: usize = 11;
const MISSING: [&str; 6] = ["", "na", "n/a", "#n/a", "nan", "null"];
/// These rise in one order only, so they are understood on five points where the key has no labels.
pub(super) const INTENSITIES: [&str; 5] = ["not at all", "slightly", "moderately", "fairly", "extremely"];

/// The points of an item's scale, from the lowest, each with its label's key or an empty one. Other items have none.
#[derive(PartialEq)]
pub(super) struct Points {
    points: Vec<(i16, String)>,
    /// Whether the labels are the [`INTENSITIES`], because the key has none.
    pub(super) has_usual_labels: bool,
}

impl Points {
    pub(super) fn of(item: &Item) -> Self {
        let point = |(shown, answer): (String, Answer)| {
            let Answer::Number(point) = answer else { return None };
            // The screen shows the number before the label.
            let label = shown.strip_prefix(&point.to_string()).filter(|rest| rest.is_empty() || rest.starts_with(' '));
            Some((point, label_key(label.unwrap_or(&shown))))
        };
        let mut points: Vec<_> = item.options().into_iter().filter_map(point).collect();
        let has_usual_labels = points.len() == INTENSITIES.len() && points.iter().all(|point| point.1.is_empty());
        if has_usual_labels {
            for (point, label) in points.iter_mut().zip(INTENSITIES) {
                point.1 = label.into();
            }
        }
        Self { points, has_usual_labels }
    }

    /// The lowest and the highest point, if the item is on a scale.
    pub(super) fn ends(&self) -> Option<[i16; 2]> {
        Some([self.points.first()?.0, self.points.last()?.0])
    }

    /// Whether a form that numbers its choices from 1 would give values that are too high. A slider has no choices.
    pub(super) fn starts_below_codes(&self) -> bool {
        self.points.len() <= CHOICES_MAX && self.ends().is_some_and(|ends| ends[0] < 1)
    }

    /// The error ends a sentence that begins "The cell holds this, ".
    pub(super) fn read(&self, text: &str) -> Result<Option<Answer>, String> {
        if self.points.is_empty() {
            return Ok((!is_missing(text)).then(|| Answer::Text(text.into())));
        }
        let point = if let Some(number) = number(text).filter(|_| !is_missing(text)) {
            self.numbered(number)?
        } else if let Some(point) = self.labelled(text)? {
            point
        } else if is_missing(text) {
            return Ok(None);
        } else {
            self.numbered_and_labelled(text)?
        };
        Ok(Some(Answer::Number(point)))
    }

    /// Whether the text is an answer on this scale, or on a form's own that counts from 1.
    pub(super) fn is_plausible(&self, text: &str) -> bool {
        let is_code = number(text).is_some_and(|code| code == self.points.len() as f64);
        !self.points.is_empty() && (is_code || self.read(text).is_ok())
    }

    fn numbered(&self, number: f64) -> Result<i16, String> {
        self.points.iter().map(|point| point.0).find(|&point| f64::from(point) == number).ok_or_else(|| {
            let [from, to] = self.ends().unwrap_or_default();
            let cure = if self.starts_below_codes() && number > to.into() && number <= self.points.len() as f64 {
                "; if the form counts from 1, export its labels instead, or recode its values"
            } else if number > from.into() && number < to.into() {
                "; it lies between two of the points"
            } else {
                ""
            };
            format!("which is off the scale of {from} to {to}{cure}")
        })
    }

    /// A label may stand beside its translation.
    fn labelled(&self, text: &str) -> Result<Option<i16>, String> {
        let among = |keys: Vec<String>| -> Vec<_> {
            self.points.iter().filter(|point| !point.1.is_empty() && keys.contains(&point.1)).collect()
        };
        let mut found = among(vec![label_key(text)]);
        if found.is_empty() && !is_missing(text) && !text.contains(char::is_numeric) {
            found = among(text.split(['/', '\n']).map(label_key).collect());
        }
        match found[..] {
            [first, second, ..] => Err(format!("which fits the labels of both {} and {}", first.0, second.0)),
            _ => Ok(found.first().map(|point| point.0)),
        }
    }

    fn numbered_and_labelled(&self, text: &str) -> Result<i16, String> {
        let Some((number, label)) = number_and_label(text) else { return Err(self.unknown(text)) };
        match self.labelled(label)? {
            Some(point) if f64::from(point) != number => Err(format!(
                "but that label is point {point} of the questionnaire's scale; take the numbers out of the answers, or \
                 score with a copy of the questionnaire that counts as the form does"
            )),
            _ => self.numbered(number),
        }
    }

    fn unknown(&self, text: &str) -> String {
        let [from, to] = self.ends().unwrap_or_default();
        let labels: Vec<_> = self.points.iter().map(|point| point.1.as_str()).filter(|it| !it.is_empty()).collect();
        let cure =
            "put the form's labels into a copy of the questionnaire, which `study copy` writes, or export numbers";
        if text.starts_with('=') {
            "a formula that was saved without its result; open the table in a spreadsheet, and save it again".into()
        } else if text.contains(char::is_numeric) || !text.starts_with(char::is_alphabetic) {
            format!("which is not one point of the scale of {from} to {to}")
        } else if self.has_usual_labels || labels.is_empty() {
            format!("but the questionnaire has no labels for its scale of {from} to {to}; {cure}")
        } else {
            format!("which is none of the scale's labels ({}); {cure}", labels.join(", "))
        }
    }
}

pub(super) fn is_missing(text: &str) -> bool {
    MISSING.iter().any(|missing| text.eq_ignore_ascii_case(missing))
}

/// A spreadsheet may show 3 as 3.0 or 3,00.
pub(super) fn number(text: &str) -> Option<f64> {
    text.parse().or_else(|_| name_key(text).replace(',', ".").replace('−', "-").parse()).ok()
}

fn label_key(label: &str) -> String {
    name_key(label).replace('’', "'").split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Takes apart `2 - Half true` and `Half true (2)`, but not `2 or 3`.
fn number_and_label(text: &str) -> Option<(f64, &str)> {
    let (digits, label) = match text.strip_suffix(')').and_then(|text| text.rsplit_once('(')) {
        Some((label, digits)) if number(digits).is_some() => (digits, label),
        _ => text.split_at(text.find(char::is_alphabetic)?),
    };
    let label = if digits.ends_with('(') { label.trim_end_matches(')') } else { label };
    let digits = digits.trim_end_matches(|it: char| it.is_whitespace() || "-–—=:.)(".contains(it));
    Some((number(digits)?, label)).filter(|_| !label.contains(char::is_numeric))
}

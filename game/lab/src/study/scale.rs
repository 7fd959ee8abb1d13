//! A rating scale: a few points to choose from, a slider, or a visual analogue scale.

use serde::{Deserialize, Serialize};

use super::limits::{InvalidValue, fits_screen, require};

/// As many as fit on the screen: enough for a scale of 0 to 10.
pub(super) const OPTIONS_MAX: usize = 11;
const SLIDER_POINTS_MAX: usize = 1001;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Scale {
    pub(crate) from: i16,
    pub(crate) to: i16,
    /// None, one for each end, or one for each point.
    #[serde(default)]
    pub(crate) labels: Vec<String>,
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub(crate) step: i16,
    #[serde(default, skip_serializing_if = "Style::is_points")]
    style: Style,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Style {
    #[default]
    Points,
    Slider,
    #[serde(alias = "analog")]
    Analogue,
}

/// A scale that is answered by a place on a line.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Slider {
    /// From left to right.
    pub points: Vec<i16>,
    /// They are evenly spaced from one end to the other.
    pub labels: Vec<String>,
    /// A visual analogue scale shows no number and no ticks.
    pub is_analogue: bool,
}

impl Style {
    fn is_points(&self) -> bool {
        *self == Self::Points
    }
}

fn one() -> i16 {
    1
}

fn is_one(step: &i16) -> bool {
    *step == 1
}

impl Scale {
    pub(crate) fn contains(&self, point: i16) -> bool {
        let above_first = i32::from(point) - i32::from(self.from);
        (self.from..=self.to).contains(&point) && above_first.checked_rem(self.step.into()) == Some(0)
    }

    pub(crate) fn points(&self) -> impl Iterator<Item = i16> {
        (self.from..=self.to).step_by(self.step.max(1) as usize)
    }

    pub(crate) fn label(&self, point: i16) -> Option<&str> {
        let label = match &self.labels[..] {
            [low, high] => [(self.from, low), (self.to, high)].into_iter().find(|end| end.0 == point),
            each => self.points().zip(each).find(|it| it.0 == point),
        };
        label.map(|(_, label)| label.as_str())
    }

    pub(super) fn slider(&self) -> Option<Slider> {
        (!self.style.is_points()).then(|| Slider {
            points: self.points().collect(),
            labels: self.labels.clone(),
            is_analogue: self.style == Style::Analogue,
        })
    }

    pub(super) fn check(&self, key: &str) -> Result<(), InvalidValue> {
        require(self.step >= 1, format!("{key}.step"), "step must be 1 or more")?;
        let points = self.points().count();
        if self.style.is_points() {
            let cause = "a scale must rise through 2 to 11 points; for more, give it style = \"slider\"";
            require((2..=OPTIONS_MAX).contains(&points), key, cause)?;
        } else {
            let cause = format!("a slider must rise through 2 to {SLIDER_POINTS_MAX} points");
            require((2..=SLIDER_POINTS_MAX).contains(&points), key, cause)?;
        }
        let Self { from, to, step, .. } = self;
        require(self.contains(*to), format!("{key}.step"), format!("steps of {step} from {from} do not end at {to}"))?;

        let key = format!("{key}.labels");
        let has_room_for_all = points <= OPTIONS_MAX;
        let or_all = if has_room_for_all { format!(", or for all {points} points") } else { String::new() };
        let is_labelled = [0, 2].contains(&self.labels.len()) || (has_room_for_all && self.labels.len() == points);
        require(is_labelled, &key, format!("give a label for each end{or_all}"))?;
        self.labels.iter().try_for_each(|label| fits_screen(&key, label, 55))
    }
}

//! Which eye the point of gaze is taken from.

use serde::{Deserialize, Serialize};

use crate::{Eye, Reading, ScreenFraction};

/// With a squint or one weak eye, the point of the good eye is nearer the truth than that of both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum EyeChoice {
    /// The source's own point for the two eyes.
    #[default]
    Both,
    Left,
    Right,
}

impl EyeChoice {
    pub const ALL: [Self; 3] = [Self::Both, Self::Left, Self::Right];

    pub fn is_both(&self) -> bool {
        *self == Self::Both
    }

    /// The chosen eye's point. That of both is their mean, or the point of the only one that is seen.
    pub fn point(self, [left, right]: [Eye; 2]) -> Option<ScreenFraction> {
        match (self, left.point, right.point) {
            (Self::Left, left, _) => left,
            (Self::Right, _, right) => right,
            (Self::Both, Some(left), Some(right)) => {
                Some(ScreenFraction { x: left.x.midpoint(right.x), y: left.y.midpoint(right.y) })
            }
            (Self::Both, left, right) => left.or(right),
        }
    }

    /// A reading that does not tell the eyes apart stays as it is.
    pub(crate) fn apply(self, reading: Reading) -> Reading {
        if self.is_both() || !reading.tells_eyes_apart() {
            return reading;
        }
        let point = self.point(reading.each_eye);
        Reading { point: point.unwrap_or(reading.point), valid: point.is_some(), vendor_filtered: false, ..reading }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(x: f32) -> Eye {
        Eye { point: Some(ScreenFraction { x, y: 0.5 }), ..Eye::default() }
    }

    fn xs(reading: Reading) -> [Option<f32>; 3] {
        EyeChoice::ALL.map(|eye| eye.apply(reading)).map(|chosen| chosen.valid.then_some(chosen.point.x))
    }

    #[test]
    fn the_other_eye_never_stands_in_for_the_chosen_one() {
        assert_eq!(xs(Reading::of_eyes([at(0.25), at(0.75)])), [Some(0.5), Some(0.25), Some(0.75)]);
        assert_eq!(xs(Reading::of_eyes([Eye::default(), at(0.75)])), [Some(0.75), None, Some(0.75)]);
    }

    #[test]
    fn a_source_with_one_point_gives_it_for_every_choice() {
        assert_eq!(xs(Reading::new(at(0.25).point)), [Some(0.25); 3]);
    }
}

//! Which eye the point of gaze is taken from.

use serde::{Deserialize, Serialize};

use crate::{Eye, ScreenFraction};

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
}

//! The editions of the expedition. A study may be half run, so an edition that has been released never changes.

use std::fmt;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

/// Which world and rules an expedition has. Files give it as a number, and one that gives none is of the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
#[serde(try_from = "u8", into = "u8")]
#[non_exhaustive]
pub enum Edition {
    /// The clearings lie in a line, with their enemies ahead.
    #[default]
    First = 1,
    /// Paths bend and branch over ladders and lifts, and enemies rise on every side.
    Second = 2,
}

impl Edition {
    pub const LATEST: Self = Self::Second;
}

impl TryFrom<u8> for Edition {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        Self::VARIANTS.iter().copied().find(|&edition| edition as u8 == number).ok_or("the edition must be 1 or 2")
    }
}

impl From<Edition> for u8 {
    fn from(edition: Edition) -> Self {
        edition as Self
    }
}

impl fmt::Display for Edition {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        u8::from(*self).fmt(out)
    }
}

//! The cameras that a player can choose from.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray, VariantNames};

/// What turns the view in an expedition.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display, EnumString, VariantArray, VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[non_exhaustive]
pub enum CameraKind {
    /// The hand alone turns the view.
    #[default]
    Manual,
    /// Alston and Jhala's camera, which brings whatever is looked at to the middle.
    Direct,
    /// The view turns for a steady look beyond a dead zone, and the hand aims freely.
    Assisted,
    /// The same, at the speed that a trained model gives.
    Learned,
    /// A control for comparisons: the view never turns, and the hand aims freely.
    Still,
}

impl CameraKind {
    /// Those that a person can finish an expedition with.
    pub const PLAYABLE: &[Self] = &[Self::Manual, Self::Direct, Self::Assisted, Self::Learned];

    pub fn needs_tracker(self) -> bool {
        !matches!(self, Self::Manual | Self::Still)
    }

    pub(crate) fn is_manual(&self) -> bool {
        *self == Self::Manual
    }

    /// Whether the hand moves the reticle about the window, and not the view.
    pub fn frees_the_reticle(self) -> bool {
        matches!(self, Self::Assisted | Self::Learned | Self::Still)
    }
}

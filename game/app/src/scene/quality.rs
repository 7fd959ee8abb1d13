//! The graphics quality levels. Threats, and the trees that the rules place, are the same at every level.

use serde::{Deserialize, Serialize};
use zr_render::{AdapterClass, Detail};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum, strum::Display)]
#[serde(rename_all = "lowercase")]
pub enum Quality {
    Low,
    Medium,
    High,
}

/// How much decoration a quality level draws. Counts are for one tile.
pub(super) struct Density {
    pub props: u32,
    /// On top of the rock walls beside the path.
    pub wall_trees: u32,
    /// Specks of light, such as fireflies.
    pub motes: u32,
    /// How far off small things are still drawn.
    pub undergrowth_m: f32,
    /// A tree behind more forest than this is drawn with its low-detail model.
    pub full_detail_m: f32,
}

impl Quality {
    /// The default for a class of GPU.
    pub fn for_adapter(class: AdapterClass) -> Self {
        match class {
            AdapterClass::Software => Self::Low,
            AdapterClass::Integrated => Self::Medium,
            AdapterClass::Discrete => Self::High,
        }
    }

    pub fn detail(self, render_scale: f32) -> Detail {
        Detail { antialiasing: self != Self::Low, shadows: self == Self::High, render_scale }
    }

    pub(super) fn density(self) -> Density {
        match self {
            Self::Low => Density { props: 5, wall_trees: 4, motes: 4, undergrowth_m: 26.0, full_detail_m: 13.0 },
            Self::Medium => Density { props: 9, wall_trees: 8, motes: 7, undergrowth_m: 40.0, full_detail_m: 20.0 },
            Self::High => {
                Density { props: 16, wall_trees: 18, motes: 12, undergrowth_m: 56.0, full_detail_m: f32::INFINITY }
            }
        }
    }
}

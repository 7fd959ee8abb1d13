//! An expedition's settings.

use serde::{Deserialize, Serialize};

use super::checkpoint::Checkpoint;
use super::director::Director;
use super::edition::Edition;
use super::steering::CameraKind;

/// What is decided before an expedition starts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Setup {
    pub edition: Edition,
    pub director: Director,
    /// The game answers the signs of an amateur or an expert.
    pub adapt: bool,
    #[serde(skip_serializing_if = "CameraKind::is_manual")]
    pub camera: CameraKind,
    /// Directors avoid rosters like those just met.
    pub variety: bool,
    /// Whether the expedition starts at the practice clearing, and not at the first.
    pub practice: bool,
    /// The expedition is won after this many clearings, even short of the last.
    pub clearings: Option<u32>,
    /// Where to start instead.
    pub checkpoint: Option<Checkpoint>,
}

impl Setup {
    /// Whether the camera can be switched during a run.
    pub fn lets_camera_change(&self) -> bool {
        self.edition != Edition::First
    }

    /// Whether the learned camera may steer at some time in the run.
    pub fn needs_model(&self) -> bool {
        self.camera == CameraKind::Learned || self.lets_camera_change()
    }
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            edition: Edition::First,
            director: Director::Skill,
            adapt: true,
            camera: CameraKind::Manual,
            variety: true,
            practice: true,
            clearings: None,
            checkpoint: None,
        }
    }
}

//! `webcam.toml`: the last calibration of the webcam, and where the face models are kept.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use zr_webcam::{GazeMap, MODELS_VARIABLE};

use super::{Settings, Store, Stored};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WebcamCalibration {
    version: i64,
    pub map: Option<GazeMap>,
}

impl WebcamCalibration {
    pub fn new(map: Option<GazeMap>) -> Self {
        Self { version: Self::VERSION, map }
    }
}

impl Default for WebcamCalibration {
    fn default() -> Self {
        Self::new(None)
    }
}

impl Stored for WebcamCalibration {
    const FILE_NAME: &str = "webcam.toml";
    const VERSION: i64 = 1;
}

/// The variable comes first, and then the setting. A relative setting counts from the settings' `folder`.
pub fn models_folder(settings: &Settings, folder: Option<&Path>) -> PathBuf {
    let by_setting =
        || folder.unwrap_or(Path::new("")).join(settings.webcam.models.as_deref().unwrap_or("models".as_ref()));
    std::env::var_os(MODELS_VARIABLE).filter(|named| !named.is_empty()).map_or_else(by_setting, PathBuf::from)
}

/// The same, for a command that has no other use for the user's settings.
pub fn users_models_folder() -> PathBuf {
    let mut store = Store::of_user();
    let settings = store.load_or_warn();
    models_folder(&settings, store.folder())
}

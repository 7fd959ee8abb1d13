//! Whether a run can have the gaze camera that was chosen, and whether it is kept to train one on.

use zr_rules::RunConfig;
use zr_rules::expedition::CameraKind;
use zr_runtime::GazeInput;

use crate::settings::LayeredSettings;
use crate::ui::TrainingStatus;

/// Why no gaze camera can work just now.
pub fn problem(settings: &LayeredSettings, gaze: &GazeInput) -> Option<&'static str> {
    let has_no_eyes = gaze.is_pointer() && settings.player().is_none();
    has_no_eyes.then_some("The gaze cameras need an eye tracker, and none is in use.")
}

/// For a run that is about to start.
pub fn warnings(
    config: &RunConfig,
    training: &TrainingStatus,
    settings: &LayeredSettings,
    gaze: &GazeInput,
) -> Vec<String> {
    let camera = config.expedition.camera;
    let mut warnings = Vec::new();
    if config.switches().roams && camera.needs_tracker() {
        let lacks_model = camera == CameraKind::Learned && config.camera_model.is_none();
        warnings.extend(training.damage.clone().filter(|_| lacks_model));
        warnings
            .extend(problem(settings, gaze).map(|problem| format!("{problem} The mouse turns the view meanwhile.")));
    }
    warnings
}

/// A camera learns from how the hand turns the view while a tracker watches the eyes.
pub fn keeps_for_training(config: &RunConfig, settings: &LayeredSettings, gaze: &GazeInput) -> bool {
    let is_turned_by_hand = config.switches().roams && config.expedition.camera == CameraKind::Manual;
    settings.effective().camera.keeps_runs && is_turned_by_hand && gaze.is_tracker()
}

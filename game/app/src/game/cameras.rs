//! Which camera an expedition gets, and whether it is kept to train on.

use std::path::PathBuf;

use zr_rules::RunConfig;
use zr_rules::expedition::CameraKind;

use super::Game;

impl Game {
    /// The flag's, until the player chooses another.
    pub(super) fn camera(&self) -> CameraKind {
        self.camera_flag.unwrap_or(if self.is_piloted() { CameraKind::Manual } else { self.settings.camera.kind })
    }

    pub(super) fn is_piloted(&self) -> bool {
        self.flags.as_ref().is_some_and(|flags| flags.player.is_some())
    }

    /// Why no gaze camera can work just now.
    pub(super) fn camera_objection(&self) -> Option<&'static str> {
        (self.gaze.is_pointer() && !self.is_piloted())
            .then_some("The gaze cameras need an eye tracker, and none is in use.")
    }

    pub(super) fn fit_camera(&mut self, config: &mut RunConfig) {
        config.expedition.camera = self.camera();
        if !self.is_piloted() {
            config.camera_model = config.camera_model.take().or(self.teacher.model.clone());
        }
        if !(config.switches().roams && self.camera().needs_tracker()) {
            return;
        }
        if let Some(cause) = self
            .teacher
            .damage
            .clone()
            .filter(|_| self.camera() == CameraKind::Learned && config.camera_model.is_none())
        {
            self.warn(cause);
        }
        if let Some(objection) = self.camera_objection() {
            self.warn(format!("{objection} The mouse turns the view meanwhile."));
        }
    }

    pub(super) fn folder_to_keep(&mut self, config: &RunConfig) -> Option<PathBuf> {
        let teaches =
            config.switches().roams && config.expedition.camera == CameraKind::Manual && self.gaze.is_tracker();
        let folder = (teaches && self.settings.camera.keeps_runs).then(|| self.teacher.folder_for_a_run())?;
        folder.map_err(|error| self.warn(format!("This run cannot be kept for your camera: {error}."))).ok()
    }

    /// A recording that nobody asked for by name is not worth the player's run.
    pub(super) fn excuse_a_kept_run(&mut self, recorded: anyhow::Result<()>) -> anyhow::Result<()> {
        match recorded {
            Err(error) if self.study.is_none() && !self.recordings.are_wanted() => {
                self.recordings.give_up(self.run.as_mut());
                self.warn(format!("The rest of this run is not kept for your camera. {error}"));
                Ok(())
            }
            recorded => recorded,
        }
    }

    pub(super) fn follow_teacher(&mut self) {
        if self.teacher.poll() && self.teacher.outcome.as_ref().is_some_and(Result::is_ok) {
            self.hint("Your camera is trained. Choose Learned as the camera to use it.".into());
        }
    }
}

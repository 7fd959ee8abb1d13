//! The player's webcam: when it is offered, opened and closed, and what is kept of its calibration.

use anyhow::Result;
use zr_lab::study::Prompt;
use zr_runtime::{Context, GazeChoice, GazeInput, TrackerChoice};
use zr_webcam::{CameraChoice, KIND, Setup, Watch, Webcam, connected_cameras};

use super::face_models::FaceModels;
use super::launch::Launch;
use super::profile::Profile;
use crate::screens::TrackerAccuracy;
use crate::settings::LayeredSettings;
use crate::store::models_folder;
use crate::ui::{Page, WebcamRequest, WebcamView};

pub struct WebcamControl {
    models: FaceModels,
    /// Of the webcam that was opened last.
    watch: Watch,
    camera: CameraChoice,
    /// The numbers of the cameras that were there when it was opened.
    cameras: Vec<u32>,
    /// Absent in a study or a measurement, where nothing is offered, and once a tracker has been looked for.
    start: Option<Start>,
    due_page: Option<Page>,
    /// What takes over when it is closed: the search for a tracker, or the pointer.
    instead: GazeChoice,
    is_for_study: bool,
}

/// Where the player wanted to be when they started the game.
#[derive(Clone, Copy, PartialEq)]
enum Start {
    Menu,
    Run,
}

impl WebcamControl {
    pub fn new(launch: &Launch, profile: &Profile) -> Self {
        let folder = launch.models.clone().unwrap_or_else(|| models_folder(profile.saved_settings(), profile.folder()));
        let has_a_player = launch.study.is_none() && launch.photodiode.is_none() && !launch.is_scripted();
        Self {
            models: FaceModels::in_folder(folder),
            watch: Watch::default(),
            camera: CameraChoice::First,
            cameras: Vec::new(),
            start: has_a_player.then_some(if launch.run.is_some() { Start::Run } else { Start::Menu }),
            due_page: None,
            instead: match &launch.window.gaze {
                search @ GazeChoice::Auto(_) => search.clone(),
                _ => GazeChoice::Pointer,
            },
            is_for_study: launch.study.is_some(),
        }
    }

    /// Gives the source that `--gaze webcam` names the player's models and calibration. The flag counts as a yes.
    pub fn adopt(&mut self, named: TrackerChoice, settings: &LayeredSettings, profile: &mut Profile) -> GazeChoice {
        let camera = named.argument.as_deref().and_then(|text| CameraChoice::parse(Some(text)).ok());
        self.source(camera.unwrap_or_else(|| saved_camera(settings)), profile)
    }

    fn source(&mut self, camera: CameraChoice, profile: &mut Profile) -> GazeChoice {
        self.models.check();
        self.watch = Watch::default();
        self.watch.set_off(self.is_for_study);
        self.camera = camera.clone();
        let is_real = !matches!(camera, CameraChoice::Folder(_));
        self.cameras = if is_real { connected_cameras().into_iter().map(|it| it.0).collect() } else { Vec::new() };
        let setup =
            Setup { models: self.models.folder.clone(), map: profile.load_webcam_map(), watch: self.watch.clone() };
        let open = move |_: Option<&str>| Ok(Box::new(Webcam::new(camera.clone(), setup.clone())) as _);
        GazeChoice::Tracker(TrackerChoice::new(&KIND, None).opened_by(open))
    }

    /// Once it is known that there is no tracker, this opens a webcam that was allowed before, or offers it.
    pub fn update(&mut self, settings: &LayeredSettings, profile: &mut Profile, gaze: &mut GazeInput) -> Result<()> {
        self.models.poll();
        if let Some(live) = gaze.connected_mut().filter(|_| !self.is_for_study) {
            self.watch.set_off(live.is_set_aside);
        }
        if self.models.problem().is_some() && gaze.is_webcam() && gaze.is_streaming() {
            self.models.check();
        }
        let Some(start) = self.start.take_if(|_| !gaze.is_undecided()) else { return Ok(()) };
        match settings.effective().webcam.allowed {
            _ if !gaze.has_found_nothing() => {}
            Some(true) => gaze.switch_to(&self.source(saved_camera(settings), profile))?,
            None if start == Start::Menu => self.due_page = Some(Page::WebcamOffer),
            _ => {}
        }
        let is_ready = self.is_calibrated() && self.models.problem().is_none();
        if gaze.is_webcam() && (start == Start::Menu || !is_ready) {
            self.due_page = Some(Page::Webcam);
        }
        Ok(())
    }

    /// A study's camera is on from its first calibration, which comes after any consent, until its end.
    pub fn follow_study(&self, prompt: &Prompt) {
        match prompt {
            Prompt::Calibration { .. } => self.watch.set_off(false),
            Prompt::Finished | Prompt::EndedEarly { .. } => self.watch.set_off(true),
            _ => {}
        }
    }

    /// The page that the player should see before they play.
    pub fn take_due_page(&mut self) -> Option<Page> {
        self.due_page.take()
    }

    /// Returns whether the gaze now comes from another source.
    pub fn carry_out(
        &mut self,
        request: WebcamRequest,
        settings: &mut LayeredSettings,
        profile: &mut Profile,
        gaze: &mut GazeInput,
    ) -> Result<bool> {
        let camera = match request {
            WebcamRequest::Download => {
                self.models.download();
                return Ok(false);
            }
            WebcamRequest::Decline => {
                settings.change_base(|settings| settings.webcam.allowed = Some(false));
                return if gaze.is_webcam() { gaze.switch_to(&self.instead).map(|()| true) } else { Ok(false) };
            }
            WebcamRequest::Allow => {
                settings.change_base(|settings| settings.webcam.allowed = Some(true));
                saved_camera(settings)
            }
            WebcamRequest::NextCamera => {
                let number = self.next_camera();
                settings.change_base(|settings| settings.webcam.number = number);
                number.map_or(CameraChoice::First, CameraChoice::Number)
            }
            WebcamRequest::Forget => {
                profile.save_webcam_map(None);
                if !gaze.has_webcam() {
                    return Ok(false);
                }
                // One that is set aside still holds the calibration, and must not be turned on.
                if !gaze.is_webcam() {
                    return gaze.switch_to(&self.instead).map(|()| true);
                }
                self.camera.clone()
            }
        };
        gaze.switch_to(&self.source(camera, profile)).map(|()| true)
    }

    /// `None` stands for the first.
    fn next_camera(&self) -> Option<u32> {
        match self.camera {
            CameraChoice::Number(now) => self.cameras.iter().copied().find(|&number| number > now),
            _ => self.cameras.get(1).copied(),
        }
    }

    fn is_calibrated(&self) -> bool {
        self.watch.map().is_some()
    }

    pub fn save_calibration(&self, profile: &mut Profile) {
        profile.save_webcam_map(self.watch.map().as_deref().cloned());
    }

    /// Absent unless the webcam is in use. Its mirror is made only for a screen that `shows_mirror`.
    pub fn view(&self, shows_mirror: bool, accuracy: &TrackerAccuracy, context: &Context) -> Option<WebcamView> {
        context.gaze.is_webcam().then(|| WebcamView {
            mirror: shows_mirror.then(|| self.watch.mirror()).flatten(),
            is_calibrated: self.is_calibrated(),
            verdict: accuracy.quality.map(|quality| quality.verdict),
            has_other_camera: self.next_camera().is_some() || matches!(self.camera, CameraChoice::Number(_)),
            models: self.models.view(),
        })
    }
}

fn saved_camera(settings: &LayeredSettings) -> CameraChoice {
    let saved = &settings.effective().webcam;
    let by_number = saved.number.map_or(CameraChoice::First, CameraChoice::Number);
    saved.pictures.clone().map_or(by_number, CameraChoice::Folder)
}

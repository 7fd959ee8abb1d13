//! What the command line asked for, and the context and settings that follow from it.

use std::path::PathBuf;

use anyhow::{Context as _, Result};
use zr_gaze::AddedDelay;
use zr_runtime::{Context, GazeChoice, Photodiode, ShaderFolder, TrackerChoice, Viewing};

use super::probe::GazeTarget;
use crate::cli::{RunArgs, WindowArgs};
use crate::screens::StudyScreen;
use crate::settings::{LayeredSettings, Overrides};
use crate::store::Settings;
use crate::ui::Language;

pub struct Launch {
    pub window: WindowArgs,
    /// Absent to open the menu.
    pub run: Option<RunArgs>,
    /// The menu was opened with `--eyes-only`.
    pub eyes_only: bool,
    pub photodiode: Option<Photodiode>,
    /// Present to measure latency.
    pub gaze_target: Option<GazeTarget>,
    pub record: Option<PathBuf>,
    /// With how its participant sits.
    pub study: Option<(StudyScreen, Viewing)>,
    /// The folder of the face models, if the settings are not to say it.
    pub models: Option<PathBuf>,
}

impl Launch {
    pub fn menu(window: WindowArgs) -> Self {
        Self {
            window,
            run: None,
            eyes_only: false,
            photodiode: None,
            gaze_target: None,
            record: None,
            study: None,
            models: None,
        }
    }

    pub fn play(run: RunArgs, window: WindowArgs, photodiode: bool, flash_on_loss: bool) -> Self {
        let photodiode = flash_on_loss.then_some(Photodiode::LostEyes).or(photodiode.then_some(Photodiode::RightHalf));
        Self { run: Some(run), photodiode, ..Self::menu(window) }
    }

    /// Nobody need be at the keys, so the game closes with the run.
    pub(super) fn is_scripted(&self) -> bool {
        let plays_a_file = matches!(self.window.gaze, GazeChoice::File(_));
        self.run.as_ref().is_some_and(|flags| flags.seconds.is_some() || flags.player.is_some() || plays_a_file)
    }

    pub(super) fn open_shaders(&self) -> Result<Option<ShaderFolder>> {
        let folder = self.window.shaders.clone().map(ShaderFolder::open);
        folder.transpose().context("--shaders needs a copy of the folder shaders/wgsl")
    }

    pub(super) fn open_context(
        &self,
        settings: &Settings,
        webcam: impl FnOnce(TrackerChoice) -> GazeChoice,
    ) -> Result<Context> {
        let is_simulated = self.run.as_ref().is_some_and(|run| run.player.is_some());
        if is_simulated && !matches!(self.window.gaze, GazeChoice::Auto(_)) {
            eprintln!("A simulated player has eyes of its own, so --gaze is not used.");
        }
        let delay = match &self.study {
            Some((study, _)) if study.session().adds_delay() => AddedDelay::Adjustable,
            _ => AddedDelay::Fixed(self.window.delay()),
        };
        let gaze = match self.window.gaze.clone() {
            _ if is_simulated => GazeChoice::Pointer,
            GazeChoice::Tracker(tracker) if tracker.kind.name == zr_lsl::KIND.name => {
                let mapping = settings.gaze.lsl.clone();
                GazeChoice::Tracker(tracker.opened_by(move |stream| zr_lsl::source(stream, mapping.clone())))
            }
            GazeChoice::Tracker(tracker) if tracker.kind.name == zr_webcam::KIND.name => webcam(tracker),
            other => other,
        };
        let mut context = Context::new(&gaze, delay)?;
        context.photodiode = self.photodiode;
        if self.gaze_target.is_some() {
            context.latency.keep_everything();
        }
        Ok(context)
    }

    pub(super) fn language(&self) -> Language {
        let session = self.study.as_ref().map(|(study, _)| study.session());
        session.map_or_else(Language::default, |session| Language::new(session.phrases().clone(), session.font()))
    }

    pub(super) fn settings(&self, saved: &Settings) -> Result<LayeredSettings> {
        let mut overrides = Overrides::of_flags(&self.window, self.run.clone());
        overrides.eyes_only |= self.eyes_only;
        overrides.has_photodiode = self.photodiode.is_some();
        let base = match &self.study {
            Some((study, viewing)) => {
                overrides.study_viewing = Some(*viewing);
                overrides.is_distance_stated = matches!(study.session().viewing(), [_, Some(_)]);
                study.session().settings()?
            }
            None => saved.clone(),
        };
        Ok(LayeredSettings::new(base, overrides))
    }
}

//! The one place where settings are merged. Each layer overrides those before it:
//!
//! 1. The defaults.
//! 2. The player's `settings.toml`. In a study its place is taken by the study's settings, and then the condition's.
//! 3. What a measurement needs: a study or the photodiode squares keep the render scale fixed, and a simulated player
//!    plays by the standard rules.
//! 4. The command line's flags. They are never saved, and a change in a menu ends that flag's hold.

use std::sync::Arc;

use zr_gaze::Delay;
use zr_lab::recording::Assumed;
use zr_players::PlayerSpec;
use zr_render::{AdapterClass, Detail};
use zr_rules::expedition::{CameraKind, CameraModel, Setup};
use zr_rules::{Mode, Options, RunConfig, View};
use zr_runtime::{MonitorLayout, Viewing};

use crate::cli::{PictureArgs, RunArgs, TimingArgs, WindowArgs};
use crate::scene::Quality;
use crate::store::{SavedGame, Settings};

/// Layers 3 and 4.
#[derive(Default)]
pub struct Overrides {
    picture: PictureArgs,
    timing: TimingArgs,
    /// `--window` asks for a window even if full screen is saved.
    full_screen: Option<bool>,
    monitor: Option<u32>,
    camera: Option<CameraKind>,
    view: Option<View>,
    delay: Delay,
    /// The flags of `play`, which hold for every run until the game closes.
    run: Option<RunArgs>,
    pub eyes_only: bool,
    pub has_photodiode: bool,
    /// Present in a study: how its participant sits.
    pub study_viewing: Option<Viewing>,
    /// The study or one of its sittings has stated the viewing distance.
    pub is_distance_stated: bool,
}

impl Overrides {
    pub fn of_picture(picture: PictureArgs) -> Self {
        Self { picture, full_screen: picture.window.map(|_| false), ..Self::default() }
    }

    pub fn of_flags(window: &WindowArgs, run: Option<RunArgs>) -> Self {
        Self {
            timing: window.timing,
            monitor: window.monitor,
            camera: run.as_ref().and_then(|run| run.expedition.camera()),
            view: run.as_ref().and_then(|run| run.view),
            delay: window.delay(),
            eyes_only: run.as_ref().is_some_and(|run| run.eyes_only),
            run,
            ..Self::of_picture(window.picture)
        }
    }

    fn player(&self) -> Option<PlayerSpec> {
        self.run.as_ref()?.player()
    }

    fn apply(&self, mut settings: Settings) -> Settings {
        let Settings { display, timing, camera, game, .. } = &mut settings;
        if self.has_photodiode {
            display.render_scale = 1.0;
            display.battery_saver = false;
        }
        if self.has_photodiode || self.study_viewing.is_some() || self.picture.render_scale.is_some() {
            timing.adaptive_scale = false;
        }
        if self.player().is_some() {
            camera.kind = CameraKind::Manual;
        }

        display.window = self.picture.window.unwrap_or(display.window);
        display.full_screen = self.full_screen.unwrap_or(display.full_screen);
        display.monitor = self.monitor.or(display.monitor);
        display.quality = self.picture.quality.or(display.quality);
        display.render_scale = self.picture.render_scale.map_or(display.render_scale, |scale| scale as f32);
        timing.back_end = self.picture.backend.or(timing.back_end);
        timing.present_mode = self.timing.present_mode.or(timing.present_mode);
        timing.pacing = self.timing.pacing.unwrap_or(timing.pacing);
        timing.frame_cap = self.timing.frame_cap.or(timing.frame_cap);
        game.eyes_only.on |= self.eyes_only;
        game.view = self.view.unwrap_or(game.view);
        camera.kind = self.camera.unwrap_or(camera.kind);
        settings
    }
}

pub struct LayeredSettings {
    /// Layers 1 and 2, which is all that is ever saved.
    base: Settings,
    overrides: Overrides,
    effective: Settings,
    /// The setup of the next new expedition. The flags and the menu set it, and it is not saved.
    pub expedition: Setup,
}

impl LayeredSettings {
    pub fn new(base: Settings, overrides: Overrides) -> Self {
        let expedition = overrides.run.as_ref().map(|run| run.expedition.clone()).unwrap_or_default().setup();
        Self { effective: overrides.apply(base.clone()), base, overrides, expedition }
    }

    /// The settings for a command that draws with no regard to saved ones.
    pub fn of_picture(picture: PictureArgs) -> Self {
        Self::new(Settings::default(), Overrides::of_picture(picture))
    }

    pub fn base(&self) -> &Settings {
        &self.base
    }

    /// All of the layers, merged.
    pub fn effective(&self) -> &Settings {
        &self.effective
    }

    pub fn change_base(&mut self, change: impl FnOnce(&mut Settings)) {
        change(&mut self.base);
        self.effective = self.overrides.apply(self.base.clone());
    }

    /// Takes the settings back from a menu that was showing the effective ones. Only what the player changed there
    /// reaches the base.
    pub fn take_edits(&mut self, mut edited: Settings) {
        if edited == self.effective {
            return;
        }
        let Self { base, overrides: flags, effective: shown, .. } = self;
        macro_rules! unmerge {
            ($section:ident.$key:ident, $flag:expr) => {
                if edited.$section.$key == shown.$section.$key {
                    edited.$section.$key = base.$section.$key;
                } else {
                    $flag.take();
                }
            };
        }
        unmerge!(display.window, flags.picture.window);
        unmerge!(display.full_screen, flags.full_screen);
        unmerge!(display.monitor, flags.monitor);
        unmerge!(display.quality, flags.picture.quality);
        unmerge!(display.render_scale, flags.picture.render_scale);
        unmerge!(timing.back_end, flags.picture.backend);
        unmerge!(timing.present_mode, flags.timing.present_mode);
        unmerge!(timing.pacing, flags.timing.pacing);
        unmerge!(timing.frame_cap, flags.timing.frame_cap);
        unmerge!(timing.adaptive_scale, flags.picture.render_scale);
        unmerge!(camera.kind, flags.camera);
        unmerge!(game.view, flags.view);
        if edited.game.eyes_only.on == shown.game.eyes_only.on {
            edited.game.eyes_only.on = base.game.eyes_only.on;
        } else {
            flags.eyes_only = false;
        }
        if edited.display.battery_saver == shown.display.battery_saver {
            edited.display.battery_saver = base.display.battery_saver;
        }
        self.change_base(|base| *base = edited);
    }

    /// The simulated player that the flags name.
    pub fn player(&self) -> Option<PlayerSpec> {
        self.overrides.player()
    }

    pub fn monitor_flag(&self) -> Option<u32> {
        self.overrides.monitor
    }

    pub fn delay(&self) -> Delay {
        self.overrides.delay
    }

    pub fn quality(&self, adapter: AdapterClass) -> Quality {
        self.effective.display.quality.unwrap_or(Quality::for_adapter(adapter))
    }

    pub fn detail(&self, adapter: AdapterClass) -> Detail {
        self.quality(adapter).detail(self.effective.display.render_scale)
    }

    /// How the player sits before the monitor that gaze is measured on.
    pub fn viewing(&self, layout: &MonitorLayout) -> Viewing {
        self.effective.gaze.viewing(layout).or(self.overrides.study_viewing).unwrap_or_default()
    }

    /// What of that is a guess. Outside a study, a distance that was left at its default is taken to be one.
    pub fn assumed(&self, layout: &MonitorLayout) -> Assumed {
        // With no monitor, the geometry takes no account of what was stated.
        let Some(monitor) = layout.gaze_monitor() else { return Assumed { screen_size: true, distance: true } };
        let viewing = self.viewing(layout);
        Assumed {
            screen_size: viewing.diagonal_in.is_none() && monitor.size_mm.is_none(),
            distance: viewing.distance_cm == Viewing::default().distance_cm && !self.overrides.is_distance_stated,
        }
    }

    pub fn run_options(&self) -> Options {
        let mut standard = Options::default();
        standard.eyes_only.on = self.overrides.eyes_only;
        standard.view = self.overrides.view.unwrap_or_default();
        standard.comfort.gore = self.effective.game.comfort.gore;
        if self.player().is_some() { standard } else { self.effective.game }
    }

    /// A saved expedition brings its own seed and set-up. `own_model` is the camera that the player has trained.
    pub fn run_config(&self, mode: Mode, saved: Option<SavedGame>, own_model: Option<Arc<CameraModel>>) -> RunConfig {
        let fresh_seed = u64::from(std::time::UNIX_EPOCH.elapsed().unwrap_or_default().subsec_micros());
        let mut config = match &self.overrides.run {
            Some(flags) => flags.config(fresh_seed, None),
            None => RunConfig::new(mode, fresh_seed),
        };
        config.mode = mode;
        config.options = self.run_options();
        config.gaze_delay = self.delay();
        config.expedition = self.expedition;
        if let Some(saved) = saved {
            config.seed = saved.seed();
            config.expedition = saved.setup;
        }
        config.expedition.camera = self.effective.camera.kind;
        if self.player().is_none() && config.camera_model.is_none() {
            config.camera_model = own_model;
        }
        config
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_layer_overrides_those_before_it_and_only_an_edit_reaches_the_saved_one() {
        let mut saved = Settings::default();
        saved.display.quality = Some(Quality::Medium);
        saved.display.render_scale = 0.5;
        saved.display.battery_saver = true;
        let picture = PictureArgs { quality: Some(Quality::High), window: Some([800, 600]), ..PictureArgs::default() };
        let overrides = Overrides { has_photodiode: true, ..Overrides::of_picture(picture) };
        let mut layers = LayeredSettings::new(saved.clone(), overrides);
        let display = layers.effective().display;
        assert_eq!((display.vsync, display.quality, display.render_scale), (true, Some(Quality::High), 1.0));

        let mut edited = layers.effective().clone();
        edited.display.quality = Some(Quality::Low);
        layers.take_edits(edited);
        saved.display.quality = Some(Quality::Low);
        assert_eq!(layers.base(), &saved);
        let display = layers.effective().display;
        assert_eq!((display.quality, display.window, display.battery_saver), (Some(Quality::Low), [800, 600], false));
    }
}

//! What the game wants of the window and the renderer.

use zr_render::{AdapterClass, Detail};

use super::Game;
use crate::scene::Quality;
use crate::store::{Display, Settings};
use crate::ui::Page;

impl Game {
    /// The display settings, with the command line's in their place.
    pub fn display(&self) -> Display {
        let saved = self.settings.display;
        let flags = self.overrides;
        let measures = self.photodiode.is_some();
        Display {
            window: flags.window.unwrap_or(saved.window),
            full_screen: (saved.full_screen && !self.windowed_by_flag) || self.setup.is_some(),
            monitor: self.monitor_flag.or(saved.monitor),
            quality: flags.quality.or(saved.quality),
            render_scale: flags
                .render_scale
                .map_or(if measures { 1.0 } else { saved.render_scale }, |scale| scale as f32),
            battery_saver: saved.battery_saver && !measures,
            ..saved
        }
    }

    /// Takes the settings back from a menu that showed [`display`](Self::display). Only what the player
    /// changed there is saved, and it ends that flag's hold.
    pub(super) fn take_settings(&mut self, edited: Settings) {
        let shown = self.display();
        let new = edited.display;
        let mut saved = self.settings.display;
        let timing = self.take_timing(edited.timing);
        if new.window != shown.window {
            saved.window = new.window;
            self.overrides.window = None;
        }
        if new.full_screen != shown.full_screen {
            saved.full_screen = new.full_screen;
            self.windowed_by_flag = false;
        }
        if new.monitor != shown.monitor {
            saved.monitor = new.monitor;
            self.monitor_flag = None;
        }
        if new.quality != shown.quality {
            saved.quality = new.quality;
            self.overrides.quality = None;
        }
        if new.render_scale != shown.render_scale {
            saved.render_scale = new.render_scale;
            self.overrides.render_scale = None;
        }
        if new.battery_saver != shown.battery_saver {
            saved.battery_saver = new.battery_saver;
        }
        let kind = if edited.camera.kind == self.camera() {
            self.settings.camera.kind
        } else {
            self.camera_flag = None;
            edited.camera.kind
        };
        self.settings = edited;
        self.settings.camera.kind = kind;
        self.settings.timing = timing;
        self.settings.display = Display { vsync: new.vsync, ..saved };
    }

    /// The chosen monitor, else the tracked one. A saved one that is now unplugged is passed over.
    pub fn wanted_monitor(&self) -> Option<usize> {
        let chosen = self.display().monitor.and_then(|number| (number as usize).checked_sub(1));
        chosen.filter(|&index| index < self.desk.monitors.len()).or(self.tracked_monitor)
    }

    pub fn check_monitor_flag(&self) -> anyhow::Result<()> {
        let names: Vec<_> =
            (1..).zip(&self.desk.monitors).map(|(number, monitor)| format!("{number} ({})", monitor.name)).collect();
        let missing = self.monitor_flag.filter(|&number| number as usize > names.len());
        missing.map_or(Ok(()), |number| {
            Err(anyhow::anyhow!("there is no monitor {number}; choose from {}", names.join(", ")))
        })
    }

    pub(super) fn adapter_class(&self) -> AdapterClass {
        self.granted.as_ref().map_or(AdapterClass::Software, |granted| granted.class)
    }

    pub(super) fn quality(&self) -> Quality {
        self.quality_on(self.adapter_class())
    }

    fn quality_on(&self, class: AdapterClass) -> Quality {
        self.display().quality.unwrap_or(Quality::for_adapter(class))
    }

    pub fn detail(&self) -> Detail {
        self.detail_on(self.adapter_class())
    }

    pub fn detail_on(&self, class: AdapterClass) -> Detail {
        let share = if self.timing().adaptive_scale { self.instruments.governor.share() } else { 1.0 };
        self.quality_on(class).detail(self.display().render_scale * share)
    }

    pub fn holds_pointer(&self) -> bool {
        let by_hand = self.run.as_ref().is_some_and(|run| !run.is_piloted());
        self.focus == Some(true) && (self.is_measuring() || (by_hand && self.is_playing()))
    }

    pub fn turns_with_mouse(&self) -> bool {
        self.is_playing()
            && self.focus != Some(false)
            && self.run.as_ref().is_some_and(|run| run.world.expedition().is_some())
    }

    /// A game that is paused behind other windows keeps quiet.
    pub fn volume(&self) -> f32 {
        if self.focus == Some(false) && self.menus.page().is_some() { 0.0 } else { self.settings.volume }
    }

    pub fn title(&self) -> &'static str {
        match (self.menus.page(), &self.run) {
            _ if self.is_measuring() => "Zombie Runner - measuring",
            (Some(Page::Tracker | Page::Setup), _) => "Zombie Runner - eye tracker",
            (Some(Page::Study), _) => "Zombie Runner - study",
            (Some(_), None) => "Zombie Runner - menu",
            (Some(Page::GameOver), _) => "Zombie Runner - game over",
            (Some(_), _) => "Zombie Runner - paused",
            (None, _) if self.hold.is_some() => "Zombie Runner - waiting for the tracker",
            (None, _) => "Zombie Runner",
        }
    }
}

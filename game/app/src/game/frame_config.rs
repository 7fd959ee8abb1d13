//! What the game asks of the window, the driver and the pacer. It follows from the settings and what is on screen.

use anyhow::{Result, bail};
use zr_render::PresentMode;
use zr_runtime::{Activity, Config, Graphics, MonitorLayout, PointerMode};

use crate::screens::{RunScreen, Screen, ScreenStack};
use crate::settings::LayeredSettings;
use crate::ui::Page;

const BATTERY_HZ: f64 = 30.0;
const MENU_HZ: f64 = 30.0;
const UNFOCUSED_HZ: f64 = 10.0;

pub struct OnScreen<'a> {
    pub screens: &'a ScreenStack,
    pub run: Option<&'a RunScreen>,
    pub focus: Option<bool>,
}

impl<'a> OnScreen<'a> {
    /// Neither a screen nor a lost tracker holds up play.
    pub fn is_playing(&self) -> bool {
        self.screens.is_empty() && self.run.is_none_or(|run| run.gaze_loss.is_none())
    }

    pub fn run_in_play(&self) -> Option<&'a RunScreen> {
        self.run.filter(|_| self.is_playing())
    }

    pub fn turns_with_mouse(&self) -> bool {
        self.focus != Some(false) && self.run_in_play().is_some_and(RunScreen::moves_freely)
    }

    pub fn activity(&self) -> Activity {
        if self.is_playing() {
            Activity::Interactive
        } else if self.screens.is_measuring() || self.screens.page() == Some(Page::Head) {
            Activity::Animated
        } else {
            Activity::Idle
        }
    }

    pub fn config(&self, layers: &LayeredSettings, layout: &MonitorLayout) -> Config {
        let display = layers.effective().display;
        let timing = layers.effective().timing;
        let activity = self.activity();
        let frames_per_s_max = match activity {
            Activity::Idle if self.focus == Some(false) => UNFOCUSED_HZ,
            Activity::Idle => MENU_HZ,
            _ => play_hz(layers, layout),
        };
        let without_vsync = (!display.vsync).then_some(PresentMode::Immediate);
        Config {
            title: self.title(),
            window_px: display.window,
            // Set-up's targets lie at fractions of the whole monitor.
            full_screen: display.full_screen || self.screens.setup().is_some(),
            monitor: display.monitor.and_then(|number| (number as usize).checked_sub(1)),
            viewing: layers.viewing(layout),
            eye: layers.effective().gaze.eye,
            pointer: self.pointer(),
            activity,
            back_end: timing.back_end,
            present_mode: timing.present_mode.or(without_vsync),
            pacing: timing.pacing,
            frames_per_s_max: Some(frames_per_s_max),
            frame_budget_s: timing.adaptive_scale.then(|| frame_budget_s(layers, layout)),
            ..Config::default()
        }
    }

    fn pointer(&self) -> PointerMode {
        let is_played_by_hand = self.run_in_play().is_some_and(|screen| !screen.run.is_simulated());
        let is_needed = is_played_by_hand || self.screens.is_measuring();
        if !is_needed || self.focus != Some(true) {
            PointerMode::Free
        } else if self.turns_with_mouse() {
            PointerMode::MouseLook
        } else {
            PointerMode::Confined
        }
    }

    fn title(&self) -> &'static str {
        match (self.screens.top(), self.screens.page()) {
            (None, _) if self.is_playing() => "Zombie Runner",
            (None, _) => "Zombie Runner - waiting for the tracker",
            _ if self.screens.is_measuring() => "Zombie Runner - measuring",
            (Some(Screen::Setup(_)), _) | (_, Some(Page::Tracker)) => "Zombie Runner - eye tracker",
            (_, Some(Page::Webcam)) => "Zombie Runner - webcam",
            (Some(Screen::Study), _) => "Zombie Runner - study",
            _ if self.run.is_none() => "Zombie Runner - menu",
            (_, Some(Page::GameOver)) => "Zombie Runner - game over",
            _ => "Zombie Runner - paused",
        }
    }
}

fn play_hz(layers: &LayeredSettings, layout: &MonitorLayout) -> f64 {
    let settings = layers.effective();
    let cap_hz = settings.timing.frame_cap.map_or(layout.refresh_hz_or_usual(), f64::from);
    if settings.display.battery_saver { cap_hz.min(BATTERY_HZ) } else { cap_hz }
}

/// No sharpness is given up for more than 60 frames a second, unless the player's cap asks for them.
pub fn frame_budget_s(layers: &LayeredSettings, layout: &MonitorLayout) -> f64 {
    let wanted_hz = layers.effective().timing.frame_cap.map_or(MonitorLayout::USUAL_REFRESH_HZ, f64::from);
    1.0 / play_hz(layers, layout).min(wanted_hz).min(layout.refresh_hz_or_usual())
}

/// What the player asked for by name and did not get.
pub fn refusals(layers: &LayeredSettings, granted: &Graphics) -> Vec<String> {
    let asked = layers.effective().timing;
    let mut refusals = Vec::new();
    if let Some(back_end) = asked.back_end.filter(|&back_end| back_end != granted.back_end) {
        refusals.push(format!("The back end {back_end} does not work here."));
    }
    if let Some(mode) = asked.present_mode.filter(|&mode| mode != granted.present_mode) {
        refusals.push(format!("The driver does not offer {mode}."));
    }
    refusals
}

/// A saved monitor may have been unplugged since, but one that a flag names must be there.
pub fn check_monitor_flag(layers: &LayeredSettings, layout: &MonitorLayout) -> Result<()> {
    if let Some(number) = layers.monitor_flag().filter(|&number| number as usize > layout.monitors.len()) {
        let names: Vec<_> = (1..).zip(&layout.monitors).map(|(number, it)| format!("{number} ({})", it.name)).collect();
        bail!("there is no monitor {number}; choose from {}", names.join(", "));
    }
    Ok(())
}

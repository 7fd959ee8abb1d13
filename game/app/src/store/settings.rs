//! `settings.toml`. A key that is left out takes its default.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use strum::VariantArray;
use zr_gaze::EyeChoice;
use zr_lsl::Mapping;
use zr_platform::{Button, PacingMode, Stick, StickResponse};
use zr_render::{BackEnd, PresentMode};
use zr_rules::Options;
use zr_rules::expedition::CameraKind;
use zr_runtime::{MonitorLayout, Viewing};

use super::bindings::{Action, Bindings};
use super::{Stored, limits};
use crate::scene::Quality;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    version: i64,
    pub tutorial_done: bool,
    pub volume: f32,
    #[serde(skip_serializing_if = "is_default")]
    pub sound: Volumes,
    pub display: Display,
    #[serde(skip_serializing_if = "is_default")]
    pub text: Text,
    pub timing: Timing,
    pub gaze: Gaze,
    #[serde(skip_serializing_if = "is_default")]
    pub camera: Camera,
    #[serde(skip_serializing_if = "is_default")]
    pub webcam: Webcam,
    pub game: Options,
    pub controls: Controls,
}

fn is_default<T: Default + PartialEq>(section: &T) -> bool {
    *section == T::default()
}

/// Each is a share of the main volume.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Volumes {
    pub music: f32,
    pub effects: f32,
    pub ambience: f32,
}

impl Default for Volumes {
    fn default() -> Self {
        Self { music: 1.0, effects: 1.0, ambience: 1.0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Text {
    /// A factor on the size of the menus and the head-up display.
    pub size: f32,
    /// Each of night's tells is written out, with its direction.
    pub captions: bool,
}

impl Default for Text {
    fn default() -> Self {
        Self { size: 1.0, captions: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Display {
    pub window: [u32; 2],
    pub full_screen: bool,
    /// The monitor's number, from 1. Absent for the tracked monitor.
    pub monitor: Option<u32>,
    /// Absent to pick by the graphics adapter.
    pub quality: Option<Quality>,
    pub render_scale: f32,
    pub vsync: bool,
    pub battery_saver: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Timing {
    /// Absent for the first that works.
    pub back_end: Option<BackEnd>,
    /// Absent to follow `display.vsync`.
    pub present_mode: Option<PresentMode>,
    pub pacing: PacingMode,
    /// Absent for the display's rate.
    pub frame_cap: Option<u32>,
    pub adaptive_scale: bool,
    pub overlay: bool,
}

impl Default for Timing {
    fn default() -> Self {
        Self {
            back_end: None,
            present_mode: None,
            pacing: PacingMode::Auto,
            frame_cap: None,
            adaptive_scale: true,
            overlay: false,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Gaze {
    pub marker: bool,
    pub pause_without_eyes: bool,
    #[serde(skip_serializing_if = "EyeChoice::is_both")]
    pub eye: EyeChoice,
    #[serde(skip_serializing_if = "Mapping::is_empty")]
    pub lsl: Mapping,
    /// How the player sits at each monitor, by the name of its device, or else of its socket or slot.
    pub monitors: BTreeMap<String, Viewing>,
}

impl Gaze {
    /// What is kept for the monitor that gaze is measured on.
    pub fn viewing(&self, layout: &MonitorLayout) -> Option<Viewing> {
        let by_slot = || self.monitors.get(&layout.gaze_monitor()?.name);
        self.monitors.get(layout.gaze_monitor_key()?).or_else(by_slot).copied()
    }

    /// What was kept under the name of the monitor's slot goes, so that the next monitor there does not inherit it.
    pub fn set_viewing(&mut self, layout: &MonitorLayout, viewing: Viewing) {
        if let (Some(monitor), Some(key)) = (layout.gaze_monitor(), layout.gaze_monitor_key()) {
            self.monitors.remove(&monitor.name);
            self.monitors.insert(key.to_owned(), viewing);
        }
    }
}

/// An expedition's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Camera {
    pub kind: CameraKind,
    /// Expeditions with a tracker and the manual camera are recorded, to train on.
    pub keeps_runs: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Webcam {
    /// Whether it is used when no tracker is found. Absent until the player has been asked.
    pub allowed: Option<bool>,
    /// The camera's number. Absent for the first.
    pub number: Option<u32>,
    /// A folder of pictures that stands in for the camera.
    pub pictures: Option<PathBuf>,
    /// The folder of the face models. Absent for `models`, beside this file.
    pub models: Option<PathBuf>,
    /// Whether it goes on learning from clicks and shots.
    pub learns: bool,
}

impl Default for Webcam {
    fn default() -> Self {
        Self { allowed: None, number: None, pictures: None, models: None, learns: true }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Controls {
    pub aim_stick: Stick,
    pub stick: StickResponse,
    /// A factor on the mouse's turning speed in an expedition. Absent for 1.
    pub mouse_speed: Option<f32>,
    pub bindings: Bindings,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: Self::VERSION,
            tutorial_done: false,
            volume: 0.8,
            sound: Volumes::default(),
            display: Display::default(),
            text: Text::default(),
            timing: Timing::default(),
            gaze: Gaze::default(),
            camera: Camera::default(),
            webcam: Webcam::default(),
            game: Options::default(),
            controls: Controls::default(),
        }
    }
}

impl Settings {
    pub fn is_bound(&self, button: Button, action: Action) -> bool {
        self.controls.bindings.of(action).contains(&button)
    }

    /// Whether no action has this button.
    pub fn is_free(&self, button: Button) -> bool {
        !Action::VARIANTS.iter().any(|&action| self.is_bound(button, action))
    }
}

impl Default for Display {
    fn default() -> Self {
        Self {
            window: [1280, 720],
            full_screen: false,
            monitor: None,
            quality: None,
            render_scale: 1.0,
            vsync: true,
            battery_saver: false,
        }
    }
}

impl Default for Gaze {
    fn default() -> Self {
        Self {
            marker: false,
            pause_without_eyes: true,
            eye: EyeChoice::Both,
            lsl: Mapping::default(),
            monitors: BTreeMap::new(),
        }
    }
}

impl Default for Controls {
    fn default() -> Self {
        Self {
            aim_stick: Stick::Right,
            stick: StickResponse::default(),
            mouse_speed: None,
            bindings: Bindings::default(),
        }
    }
}

impl Stored for Settings {
    const FILE_NAME: &str = "settings.toml";
    const VERSION: i64 = 1;

    fn fault(&self) -> Option<(String, String)> {
        if let Some((key, cause)) = self.gaze.lsl.fault() {
            return Some((format!("gaze.lsl.{key}"), cause));
        }
        if !CameraKind::PLAYABLE.contains(&self.camera.kind) {
            return Some(("camera.kind".into(), "must be manual, direct, assisted or learned".into()));
        }
        let Self { display, game, controls, .. } = self;
        let plain = [
            ("volume", self.volume.into(), limits::SHARE),
            ("sound.music", self.sound.music.into(), limits::SHARE),
            ("sound.effects", self.sound.effects.into(), limits::SHARE),
            ("sound.ambience", self.sound.ambience.into(), limits::SHARE),
            ("text.size", self.text.size.into(), limits::TEXT_SIZE),
            ("game.eyes_only.dwell_s", game.eyes_only.dwell_s, limits::CHOICE_DWELL_S),
            ("game.comfort.field_of_view", game.comfort.field_of_view.into(), limits::FIELD_OF_VIEW),
            ("display.window", display.window[0].into(), limits::WINDOW_PX),
            ("display.window", display.window[1].into(), limits::WINDOW_PX),
            ("display.render_scale", display.render_scale.into(), limits::RENDER_SCALE),
            ("timing.frame_cap", self.timing.frame_cap.map_or(limits::FRAME_CAP.max, f64::from), limits::FRAME_CAP),
            ("game.dwell_s", game.dwell_s, limits::DWELL_S),
            ("game.pace", game.pace, limits::PACE),
            ("game.chances.thing", game.chances.thing, limits::SHARE),
            ("game.chances.enemy", game.chances.enemy, limits::SHARE),
            ("game.chances.runner", game.chances.runner, limits::SHARE),
            ("controls.stick.sensitivity", controls.stick.sensitivity.into(), limits::SENSITIVITY),
            ("controls.mouse_speed", controls.mouse_speed.unwrap_or(1.0).into(), limits::SENSITIVITY),
            ("controls.stick.dead_zone", controls.stick.dead_zone.into(), limits::DEAD_ZONE),
        ];
        let waves = game.head.0.iter().enumerate().flat_map(|(axis, wave)| {
            let parts = [
                ("amplitude", wave.amplitude, limits::AMPLITUDE),
                ("frequency_hz", wave.frequency_hz, limits::FREQUENCY_HZ),
                ("phase", wave.phase, limits::PHASE),
            ];
            parts.map(|(name, value, limit)| (format!("game.head.{axis}.{name}"), value.into(), limit))
        });
        let viewings = self.gaze.monitors.iter().flat_map(|(name, viewing)| {
            let parts = [
                ("diagonal_in", viewing.diagonal_in, limits::DIAGONAL_IN),
                ("distance_cm", Some(viewing.distance_cm), limits::DISTANCE_CM),
            ];
            parts.into_iter().filter_map(move |(key, value, limit)| {
                Some((format!("gaze.monitors.{name}.{key}"), value?.into(), limit))
            })
        });
        let mut numbers =
            plain.into_iter().map(|(key, value, limit)| (key.to_owned(), value, limit)).chain(waves).chain(viewings);
        // Compared in single precision, which is what most of them are stored in.
        let (key, _, limit) = numbers.find(|&(_, value, limit): &(_, f64, _)| {
            !(limit.min as f32..=limit.max as f32).contains(&(value as f32))
        })?;
        Some((key, format!("must be from {} to {}", limit.min, limit.max)))
    }
}

impl zr_lab::study::HostSettings for Settings {
    const KEYS: &[&str] = &["game", "gaze", "display", "timing", "controls", "volume", "sound", "text"];

    fn study_defaults() -> serde_json::Map<String, serde_json::Value> {
        [("display".to_owned(), serde_json::json!({ "full_screen": true }))].into_iter().collect()
    }

    fn objection(&self) -> Option<(String, String)> {
        self.fault()
    }
}

//! `recording.json`: all that was decided before a run started, and what its tracker called itself.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use zr_gaze::{Delay, DeviceName, EyeChoice, Geometry};
use zr_rules::expedition::{CameraModel, Setup};
use zr_rules::{Mode, Options, RunConfig, Simulation, Tuning, World, night};

use super::accuracy::{ValidationReport, Verdict};
use super::assumed::Assumed;
use crate::provenance;

pub(super) const VERSION: u32 = 1;
/// Bounds the header against a sender that keeps changing its name.
const TRACKER_NAMES_MAX: usize = 16;

/// Where a run's gaze came from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Source {
    Pointer,
    /// The tracker's kind and address.
    Tracker(String),
    File(String),
    SimulatedPlayer(String),
}

/// What the last validation found.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CalibrationQuality {
    pub accuracy_deg: Option<f32>,
    pub precision_deg: Option<f32>,
    pub loss: f32,
    /// The gaze error that the rules allow for.
    pub error_deg: Option<f32>,
    pub verdict: Verdict,
    /// The eye that it was measured with.
    #[serde(default, skip_serializing_if = "EyeChoice::is_both")]
    pub eye: EyeChoice,
}

impl From<&ValidationReport> for CalibrationQuality {
    fn from(report: &ValidationReport) -> Self {
        let ValidationReport { accuracy_deg, precision_deg, loss, verdict, .. } = *report;
        Self {
            accuracy_deg,
            precision_deg,
            loss,
            error_deg: report.error().map(|error| error.0),
            verdict,
            eye: EyeChoice::Both,
        }
    }
}

/// The contents of `recording.json`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Header {
    version: u32,
    pub build: String,
    pub machine: Value,
    pub started_unix_s: f64,
    pub source: Source,
    /// What the tracker called itself: several names if it was changed during the run, and none if it did not say.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tracker_names: Vec<String>,
    pub calibration: Option<CalibrationQuality>,
    pub mode: Mode,
    pub seed: u64,
    pub seconds: Option<f64>,
    pub invulnerable: bool,
    pub gaze_delay_ms: f64,
    pub gaze_jitter_ms: f64,
    pub geometry: Geometry,
    /// Absent in the first release's recordings. [`Header::assumed`] serves for all.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub assumed: Option<Assumed>,
    pub options: Options,
    /// `None` unless the run is an expedition.
    pub expedition: Option<Setup>,
    /// Absent unless the run is a night.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub night: Option<night::Setup>,
    /// The settings of the window and the controls, with flags applied. Null for a run with no window.
    pub settings: Value,
    pub(super) tuning_crc32: u32,
}

impl Header {
    /// The header for a world that has taken no record yet.
    pub fn new(world: &World, source: Source) -> Self {
        let RunConfig { mode, seed, seconds, invulnerable, gaze_delay, options, .. } = *world.config();
        let os = std::env::consts::OS;
        let arch = std::env::consts::ARCH;
        let threads = std::thread::available_parallelism().ok();
        Self {
            version: VERSION,
            build: provenance::build(),
            machine: json!({ "os": os, "arch": arch, "threads": threads }),
            started_unix_s: provenance::unix_s(),
            source,
            tracker_names: Vec::new(),
            calibration: None,
            mode,
            seed,
            seconds,
            invulnerable,
            gaze_delay_ms: gaze_delay.fixed_ms,
            gaze_jitter_ms: gaze_delay.jitter_ms,
            geometry: *world.geometry(),
            assumed: Some(Assumed::judging_by(world.geometry())),
            options,
            expedition: match world.simulation() {
                Simulation::Runner(_) | Simulation::Night(_) => None,
                Simulation::Expedition(_) => Some(world.config().expedition),
            },
            night: world.night().map(|_| world.config().night),
            settings: Value::Null,
            tuning_crc32: 0,
        }
    }

    /// What of the geometry was a guess.
    pub fn assumed(&self) -> Assumed {
        self.assumed.unwrap_or_else(|| Assumed::judging_by(&self.geometry))
    }

    /// Whether the gaze is no person's, but that of a simulated player or tracker.
    pub fn is_simulated(&self) -> bool {
        matches!(self.source, Source::SimulatedPlayer(_)) || self.has_simulated_tracker()
    }

    pub(crate) fn has_simulated_tracker(&self) -> bool {
        self.tracker_names.iter().any(|name| name.to_lowercase().contains("simulated"))
    }

    /// The eye that the gaze was taken from as the run began.
    pub(crate) fn eye(&self) -> EyeChoice {
        let chosen = EyeChoice::deserialize(&self.settings["gaze"]["eye"]).ok();
        chosen.filter(|_| matches!(self.source, Source::Tracker(_))).unwrap_or_default()
    }

    /// Returns whether the name is new. A name that comes in parts replaces those before it.
    pub(super) fn add_tracker_name(&mut self, name: DeviceName) -> bool {
        let name = name.as_str();
        if self.tracker_names.iter().any(|known| known.contains(name)) {
            return false;
        }
        self.tracker_names.retain(|known| !name.contains(known.as_str()));
        let has_room = self.tracker_names.len() < TRACKER_NAMES_MAX;
        self.tracker_names.extend(has_room.then(|| name.to_owned()));
        has_room
    }

    pub(super) fn world(&self, tuning: Tuning, camera_model: Option<CameraModel>) -> World {
        let mut config = RunConfig::new(self.mode, self.seed);
        config.seconds = self.seconds;
        config.invulnerable = self.invulnerable;
        config.gaze_delay = Delay { fixed_ms: self.gaze_delay_ms, jitter_ms: self.gaze_jitter_ms };
        config.options = self.options;
        config.tuning = tuning;
        config.expedition = self.expedition.unwrap_or_default();
        config.night = self.night.unwrap_or_default();
        config.camera_model = camera_model.map(Into::into);
        World::new(config, self.geometry)
    }

    pub(super) fn fault(&self) -> Option<&'static str> {
        options_fault(&self.options).or(geometry_fault(&self.geometry))
    }
}

/// The limits are far wider than what a player can set: they only keep the rules from hanging or failing.
pub(super) fn options_fault(options: &Options) -> Option<&'static str> {
    let chances = [options.chances.thing, options.chances.enemy, options.chances.runner];
    let is_sound = chances.iter().all(|chance| (0.0..=1.0).contains(chance)) && (0.01..=100.0).contains(&options.pace);
    (!is_sound).then_some("a chance or the pace is out of range")
}

pub(super) fn geometry_fault(geometry: &Geometry) -> Option<&'static str> {
    let sizes = [geometry.monitor_px, geometry.monitor_mm, geometry.window_px, [geometry.distance_mm; 2]];
    let is_sound = sizes.as_flattened().iter().all(|size| (0.1..=1e6).contains(size));
    (!is_sound).then_some("a size of the screen is out of range")
}

//! What the pages show and cannot change. The owners of the state fill these in.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use zr_gaze::{Calibration, Degrees, DeviceName, EyeChoice, Geometry, Link, Problem, SourceInfo, WindowPx};
use zr_lab::recording::accuracy::{Check, CheckReport, Validation, ValidationReport, Verdict};
use zr_lab::recording::{Assumed, CalibrationQuality};
use zr_lab::study::{ExperimenterCommand, Prompt};
use zr_lab::training::{Evaluation, Progress};
use zr_rules::World;
use zr_rules::expedition::{CameraModel, Setup};
use zr_runtime::MonitorLayout;
use zr_webcam::Mirror;

use super::menu::Ground;
use super::navigation::Task;
use crate::scene::Quality;
use crate::store::{NightKind, NightResult, Nights, Scores};

pub struct MenuView<'a> {
    pub now_s: f64,
    pub tracker: Option<TrackerView>,
    /// Present if that tracker is the webcam.
    pub webcam: Option<WebcamView>,
    /// Where gaze comes from.
    pub gaze: String,
    /// The adapter, back end and present mode in use.
    pub graphics: String,
    pub adapter_quality: Quality,
    pub layout: &'a MonitorLayout,
    pub geometry: Geometry,
    /// What of that geometry is a guess.
    pub assumed: Assumed,
    pub has_pad: bool,
    pub scores: &'a Scores,
    pub nights: &'a Nights,
    /// Of a night that has ended and counts.
    pub night_result: Option<(NightKind, NightResult)>,
    /// The setup of the saved expedition.
    pub saved: Setup,
    pub run: Option<&'a World>,
    pub is_best: bool,
    /// The run ended so lately that a press was still meant for it.
    pub has_just_ended: bool,
    /// Why the gaze cameras cannot be chosen.
    pub camera_problem: Option<&'static str>,
    pub training: &'a TrainingStatus,
    pub is_study: bool,
    /// The run is a study's practice.
    pub is_practice: bool,
}

impl MenuView<'_> {
    /// A study shows no scene between its runs.
    pub fn ground(&self) -> Ground {
        if self.is_study && self.run.is_none() { Ground::Plain } else { Ground::Scene }
    }
}

pub struct TrackerView {
    pub source: SourceInfo,
    pub name: Option<DeviceName>,
    pub problem: Option<Problem>,
    pub tells_eyes_apart: bool,
    pub link: Link,
    /// False while the pointer stands in for the tracker.
    pub in_use: bool,
    pub rate_hz: f64,
    /// Whether the left and the right eye are seen. Absent while no samples come.
    pub eyes: Option<[bool; 2]>,
    pub gaze: Option<WindowPx>,
    pub accuracy: Option<Degrees>,
    pub watches_another_monitor: bool,
}

pub struct WebcamView {
    pub mirror: Option<Arc<Mirror>>,
    pub is_calibrated: bool,
    /// Of the last validation, if there has been one since the camera was opened.
    pub verdict: Option<Verdict>,
    pub has_other_camera: bool,
    pub models: ModelsView,
}

/// How the files stand with which the webcam finds a face.
pub enum ModelsView {
    Ready,
    Missing,
    /// With the share that has come.
    Downloading(f32),
    Failed {
        cause: String,
        by_hand: String,
    },
}

pub struct SetupProgress {
    pub task: Task,
    pub is_webcam: bool,
    pub phase: Phase,
    pub phase_began_s: f64,
    /// The errors that a calibration left in the left and the right eye.
    pub residuals: Option<[Option<Degrees>; 2]>,
    /// The choice of eye that did clearly better in the last validation, with its accuracy.
    pub better_eye: Option<(EyeChoice, Option<f32>)>,
}

pub enum Phase {
    Instructions,
    Calibrating(Calibration),
    Validating(Validation),
    Checking(Box<Check>),
    Failed(String),
    Validated(ValidationReport),
    Checked(CheckReport),
}

impl SetupProgress {
    pub fn is_measuring(&self) -> bool {
        matches!(self.phase, Phase::Calibrating(_) | Phase::Validating(_) | Phase::Checking(_))
    }
}

/// How the player's own camera stands.
#[derive(Default)]
pub struct TrainingStatus {
    pub model: Option<Arc<CameraModel>>,
    /// How many runs are kept to train on.
    pub runs: usize,
    pub megabytes: u64,
    /// The progress of the training that is under way, if one is.
    pub progress: Option<Progress>,
    /// Why the saved model cannot be used.
    pub damage: Option<String>,
    /// The outcome of the last training since the game was started.
    pub outcome: Option<Result<Evaluation, String>>,
}

pub struct StudyView<'a> {
    pub prompt: &'a Prompt,
    /// How long the prompt has been up.
    pub shown_s: f64,
    pub follows_play: bool,
    /// Whether the experimenter has paused the session.
    pub is_paused: bool,
    /// The step's number, and how many there are.
    pub place: [usize; 2],
}

/// What the experimenter's window is sent.
#[derive(Default, Serialize, Deserialize)]
pub struct ParticipantStatus {
    pub participant: String,
    pub step: String,
    pub activity: String,
    pub is_paused: bool,
    /// The participant has not consented, so notes are not on the disk.
    pub lacks_consent: bool,
    /// The commands that cannot be given at this step.
    pub refused: Vec<ExperimenterCommand>,
    pub tracking: String,
    pub calibration: Option<CalibrationQuality>,
    pub assumed: Assumed,
    pub has_tracker: bool,
    pub eyes: Option<[bool; 2]>,
    /// The size of the participant's window, in whose pixels the rest is given.
    pub window_px: [f32; 2],
    pub gaze: Option<[f32; 2]>,
    /// The corners of each thing in range, and whether it is noticed.
    pub things: Vec<([[f32; 2]; 2], bool)>,
}

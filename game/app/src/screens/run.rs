//! The run that the player is in: it takes their controls and gaze, and waits while the tracker is lost.

use anyhow::Result;
use zr_gaze::Geometry;
use zr_platform::InputEvent;
use zr_players::PlayerSpec;
use zr_render::DrawList;
use zr_rules::{Ending, GazeDevice, Input, RunConfig, Simulation, TrackerState};
use zr_runtime::{Context, GazeLoss};

use super::TrackerAccuracy;
use crate::controls::Controls;
use crate::run::Run;
use crate::scene::Quality;
use crate::settings::LayeredSettings;
use crate::store::{NightKind, NightResult, Settings};

/// A finger that is still on the trigger must not skip the screen that follows a run.
const IGNORES_INPUT_FOR_S: f64 = 0.7;

pub struct RunScreen {
    pub run: Run,
    /// Why the run is waiting.
    pub gaze_loss: Option<GazeLoss>,
    /// The player only looks on, as in some trials of a study.
    pub is_watched: bool,
    /// It has ended with the best score yet.
    pub is_best: bool,
    /// Present for a night that counts toward the missions and the best runs.
    pub night: Option<NightKind>,
    pub night_result: Option<NightResult>,
    ended_s: Option<f64>,
    /// The device last told to the rules, with the count of calibrations then.
    device: Option<(GazeDevice, u32)>,
    tracker_streams: bool,
}

/// What a run reads in each frame.
pub struct RunInputs<'a> {
    pub settings: &'a LayeredSettings,
    pub accuracy: &'a TrackerAccuracy,
    /// Another screen lies over it.
    pub is_covered: bool,
    /// Nobody is there to calibrate a webcam or to sit before it.
    pub goes_on_without_eyes: bool,
    /// How fast time passes once the run is over.
    pub rate_after_end: f64,
}

impl RunScreen {
    pub fn new(config: RunConfig, geometry: Geometry, player: Option<PlayerSpec>) -> Self {
        Self {
            run: Run::new(config, geometry, player),
            gaze_loss: None,
            is_watched: false,
            is_best: false,
            night: None,
            night_result: None,
            ended_s: None,
            device: None,
            tracker_streams: false,
        }
    }

    /// Whether the player walks and turns the view, and does not only aim.
    pub fn moves_freely(&self) -> bool {
        match self.run.world.simulation() {
            Simulation::Runner(_) | Simulation::Night(_) => false,
            Simulation::Expedition(_) => true,
        }
    }

    fn takes_controls(&self) -> bool {
        !self.run.is_simulated() && !self.is_watched
    }

    pub fn has_just_ended(&self, now_s: f64) -> bool {
        self.ended_s.is_some_and(|ended_s| now_s - ended_s < IGNORES_INPUT_FOR_S)
    }

    pub fn input(&mut self, event: InputEvent, controls: &mut Controls, settings: &Settings, pointer_is_gaze: bool) {
        if self.takes_controls() && self.gaze_loss.is_none() {
            controls.run.translate(event, &controls.devices, settings, pointer_is_gaze, &mut |it| self.run.send(it));
        }
    }

    /// Advances the run's clock, unless it must wait, and fills its journal for this frame.
    pub fn gather_input(&mut self, inputs: &RunInputs, controls: &mut Controls, context: &mut Context) -> Result<()> {
        let settings = inputs.settings.effective();
        let is_over = self.run.is_over();
        controls.run.moves_freely = self.moves_freely();
        // A latency measurement must go on drawing whatever the tracker does.
        let needs_gaze = self.run.world.config().switches().gaze && context.photodiode.is_none() && !is_over;
        let needs_eyes = settings.gaze.pause_without_eyes && !inputs.goes_on_without_eyes;
        self.gaze_loss = context.gaze.loss(context.now_s, needs_eyes).filter(|_| needs_gaze);
        self.run.send_changes(context.geometry, inputs.settings.run_options());
        self.send_tracker_changes(inputs.accuracy, context);

        if !is_over && (inputs.is_covered || self.gaze_loss.is_some()) {
            self.run.pause();
            return Ok(());
        }
        if self.run.clock.is_paused() && self.takes_controls() {
            controls.discard_menu_input();
            controls.run.resume(&controls.devices, settings, &mut |input| self.run.send(input));
        }
        self.run.clock.advance(context.now_s, if is_over { inputs.rate_after_end } else { 1.0 });
        if !self.run.is_simulated() {
            let crosshair = self.run.world.screen().crosshair;
            context.gaze.pointer = controls.run.pointer_gaze(&controls.devices, crosshair, context.now_s);
            for gaze in context.read_gaze(&self.run.clock)? {
                self.run.send_gaze(gaze);
            }
        }
        Ok(())
    }

    /// A new calibration tells the device again, which makes the rules forget the old one's drift.
    fn send_tracker_changes(&mut self, accuracy: &TrackerAccuracy, context: &Context) {
        let device = accuracy.device(context);
        if !self.run.is_simulated() && self.device != Some((device, accuracy.calibrations)) {
            self.device = Some((device, accuracy.calibrations));
            self.run.send(Input::Device(device));
        }
        if self.tracker_streams != context.gaze.is_streaming() {
            self.tracker_streams = context.gaze.is_streaming();
            let state = if self.tracker_streams { TrackerState::Connected } else { TrackerState::Lost };
            self.run.send(Input::Tracker(state));
        }
    }

    /// Given once, in the frame in which the run has come to its end.
    pub fn take_ending(&mut self, now_s: f64) -> Option<Ending> {
        let ending = self.run.world.status().ending.filter(|_| self.ended_s.is_none())?;
        self.ended_s = Some(now_s);
        Some(ending)
    }

    /// Lists what a frame at `then_s` will show if the input goes on as it is.
    pub fn predict(&self, then_s: f64, quality: Quality, list: &mut DrawList) -> bool {
        let Some(time_s) = self.run.clock.advanced_s(then_s, 1.0) else { return false };
        let is_predictable = !self.run.is_over();
        if is_predictable {
            self.run.scene.predict(&self.run.world, time_s, quality, list);
        }
        is_predictable
    }
}

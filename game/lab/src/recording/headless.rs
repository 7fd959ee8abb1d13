//! Drives a run as a window would, on a clock of its own.

use std::path::PathBuf;

use zr_gaze::{Degrees, Filter, Geometry};
use zr_players::{GroundTruth, Player, PlayerKind, PlayerSpec};
use zr_rules::{Event, GazeDevice, Input, Record, RunConfig, World};

use super::assumed::Assumed;
use super::batch::Batch;
use super::header::{Header, Source};
use super::recorder::Recorder;
use super::simulated_input::SimulatedInput;
use crate::files::Fault;

/// A world and the simulated player who plays it, as fast as the processor allows.
pub struct Headless {
    world: World,
    input: SimulatedInput,
    frames_per_s: f64,
    frames: u64,
    journal: Vec<Record>,
    /// What a recording says of the geometry.
    pub(crate) assumed: Assumed,
}

impl Headless {
    /// At 60 frames and 60 gaze samples a second.
    pub fn new(config: RunConfig, player: PlayerKind, geometry: Geometry) -> Self {
        Self::of(config, player.into(), geometry)
    }

    /// The same for a player with a place to stare at, or a tracker of a given error.
    pub fn of(config: RunConfig, player: PlayerSpec, geometry: Geometry) -> Self {
        let input = SimulatedInput::of(player, &config, geometry);
        Self::with_input(config, input, geometry, 60.0)
    }

    pub fn with_rates(config: RunConfig, player: Player, geometry: Geometry, frames_per_s: f64, gaze_hz: f64) -> Self {
        Self::with_input(config, SimulatedInput::new(player, geometry, gaze_hz), geometry, frames_per_s)
    }

    fn with_input(config: RunConfig, input: SimulatedInput, geometry: Geometry, frames_per_s: f64) -> Self {
        let assumed = Assumed::judging_by(&geometry);
        Self { world: World::new(config, geometry), input, frames_per_s, frames: 0, journal: Vec::new(), assumed }
    }

    /// Plays one frame, and returns the records that it put through the journal.
    pub fn frame(&mut self, listener: &mut impl FnMut(Event)) -> &[Record] {
        let time_s = self.frames as f64 / self.frames_per_s;
        self.frames += 1;
        self.journal.clear();
        self.input.play(&self.world, time_s, &mut self.journal);
        self.journal.push(Record { time_s, input: Input::Frame });
        for &record in &self.journal {
            self.world.apply(record, listener);
        }
        &self.journal
    }

    /// Plays the whole run, from its start, into a new recording.
    pub fn record(&mut self, folder: PathBuf, source: Source, listener: &mut impl FnMut(Event)) -> Result<(), Fault> {
        let mut header = Header::new(&self.world, source);
        header.assumed = Some(self.assumed);
        let mut recorder = Recorder::start(folder, header, &self.world)?;
        while !self.is_over() {
            let mut events = Vec::new();
            let records = self.frame(&mut |event| events.push(event)).to_vec();
            for &event in &events {
                listener(event);
            }
            recorder.add_waiting(Batch {
                records,
                samples: self.input.samples().to_vec(),
                events,
                ..Batch::default()
            })?;
        }
        recorder.finish()
    }

    /// Applies an input that is not the player's, between two frames. It is not recorded.
    pub(crate) fn send(&mut self, input: Input) {
        self.world.apply(Record { time_s: self.world.status().time_s, input }, &mut |_| {});
    }

    /// From now on the player's gaze is filtered and allowed for as a webcam's. It is not recorded.
    pub(crate) fn use_webcam(&mut self, error: Option<Degrees>) {
        self.input.filter = Filter::for_webcam(*self.world.geometry());
        self.send(Input::Device(GazeDevice::Webcam(error)));
    }

    /// What the player was really doing at the latest sample.
    pub(crate) fn truth(&self) -> GroundTruth {
        self.input.truth
    }

    pub fn is_over(&self) -> bool {
        self.world.status().ending.is_some()
    }

    pub fn world(&self) -> &World {
        &self.world
    }
}

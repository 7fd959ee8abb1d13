//! What the world asks of every kind of simulation.

use zr_gaze::{Label, WindowPx};

use crate::camera::Stance;
use crate::run_state::{Listener, RunState};
use crate::{Camera, Input, RunConfig, Screen, Status, Summary};

pub(crate) trait Mechanics {
    /// Announces what is there from the start. It is called for each record before the first step.
    fn begin(&mut self, _run: &mut RunState, _listener: &mut Listener) {}

    /// Takes the hands' input, a change of gaze device, or a pause.
    fn take_input(&mut self, input: Input, run: &RunState);

    /// Takes a gaze sample, with the drift still in, after its dwell has been counted.
    fn take_gaze(&mut self, point: WindowPx, label: Label, time_s: f64, run: &mut RunState, listener: &mut Listener);

    /// One fixed step. Steps go on after a death, for the fall.
    fn step(&mut self, run: &mut RunState, listener: &mut Listener);

    /// Called once, when the run has ended.
    fn stop(&mut self) {}

    /// How the head is held `ahead_s` after the last step.
    fn stance(&self, ahead_s: f64, config: &RunConfig) -> Stance;

    /// What a frame shows now through `camera`.
    fn screen(&self, camera: Camera, run: &RunState) -> Screen;

    /// [`RunState::status`], with this simulation's part filled in.
    fn status(&self, run: &RunState) -> Status;

    /// [`RunState::summary`], with this simulation's part filled in.
    fn summary(&self, run: &RunState) -> Summary;
}

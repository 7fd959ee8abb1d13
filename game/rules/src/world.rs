//! The world: the journal's records go in, events come out, and everything else only reads.

use zr_gaze::{Geometry, WindowPx};

use crate::avatar::Avatar;
use crate::expedition::{Cues, Expedition, Features};
use crate::night::Night;
use crate::run_state::{Listener, RunState};
use crate::{
    Bullet, Ending, Event, Happening, Input, Record, RunConfig, Runner, STEP_S, Screen, Simulation, Status, Summary,
    Thing, ThingId, Tile, attention,
};

/// One run of the game. It allocates only when it is made or cloned.
///
/// The positions that it gives are those of the journal's latest time, not of the last step.
#[derive(Clone)]
pub struct World {
    run: RunState,
    simulation: Simulation,
    /// The summary as it was announced.
    final_summary: Option<Summary>,
}

impl World {
    pub fn new(config: RunConfig, geometry: Geometry) -> Self {
        let mut avatar = Avatar::default();
        let simulation = Simulation::new(&config, &mut avatar);
        let stance = simulation.mechanics().stance(0.0, &config);
        Self { run: RunState::new(config, geometry, avatar, stance), simulation, final_summary: None }
    }

    /// Steps up to the record's time, then takes its input. Nothing is announced after the summary.
    pub fn apply(&mut self, record: Record, listener: &mut impl FnMut(Event)) {
        self.advance(record.time_s, listener);
        let run = &mut self.run;
        let mechanics = self.simulation.mechanics_mut();
        match record.input {
            Input::Frame => {
                let camera = run.camera(mechanics.stance(run.ahead_s(), &run.config));
                run.show(mechanics.screen(camera, run));
            }
            Input::Geometry(geometry) => run.attention.geometry = geometry,
            Input::Options(options) => run.set_options(options),
            Input::Device(device) => {
                run.attention.set_accuracy(attention::accuracy(device));
                mechanics.take_input(record.input, run);
            }
            _ if run.is_over() => {}
            Input::Gaze { point, label } => {
                run.count_dwell(point, label, record.time_s, listener);
                mechanics.take_gaze(point, label, record.time_s, run, listener);
            }
            Input::AimAt(_)
            | Input::AimSpeed(_)
            | Input::Trigger(_)
            | Input::Move(_)
            | Input::Turn(_)
            | Input::Do(..) => {
                mechanics.take_input(record.input, run);
            }
            Input::Tracker(state) => run.announce(Happening::Tracker { state }, listener),
            Input::Pause => {
                run.tally.note_pause();
                run.attention.interrupt();
                mechanics.take_input(record.input, run);
            }
            Input::Camera(camera) if run.config.switches().roams && run.config.expedition.lets_camera_change() => {
                run.config.expedition.camera = camera;
                mechanics.take_input(record.input, run);
                run.announce(Happening::Camera { camera }, listener);
            }
            Input::Camera(_) => {}
            Input::Stop => run.end(Ending::Stopped),
        }
        self.announce_summary_if_due(listener);
    }

    fn advance(&mut self, time_s: f64, listener: &mut Listener) {
        if self.run.steps == 0 {
            self.simulation.mechanics_mut().begin(&mut self.run, listener);
        }
        // After a death time goes on, for the fall.
        while matches!(self.run.ending(), None | Some(Ending::Died)) {
            let run = &mut self.run;
            let limit_s = run.config.seconds.filter(|_| !run.is_over()).unwrap_or(f64::INFINITY);
            let until_s = time_s.max(run.time_s).min(limit_s);
            if (run.steps + 1) as f64 * STEP_S > until_s + 1e-9 {
                run.time_s = until_s;
                if until_s >= limit_s {
                    run.end(Ending::Stopped);
                    self.announce_summary_if_due(listener);
                }
                return;
            }
            zr_profiling::zone!("rules: step");
            run.steps += 1;
            run.time_s = run.steps as f64 * STEP_S;
            self.simulation.mechanics_mut().step(run, listener);
            self.announce_summary_if_due(listener);
        }
    }

    fn announce_summary_if_due(&mut self, listener: &mut Listener) {
        if self.run.is_over() && self.final_summary.is_none() {
            let summary = self.summary();
            self.final_summary = Some(summary);
            self.simulation.mechanics_mut().stop();
            listener(Event { time_s: self.run.time_s, happening: Happening::Summary(summary) });
        }
    }

    pub fn config(&self) -> &RunConfig {
        &self.run.config
    }

    pub fn geometry(&self) -> &Geometry {
        self.run.geometry()
    }

    /// Match on the simulation wherever the kinds of game differ, so that a new one is not forgotten.
    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    /// The expedition, if the run is one, for a caller that has no use for any other kind of game.
    pub fn expedition(&self) -> Option<&Expedition> {
        if let Simulation::Expedition(expedition) = &self.simulation { Some(expedition) } else { None }
    }

    /// The same for a night.
    pub fn night(&self) -> Option<&Night> {
        if let Simulation::Night(night) = &self.simulation { Some(night) } else { None }
    }

    fn runner(&self) -> Option<&Runner> {
        if let Simulation::Runner(runner) = &self.simulation { Some(runner) } else { None }
    }

    pub fn status(&self) -> Status {
        self.simulation.mechanics().status(&self.run)
    }

    /// The run so far, or as it ended.
    pub fn summary(&self) -> Summary {
        self.final_summary.unwrap_or_else(|| self.simulation.mechanics().summary(&self.run))
    }

    /// What the latest frame shows.
    pub fn screen(&self) -> &Screen {
        &self.run.screen
    }

    /// The unnoticed thing that gaze at `point` would be on in the latest frame. For the late latch.
    pub fn pointed_at(&self, point: WindowPx) -> Option<ThingId> {
        let run = &self.run;
        run.attention.pointed_at(point, run.time_s, &run.things).filter(|_| !run.is_over())
    }

    /// The thing in range, noticed or not, that gaze at `point` was on in the frame that was up at `time_s`.
    pub fn looked_at(&self, point: WindowPx, time_s: f64) -> Option<ThingId> {
        self.run.attention.looked_at(point, time_s, &self.run.things)
    }

    /// A gaze point with the tracker's learned drift taken out. The journal keeps it as it came.
    pub fn corrected(&self, point: WindowPx) -> WindowPx {
        self.run.attention.corrected(point)
    }

    pub fn things(&self) -> impl Iterator<Item = Thing> {
        self.run.things.slots().map(|slot| self.run.things.get(slot, self.run.ahead_s()))
    }

    /// The thing with this id, or `None` once it is gone.
    pub fn thing(&self, id: ThingId) -> Option<Thing> {
        self.run.things.contains(id).then(|| self.run.things.get(id.slot(), self.run.ahead_s()))
    }

    /// The track of a runner or a night, nearest first.
    pub fn tiles(&self) -> impl Iterator<Item = &Tile> {
        self.runner().into_iter().flat_map(Runner::tiles).chain(self.night().into_iter().flat_map(Night::tiles))
    }

    /// The runner's bullets in flight.
    pub fn bullets(&self) -> impl Iterator<Item = Bullet> {
        self.runner().into_iter().flat_map(|runner| runner.bullets(&self.run))
    }

    /// The features of an expedition's latest frame.
    pub fn features(&self) -> Option<Features> {
        Some(self.expedition()?.features(&self.run))
    }

    /// What a camera's model would be told now, in an expedition.
    #[doc(hidden)]
    pub fn cues(&self) -> Option<Cues> {
        Some(self.expedition()?.cues(&self.run))
    }
}

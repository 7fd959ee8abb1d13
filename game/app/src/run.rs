//! One run in a window: its world, its clock, the journal between them, and what its picture remembers.

use zr_gaze::{Geometry, Label, Sample, Stamps, WindowPx};
use zr_lab::recording::{Batch, SimulatedInput};
use zr_latency::FeedbackKind;
use zr_players::PlayerSpec;
use zr_rules::{Event, Feedback, Happening, Input, Options, Record, RunConfig, World};
use zr_runtime::{GameClock, GazePoint};

use crate::scene::Scene;
use crate::ui::Hud;

pub struct Run {
    pub world: World,
    pub clock: GameClock,
    pub scene: Scene,
    pub hud: Hud,
    /// The looks that the last step answered: how, on which thing, and for which sample.
    pub feedback: Vec<(FeedbackKind, u32, Stamps)>,
    /// The last gaze that went through the journal.
    pub gaze: Option<(WindowPx, Label)>,
    /// The records of the coming frame.
    journal: Vec<Record>,
    /// One for each gaze record in `journal`, unless they come from the pointer.
    samples: Vec<Sample>,
    simulated: Option<SimulatedInput>,
}

impl Run {
    pub fn new(config: RunConfig, geometry: Geometry, player: Option<PlayerSpec>) -> Self {
        Self {
            simulated: player.map(|spec| SimulatedInput::of(spec, &config, geometry)),
            world: World::new(config, geometry),
            clock: GameClock::default(),
            scene: Scene::default(),
            hud: Hud::default(),
            feedback: Vec::new(),
            gaze: None,
            journal: Vec::new(),
            samples: Vec::new(),
        }
    }

    pub fn is_over(&self) -> bool {
        self.world.status().ending.is_some()
    }

    /// Whether a simulated player plays this run.
    pub fn is_simulated(&self) -> bool {
        self.simulated.is_some()
    }

    /// Stamps `input` with the last frame's time: that is the picture that the player answered, and the
    /// coming frame then already shows the result.
    pub fn send(&mut self, input: Input) {
        self.journal.push(Record { time_s: self.clock.game_s, input });
    }

    /// The end of a gaze file ends the run.
    pub fn send_gaze(&mut self, gaze: &GazePoint) {
        self.journal.push(Record { time_s: gaze.time_s, input: Input::Gaze { point: gaze.point, label: gaze.label } });
        self.samples.extend(gaze.sample);
        if gaze.is_last {
            self.journal.push(Record { time_s: gaze.time_s, input: Input::Stop });
        }
    }

    /// Sends whichever of the two differs from what the rules have.
    pub fn send_changes(&mut self, geometry: Geometry, options: Options) {
        if geometry != *self.world.geometry() {
            self.send(Input::Geometry(geometry));
        }
        if options != self.world.config().options {
            self.send(Input::Options(options));
        }
    }

    pub fn pause(&mut self) {
        if self.clock.pause() {
            self.send(Input::Pause);
        }
    }

    /// Puts the journal and a frame through the world. What happened is added to `events`, and everything to the
    /// `batch` of a run that is being recorded.
    pub fn step(&mut self, events: &mut Vec<Event>, batch: Option<&mut Batch>) {
        zr_profiling::zone!("run: step");
        if let Some(player) = &mut self.simulated {
            player.play(&self.world, self.clock.game_s, &mut self.journal);
            self.samples.extend(player.samples());
        }
        self.send(Input::Frame);
        let first = events.len();
        self.apply_journal(events);
        self.scene.note_input(&self.journal);
        for &event in &events[first..] {
            self.scene.listen(event, &self.world);
            self.hud.listen(event, &self.world);
        }
        if let Some(batch) = batch {
            batch.records.extend(&self.journal);
            batch.samples.extend(&self.samples);
            batch.events.extend(&events[first..]);
        }
        self.journal.clear();
        self.samples.clear();
    }

    fn apply_journal(&mut self, events: &mut Vec<Event>) {
        let shows_looks = self.world.config().switches().gaze && self.world.config().feedback() != Feedback::None;
        // Only a live tracker numbers its samples.
        let mut timed =
            self.samples.iter().map(|sample| sample.stamps).filter(|stamps| shows_looks && stamps.number > 0);
        self.feedback.clear();
        for &record in &self.journal {
            let mut cause = None;
            if let Input::Gaze { point, label } = record.input {
                self.gaze = Some((point, label));
                cause = timed.next();
            }
            self.world.apply(record, &mut |event| {
                events.push(event);
                match (event.happening, cause) {
                    (Happening::Seen { id }, Some(cause)) => {
                        self.feedback.push((FeedbackKind::Wireframe, id.into(), cause))
                    }
                    (Happening::Noticed { id } | Happening::NoticedAt { id, .. }, Some(cause)) => {
                        self.feedback.push((FeedbackKind::Blue, id.into(), cause))
                    }
                    _ => {}
                }
            });
        }
    }
}

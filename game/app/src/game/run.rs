//! One run in a window: its world, its clock, and the journal between them.

use zr_gaze::{Geometry, Label, Sample, Stamps, WindowPx};
use zr_lab::Pilot;
use zr_lab::latency::FeedbackKind;
use zr_lab::recording::Batch;
use zr_players::{Player, PlayerKind};
use zr_rules::{Event, Feedback, GazeDevice, Happening, Input, Options, Record, RunConfig, TrackerState, World};

use super::clock::RunClock;
use crate::scene::Scene;
use crate::ui::Hud;

pub struct Run {
    pub world: World,
    pub clock: RunClock,
    pub scene: Scene,
    pub hud: Hud,
    /// The records of the coming frame.
    pub journal: Vec<Record>,
    /// One for each gaze record in `journal`, unless they come from the pointer.
    pub samples: Vec<Sample>,
    /// What is being recorded of this frame.
    pub batch: Option<Batch>,
    /// The player only looks on.
    pub is_watched: bool,
    /// The looks that the last step answered: how, on which thing, and for which sample.
    pub answers: Vec<(FeedbackKind, u32, Stamps)>,
    /// The last gaze that went through the journal.
    pub gaze: Option<(WindowPx, Label)>,
    /// The device last told to the rules, with the count of calibrations then.
    device: Option<(GazeDevice, u32)>,
    tracker_streams: bool,
    pilot: Option<Pilot>,
}

impl Run {
    pub fn new(config: RunConfig, geometry: Geometry, player: Option<PlayerKind>) -> Self {
        let (clock, scene, hud, journal, samples, answers) = Default::default();
        let pilot = player.map(|kind| Pilot::new(Player::new(kind, config.seed), geometry, 60.0));
        Self {
            world: World::new(config, geometry),
            clock,
            scene,
            hud,
            journal,
            samples,
            batch: None,
            is_watched: false,
            answers,
            gaze: None,
            device: None,
            tracker_streams: false,
            pilot,
        }
    }

    pub fn is_over(&self) -> bool {
        self.world.status().ending.is_some()
    }

    pub fn is_piloted(&self) -> bool {
        self.pilot.is_some()
    }

    pub fn takes_controls(&self) -> bool {
        !self.is_piloted() && !self.is_watched
    }

    /// It is stamped with the last frame's time: that is the picture that the player answered, and the
    /// coming frame then already shows the result.
    pub fn send(&mut self, input: Input) {
        self.journal.push(Record { time_s: self.clock.game_s, input });
    }

    pub fn follow(&mut self, geometry: Geometry, options: Options) {
        if geometry != *self.world.geometry() {
            self.send(Input::Geometry(geometry));
        }
        if options != self.world.config().options {
            self.send(Input::Options(options));
        }
    }

    /// A new calibration tells the device again, which makes the rules forget the old one's drift.
    pub fn follow_gaze(&mut self, device: GazeDevice, calibrations: u32, tracker_streams: bool) {
        if !self.is_piloted() && self.device.replace((device, calibrations)) != Some((device, calibrations)) {
            self.send(Input::Device(device));
        }
        if std::mem::replace(&mut self.tracker_streams, tracker_streams) != tracker_streams {
            self.send(Input::Tracker(if tracker_streams { TrackerState::Connected } else { TrackerState::Lost }));
        }
    }

    pub fn pause(&mut self) {
        if self.clock.pause() {
            self.send(Input::Pause);
        }
    }

    /// Puts the journal and a frame through the world, and adds what happened to `events`.
    pub fn step(&mut self, events: &mut Vec<Event>) {
        zr_profiling::zone!("run: step");
        if let Some(pilot) = &mut self.pilot {
            pilot.play(&self.world, self.clock.game_s, &mut self.journal);
            self.samples.extend(pilot.samples());
        }
        self.send(Input::Frame);
        let first = events.len();
        if let Some(batch) = &mut self.batch {
            batch.records.extend(&self.journal);
            batch.samples.extend(&self.samples);
        }
        let shows_looks = self.world.config().switches().gaze && self.world.config().feedback() != Feedback::None;
        let mut stamps =
            self.samples.drain(..).map(|sample| sample.stamps).filter(|stamps| shows_looks && stamps.number > 0);
        self.answers.clear();
        for record in self.journal.drain(..) {
            let mut sample = None;
            if let Input::Gaze { point, label } = record.input {
                self.gaze = Some((point, label));
                sample = stamps.next();
            }
            self.world.apply(record, &mut |event| {
                events.push(event);
                self.answers.extend(sample.and_then(|sample| match event.happening {
                    Happening::Seen { id } => Some((FeedbackKind::Wireframe, id.into(), sample)),
                    Happening::Noticed { id } => Some((FeedbackKind::Blue, id.into(), sample)),
                    _ => None,
                }));
            });
        }
        for &event in &events[first..] {
            self.scene.listen(event, &self.world);
            self.hud.listen(event, &self.world);
            self.batch.iter_mut().for_each(|batch| batch.events.push(event));
        }
    }
}

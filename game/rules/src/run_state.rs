//! The state that every kind of simulation shares: time, things, attention, score and the ending.

use glam::Vec2;
use zr_attention::{History, Resolver};
use zr_gaze::{Geometry, Label, WindowPx};

use crate::avatar::Avatar;
use crate::camera::Stance;
use crate::tally::Tally;
use crate::things::Things;
use crate::{Camera, Ending, Event, Happening, Options, RunConfig, STEP_S, Screen, Summary, ThingId, attention};

pub(crate) type Listener<'a> = dyn FnMut(Event) + 'a;

/// How the run stands, for the head-up display.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Status {
    pub time_s: f64,
    /// The avatar's speed along the runner's track.
    pub speed_mps: f64,
    pub health: u8,
    /// How far the body is lifted: above 0 in a jump, below it in a duck.
    pub lift_m: f32,
    pub hurt_at_s: Option<f64>,
    pub fired_at_s: Option<f64>,
    /// The factor on the score for a notice, or for the kill of a noticed enemy.
    pub multiplier: u32,
    pub stage: usize,
    pub lessons_passed: usize,
    pub ending: Option<Ending>,
}

#[derive(Clone)]
pub(crate) struct RunState {
    pub(crate) config: RunConfig,
    pub(crate) steps: u64,
    /// The latest time that the journal has reached: at most a step after the last step.
    pub(crate) time_s: f64,
    pub(crate) avatar: Avatar,
    pub(crate) things: Things,
    pub(crate) attention: Resolver<ThingId>,
    /// What the latest frame shows.
    pub(crate) screen: Screen,
    /// The cameras of the last frames, for gaze samples that arrive late.
    pub(crate) cameras: History<Camera>,
    pub(crate) tally: Tally,
    ending: Option<Ending>,
}

impl RunState {
    pub(crate) fn new(config: RunConfig, geometry: Geometry, avatar: Avatar, stance: Stance) -> Self {
        let camera = Camera::of(&avatar, stance, 0.0, geometry.window_px.into(), &config);
        let middle = WindowPx { x: camera.window_px.x / 2.0, y: camera.window_px.y / 2.0 };
        Self {
            steps: 0,
            time_s: 0.0,
            avatar,
            things: Things::new(),
            attention: Resolver::new(geometry, attention::tuning(&config)),
            screen: Screen::new(0.0, camera, middle),
            cameras: History::new(camera),
            tally: Tally::new(&config),
            ending: None,
            config,
        }
    }

    pub(crate) fn geometry(&self) -> &Geometry {
        &self.attention.geometry
    }

    pub(crate) fn window_px(&self) -> Vec2 {
        self.geometry().window_px.into()
    }

    /// The time since the last step.
    pub(crate) fn ahead_s(&self) -> f64 {
        self.time_s - self.steps as f64 * STEP_S
    }

    pub(crate) fn camera(&self, stance: Stance) -> Camera {
        Camera::of(&self.avatar, stance, self.time_s, self.window_px(), &self.config)
    }

    pub(crate) fn set_options(&mut self, options: Options) {
        self.config.options = options;
        self.attention.tuning = attention::tuning(&self.config);
        self.tally.note_options(&options);
    }

    pub(crate) fn show(&mut self, screen: Screen) {
        self.attention.show(screen.time_s, screen.outlines.iter().map(attention::outline));
        self.cameras.push(screen.time_s, screen.camera);
        self.screen = screen;
    }

    /// Adds a gaze sample to the dwell of what it is on, and announces what is seen or noticed by it.
    pub(crate) fn count_dwell(&mut self, point: WindowPx, label: Label, time_s: f64, listener: &mut Listener) {
        if !self.config.switches().gaze {
            return;
        }
        for event in self.attention.sample(point, label, time_s, &mut self.things) {
            match event {
                zr_attention::Event::FirstSeen(id) => self.announce(Happening::Seen { id }, listener),
                zr_attention::Event::DwellReached(id) => {
                    self.things.noticed_at_s[id.slot()] = Some(self.time_s);
                    self.announce(Happening::Noticed { id }, listener);
                }
            }
        }
    }

    /// Makes a thing noticed with no look, and so with no score.
    pub(crate) fn grant_notice(&mut self, id: ThingId, listener: &mut Listener) {
        if !self.is_over() {
            self.things.noticed_at_s[id.slot()] = Some(self.time_s);
            self.tally.note_free_notice();
            listener(Event { time_s: self.time_s, happening: Happening::Noticed { id } });
        }
    }

    /// Scores `happening` and tells the listener, unless the run is over.
    pub(crate) fn announce(&mut self, happening: Happening, listener: &mut Listener) {
        if !self.is_over() {
            self.tally.note(&happening, &self.config.tuning.score, |id| self.things.is_noticed(id.slot()));
            listener(Event { time_s: self.time_s, happening });
        }
    }

    pub(crate) fn end_if_dead(&mut self, listener: &mut Listener) {
        if self.avatar.health == 0 && !self.is_over() {
            self.avatar.died_at_s = Some(self.time_s);
            self.announce(Happening::Died, listener);
            self.end(Ending::Died);
        }
    }

    /// The first ending holds.
    pub(crate) fn end(&mut self, ending: Ending) {
        self.ending.get_or_insert(ending);
    }

    pub(crate) fn ending(&self) -> Option<Ending> {
        self.ending
    }

    pub(crate) fn is_over(&self) -> bool {
        self.ending.is_some()
    }

    /// The fields that a simulation fills in are zero or `None`.
    pub(crate) fn status(&self) -> Status {
        Status {
            time_s: self.time_s,
            speed_mps: 0.0,
            health: self.avatar.health,
            lift_m: 0.0,
            hurt_at_s: self.avatar.hurt_at_s,
            fired_at_s: None,
            multiplier: self.tally.multiplier(&self.config.tuning.score),
            stage: 0,
            lessons_passed: 0,
            ending: self.ending,
        }
    }

    /// The run so far, with `bonus` added to its score.
    pub(crate) fn summary(&self, bonus: u64) -> Summary {
        self.tally.summary(self.time_s, bonus)
    }
}

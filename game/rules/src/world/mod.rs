//! The world's state, and the door through which the journal changes it.

mod look;
mod roam;
mod step;
mod view;

use glam::Vec2;
use zr_gaze::Geometry;

pub use view::Status;

use crate::attention::Attention;
use crate::avatar::Avatar;
use crate::drift::Drift;
use crate::expedition::Expedition;
use crate::screen::History;
use crate::spawner::Spawner;
use crate::tally::Tally;
use crate::things::Things;
use crate::track::Track;
use crate::weapon::Weapon;
use crate::{Camera, Ending, Event, GazeDevice, Happening, Input, Record, RunConfig, STEP_S, Screen, Stream, Summary};

type Listener<'a> = dyn FnMut(Event) + 'a;

/// Allocates only when it is made or cloned.
#[derive(Clone)]
pub struct World {
    config: RunConfig,
    geometry: Geometry,
    steps: u64,
    /// The latest time that the journal has reached: at most a step after the last step.
    time_s: f64,
    avatar: Avatar,
    track: Track,
    spawner: Spawner,
    things: Things,
    looks: rand_pcg::Pcg32,
    attention: Attention,
    drift: Drift,
    device: GazeDevice,
    weapon: Weapon,
    history: History,
    tally: Tally,
    stage: usize,
    lessons_passed: usize,
    expedition: Option<Box<Expedition>>,
    end: Option<(Ending, Summary)>,
}

impl World {
    pub fn new(config: RunConfig, geometry: Geometry) -> Self {
        let mut avatar = Avatar::new(&config);
        let weapon = Weapon::new();
        let window_px = geometry.window_px.into();
        let expedition = Expedition::new(&config, &mut avatar).map(Box::new);
        let stance = expedition.as_ref().map_or_else(|| avatar.stance(0.0, &config), |it| it.stance(0.0));
        let camera = Camera::of(&avatar, stance, 0.0, window_px, &config);
        Self {
            geometry,
            steps: 0,
            time_s: 0.0,
            avatar,
            track: Track::new(config.seed, &config.tuning.track),
            spawner: Spawner::new(config.seed),
            things: Things::new(),
            looks: Stream::Looks.seeded(config.seed),
            attention: Attention::default(),
            drift: Drift::default(),
            device: GazeDevice::Tracker(None),
            history: History::new(Screen::new(0.0, camera, weapon.crosshair(0.0, window_px))),
            weapon,
            tally: Tally::new(&config),
            stage: 0,
            lessons_passed: 0,
            expedition,
            end: None,
            config,
        }
    }

    /// Steps up to the record's time, then takes its input. Nothing is announced after the summary.
    pub fn apply(&mut self, record: Record, listener: &mut impl FnMut(Event)) {
        self.advance(record.time_s, listener);
        match record.input {
            Input::Frame => self.show_frame(),
            Input::Geometry(geometry) => self.geometry = geometry,
            Input::Options(options) => {
                self.config.options = options;
                self.tally.note_options(&options);
            }
            Input::Device(device) => {
                self.device = device;
                self.drift = Drift::default();
                self.steer(record.input);
            }
            _ if self.end.is_some() => {}
            Input::Gaze { point, label } => {
                self.look(point, label, record.time_s, listener);
                self.show_gaze(point, label, record.time_s);
            }
            Input::AimAt(_) | Input::AimSpeed(_) | Input::Trigger(_) if self.expedition.is_some() => {
                self.steer(record.input)
            }
            Input::Move(_) | Input::Turn(_) | Input::Do(..) => self.steer(record.input),
            Input::AimAt(point) => self.weapon.aim_at(point, self.window_px()),
            Input::AimSpeed(speed) => self.weapon.aim_speed = speed,
            Input::Trigger(held) => self.weapon.set_trigger(held),
            Input::Tracker(state) => self.announce(Happening::Tracker { state }, listener),
            Input::Pause => {
                self.tally.note_pause();
                self.attention.break_off();
                self.weapon.let_go();
                self.steer(Input::Pause);
            }
            Input::Stop => self.finish(Ending::Stopped, listener),
        }
    }

    fn advance(&mut self, time_s: f64, listener: &mut Listener) {
        // The first record lays the first tiles, so that they are announced like all others.
        if self.expedition.is_none() {
            self.lay_tiles(listener);
        }
        // After a death time goes on, for the fall.
        while matches!(self.end, None | Some((Ending::Died, _))) {
            let limit_s = self.config.seconds.filter(|_| self.end.is_none()).unwrap_or(f64::INFINITY);
            let until_s = time_s.max(self.time_s).min(limit_s);
            if (self.steps + 1) as f64 * STEP_S > until_s + 1e-9 {
                self.time_s = until_s;
                if until_s >= limit_s {
                    self.finish(Ending::Stopped, listener);
                }
                return;
            }
            self.steps += 1;
            self.time_s = self.steps as f64 * STEP_S;
            if self.expedition.is_some() { self.roam(listener) } else { self.step(listener) }
        }
    }

    fn show_frame(&mut self) {
        let mut screen =
            Screen::new(self.time_s, self.camera(), self.weapon.crosshair(self.ahead_s(), self.window_px()));
        let tuning = &self.config.tuning;
        let eye = screen.camera.eye.as_vec3();
        if let Some(expedition) = &self.expedition {
            let is_in_window =
                |rect: &crate::Rect| rect.max.cmpgt(Vec2::ZERO).all() && rect.min.cmplt(self.window_px()).all();
            let cover = |slot, rects: &[crate::Rect]| is_in_window(&rects[0]).then(|| expedition.cover(slot, eye))?;
            screen.crosshair = expedition.crosshair(self.ahead_s(), &screen.camera);
            screen.bearings = Some(expedition.bearings(&self.things));
            screen.outline_things(&self.things, self.ahead_s(), expedition.table().visibility, tuning, cover);
        } else {
            let visibility = tuning.progression.stages[self.stage].visibility;
            screen.outline_things(&self.things, self.ahead_s(), visibility, tuning, |_, _| Some(false));
        }
        self.history.push(screen);
    }

    fn announce(&mut self, happening: Happening, listener: &mut Listener) {
        if self.end.is_none() {
            let things = &self.things;
            self.tally.note(&happening, &self.config.tuning.score, |id| things.noticed_at_s[id.slot()].is_some());
            listener(Event { time_s: self.time_s, happening });
        }
    }

    fn finish(&mut self, ending: Ending, listener: &mut Listener) {
        let summary = self.summary();
        self.announce(Happening::Summary(summary), listener);
        self.end.get_or_insert((ending, summary));
        self.weapon.let_go();
    }

    fn camera(&self) -> Camera {
        let runner = || self.avatar.stance(self.ahead_s(), &self.config);
        let stance = self.expedition.as_ref().map_or_else(runner, |it| it.stance(self.ahead_s()));
        Camera::of(&self.avatar, stance, self.time_s, self.window_px(), &self.config)
    }

    fn ahead_s(&self) -> f64 {
        self.time_s - self.steps as f64 * STEP_S
    }

    fn window_px(&self) -> Vec2 {
        self.geometry.window_px.into()
    }
}

//! The simulation in which the avatar runs along a straight track, and the player looks and shoots.

mod body;
mod contact;
mod movement;
mod progression;
mod spawner;
mod tutorial;
mod weapon;

use zr_gaze::{Label, WindowPx};

pub use weapon::Bullet;

use self::body::Body;
use self::spawner::Spawner;
use self::tutorial::Tutorial;
use self::weapon::Weapon;
use crate::avatar::Avatar;
use crate::camera::Stance;
use crate::mechanics::Mechanics;
use crate::run_state::{Listener, RunState};
use crate::screen::Exposure;
use crate::track::Track;
use crate::{Camera, Happening, Input, RunConfig, Screen, Status, Summary, Tile, View};

/// The state that only the runner's modes have.
#[derive(Clone)]
pub struct Runner {
    body: Body,
    track: Track,
    spawner: Spawner,
    weapon: Weapon,
    stage: usize,
    tutorial: Tutorial,
    /// Where open eyes last were.
    gaze: Option<WindowPx>,
}

impl Runner {
    pub(crate) fn new(config: &RunConfig, avatar: &mut Avatar) -> Self {
        avatar.health = config.tuning.avatar.health;
        Self {
            body: Body::new(config),
            track: Track::new(config.seed, &config.tuning.track),
            spawner: Spawner::new(config.seed),
            weapon: Weapon::new(),
            stage: 0,
            tutorial: Tutorial::default(),
            gaze: None,
        }
    }

    pub(crate) fn tiles(&self) -> impl Iterator<Item = &Tile> {
        self.track.tiles.iter()
    }

    pub(crate) fn bullets(&self, run: &RunState) -> impl Iterator<Item = Bullet> {
        self.weapon.bullets(run.ahead_s(), &run.config.tuning)
    }

    fn lay_tiles(&mut self, run: &mut RunState, listener: &mut Listener) {
        while let Some(near_z) = self.track.gap_z(&run.config.tuning.track) {
            let config = &run.config;
            // A tile belongs to the time at which it will be reached.
            let reached_s = run.time_s + (self.body.z - near_z) / progression::speed_mps(config, run.time_s);
            let tile = self.track.lay(near_z, progression::stage(config, reached_s), &config.tuning.track);
            let placements = self.spawner.populate(tile, run.time_s, reached_s, config);
            let markers = config.tuning.track.markers.len();
            run.announce(Happening::Tile { tile: tile.number, markers, trees: tile.trees.len() }, listener);
            for placement in placements {
                self.spawner.spawn(placement, tile.number, run, listener);
            }
        }
    }

    /// With the eyes alone the crosshair holds on to the nearest noticed enemy, and fires unless a switch is to.
    fn aim_by_eye(&mut self, run: &RunState) {
        let noticed = run.screen.outlines_in_range().filter(|it| it.noticed && it.kind.is_enemy() && !it.hidden);
        let target = noticed.min_by(|a, b| a.distance_m.total_cmp(&b.distance_m));
        if let Some(point) = target.map(|target| target.rects[0].centre()).or(self.gaze) {
            self.weapon.crosshair.move_to(point, run.window_px());
        }
        if run.config.options.eyes_only.dwells() {
            self.weapon.hold_trigger(target.is_some());
        }
    }

    fn enter_stage(&mut self, run: &mut RunState, listener: &mut Listener) {
        if let Some(stage) = self.track.stage_underfoot()
            && stage > self.stage
            && !run.is_over()
        {
            let tuning = &run.config.tuning;
            run.avatar.health = (run.avatar.health + tuning.progression.stage_heals).min(tuning.avatar.health);
            self.stage = stage;
            run.announce(Happening::Stage { stage }, listener);
        }
    }
}

impl Mechanics for Runner {
    fn begin(&mut self, run: &mut RunState, listener: &mut Listener) {
        self.lay_tiles(run, listener);
    }

    fn take_input(&mut self, input: Input, run: &RunState) {
        match input {
            Input::AimAt(_) | Input::AimSpeed(_) if run.config.options.eyes_only.on => {}
            Input::AimAt(point) => self.weapon.crosshair.move_to(point, run.window_px()),
            Input::AimSpeed(speed) => self.weapon.crosshair.speed = speed,
            Input::Trigger(held) => self.weapon.set_trigger(held),
            Input::Pause => self.weapon.let_go(),
            _ => {}
        }
    }

    fn take_gaze(&mut self, point: WindowPx, label: Label, time_s: f64, run: &mut RunState, _: &mut Listener) {
        if label != Label::Blink {
            self.gaze = Some(run.attention.corrected(point));
        }
        if label != Label::Blink && run.config.switches().gaze {
            self.spawner.note_gaze(run.attention.corrected(point), time_s, run.geometry());
        }
    }

    fn step(&mut self, run: &mut RunState, listener: &mut Listener) {
        self.body.step(run);
        movement::step(&mut run.things, &self.body, run.time_s, &run.config.tuning);

        if run.config.options.eyes_only.on && !run.is_over() {
            self.aim_by_eye(run);
        }

        // Bullets come before contact, so a shot at the last moment saves the player.
        let camera = run.camera(self.body.stance(0.0, &run.config));
        if self.weapon.step(&camera, run.time_s, &run.config.tuning) {
            run.announce(Happening::Shot, listener);
        }
        for impact in self.weapon.move_bullets(&run.things, &run.config.tuning) {
            contact::with_bullet(impact, run, listener);
        }
        for slot in run.things.slots() {
            contact::with_avatar(slot, self.body.z, run, listener);
        }

        self.track.remove_passed(self.body.z, run.time_s, &run.config.tuning.track);
        self.lay_tiles(run, listener);
        self.enter_stage(run, listener);
        if run.config.switches().lessons {
            self.tutorial.step(self.body.z, &mut self.spawner, run, listener);
        }
    }

    fn stop(&mut self) {
        self.weapon.let_go();
    }

    fn stance(&self, ahead_s: f64, config: &RunConfig) -> Stance {
        self.body.stance(ahead_s, config)
    }

    fn screen(&self, camera: Camera, run: &RunState) -> Screen {
        let tuning = &run.config.tuning;
        let visibility = tuning.progression.stages[self.stage].visibility;
        let mut screen = Screen::new(run.time_s, camera, self.weapon.crosshair.point(run.ahead_s(), run.window_px()));
        screen.outline_things(&run.things, run.ahead_s(), visibility, tuning, |_, _| Exposure::InTheOpen);
        if run.config.options.view == View::Third {
            let foot = self.body.stance(run.ahead_s(), &run.config).foot;
            screen.add_body(foot, self.body.bounds(&run.config), tuning.attention.hidden_share);
        }
        screen
    }

    fn status(&self, run: &RunState) -> Status {
        Status {
            speed_mps: self.body.speed_mps,
            lift_m: self.body.lift_m,
            fired_at_s: self.weapon.fired_at_s,
            stage: self.stage,
            lessons_passed: self.tutorial.lessons_passed,
            ..run.status()
        }
    }

    fn summary(&self, run: &RunState) -> Summary {
        run.summary((-self.body.z * run.config.tuning.score.per_metre) as u64)
    }
}

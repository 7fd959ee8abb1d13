//! The simulation with free movement: clearings whose enemies a director chooses, and which adapt to the player.

mod adaptation;
mod arena;
mod arms;
mod bearings;
mod body;
mod challenges;
mod checkpoint;
mod combat;
mod damage;
mod difficulty;
mod director;
mod edition;
mod enemies;
mod enemy;
mod features;
mod layout;
mod levels;
mod lift;
mod missiles;
mod pickups;
mod progress;
mod recognition;
mod routes;
mod setup;
mod statistics;
mod steering;
mod step;
mod table;
mod terrain;
mod totals;

use std::sync::Arc;

use glam::{DVec2, Vec2, Vec3};
use zr_gaze::{Degrees, Label, WindowPx};

pub use arms::{Arms, Load, Weapon};
pub use bearings::Bearings;
pub use checkpoint::Checkpoint;
pub use director::Director;
pub use edition::Edition;
pub use enemy::{Behaviour, Enemy, RISE_S};
pub use features::Features;
pub use layout::{CELL_M, COLUMNS, Cell, LEDGE_M, Landmark, ROOF_M, ROWS, Section};
pub use missiles::{Missile, Source};
pub use setup::Setup;
pub(crate) use steering::CameraTable;
pub use steering::{CameraKind, CameraModel, Origin};
#[doc(hidden)]
pub use steering::{Cues, Layer, Scale, Styles};
pub use table::{Adaptation, Element, Level, Sign, Supply, Table, WeaponKind, WeaponTraits};
pub use terrain::{GATE_M, Terrain};
pub use totals::{Derived, Totals};

use self::adaptation::AdaptationState;
use self::arena::Arena;
use self::difficulty::Difficulty;
use self::director::PlayerModel;
use self::progress::Progress;
use self::statistics::PlayStatistics;
use self::steering::{GazeSample, Steering};
use self::step::{Happenings, Step};
use crate::avatar::Avatar;
use crate::camera::Stance;
use crate::mechanics::Mechanics;
#[allow(deprecated)]
pub use crate::released::{Foe, Mind};
use crate::run_state::{Listener, RunState};
use crate::screen::Exposure;
use crate::{
    ActionButton, Camera, Ending, GazeDevice, Input, Rect, RunConfig, Screen, Status, Stream, Summary, ThingId,
};

const REPLAN_EVERY_STEPS: u32 = 15;

/// The state that only an expedition has.
#[derive(Clone)]
pub struct Expedition {
    table: Arc<Table>,
    rng: rand_pcg::Pcg32,
    arena: Arena,
    steering: Steering,
    progress: Progress,
    difficulty: Difficulty,
    statistics: PlayStatistics,
}

impl Expedition {
    pub(crate) fn new(table: Arc<Table>, config: &RunConfig, avatar: &mut Avatar) -> Self {
        let setup = config.expedition;
        let mut rng = Stream::Combat.seeded(config.seed);
        let fresh = Checkpoint {
            clearing: u8::from(!setup.practice),
            health: table.health,
            load: Load::full(Weapon::random(&mut rng), &table),
            knowledge: PlayerModel::default(),
            adapted: AdaptationState::default(),
        };
        let checkpoint = setup.checkpoint.filter(|saved| saved.fits(&table)).unwrap_or(fresh);
        let terrain = Terrain::new(setup.edition, config.seed, table.clearings, checkpoint.clearing);
        avatar.health = checkpoint.health;
        Self {
            table,
            rng,
            arena: Arena::new(terrain, checkpoint.load, config.tuning.avatar.eye_height_m),
            steering: Steering::new(config),
            progress: Progress::new(checkpoint),
            difficulty: Difficulty::new(if setup.adapt { checkpoint.adapted } else { AdaptationState::default() }),
            statistics: PlayStatistics::default(),
        }
    }

    /// One fixed step, top to bottom.
    fn advance(&mut self, run: &mut RunState, happenings: &mut Happenings) {
        if run.avatar.health == 0 {
            self.let_go();
        }
        let Self { table, rng, arena, steering, progress, difficulty, statistics } = self;
        let mut step = Step::new(run, table, rng, difficulty.adaptations, happenings);
        if step.number == 0 {
            progress.enter_clearing(arena, difficulty.adaptations, &mut step);
            difficulty.announce_saved_help(&mut step);
        }
        arena.terrain.step();

        steering.move_reticle(&arena.body, &step);
        arena.move_player(&mut step);
        steering.settle_recoil(&mut arena.body);
        steering.follow_gaze(arena, statistics.last_span.as_ref(), &step);

        // The player's shots come before the enemies' blows, so one at the last moment saves them.
        combat::use_weapon(arena, steering, &mut step);
        combat::move_missiles(arena, &mut step);
        if step.number.is_multiple_of(REPLAN_EVERY_STEPS) {
            arena.replan(step.things);
        }
        arena.move_enemies(&mut step);
        challenges::step(arena, difficulty, &mut step);

        arena.pickups.collect_supplies(arena.body.foot, &mut arena.arms.load, &arena.terrain, &mut step);
        arena.pickups.swap_if_asked(arena.body.foot, &mut arena.arms, &mut step);
        progress.step(arena, difficulty.adaptations, &mut step);
        difficulty.recognise(arena, &mut step);
        statistics.step(steering.look(step.time_s).map(|look| look.subject), arena, &step);
    }

    /// Acts as if every key, stick and trigger were released, and the eyes shut.
    fn let_go(&mut self) {
        self.arena.body.let_go();
        self.arena.arms.let_go();
        self.steering.tilt_stick(Vec2::ZERO, &mut self.arena.body);
        self.steering.stop_gaze_turn(&mut self.arena.body);
    }

    pub fn table(&self) -> &Table {
        &self.table
    }

    pub fn terrain(&self) -> &Terrain {
        &self.arena.terrain
    }

    /// The weapon in hand.
    pub fn arms(&self) -> &Arms {
        &self.arena.arms
    }

    /// `id` must be that of a thing that is still in the world.
    pub fn enemy(&self, id: ThingId) -> &Enemy {
        &self.arena.enemies[id.slot()]
    }

    pub fn missiles(&self) -> &[Missile] {
        &self.arena.missiles.in_flight
    }

    /// The supplies that can be picked up, each with its place.
    pub fn supplies(&self) -> &[(Supply, Vec3)] {
        &self.arena.pickups.supplies
    }

    /// The weapon that lies on the path, with its place.
    pub fn offer(&self) -> Option<(Load, Vec3)> {
        self.arena.pickups.offer
    }

    /// The place of the bait for an ambush, if one is set.
    pub fn lure(&self) -> Option<Vec3> {
        self.arena.lure
    }

    /// The state at the last gate, but with any help that has been earned since.
    pub fn checkpoint(&self) -> Checkpoint {
        let at_gate = self.progress.checkpoint;
        let adapted = self.difficulty.adaptations;
        if adapted.level == Level::Amateur { Checkpoint { adapted, ..at_gate } } else { at_gate }
    }

    /// The player's speed over the ground, and 0 in the air.
    pub fn pace_mps(&self) -> f32 {
        self.arena.body.pace_mps()
    }

    /// All turns by hand and by gaze added up, to the right and down.
    pub fn steered_deg(&self) -> DVec2 {
        self.arena.body.steered_deg
    }

    pub fn totals(&self) -> Totals {
        self.statistics.totals
    }

    /// The features of the last whole [span](Derived::SPAN_S).
    pub fn last_span(&self) -> Option<Derived> {
        self.statistics.last_span
    }

    /// `None` unless the learned camera was chosen, or can be switched to.
    pub fn camera_model(&self) -> Option<&CameraModel> {
        self.steering.model()
    }

    /// Where a look counts as one at the head-up display.
    pub fn display_panels(&self, window_px: Vec2) -> impl Iterator<Item = Rect> {
        self.steering.display_panels(window_px, &self.arena)
    }

    pub(crate) fn features(&self, run: &RunState) -> Features {
        Features::of(&self.arena, &self.steering, self.statistics.totals.kills, run)
    }

    pub(crate) fn cues(&self, run: &RunState) -> Cues {
        self.steering.cues(&self.bearings(run), &self.arena, &run.screen, run.avatar.health, run.time_s)
    }

    fn bearings(&self, run: &RunState) -> Bearings {
        self.arena.bearings(&run.things, &self.table, self.steering.kind())
    }
}

impl Mechanics for Expedition {
    fn take_input(&mut self, input: Input, _run: &RunState) {
        let Arena { body, arms, pickups, .. } = &mut self.arena;
        match input {
            Input::Move(walk) => body.walk = walk.clamp_length_max(1.0),
            Input::Turn(by_deg) => {
                body.aims_by_stick = false;
                self.steering.move_mouse(by_deg, body);
            }
            Input::AimSpeed(speed) => {
                body.aims_by_stick |= speed != Vec2::ZERO;
                self.steering.tilt_stick(speed.clamp_length_max(10.0), body);
            }
            Input::Device(device) => self.steering.set_device(device == GazeDevice::Pointer, body),
            Input::Camera(camera) => self.steering.choose(camera, body),
            Input::Trigger(is_pulled) => arms.set_trigger(is_pulled),
            Input::Do(ActionButton::Sprint, is_down) => body.sprints = is_down,
            Input::Do(ActionButton::Crouch, is_down) => body.crouches = is_down,
            Input::Do(ActionButton::Jump, true) => body.jump_queued = true,
            Input::Do(ActionButton::Reload, true) => arms.reload_queued = true,
            Input::Do(ActionButton::Swap, true) => pickups.swap_queued = true,
            Input::Pause => self.let_go(),
            _ => {}
        }
    }

    fn take_gaze(&mut self, point: WindowPx, label: Label, time_s: f64, run: &mut RunState, _: &mut Listener) {
        let sample = GazeSample {
            point: run.attention.corrected(point),
            label,
            enemy: run.attention.looked_at(point, time_s, &run.things),
            camera: run.cameras.at(time_s),
            px_per_eye_deg: run.geometry().length_px(Degrees(1.0)),
            now_s: run.time_s,
        };
        self.steering.take_gaze(&sample, &self.arena);
    }

    fn step(&mut self, run: &mut RunState, listener: &mut Listener) {
        let mut happenings = Happenings::new();
        self.advance(run, &mut happenings);
        for &happening in &happenings {
            run.announce(happening, listener);
        }
        run.end_if_dead(listener);
        if self.progress.journey.completed {
            run.end(Ending::Completed);
        }
    }

    fn stance(&self, ahead_s: f64, _config: &RunConfig) -> Stance {
        self.arena.body.stance(ahead_s as f32, &self.table)
    }

    fn screen(&self, camera: Camera, run: &RunState) -> Screen {
        let arena = &self.arena;
        let exposure = |slot: usize, rects: &[Rect]| {
            let is_in_window = rects[0].max.cmpgt(Vec2::ZERO).all() && rects[0].min.cmplt(camera.window_px).all();
            if is_in_window {
                arena.enemies[slot].exposure(camera.eye.as_vec3(), &arena.terrain)
            } else {
                Exposure::Unseen
            }
        };
        let crosshair = self.steering.crosshair(run.ahead_s() as f32, &camera, &arena.body, &self.table.body);
        let mut screen = Screen::new(run.time_s, camera, crosshair);
        screen.bearings = Some(self.bearings(run));
        screen.outline_things(&run.things, run.ahead_s(), self.table.visibility, &run.config.tuning, exposure);
        screen
    }

    fn status(&self, run: &RunState) -> Status {
        Status { fired_at_s: self.arena.arms.fired_at_s, ..run.status() }
    }

    fn summary(&self, run: &RunState) -> Summary {
        let journey = self.progress.journey;
        Summary { journey: Some(journey), ..run.summary(u64::from(journey.clearings) * self.table.clearing_score) }
    }
}

#[cfg(test)]
mod tests;

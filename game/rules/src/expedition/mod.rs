//! The mode with free movement: clearings chosen for the player by a director, which adapt to how they play.

mod adaptation;
mod arms;
mod body;
mod combat;
mod director;
mod features;
mod foes;
mod habits;
mod layout;
mod missiles;
mod progress;
mod recognition;
mod routes;
mod steering;
mod table;
mod terrain;
mod view;

use std::sync::Arc;

use arrayvec::ArrayVec;
use glam::{Vec2, ivec2};
use serde::{Deserialize, Serialize};

pub use arms::{Arms, Load, Weapon};
pub use director::Director;
pub use features::Features;
pub use foes::{Foe, Mind, RISE_S};
pub use habits::{Derived, Totals};
pub use layout::{CELL_M, COLUMNS, Cell, LEDGE_M, ROWS, Section};
pub use missiles::{Missile, Source};
pub use progress::Checkpoint;
pub use steering::{CameraKind, CameraModel, Origin};
pub(crate) use steering::{CameraTable, Glimpse};
#[doc(hidden)]
pub use steering::{Cues, Layer, Scale, Styles};
pub use table::{Adaptation, Element, Level, Sign, Supply, Table, WeaponKind, WeaponTraits};
pub use terrain::{GATE_M, Terrain};
pub use view::Bearings;

use self::adaptation::Adapted;
use self::body::Body;
use self::director::Knowledge;
use self::habits::Habits;
use self::progress::Progress;
use self::recognition::Watchers;
use self::routes::{Links, Routes};
use self::steering::{Recent, Steering};
use crate::avatar::Avatar;
use crate::things::{CAPACITY, Things};
use crate::{Deed, GazeDevice, Happening, Input, RunConfig, STEP_S, Screen, Stream};

/// Recoil settles back in about this long.
const SETTLING_S: f32 = 0.25;
/// The player comes no nearer than this to an enemy.
const SHOULDERS_M: f32 = 1.1;
const REPLAN_EVERY_STEPS: u32 = 15;

/// What is decided before an expedition starts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Setup {
    pub director: Director,
    pub adapt: bool,
    #[serde(skip_serializing_if = "CameraKind::is_manual")]
    pub camera: CameraKind,
    /// Directors shun rosters like those just met.
    pub variety: bool,
    /// It starts at the practice clearing, or else at the first.
    pub practice: bool,
    /// It is won after this many clearings, even short of the last.
    pub clearings: Option<u32>,
    /// Where to start instead.
    pub checkpoint: Option<Checkpoint>,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            director: Director::Skill,
            adapt: true,
            camera: CameraKind::Manual,
            variety: true,
            practice: true,
            clearings: None,
            checkpoint: None,
        }
    }
}

/// What the world lends to one step, and what the step has to announce.
pub(crate) struct Turn<'a> {
    pub(crate) things: &'a mut Things,
    pub(crate) avatar: &'a mut Avatar,
    pub(crate) screen: &'a Screen,
    pub(crate) config: &'a RunConfig,
    pub(crate) time_s: f64,
    pub(crate) said: ArrayVec<Happening, 96>,
}

impl Turn<'_> {
    fn living(&self) -> impl Iterator<Item = usize> + use<> {
        self.things.living()
    }

    fn say(&mut self, happening: Happening) {
        let _ = self.said.try_push(happening);
    }
}

#[derive(Clone)]
pub struct Expedition {
    table: Arc<Table>,
    steps: u32,
    rng: rand_pcg::Pcg32,
    terrain: Terrain,
    links: Links,
    /// To the player; of flankers or lurkers; and of the player to the objective.
    hunt: Routes,
    detour: Routes,
    guide: Routes,
    body: Body,
    steering: Steering,
    recent: Recent,
    habits: Habits,
    bob: f32,
    /// Recoil that has yet to settle.
    kick_deg: f32,
    arms: Arms,
    missiles: ArrayVec<Missile, 48>,
    judged_shot: Option<u32>,
    /// By the slots of their things.
    foes: [Foe; CAPACITY],
    progress: Progress,
    checkpoint: Checkpoint,
    knowledge: Knowledge,
    watchers: Watchers,
    adapted: Adapted,
    /// For each adaptation, the sign that last called for it.
    reasons: [Option<Sign>; 6],
    lure: Option<glam::Vec3>,
}

impl Expedition {
    /// `None` in the runner's modes.
    pub(crate) fn new(config: &RunConfig, avatar: &mut Avatar) -> Option<Self> {
        let table = config.tuning.expedition.clone().filter(|_| config.switches().roams)?;
        let setup = config.expedition;
        let mut rng = Stream::Combat.seeded(config.seed);
        let load = Load::full(Weapon::random(&mut rng), &table);
        let (knowledge, adapted) = Default::default();
        let fresh = Checkpoint { clearing: u8::from(!setup.practice), health: table.health, load, knowledge, adapted };
        let checkpoint = setup.checkpoint.filter(|it| it.fits(&table)).unwrap_or(fresh);
        let terrain = Terrain::new(config.seed, table.clearings, checkpoint.clearing);
        avatar.health = checkpoint.health;
        avatar.speed_mps = 0.0;
        Some(Self {
            steps: 0,
            rng,
            links: Links::of(&terrain),
            hunt: Routes::NONE,
            detour: Routes::NONE,
            guide: Routes::NONE,
            body: Body::at(terrain.ground(ivec2(layout::MIDDLE, 1)), config.tuning.avatar.eye_height_m),
            terrain,
            steering: Steering::new(config),
            recent: Recent::default(),
            habits: Habits::default(),
            bob: 0.0,
            kick_deg: 0.0,
            arms: Arms::new(checkpoint.load),
            missiles: ArrayVec::new(),
            judged_shot: None,
            foes: [Foe::default(); CAPACITY],
            progress: Progress::default(),
            checkpoint,
            knowledge: checkpoint.knowledge,
            watchers: Watchers::default(),
            adapted: if setup.adapt { checkpoint.adapted } else { Adapted::default() },
            reasons: [None; _],
            lure: None,
            table,
        })
    }

    pub(crate) fn take(&mut self, input: Input) {
        let body = &mut self.body;
        match input {
            Input::Move(walk) => body.walk = walk.clamp_length_max(1.0),
            Input::Turn(by_deg) => {
                body.is_steered = false;
                self.move_mouse(by_deg);
            }
            Input::AimSpeed(speed) => {
                body.is_steered |= speed != Vec2::ZERO;
                self.tilt_stick(speed.clamp_length_max(10.0));
            }
            Input::Device(device) => self.follow_device(device == GazeDevice::Pointer),
            Input::Trigger(is_pulled) => self.arms.set_trigger(is_pulled),
            Input::Do(Deed::Sprint, is_down) => body.sprints = is_down,
            Input::Do(Deed::Crouch, is_down) => body.crouches = is_down,
            Input::Do(Deed::Jump, true) => body.jump_owed = true,
            Input::Do(Deed::Reload, true) => self.arms.reload_owed = true,
            Input::Do(Deed::Swap, true) => self.progress.swap_owed = true,
            Input::Pause => {
                body.let_go();
                self.arms.let_go();
                self.tilt_stick(Vec2::ZERO);
                self.halt_gaze();
            }
            _ => {}
        }
    }

    /// One fixed step, top to bottom.
    pub(crate) fn step(&mut self, turn: &mut Turn) {
        if self.steps == 0 {
            self.enter_clearing(turn);
            self.announce_saved_help(turn);
        }
        if turn.avatar.health == 0 {
            self.take(Input::Pause);
        }
        self.terrain.step();
        self.carry_reticle(turn);
        self.move_body(turn);
        self.follow_gaze(turn);
        self.use_weapon(turn);
        // The player's shots come before the enemies' blows, so one at the last moment saves them.
        self.fly(turn);
        if self.steps.is_multiple_of(REPLAN_EVERY_STEPS) {
            self.replan(turn);
        }
        self.move_foes(turn);
        self.challenge(turn);
        self.make_progress(turn);
        self.recognise(turn);
        self.note_habits(turn);
        self.steps += 1;
    }

    fn move_body(&mut self, turn: &Turn) {
        let traits = &self.table.body;
        let step_s = STEP_S as f32;
        self.body.step(&self.terrain, turn.config.tuning.avatar.eye_height_m, traits);
        for slot in turn.living() {
            let apart = (self.body.foot - self.foes[slot].foot).with_y(0.0);
            let overlap_m = (SHOULDERS_M - apart.length()).max(0.0)
                * f32::from((self.body.foot.y - self.foes[slot].foot.y).abs() < 1.0);
            self.body.foot = self.terrain.slide(self.body.foot, apart.normalize_or_zero() * overlap_m.min(0.1));
        }
        self.bob += ((self.pace_mps() / traits.sprint_mps).min(1.0) - self.bob) * step_s / 0.15;
        let settled_deg = self.kick_deg * step_s / SETTLING_S;
        self.kick_deg -= settled_deg;
        self.recoil(Vec2::Y * settled_deg);
    }

    fn replan(&mut self, turn: &Turn) {
        let at = self.terrain.section().cell_at(self.body.foot);
        let objective = self.objective(turn);
        if self.hunt.goal != at && turn.living().any(|slot| self.foes[slot].mind == Mind::Hunting) {
            self.hunt = Routes::to(at, &self.links, |_| 0);
        }
        if self.guide.goal != objective {
            self.guide = Routes::to(objective, &self.links, |_| 0);
        }
        self.end_flanking(turn);
    }
}

#[cfg(test)]
mod tests;

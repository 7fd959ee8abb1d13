//! The cameras: what the hand and the gaze do to the view and to the aim.

mod cue_history;
mod cues;
mod heeding;
mod kind;
mod look;
mod model;
mod reticle;
mod table;
mod turning;

use std::sync::Arc;

use glam::{Quat, Vec2, Vec3};
use zr_gaze::WindowPx;

pub use cues::Cues;
pub use kind::CameraKind;
pub(super) use look::{GazeSample, Subject};
pub use model::{CameraModel, Layer, Origin, Scale, Styles};
pub(crate) use table::CameraTable;

use self::cue_history::CueHistory;
use self::heeding::Heeding;
use self::look::{Look, LookTracker};
use self::reticle::{Reticle, point_off_centre_deg};
use self::turning::Easing;
use super::arena::Arena;
use super::bearings::Bearings;
use super::body::Body;
use super::step::Step;
use super::table::BodyTraits;
use super::totals::Derived;
use crate::{Camera, Rect, RunConfig, STEP_S, Screen};

const PREDICT_EVERY_STEPS: u32 = 4;
/// Recoil settles back in about this long.
const SETTLING_S: f32 = 0.25;

#[derive(Clone)]
pub(super) struct Steering {
    table: Arc<CameraTable>,
    chosen: CameraKind,
    /// The trained model, if the learned camera is chosen or can be switched to.
    model: Option<Arc<CameraModel>>,
    /// The pointer stands in for gaze. It lies on the reticle, so it cannot steer.
    lacks_tracker: bool,
    looks: LookTracker,
    heeding: Heeding,
    cue_history: CueHistory,
    predicted_deg_per_s: Vec2,
    easing: Easing,
    reticle: Reticle,
    /// The stick's tilt, where 1 is full.
    stick: Vec2,
    /// An enemy shows, so the reticle keeps its place in the world. Otherwise it keeps its place in the window.
    holds_aim: bool,
    /// Recoil that has yet to settle.
    recoil_deg: f32,
}

impl Steering {
    pub(super) fn new(config: &RunConfig) -> Self {
        let chosen = config.expedition.camera;
        let model =
            || config.camera_model.clone().unwrap_or_else(|| CameraModel::built_in_for(config.expedition.edition));
        Self {
            table: config.tuning.cameras.clone(),
            chosen,
            model: config.expedition.needs_model().then(model),
            lacks_tracker: false,
            looks: LookTracker::default(),
            heeding: Heeding::default(),
            cue_history: CueHistory::default(),
            predicted_deg_per_s: Vec2::ZERO,
            easing: Easing::default(),
            reticle: Reticle::default(),
            stick: Vec2::ZERO,
            holds_aim: false,
            recoil_deg: 0.0,
        }
    }

    /// The camera at work: `Manual` while the pointer stands in for a tracker.
    pub(super) fn kind(&self) -> CameraKind {
        if self.lacks_tracker { CameraKind::Manual } else { self.chosen }
    }

    pub(super) fn model(&self) -> Option<&CameraModel> {
        self.model.as_deref()
    }

    pub(super) fn look(&self, time_s: f64) -> Option<Look> {
        self.looks.look(time_s, &self.table)
    }

    pub(super) fn display_panels(&self, window_px: Vec2, arena: &Arena) -> impl Iterator<Item = Rect> {
        look::display_panels(window_px, arena, &self.table)
    }

    pub(super) fn cues(&self, bearings: &Bearings, arena: &Arena, screen: &Screen, health: u8, time_s: f64) -> Cues {
        self.cue_history.cues(self.look(time_s), bearings, arena, screen, health, time_s)
    }

    pub(super) fn take_gaze(&mut self, sample: &GazeSample, arena: &Arena) {
        self.looks.take(sample, arena, &self.table);
    }

    pub(super) fn set_device(&mut self, is_pointer: bool, body: &mut Body) {
        if std::mem::replace(&mut self.lacks_tracker, is_pointer) != is_pointer {
            self.start_afresh(body);
        }
    }

    pub(super) fn choose(&mut self, camera: CameraKind, body: &mut Body) {
        self.chosen = camera;
        self.start_afresh(body);
    }

    fn start_afresh(&mut self, body: &mut Body) {
        self.reticle = Reticle::default();
        self.stop_gaze_turn(body);
        self.tilt_stick(self.stick, body);
    }

    pub(super) fn stop_gaze_turn(&mut self, body: &mut Body) {
        self.looks = LookTracker::default();
        self.heeding = Heeding::default();
        self.easing = Easing::default();
        body.gaze_turn_deg_per_s = Vec2::ZERO;
    }

    pub(super) fn move_mouse(&mut self, by_deg: Vec2, body: &mut Body) {
        if self.kind().frees_the_reticle() {
            self.reticle = self.reticle.moved(by_deg);
        } else {
            body.steer(by_deg * self.hand_share());
        }
    }

    pub(super) fn tilt_stick(&mut self, tilt: Vec2, body: &mut Body) {
        self.stick = tilt;
        body.stick_turn = tilt * self.hand_share();
    }

    /// How much of the hand's movement turns the view.
    fn hand_share(&self) -> f32 {
        match self.kind() {
            CameraKind::Manual => 1.0,
            CameraKind::Direct => self.table.hand_share,
            CameraKind::Assisted | CameraKind::Learned | CameraKind::Still => 0.0,
        }
    }

    /// Kicks the aim by `direction * size_deg`. Only its rise settles back.
    pub(super) fn recoil(&mut self, direction: Vec2, size_deg: f32, body: &mut Body) {
        self.push_aim(direction * size_deg, body);
        self.recoil_deg += size_deg;
    }

    pub(super) fn settle_recoil(&mut self, body: &mut Body) {
        let settled_deg = self.recoil_deg * STEP_S as f32 / SETTLING_S;
        self.recoil_deg -= settled_deg;
        self.push_aim(Vec2::Y * settled_deg, body);
    }

    /// Moves the reticle if it is free, or else the view.
    fn push_aim(&mut self, by_deg: Vec2, body: &mut Body) {
        if self.kind().frees_the_reticle() { self.reticle = self.reticle.moved(by_deg) } else { body.turn(by_deg) }
    }

    /// Turns -z into the line of fire.
    pub(super) fn aim(&self, body: &Body) -> Quat {
        if self.kind().frees_the_reticle() {
            body.facing() * Quat::from_rotation_arc(Vec3::NEG_Z, self.reticle.direction())
        } else {
            body.facing()
        }
    }

    /// The reticle's offset from the middle of the view, to the right and down.
    pub(super) fn reticle_deg(&self) -> Vec2 {
        self.reticle.0
    }

    pub(super) fn crosshair(&self, ahead_s: f32, camera: &Camera, body: &Body, traits: &BodyTraits) -> WindowPx {
        let Vec2 { x, y } = self.reticle_after(ahead_s, camera, body, traits).in_window(camera);
        WindowPx { x, y }
    }

    /// Where the reticle is `ahead_s` after the last step.
    fn reticle_after(&self, ahead_s: f32, camera: &Camera, body: &Body, traits: &BodyTraits) -> Reticle {
        if !self.kind().frees_the_reticle() {
            return self.reticle;
        }
        let turned = body.facing_after(if self.holds_aim { ahead_s } else { 0.0 }, traits);
        self.reticle.held(body.facing(), turned).moved(traits.stick_deg(self.stick, ahead_s) / 2.0).within(camera)
    }

    /// Call it before the body's step, whose turn it makes up for.
    pub(super) fn move_reticle(&mut self, body: &Body, step: &Step) {
        self.reticle = self.reticle_after(STEP_S as f32, &step.screen.camera, body, &step.table.body);
        self.holds_aim = step.screen.outlines_in_range().next().is_some();
    }

    /// Sets the speed at which the gaze turns the view in the next step. `last_span` tells the player's style.
    pub(super) fn follow_gaze(&mut self, arena: &mut Arena, last_span: Option<&Derived>, step: &Step) {
        let look = self.look(step.time_s);
        self.cue_history.step(look, step.screen, step.time_s);
        arena.body.gaze_turn_deg_per_s = match self.kind() {
            CameraKind::Manual | CameraKind::Still => return,
            // A turn would change the way that the keys walk, and a look up the rungs would end in the sky.
            CameraKind::Direct if arena.body.is_climbing() => Vec2::ZERO,
            CameraKind::Direct => look.map_or(Vec2::ZERO, |look| look.off_deg * self.table.damping_per_s),
            CameraKind::Assisted | CameraKind::Learned => {
                let predicted = self.predict(arena, last_span, step);
                let heeded_deg = step.second().and_then(|_| self.heeding.step(look, step.screen.bearings, &self.table));
                let steady_deg =
                    look.filter(|look| look.is_steady(&self.table)).map(|look| focus_deg(look, arena, step));
                // An ordinary turn is left as it is.
                let turns = steady_deg.is_some_and(|off_deg| self.table.excess_deg(off_deg) != Vec2::ZERO);
                let off_deg = if turns { steady_deg } else { heeded_deg.or(steady_deg) };
                let mut wanted = off_deg.filter(|_| !arena.body.is_climbing()).map_or(Vec2::ZERO, |off_deg| {
                    turning::wanted_deg_per_s(off_deg, arena.body.pitch_deg(), predicted, &self.table)
                });
                let is_idle = wanted.y == 0.0 && look.is_some() && !self.holds_aim && !is_threatened(step);
                if let Some(second) = step.second().filter(|_| is_idle) {
                    wanted.y = turning::levelling_deg_per_s(arena.body.pitch_deg(), second.levelling_per_s);
                }
                self.easing.step(arena.body.gaze_turn_deg_per_s, wanted, &self.table)
            }
        };
    }

    /// The speed that the model gives, under the learned camera.
    fn predict(&mut self, arena: &Arena, last_span: Option<&Derived>, step: &Step) -> Option<Vec2> {
        let model = self.model.as_deref().filter(|_| self.chosen == CameraKind::Learned)?;
        if step.number.is_multiple_of(PREDICT_EVERY_STEPS) {
            let bearings = arena.bearings(step.things, step.table, self.kind());
            let cues = self.cues(&bearings, arena, step.screen, step.avatar.health, step.time_s);
            let turn_deg = model.next_turn_deg(&cues, model.styles.of(last_span));
            self.predicted_deg_per_s = turn_deg / CameraModel::HORIZON_S as f32;
        }
        Some(self.predicted_deg_per_s)
    }
}

/// Whether an enemy is heard, and so may be the reason for a tilt.
fn is_threatened(step: &Step) -> bool {
    step.screen.bearings.is_some_and(|bearings| bearings.heard.is_some())
}

/// Where a look is from the middle of the view. An enemy's own place is free of the tracker's noise and offset.
fn focus_deg(look: Look, arena: &Arena, step: &Step) -> Vec2 {
    match look.subject {
        Subject::Enemy(id) if step.things.contains(id) => {
            point_off_centre_deg(arena.enemies[id.slot()].chest(), &arena.body)
        }
        _ => look.off_deg,
    }
}

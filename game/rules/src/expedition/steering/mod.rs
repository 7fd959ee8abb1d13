//! The cameras: what the hand and the gaze do to the view and to the aim.

mod cues;
mod model;
mod regard;
mod reticle;
mod table;

use std::sync::Arc;

use glam::{Quat, Vec2, Vec3};
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray, VariantNames};
use zr_gaze::WindowPx;

pub use cues::Cues;
pub(super) use cues::Recent;
pub use model::{CameraModel, Layer, Origin, Scale, Styles};
pub(crate) use regard::Glimpse;
pub(super) use regard::Subject;
pub(crate) use table::CameraTable;

use self::regard::{Look, Regard};
use self::reticle::Reticle;
use super::{Expedition, Turn};
use crate::{Camera, RunConfig, STEP_S};

const PREDICT_EVERY_STEPS: u32 = 4;
/// Slower than this, a view that is coming to rest is at rest.
const AT_REST_DEG_PER_S: f32 = 0.05;

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display, EnumString, VariantArray, VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[non_exhaustive]
pub enum CameraKind {
    #[default]
    Manual,
    /// Alston and Jhala's: it brings whatever is looked at to the middle.
    Direct,
    /// It turns for a steady look beyond a dead zone, and the hand aims freely.
    Assisted,
    /// The same, at the speed that a trained model gives.
    Learned,
}

impl CameraKind {
    pub fn needs_tracker(self) -> bool {
        !self.is_manual()
    }

    pub(super) fn is_manual(&self) -> bool {
        *self == Self::Manual
    }

    pub fn frees_the_reticle(self) -> bool {
        matches!(self, Self::Assisted | Self::Learned)
    }
}

#[derive(Clone)]
pub(super) struct Steering {
    table: Arc<CameraTable>,
    chosen: CameraKind,
    model: Option<Arc<CameraModel>>,
    /// The pointer stands in for gaze. It lies on the reticle, so it cannot steer.
    lacks_tracker: bool,
    regard: Regard,
    pub(super) reticle: Reticle,
    /// In turns at a stick's full tilt.
    stick: Vec2,
    /// An enemy shows, so the reticle keeps its place in the world. Otherwise it keeps its place in the window.
    holds_aim: bool,
    predicted_deg_per_s: Vec2,
    acceleration_deg_per_s2: Vec2,
}

impl Steering {
    pub(super) fn new(config: &RunConfig) -> Self {
        let chosen = config.expedition.camera;
        let model = || config.camera_model.clone().unwrap_or_else(CameraModel::built_in);
        Self {
            table: config.tuning.cameras.clone(),
            chosen,
            model: (chosen == CameraKind::Learned).then(model),
            lacks_tracker: false,
            regard: Regard::default(),
            reticle: Reticle::default(),
            stick: Vec2::ZERO,
            holds_aim: false,
            predicted_deg_per_s: Vec2::ZERO,
            acceleration_deg_per_s2: Vec2::ZERO,
        }
    }

    fn hand_share(&self) -> f32 {
        match self.kind() {
            CameraKind::Manual => 1.0,
            CameraKind::Direct => self.table.hand_share,
            CameraKind::Assisted | CameraKind::Learned => 0.0,
        }
    }

    fn kind(&self) -> CameraKind {
        if self.lacks_tracker { CameraKind::Manual } else { self.chosen }
    }

    /// For a look that far from the middle. Whatever a model says, the view turns only toward the look, not within
    /// the dead zone, and no faster than it can brake from. That is what keeps it from swinging to and fro.
    fn wanted_deg_per_s(&self, off_deg: Vec2, pitch_deg: f32) -> Vec2 {
        let table = &self.table;
        let mut excess_deg = self.table.excess_deg(off_deg);
        if pitch_deg * excess_deg.y.signum() > table.pitch_max_deg {
            excess_deg.y = 0.0;
        }
        let plain = excess_deg * table.gain_per_s;
        let toward = excess_deg.map(|deg| if deg == 0.0 { 0.0 } else { deg.signum() });
        let floor = plain.abs()
            * (excess_deg.abs() / table.learned_full_deg).max(Vec2::splat(table.learned_floor)).min(Vec2::ONE);
        let learned = toward * (self.predicted_deg_per_s * toward).max(floor).min(off_deg.abs() * table.gain_per_s);
        if self.model.is_some() { learned } else { plain }.clamp_length_max(table.speed_max_deg_per_s)
    }

    /// The speed a step later.
    fn ease(&mut self, speed: Vec2, wanted: Vec2) -> Vec2 {
        let table = &self.table;
        let step_s = STEP_S as f32;
        let push = ((wanted - speed) / table.speed_lag_s).clamp_length_max(table.acceleration_max_deg_per_s2);
        self.acceleration_deg_per_s2 = self.acceleration_deg_per_s2.lerp(push, step_s / table.acceleration_lag_s);
        let eased = (speed + self.acceleration_deg_per_s2 * step_s).clamp_length_max(table.speed_max_deg_per_s);
        // Braking ends at rest, not in a turn back.
        let stops = wanted.cmpeq(Vec2::ZERO) & (eased * speed.signum()).cmplt(Vec2::splat(AT_REST_DEG_PER_S));
        self.acceleration_deg_per_s2 = Vec2::select(stops, Vec2::ZERO, self.acceleration_deg_per_s2);
        Vec2::select(stops, Vec2::ZERO, eased)
    }
}

impl Expedition {
    /// The one at work: `Manual` while the pointer stands in for a tracker.
    pub(crate) fn camera(&self) -> CameraKind {
        self.steering.kind()
    }

    pub fn camera_model(&self) -> Option<&CameraModel> {
        self.steering.model.as_deref()
    }

    /// Where a look counts as one at the head-up display.
    pub fn display_panels(&self, window_px: Vec2) -> impl Iterator<Item = crate::Rect> {
        let table = &self.steering.table;
        table.panels(window_px, self.terrain.current == 0 && self.body.pitch_deg() > -table.lesson_pitch_deg)
    }

    pub(super) fn look(&self, time_s: f64) -> Option<Look> {
        self.steering.regard.look(time_s, &self.steering.table)
    }

    pub(super) fn follow_device(&mut self, is_pointer: bool) {
        if std::mem::replace(&mut self.steering.lacks_tracker, is_pointer) != is_pointer {
            self.steering.reticle = Reticle::default();
            self.halt_gaze();
            self.tilt_stick(self.steering.stick);
        }
    }

    pub(super) fn halt_gaze(&mut self) {
        (self.steering.regard, self.steering.acceleration_deg_per_s2, self.body.swing_deg_per_s) = Default::default();
    }

    pub(super) fn move_mouse(&mut self, by_deg: Vec2) {
        if self.camera().frees_the_reticle() {
            self.steering.reticle = self.steering.reticle.moved(by_deg);
        } else {
            self.body.steer(by_deg * self.steering.hand_share());
        }
    }

    pub(super) fn tilt_stick(&mut self, speed: Vec2) {
        (self.steering.stick, self.body.turning) = (speed, speed * self.steering.hand_share());
    }

    /// It moves a free reticle, and leaves that view alone.
    pub(super) fn recoil(&mut self, by_deg: Vec2) {
        if self.camera().frees_the_reticle() { self.move_mouse(by_deg) } else { self.body.turn(by_deg) }
    }

    /// Turns -z into the line of fire.
    pub(super) fn aim(&self) -> Quat {
        match self.camera().frees_the_reticle() {
            true => self.body.facing() * Quat::from_rotation_arc(Vec3::NEG_Z, self.steering.reticle.direction()),
            false => self.body.facing(),
        }
    }

    /// Where the reticle is `ahead_s` after the last step.
    fn reticle_after(&self, ahead_s: f32, camera: &Camera) -> Reticle {
        let Steering { reticle, stick, holds_aim, .. } = self.steering;
        if !self.camera().frees_the_reticle() {
            return reticle;
        }
        let turned = self.body.facing_after(if holds_aim { ahead_s } else { 0.0 }, &self.table.body);
        reticle.held(self.body.facing(), turned).moved(self.table.body.stick_deg(stick, ahead_s) / 2.0).within(camera)
    }

    pub(crate) fn crosshair(&self, ahead_s: f64, camera: &Camera) -> WindowPx {
        let Vec2 { x, y } = self.reticle_after(ahead_s as f32, camera).in_window(camera);
        WindowPx { x, y }
    }

    /// Call it before the body's step, which carries out the turn that the last call set.
    pub(super) fn carry_reticle(&mut self, turn: &Turn) {
        self.steering.reticle = self.reticle_after(STEP_S as f32, &turn.screen.camera);
        self.steering.holds_aim = turn.screen.outlines.iter().any(|outline| outline.in_range);
    }

    pub(super) fn follow_gaze(&mut self, turn: &Turn) {
        self.remember(turn.screen, turn.time_s);
        let look = self.look(turn.time_s);
        self.body.swing_deg_per_s = match self.camera() {
            CameraKind::Manual => return,
            CameraKind::Direct => look.map_or(Vec2::ZERO, |look| look.off_deg * self.steering.table.damping_per_s),
            CameraKind::Assisted | CameraKind::Learned => {
                if let Some(model) = self.camera_model().filter(|_| self.steps.is_multiple_of(PREDICT_EVERY_STEPS)) {
                    let cues = self.cues(turn.things, turn.screen, turn.avatar.health, turn.time_s);
                    let turn_deg = model.next_turn_deg(&cues, model.styles.of(self.last_span().as_ref()));
                    self.steering.predicted_deg_per_s = turn_deg / CameraModel::HORIZON_S as f32;
                }
                let heeded = look.filter(|look| look.is_heeded(&self.steering.table));
                let wanted = heeded.map_or(Vec2::ZERO, |look| {
                    self.steering.wanted_deg_per_s(self.focus_deg(look, turn), self.body.pitch_deg())
                });
                self.steering.ease(self.body.swing_deg_per_s, wanted)
            }
        };
    }

    /// An enemy's own place is free of the tracker's noise and offset.
    fn focus_deg(&self, look: Look, turn: &Turn) -> Vec2 {
        match look.subject {
            Subject::Enemy(id) if turn.things.contains(id) => self.off_centre_deg(self.foes[id.slot()].chest()),
            _ => look.off_deg,
        }
    }

    fn off_centre_deg(&self, point: Vec3) -> Vec2 {
        reticle::off_centre_deg(self.body.facing().inverse() * (point - self.body.eye()))
    }
}

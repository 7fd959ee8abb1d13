//! What the gaze rests on, and whether it has rested there long enough to be more than a glance.

use glam::{Vec2, Vec3};
use zr_gaze::{Label, WindowPx};

use super::table::CameraTable;
use crate::expedition::arena::Arena;
use crate::{Camera, Rect, ThingId};

/// Pickups hover about this high, and are about this large.
const PICKUP_M: f32 = 0.75;
const PICKUP_RANGE_M: f32 = 25.0;
/// Two directions count as one side of the view if their cosine is above this.
const SAME_SIDE: f32 = 0.7;

/// What a look is at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::expedition) enum Subject {
    Scenery,
    /// The head-up display.
    Display,
    Enemy(ThingId),
    Weapon,
    Supply,
}

/// A gaze sample, with the learned drift taken out.
pub(in crate::expedition) struct GazeSample<'a> {
    pub(in crate::expedition) point: WindowPx,
    pub(in crate::expedition) label: Label,
    /// The enemy that the gaze is on.
    pub(in crate::expedition) enemy: Option<ThingId>,
    /// The camera of the frame that was up when the sample was taken.
    pub(in crate::expedition) camera: &'a Camera,
    /// The pixels in a degree at the player's eye, which is not a degree of the game's view.
    pub(in crate::expedition) px_per_eye_deg: f32,
    /// When the sample reached the rules, however late.
    pub(in crate::expedition) now_s: f64,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::expedition) struct Look {
    pub(in crate::expedition) point_px: Vec2,
    pub(in crate::expedition) subject: Subject,
    /// The look's offset from the middle of the view, to the right and down.
    pub(super) off_deg: Vec2,
    pub(super) seconds: f64,
    at_s: f64,
}

impl Look {
    /// Whether the look is more than a glance, and so may turn the view.
    pub(super) fn is_steady(&self, table: &CameraTable) -> bool {
        match self.subject {
            Subject::Display => false,
            Subject::Enemy(_) => self.seconds >= table.glance_at_enemy_s,
            Subject::Scenery | Subject::Weapon | Subject::Supply => self.seconds >= table.glance_s,
        }
    }
}

/// Joins gaze samples into looks.
#[derive(Clone, Default)]
pub(super) struct LookTracker {
    /// The latest look, which is kept through a blink.
    last: Option<Look>,
    is_tracked: bool,
}

impl LookTracker {
    /// `None` in a blink, with the tracking lost, or with the eyes off the window.
    pub(super) fn look(&self, time_s: f64, table: &CameraTable) -> Option<Look> {
        self.last.filter(|look| self.is_tracked && time_s - look.at_s < table.lost_s)
    }

    pub(super) fn take(&mut self, sample: &GazeSample, arena: &Arena, table: &CameraTable) {
        let point_px = Vec2::new(sample.point.x, sample.point.y);
        let in_window = point_px.max(Vec2::ZERO).min(sample.camera.window_px);
        let is_near_window = point_px.distance(in_window) <= table.margin_eye_deg * sample.px_per_eye_deg;
        if sample.label == Label::Blink || !is_near_window {
            self.is_tracked = false;
        } else if sample.label != Label::Saccade {
            let stays = self
                .last
                .is_some_and(|last| last.point_px.distance(point_px) < table.jump_eye_deg * sample.px_per_eye_deg);
            let subject = self.subject(sample, stays, arena, table);
            let off_deg = sample.camera.off_centre_deg(in_window);
            self.extend(Look { point_px, subject, off_deg, seconds: 0.0, at_s: sample.now_s }, stays, table);
        }
    }

    /// Gives `look` the duration of the last one, if it goes on from that. `stays` tells that the gaze has not jumped.
    fn extend(&mut self, mut look: Look, stays: bool, table: &CameraTable) {
        if let Some(last) = self.last {
            // An eye that is carried along by a turning view jumps ahead again and again.
            let side = |look: &Look| table.excess_deg(look.off_deg).normalize_or_zero();
            let leads_the_turn = last.is_steady(table) && side(&last).dot(side(&look)) > SAME_SIDE;
            let is_recent = look.at_s - last.at_s < table.blink_s;
            if is_recent && last.subject != Subject::Display && (stays || leads_the_turn) {
                let was_tracked = self.look(look.at_s, table).is_some();
                let seconds = last.seconds + if was_tracked { look.at_s - last.at_s } else { 0.0 };
                look.seconds = if last.is_steady(table) { seconds.max(table.glance_s) } else { seconds };
            }
        }
        self.last = Some(look);
        self.is_tracked = true;
    }

    fn subject(&self, sample: &GazeSample, stays: bool, arena: &Arena, table: &CameraTable) -> Subject {
        let &GazeSample { point, enemy, camera, .. } = sample;
        let margin_px = table.margin_eye_deg * sample.px_per_eye_deg;
        let is_on_pickup = |foot: Vec3| {
            let middle = foot + Vec3::Y * PICKUP_M;
            let eye = arena.body.eye();
            let Some(shown) = camera.project(middle.as_dvec3()) else { return false };
            let reach_px = margin_px + camera.focal_px * PICKUP_M / middle.distance(eye);
            let is_near = libm::hypotf(shown.x - point.x, shown.y - point.y) < reach_px;
            is_near && middle.distance(eye) < PICKUP_RANGE_M && arena.terrain.is_clear(eye, middle)
        };
        // Eyes that follow an enemy behind the display are still on the enemy.
        let follows_enemy = stays && self.last.map(|last| last.subject) == enemy.map(Subject::Enemy);
        let is_on_display =
            display_panels(camera.window_px, arena, table).any(|panel| panel.distance_px(point) <= margin_px);
        if is_on_display && !follows_enemy {
            Subject::Display
        } else if let Some(id) = enemy {
            Subject::Enemy(id)
        } else if arena.pickups.offer.is_some_and(|(_, place)| is_on_pickup(place)) {
            Subject::Weapon
        } else if arena.pickups.supplies.iter().any(|&(_, place)| is_on_pickup(place)) {
            Subject::Supply
        } else {
            Subject::Scenery
        }
    }
}

/// Where a look counts as one at the head-up display.
pub(super) fn display_panels<'a>(
    window_px: Vec2,
    arena: &Arena,
    table: &'a CameraTable,
) -> impl Iterator<Item = Rect> + use<'a> {
    let shows_lesson = arena.terrain.current == 0 && arena.body.pitch_deg() > -table.lesson_pitch_deg;
    table.panels(window_px, shows_lesson)
}

//! What the gaze rests on, and whether it has rested there long enough to be more than a glance.

use glam::{Vec2, Vec3};
use zr_gaze::{Label, WindowPx};

use super::CameraTable;
use crate::expedition::Expedition;
use crate::{Screen, ThingId};

/// Pickups hover about this high, and are about this large.
const PICKUP_M: f32 = 0.75;
const PICKUP_RANGE_M: f32 = 25.0;
/// Two directions count as one side of the view if their cosine is above this.
const SAME_SIDE: f32 = 0.7;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::expedition) enum Subject {
    Scenery,
    Display,
    Enemy(ThingId),
    Weapon,
    Supply,
}

/// A gaze sample, with the learned drift taken out.
pub(crate) struct Glimpse<'a> {
    pub(crate) point: WindowPx,
    pub(crate) label: Label,
    pub(crate) enemy: Option<ThingId>,
    /// The picture that was up when it was taken.
    pub(crate) screen: &'a Screen,
    pub(crate) px_per_eye_deg: f32,
    /// When it reached the rules, however late.
    pub(crate) now_s: f64,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::expedition) struct Look {
    pub(in crate::expedition) point_px: Vec2,
    pub(in crate::expedition) subject: Subject,
    /// From the middle of the view, to the right and down.
    pub(super) off_deg: Vec2,
    pub(super) seconds: f64,
    at_s: f64,
}

#[derive(Clone, Default)]
pub(in crate::expedition) struct Regard {
    /// It is kept through a blink.
    last: Option<Look>,
    is_seen: bool,
}

impl Look {
    pub(super) fn is_heeded(&self, table: &CameraTable) -> bool {
        match self.subject {
            Subject::Display => false,
            Subject::Enemy(_) => self.seconds >= table.glance_at_enemy_s,
            _ => self.seconds >= table.glance_s,
        }
    }
}

impl Regard {
    /// `None` in a blink, with the tracking lost, or with the eyes off the window.
    pub(in crate::expedition) fn look(&self, time_s: f64, table: &CameraTable) -> Option<Look> {
        self.last.filter(|look| self.is_seen && time_s - look.at_s < table.lost_s)
    }

    fn note(&mut self, mut look: Look, jump_px: f32, table: &CameraTable) {
        // An eye that is carried along by a turning view jumps ahead again and again.
        let leads_the_turn = |last: &Look| {
            let [from, to] = [last, &look].map(|it| table.excess_deg(it.off_deg).normalize_or_zero());
            last.is_heeded(table) && from.dot(to) > SAME_SIDE
        };
        let goes_on = |last: &Look| {
            look.at_s - last.at_s < table.blink_s
                && last.subject != Subject::Display
                && (last.point_px.distance(look.point_px) < jump_px || leads_the_turn(last))
        };
        if let Some(last) = self.last.filter(goes_on) {
            let was_watched = self.look(look.at_s, table).is_some();
            let seconds = last.seconds + if was_watched { look.at_s - last.at_s } else { 0.0 };
            look.seconds = if last.is_heeded(table) { seconds.max(table.glance_s) } else { seconds };
        }
        self.last = Some(look);
        self.is_seen = true;
    }
}

impl Expedition {
    pub(crate) fn see(&mut self, glimpse: &Glimpse) {
        let table = &self.steering.table;
        let camera = glimpse.screen.camera;
        let point_px = Vec2::new(glimpse.point.x, glimpse.point.y);
        let margin_px = table.margin_eye_deg * glimpse.px_per_eye_deg;
        let in_window = point_px.max(Vec2::ZERO).min(camera.window_px);
        let is_seen = glimpse.label != Label::Blink && point_px.distance(in_window) <= margin_px;
        if !is_seen {
            self.steering.regard.is_seen = false;
        } else if glimpse.label != Label::Saccade {
            let off_deg = camera.off_centre_deg(in_window);
            let jump_px = table.jump_eye_deg * glimpse.px_per_eye_deg;
            let look = Look {
                point_px,
                subject: self.subject(glimpse, margin_px, jump_px),
                off_deg,
                seconds: 0.0,
                at_s: glimpse.now_s,
            };
            self.steering.regard.note(look, jump_px, table);
        }
    }

    fn subject(&self, &Glimpse { point, enemy, screen, .. }: &Glimpse, margin_px: f32, jump_px: f32) -> Subject {
        let is_on = |foot: Vec3| {
            let middle = foot + Vec3::Y * PICKUP_M;
            let eye = self.body.eye();
            let reach_px = margin_px + screen.camera.focal_px * PICKUP_M / middle.distance(eye);
            screen
                .camera
                .project(middle.as_dvec3())
                .is_some_and(|at| libm::hypotf(at.x - point.x, at.y - point.y) < reach_px)
                && middle.distance(eye) < PICKUP_RANGE_M
                && self.terrain.is_clear(eye, middle)
        };
        // Eyes that follow an enemy behind the display are still on the enemy.
        let is_followed = enemy.is_some_and(|id| {
            self.steering.regard.last.is_some_and(|last| {
                last.subject == Subject::Enemy(id) && last.point_px.distance(Vec2::new(point.x, point.y)) < jump_px
            })
        });
        if !is_followed
            && self.display_panels(screen.camera.window_px).any(|panel| panel.distance_px(point) <= margin_px)
        {
            Subject::Display
        } else if let Some(id) = enemy {
            Subject::Enemy(id)
        } else if self.progress.offer.is_some_and(|offer| is_on(offer.1)) {
            Subject::Weapon
        } else if self.progress.supplies.iter().any(|supply| is_on(supply.1)) {
            Subject::Supply
        } else {
            Subject::Scenery
        }
    }
}

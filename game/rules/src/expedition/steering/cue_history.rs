//! Works out the cues, and keeps the few times that they look back to.

use glam::Vec2;

use super::cues::Cues;
use super::look::{Look, Subject};
use super::reticle::point_off_centre_deg;
use crate::expedition::Bearings;
use crate::expedition::arena::Arena;
use crate::{Outline, Screen, ThingId};

/// The cues look this far back.
const RECENT_S: f64 = 2.0;
const LOOK_MAX_S: f64 = 0.6;

/// The past from which cues are made. It holds times and no direction, for the reason that `cues.rs` gives.
#[derive(Clone, Default)]
pub(super) struct CueHistory {
    watched_enemy_at_s: Option<f64>,
    /// The nearest of the enemies that show, and since when it has been that.
    nearest: Option<(ThingId, f64)>,
    heard_aside_since_s: Option<f64>,
}

fn nearest_shown(screen: &Screen) -> Option<&Outline> {
    screen.outlines_in_range().min_by(|a, b| a.distance_m.total_cmp(&b.distance_m))
}

impl CueHistory {
    pub(super) fn step(&mut self, look: Option<Look>, screen: &Screen, time_s: f64) {
        if look.is_some_and(|look| matches!(look.subject, Subject::Enemy(_))) {
            self.watched_enemy_at_s = Some(time_s);
        }
        let nearest = nearest_shown(screen).map(|outline| outline.id);
        if nearest != self.nearest.map(|(id, _)| id) {
            self.nearest = nearest.map(|id| (id, time_s));
        }
        let heard = screen.bearings.and_then(|bearings| bearings.heard);
        let is_aside = heard.is_some_and(|(bearing_deg, _)| bearing_deg.abs() > Bearings::ASIDE_DEG);
        self.heard_aside_since_s = is_aside.then(|| self.heard_aside_since_s.unwrap_or(time_s));
    }

    pub(super) fn cues(
        &self,
        look: Option<Look>,
        bearings: &Bearings,
        arena: &Arena,
        screen: &Screen,
        health: u8,
        time_s: f64,
    ) -> Cues {
        let gaze_deg = look.map_or(Vec2::ZERO, |look| look.off_deg);
        let subject = look.map(|look| look.subject);
        let nearest = nearest_shown(screen);
        let enemy_deg = nearest
            .map_or(Vec2::ZERO, |outline| point_off_centre_deg(arena.enemies[outline.id.slot()].chest(), &arena.body));
        let nearness = |distance_m: f32| 5.0 / (5.0 + distance_m);
        let recent = |at_s: Option<f64>| at_s.map_or(0.0, |at_s| (1.0 - (time_s - at_s) / RECENT_S).max(0.0) as f32);
        let lasted = |since_s: Option<f64>| since_s.map_or(0.0, |since_s| (time_s - since_s).min(RECENT_S) as f32);
        Cues([
            gaze_deg.x,
            enemy_deg.x,
            bearings.heard.map_or(0.0, |(bearing_deg, _)| bearing_deg),
            bearings.guide_deg,
            gaze_deg.y,
            enemy_deg.y,
            bearings.pitch_deg,
            look.is_some().into(),
            look.map_or(0.0, |look| look.seconds.min(LOOK_MAX_S) as f32),
            matches!(subject, Some(Subject::Enemy(_))).into(),
            (subject == Some(Subject::Display)).into(),
            matches!(subject, Some(Subject::Weapon | Subject::Supply)).into(),
            nearest.map_or(0.0, |outline| nearness(outline.distance_m)),
            nearest.is_some_and(|outline| outline.noticed).into(),
            bearings.heard.map_or(0.0, |(_, distance_m)| nearness(distance_m)),
            bearings.enemies as f32,
            screen.outlines_in_range().count() as f32,
            health.into(),
            recent(arena.arms.fired_at_s),
            recent(self.watched_enemy_at_s),
            lasted(self.nearest.map(|(_, since_s)| since_s)),
            nearest.is_some_and(|outline| outline.behind_cover).into(),
            lasted(self.heard_aside_since_s),
            arena.body.pace_mps(),
        ])
    }
}

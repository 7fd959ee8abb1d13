//! What a camera's model is told.
//!
//! None of it is the camera's own motion, the hand's, or a direction at an earlier time, from which that motion could
//! be worked out. A model that saw those would learn to repeat the last turn, score well on recordings, and steer nowhere.

use glam::Vec2;

use super::Subject;
use crate::expedition::{Bearings, Expedition};
use crate::things::Things;
use crate::{Outline, Screen, ThingId};

/// The cues remember this far back.
const RECENT_S: f64 = 2.0;
const LOOK_MAX_S: f64 = 0.6;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cues(pub [f32; Cues::NAMES.len()]);

impl Cues {
    /// The first four lie across the view.
    pub const NAMES: [&str; 24] = [
        "gaze_x_deg",
        "enemy_x_deg",
        "heard_x_deg",
        "guide_x_deg",
        "gaze_y_deg",
        "enemy_y_deg",
        "pitch_deg",
        "gaze_seen",
        "look_s",
        "on_enemy",
        "on_display",
        "on_pickup",
        "enemy_nearness",
        "enemy_noticed",
        "heard_nearness",
        "enemies_active",
        "enemies_in_frame",
        "health",
        "recent_shot",
        "recent_watching",
        "enemy_s",
        "enemy_in_cover",
        "heard_aside_s",
        "pace_mps",
    ];

    /// From the middle of the view, or zero with no gaze.
    pub fn gaze_deg(&self) -> Vec2 {
        Vec2::new(self.0[0], self.0[4])
    }

    /// With left and right exchanged.
    pub fn mirrored(mut self) -> Self {
        self.0[..4].iter_mut().for_each(|across| *across = -*across);
        self
    }
}

/// What the cues remember. It holds times, and no direction.
#[derive(Clone, Default)]
pub(in crate::expedition) struct Recent {
    watched_enemy_at_s: Option<f64>,
    /// Of the enemies that show, and since when.
    nearest: Option<(ThingId, f64)>,
    heard_aside_since_s: Option<f64>,
}

fn nearest_shown(screen: &Screen) -> Option<&Outline> {
    screen.outlines.iter().filter(|outline| outline.in_range).min_by(|a, b| a.distance_m.total_cmp(&b.distance_m))
}

impl Expedition {
    pub(super) fn remember(&mut self, screen: &Screen, time_s: f64) {
        let is_watching = self.look(time_s).is_some_and(|look| matches!(look.subject, Subject::Enemy(_)));
        let is_aside = screen.bearings.and_then(|it| it.heard).is_some_and(|heard| heard.0.abs() > Bearings::ASIDE_DEG);
        let recent = &mut self.recent;
        recent.watched_enemy_at_s = is_watching.then_some(time_s).or(recent.watched_enemy_at_s);
        recent.nearest =
            nearest_shown(screen).map(|it| recent.nearest.filter(|last| last.0 == it.id).unwrap_or((it.id, time_s)));
        recent.heard_aside_since_s = recent.heard_aside_since_s.or(Some(time_s)).filter(|_| is_aside);
    }

    pub(crate) fn cues(&self, things: &Things, screen: &Screen, health: u8, time_s: f64) -> Cues {
        let look = self.look(time_s);
        let bearings = self.bearings(things);
        let gaze_deg = look.map_or(Vec2::ZERO, |look| look.off_deg);
        let subject = look.map(|look| look.subject);
        let nearest = nearest_shown(screen);
        let enemy_deg = nearest.map_or(Vec2::ZERO, |it| self.off_centre_deg(self.foes[it.id.slot()].chest()));
        let nearness = |distance_m: f32| 5.0 / (5.0 + distance_m);
        let recent = |at_s: Option<f64>| at_s.map_or(0.0, |at_s| (1.0 - (time_s - at_s) / RECENT_S).max(0.0) as f32);
        let lasted = |since_s: Option<f64>| since_s.map_or(0.0, |since_s| (time_s - since_s).min(RECENT_S) as f32);
        Cues([
            gaze_deg.x,
            enemy_deg.x,
            bearings.heard.map_or(0.0, |heard| heard.0),
            bearings.guide_deg,
            gaze_deg.y,
            enemy_deg.y,
            bearings.pitch_deg,
            look.is_some().into(),
            look.map_or(0.0, |look| look.seconds.min(LOOK_MAX_S) as f32),
            matches!(subject, Some(Subject::Enemy(_))).into(),
            (subject == Some(Subject::Display)).into(),
            matches!(subject, Some(Subject::Weapon | Subject::Supply)).into(),
            nearest.map_or(0.0, |it| nearness(it.distance_m)),
            nearest.is_some_and(|it| it.noticed).into(),
            bearings.heard.map_or(0.0, |heard| nearness(heard.1)),
            bearings.enemies as f32,
            screen.outlines.iter().filter(|outline| outline.in_range).count() as f32,
            health.into(),
            recent(self.arms.fired_at_s),
            recent(self.recent.watched_enemy_at_s),
            lasted(self.recent.nearest.map(|nearest| nearest.1)),
            nearest.is_some_and(|it| it.behind_cover).into(),
            lasted(self.recent.heard_aside_since_s),
            self.pace_mps(),
        ])
    }
}

//! Reading an expedition.

use glam::{Vec3, ivec2};

use super::arms::{Arms, Load};
use super::foes::{Foe, Mind};
use super::layout::{MIDDLE, ROWS};
use super::missiles::Missile;
use super::progress::{Checkpoint, SWAP_M};
use super::{Expedition, Supply, Table, Terrain};
use crate::camera::Stance;
use crate::things::Things;
use crate::{Journey, Summary, ThingId};

/// An enemy on the hunt is heard from this far.
const HEARD_M: f32 = 14.0;

/// What the head-up display and the sound tell a player. Bearings are degrees to the right of the view.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Bearings {
    /// The way to walk.
    pub guide_deg: f32,
    /// The nearest enemy that can be heard, and how far off it is.
    pub heard: Option<(f32, f32)>,
    pub pitch_deg: f32,
    pub enemies: usize,
    pub load: Load,
    pub range_m: f32,
    /// Within reach.
    pub offer: Option<Load>,
    pub camera: super::CameraKind,
}

impl Bearings {
    /// An enemy that is heard further to the side than this gets an arrow.
    pub const ASIDE_DEG: f32 = 40.0;
}

impl Expedition {
    pub fn table(&self) -> &Table {
        &self.table
    }

    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    pub fn arms(&self) -> &Arms {
        &self.arms
    }

    pub fn foe(&self, id: ThingId) -> &Foe {
        &self.foes[id.slot()]
    }

    pub fn missiles(&self) -> &[Missile] {
        &self.missiles
    }

    pub fn supplies(&self) -> &[(Supply, Vec3)] {
        &self.progress.supplies
    }

    pub fn offer(&self) -> Option<(Load, Vec3)> {
        self.progress.offer
    }

    pub fn lure(&self) -> Option<Vec3> {
        self.lure
    }

    /// As things stood at the last gate, but with any help that has been earned since.
    pub fn checkpoint(&self) -> Checkpoint {
        let adapted = if self.adapted.level == super::Level::Amateur { self.adapted } else { self.checkpoint.adapted };
        Checkpoint { adapted, ..self.checkpoint }
    }

    /// Over the ground, and 0 in the air.
    pub fn pace_mps(&self) -> f32 {
        if self.body.is_airborne { 0.0 } else { self.body.velocity.length() }
    }

    pub(crate) fn is_won(&self) -> bool {
        self.progress.is_won
    }

    pub(crate) fn stance(&self, ahead_s: f64) -> Stance {
        let view_deg = self.body.view_deg(ahead_s as f32, &self.table.body);
        Stance {
            foot: (self.body.foot + self.body.velocity * ahead_s as f32).as_dvec3(),
            eye_m: self.body.eye_m,
            yaw_deg: -view_deg.x,
            pitch_deg: -view_deg.y,
            bob: self.bob,
            fov_deg: self.table.vertical_fov_deg,
            thrown: 0.0,
        }
    }

    /// Whether only its head can be seen from `eye`, or `None` if not even that.
    pub(crate) fn cover(&self, slot: usize, eye: Vec3) -> Option<bool> {
        let foe = &self.foes[slot];
        [foe.chest(), foe.foot + Vec3::Y * foe.height_m]
            .into_iter()
            .position(|point| self.terrain.is_clear(eye, point))
            .map(|first| first > 0)
    }

    pub(crate) fn bearings(&self, things: &Things) -> Bearings {
        let foot = self.body.foot;
        let section = self.terrain.section();
        let living = || things.living().map(|slot| &self.foes[slot]);
        let heard = living()
            .filter(|foe| foe.mind == Mind::Hunting)
            .map(|foe| (self.body.bearing_deg(foe.foot), foe.foot.distance(foot)));
        let is_at_gate = !self.progress.is_contested
            && section.cell_at(foot).y >= ROWS - 3
            && (section.cell_at(foot).x - MIDDLE).abs() <= 1;
        let next = self.guide.next(foot, &self.links, &self.terrain).filter(|_| !is_at_gate);
        let beyond =
            if self.progress.is_contested { self.guide.goal.max(ivec2(0, 0)) } else { ivec2(MIDDLE, ROWS + 3) };
        Bearings {
            guide_deg: self.body.bearing_deg(next.unwrap_or(section.middle_of(beyond))),
            heard: heard.filter(|heard| heard.1 < HEARD_M).min_by(|a, b| a.1.total_cmp(&b.1)),
            pitch_deg: self.body.pitch_deg(),
            enemies: living().count(),
            load: self.arms.load,
            range_m: self.arms.load.traits(&self.table).range_m,
            offer: self.progress.offer.filter(|offer| offer.1.distance(foot) < SWAP_M).map(|offer| offer.0),
            camera: self.camera(),
        }
    }

    pub(crate) fn summarise(&self, summary: Summary) -> Summary {
        let journey = Journey { clearings: self.progress.cleared, completed: self.progress.is_won };
        Summary {
            score: summary.score + u64::from(journey.clearings) * self.table.clearing_score,
            journey: Some(journey),
            ..summary
        }
    }
}

//! Reading the world. Positions are those of the journal's latest time, not of the last step.

use zr_gaze::{Degrees, Geometry, WindowPx};

use super::World;
use crate::{Bullet, Ending, GazeDevice, RunConfig, Screen, Summary, Thing, ThingId, Tile};

#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Status {
    pub time_s: f64,
    pub speed_mps: f64,
    pub health: u8,
    /// Above 0 in a jump, below it in a duck.
    pub lift_m: f32,
    pub hurt_at_s: Option<f64>,
    pub fired_at_s: Option<f64>,
    pub multiplier: u32,
    pub stage: usize,
    pub lessons_passed: usize,
    pub ending: Option<Ending>,
}

impl World {
    pub fn config(&self) -> &RunConfig {
        &self.config
    }

    pub fn geometry(&self) -> &Geometry {
        &self.geometry
    }

    pub fn status(&self) -> Status {
        Status {
            time_s: self.time_s,
            speed_mps: self.avatar.speed_mps,
            health: self.avatar.health,
            lift_m: self.avatar.lift_m,
            hurt_at_s: self.avatar.hurt_at_s,
            fired_at_s: self.expedition.as_ref().map_or(self.weapon.fired_at_s, |it| it.arms().fired_at_s),
            multiplier: self.tally.multiplier(&self.config.tuning.score),
            stage: self.stage,
            lessons_passed: self.lessons_passed,
            ending: self.end.map(|(ending, _)| ending),
        }
    }

    /// The run so far, or as it ended.
    pub fn summary(&self) -> Summary {
        let so_far = || {
            let summary = self.tally.summary(self.time_s, -self.avatar.z, &self.config.tuning.score);
            self.expedition.as_ref().map_or(summary, |expedition| expedition.summarise(summary))
        };
        self.end.map_or_else(so_far, |(_, summary)| summary)
    }

    pub fn expedition(&self) -> Option<&crate::expedition::Expedition> {
        self.expedition.as_deref()
    }

    /// What the latest frame shows.
    pub fn screen(&self) -> &Screen {
        self.history.newest()
    }

    /// The unnoticed thing that gaze at `point` would be on in the latest frame. For the late latch.
    pub fn pointed_at(&self, point: WindowPx) -> Option<ThingId> {
        let picked = self.attention.pick(self.corrected(point), self.time_s, &self.sight());
        picked.first().copied().filter(|_| self.end.is_none())
    }

    /// The thing in range, noticed or not, that gaze at `point` was on in the picture that was up at `time_s`.
    pub fn looked_at(&self, point: WindowPx, time_s: f64) -> Option<ThingId> {
        self.attention.rank(self.corrected(point), time_s, &self.sight()).first().map(|best| best.1)
    }

    /// A gaze point with the tracker's learned drift taken out. The journal keeps it as it came.
    pub fn corrected(&self, point: WindowPx) -> WindowPx {
        let in_use = self.config.options.drift_correction && self.device != GazeDevice::Pointer;
        let offset_deg = if in_use { self.drift.offset_deg(&self.config.tuning.drift) } else { glam::Vec2::ZERO };
        let offset_px = offset_deg * self.geometry.length_px(Degrees(1.0));
        WindowPx { x: point.x - offset_px.x, y: point.y - offset_px.y }
    }

    /// Nearest first.
    pub fn tiles(&self) -> impl Iterator<Item = &Tile> {
        self.track.tiles.iter()
    }

    pub fn things(&self) -> impl Iterator<Item = Thing> {
        self.things.slots().map(|slot| self.things.get(slot, self.ahead_s()))
    }

    pub fn thing(&self, id: ThingId) -> Option<Thing> {
        self.things.contains(id).then(|| self.things.get(id.slot(), self.ahead_s()))
    }

    pub fn bullets(&self) -> impl Iterator<Item = Bullet> {
        let ahead_m = self.config.tuning.weapon.bullet_speed_mps * self.ahead_s() as f32;
        self.weapon.bullets.iter().map(move |bullet| Bullet {
            position: bullet.position + (bullet.direction * ahead_m).as_dvec3(),
            flown_m: bullet.flown_m + ahead_m,
            ..*bullet
        })
    }
}

//! A look that follows the warning of an unseen enemy. The warning's arrow lies inside the dead zone, and it may point
//! at the head-up display, so such a look would otherwise leave the view still while the enemy attacks.

use glam::Vec2;

use super::look::{Look, Subject};
use super::table::CameraTable;
use crate::STEP_S;
use crate::expedition::bearings::Bearings;

/// Longer than it takes to read the ammunition.
const HEEDS_AFTER_S: f64 = 0.8;
/// A look that is nearer to the middle than this follows nothing.
const LEANS_DEG: f32 = 4.0;

#[derive(Clone, Default)]
pub(super) struct Heeding {
    /// For how long the look has followed the arrow.
    seconds: f64,
}

impl Heeding {
    /// Where to steer for a look that has followed the arrow for long enough: that way, as if there were no dead zone.
    pub(super) fn step(&mut self, look: Option<Look>, bearings: Option<Bearings>, table: &CameraTable) -> Option<Vec2> {
        let way = bearings.as_ref().map_or(Vec2::ZERO, Bearings::way_to_unseen);
        let look = look.filter(|look| !matches!(look.subject, Subject::Enemy(_)));
        let lean_deg = look.map_or(0.0, |look| look.off_deg.dot(way));
        self.seconds = if lean_deg > LEANS_DEG { self.seconds + STEP_S } else { 0.0 };
        (self.seconds >= HEEDS_AFTER_S).then(|| way * (table.dead_zone_deg + lean_deg))
    }
}

//! Draws night, whose things keep pace with the camera on every side of the path.

mod creatures;
mod crossbow;
mod wayside;

use glam::Vec3;
use zr_assets::{NIGHT_SCENERIES, SCENERIES, Scenery};
use zr_rules::night::{Night, Phase};
use zr_rules::{Camera, Happening, Kind, View, World};

use super::atmosphere::Lighting;
use super::canvas::{Canvas, GroundView};
use super::forest::{self, Layout};
use super::mode::ModeScene;
use super::weapon_motion;

/// The forest stands back this much, so that it hides none of the things beside the path.
const FOREST_SPREAD: f32 = 1.32;
/// The mist lifts slowly from the dawn.
const SUNRISE_S: f64 = 2.5;

fn scenery(night: &Night) -> &'static Scenery {
    let is_dawn = matches!(night.phase(), Phase::Dawn { .. });
    let index = if is_dawn { night.table().dawn_scenery } else { night.course().scenery(night.table()) };
    SCENERIES.iter().chain(&NIGHT_SCENERIES).nth(index).unwrap_or(&SCENERIES[0])
}

/// A boss brings a sky of its own.
fn sky(night: &Night) -> &'static Scenery {
    match (night.phase(), night.course().current(night.table()).boss) {
        (Phase::Running | Phase::Dawn { .. }, _) | (_, None) => scenery(night),
        (_, Some(Kind::Hag)) => &SCENERIES[5],
        (_, Some(_)) => &SCENERIES[3],
    }
}

/// From 0 to 1. The scenery changes while it is thickest.
fn mist(night: &Night, time_s: f64) -> f32 {
    let mist_s = night.table().mist_s;
    let thickness = match *night.phase() {
        Phase::Leaving { since_s, .. } => (time_s - since_s) / mist_s,
        Phase::Dawn { since_s, .. } => 1.0 - (time_s - since_s) / SUNRISE_S,
        _ => 1.0 - (time_s - night.course().began_s) / mist_s,
    };
    thickness.clamp(0.0, 1.0) as f32
}

impl ModeScene for Night {
    fn ground_view(&self, camera: &Camera) -> GroundView {
        let veers = matches!(self.phase(), Phase::Leaving { .. });
        let forward = if veers { (camera.rotation * Vec3::NEG_Z).with_y(0.0).normalize() } else { Vec3::NEG_Z };
        GroundView { origin: Vec3::ZERO, forward }
    }

    fn is_on_rails(&self) -> bool {
        true
    }

    fn lighting(&self, world: &World) -> Lighting {
        Lighting {
            sceneries: [scenery(self), sky(self)],
            visibilities: [1.0; 2],
            // A flash on the scenery would make the frame draw it twice.
            muzzle_flash: 0.0,
            mist: mist(self, world.screen().time_s),
            shows_all_threats: true,
            has_sun: matches!(self.phase(), Phase::Dawn { .. }),
        }
    }

    fn starts_stage(&self, happening: Happening) -> bool {
        matches!(happening, Happening::Spawn { kind: Kind::Warden | Kind::Hag, .. })
    }

    fn draw_level(&self, world: &World, crowd: u32, canvas: &mut Canvas) {
        let fork_z = wayside::draw(self, scenery(self), canvas);
        forest::draw(world, Layout { scenery: Some(scenery(self)), spread: FOREST_SPREAD, fork_z }, crowd, canvas);
    }

    fn draw_things(&self, world: &World, canvas: &mut Canvas) {
        creatures::draw(self, world, canvas);
    }

    fn draw_weapons(&self, world: &World, canvas: &mut Canvas) {
        if world.config().options.view == View::Third {
            crossbow::draw_in_hand(self, world, canvas);
        } else if world.status().health > 0 && !matches!(self.phase(), Phase::Choosing(_)) {
            crossbow::draw(self, world, weapon_motion::since_shot_s(world), canvas);
        }
    }
}

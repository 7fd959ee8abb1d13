//! Draws an expedition, in which the player walks and turns freely.

mod elements;
mod enemies;
mod level;
mod pickups;
mod weapons;

use glam::Vec3;
use zr_assets::SCENERIES;
use zr_rules::expedition::Expedition;
use zr_rules::{Camera, Happening, World};

use super::atmosphere::{self, Lighting};
use super::canvas::{Canvas, GroundView};
use super::mode::ModeScene;
pub use elements::element_color;

impl ModeScene for Expedition {
    fn ground_view(&self, camera: &Camera) -> GroundView {
        GroundView {
            origin: Vec3::new(camera.eye.x as f32, 0.0, 0.0),
            forward: (camera.rotation * Vec3::NEG_Z).with_y(0.0).normalize_or(Vec3::NEG_Z),
        }
    }

    fn is_on_rails(&self) -> bool {
        false
    }

    fn lighting(&self, world: &World) -> Lighting {
        let stage = stage_of_clearing(self.terrain().section().number);
        Lighting::of_stage(stage, [self.table().visibility; 2], weapons::muzzle_flash(self, world))
    }

    fn starts_stage(&self, happening: Happening) -> bool {
        let Happening::Gate { clearing } = happening else { return false };
        stage_of_clearing(clearing) != stage_of_clearing(clearing.saturating_sub(1))
    }

    fn draw_level(&self, world: &World, _crowd: u32, canvas: &mut Canvas) {
        let scenery = atmosphere::scenery(stage_of_clearing(self.terrain().section().number));
        level::draw(self.terrain(), scenery, world.config().seed, canvas);
    }

    fn draw_things(&self, world: &World, canvas: &mut Canvas) {
        enemies::draw(self, world, canvas);
    }

    fn draw_weapons(&self, world: &World, canvas: &mut Canvas) {
        pickups::draw(self, canvas);
        if world.status().health > 0 {
            weapons::draw(self, world, canvas);
        }
    }
}

/// The scenery changes every three or four clearings.
fn stage_of_clearing(clearing: u8) -> usize {
    (usize::from(clearing) * 2 / 7).min(SCENERIES.len() - 1)
}

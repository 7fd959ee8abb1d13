//! Draws the runner's modes, in which the camera moves along a straight path toward -z.

mod gun;

use glam::Vec3;
use zr_assets::ModelId;
use zr_rules::{Camera, Happening, View, World};

use super::actors::{self, ATTACK_S, CULLING_RADIUS_M, Placement};
use super::atmosphere::Lighting;
use super::canvas::{Canvas, GroundView};
use super::forest::{self, Layout};
use super::hunter::Hunter;
use super::mode::ModeScene;
use super::weapon_motion;

/// A zombie starts its attack animation at this distance.
const ATTACK_FROM_M: f32 = 7.0;

/// The runner points its revolver at what lies this far along the crosshair's ray.
const AIMS_AT_M: f32 = 22.0;

pub(super) struct RunnerScene;

impl ModeScene for RunnerScene {
    fn ground_view(&self, _: &Camera) -> GroundView {
        GroundView { origin: Vec3::ZERO, forward: Vec3::NEG_Z }
    }

    fn is_on_rails(&self) -> bool {
        true
    }

    fn lighting(&self, world: &World) -> Lighting {
        let stage = world.status().stage;
        let stages = &world.config().tuning.progression.stages;
        let visibilities = [stage.saturating_sub(1), stage].map(|stage| stages[stage].visibility);
        Lighting::of_stage(stage, visibilities, weapon_motion::muzzle_flash(world))
    }

    fn starts_stage(&self, happening: Happening) -> bool {
        matches!(happening, Happening::Stage { .. })
    }

    fn draw_level(&self, world: &World, crowd: u32, canvas: &mut Canvas) {
        forest::draw(world, Layout::PLAIN, crowd, canvas);
    }

    fn draw_things(&self, world: &World, canvas: &mut Canvas) {
        for thing in world.things() {
            let position = canvas.local(thing.position);
            if !canvas.can_see(position, CULLING_RADIUS_M) {
                continue;
            }
            let distance_m = -position.z - canvas.camera.boom.z;
            let placement = Placement {
                position,
                // Zombies face the runner.
                facing_deg: (-position.x).atan2(distance_m.max(1.5)).to_degrees(),
                depth_m: 0.0,
                gait_time_s: canvas.time_s,
                attack_progress: actors::loop_progress(&thing, canvas.time_s, ATTACK_S),
                attack_weight: ((ATTACK_FROM_M - distance_m) / 3.0).min(1.0),
            };
            actors::draw(&thing, &placement, world, canvas);
        }
    }

    fn draw_weapons(&self, world: &World, canvas: &mut Canvas) {
        if world.config().options.view == View::Third {
            let hunter = Hunter {
                ground: Vec3::NEG_Z * canvas.camera.boom.z,
                scale: 1.0,
                target: canvas.list.eye + canvas.camera.ray(world.screen().crosshair) * AIMS_AT_M,
                weapon: ModelId::Pistol,
                weapon_scale: 1.8,
            };
            let (hand, rotation) = hunter.draw(world, canvas);
            gun::draw_fire(hand, rotation, hunter.weapon_scale, world, canvas);
        } else if world.status().health > 0 {
            gun::draw(world, canvas);
        }
    }
}

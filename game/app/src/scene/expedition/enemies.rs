//! Draws an expedition's enemies, with their status effects.

use glam::{Vec3, vec3};
use zr_rules::expedition::{Element, Enemy, Expedition, RISE_S};
use zr_rules::{State, Thing, World};
use zr_shaders::Shape;

use super::elements::element_color;
use crate::scene::actors::{self, ATTACK_S, CULLING_RADIUS_M, Placement};
use crate::scene::canvas::Canvas;

/// An enemy rises out of the ground from this depth.
const SPAWN_DEPTH_M: f32 = 2.2;
const STATUS_PARTICLES: u8 = 7;

pub(super) fn draw(expedition: &Expedition, world: &World, canvas: &mut Canvas) {
    for thing in world.things() {
        let position = canvas.local(thing.position);
        if !canvas.can_see(position, CULLING_RADIUS_M) {
            continue;
        }
        let enemy = expedition.enemy(thing.id);
        if thing.state == State::Ahead {
            draw_status_effects(enemy, position, canvas);
        }
        let attacking_s = enemy.winding_since_s.map_or(0.0, |at_s| canvas.since(at_s));
        let placement = Placement {
            position,
            facing_deg: enemy.facing.x.atan2(enemy.facing.z).to_degrees(),
            depth_m: SPAWN_DEPTH_M * (-canvas.since(enemy.risen_at_s) / RISE_S as f32).max(0.0),
            gait_time_s: gait_time_s(&thing, enemy, canvas.time_s),
            attack_progress: attacking_s / ATTACK_S as f32,
            attack_weight: (8.0 * attacking_s).min(1.0),
        };
        actors::draw(&thing, &placement, world, canvas);
    }
}

/// An enemy that stands still only rocks to and fro in its gait, unless it is frozen.
fn gait_time_s(thing: &Thing, enemy: &Enemy, time_s: f64) -> f64 {
    if thing.velocity.length() >= 0.2 {
        time_s
    } else if time_s < enemy.frozen_until_s {
        0.0
    } else {
        0.05 * (1.0 + (1.7 * time_s).sin())
    }
}

/// Shards of ice that stay put, and fumes of poison that rise.
fn draw_status_effects(enemy: &Enemy, foot: Vec3, canvas: &mut Canvas) {
    if canvas.time_s < enemy.frozen_until_s {
        draw_spiral(Element::Ice, Shape::Diamond, foot, 0.0, canvas);
    }
    if canvas.time_s < enemy.poisoned_until_s {
        draw_spiral(Element::Poison, Shape::Soft, foot, 0.4 * canvas.time_s as f32, canvas);
    }
}

/// Particles around a body. `scroll` moves them up by that share of the spiral's height, and they wrap round.
fn draw_spiral(element: Element, shape: Shape, foot: Vec3, scroll: f32, canvas: &mut Canvas) {
    for index in (0..STATUS_PARTICLES).map(f32::from) {
        let height = (index / f32::from(STATUS_PARTICLES) + scroll).fract();
        let position = foot + vec3(0.55 * (index * 2.4).cos(), 0.2 + 1.5 * height, 0.55 * (index * 2.4).sin());
        canvas.billboard(shape, position, 0.24, element_color(element) * 0.6, 0.3);
    }
}

//! Draws particles, bloodstains, and the shock wave on a thing that has just been noticed.
//!
//! No particle is drawn over a living thing, so none can hide a threat.

use std::collections::VecDeque;

use glam::{DVec3, Vec3, vec3};
use rand::{RngExt, SeedableRng};
use zr_rules::expedition::Element;
use zr_rules::{Event, Feedback, Happening, Kind, Screen, State, World};
use zr_shaders::Shape;

use super::canvas::{Canvas, color};

const BURST_S: f32 = 0.7;
const WAVE_S: f32 = 0.5;
const BLOOD: u32 = 0xb01018;
const DUST: u32 = 0xb09878;
const ASH: u32 = 0xb8b8c8;
pub(super) const WISP: u32 = 0xb0ff90;
const FLAME: u32 = 0xff9030;
const WAVE: u32 = 0x8cdcff;

/// Particles thrown from one point. Their positions follow from the burst's age, so none is stored or stepped.
#[derive(Clone)]
struct Burst {
    position: DVec3,
    at_s: f64,
    rgb: u32,
    particles: u32,
    speed_mps: f32,
    /// A factor on its whole size.
    scale: f32,
    /// The velocity of its middle.
    drift_mps: Vec3,
}

#[derive(Clone, Default)]
pub(super) struct Effects {
    bursts: VecDeque<Burst>,
}

impl Effects {
    pub fn listen(&mut self, event: Event, world: &World) {
        let burst = |position, rgb, particles, speed_mps| Burst {
            position,
            at_s: event.time_s,
            rgb,
            particles,
            speed_mps,
            scale: 1.0,
            drift_mps: Vec3::ZERO,
        };
        let blood = if world.config().options.comfort.gore { BLOOD } else { ASH };
        let burst = match event.happening {
            // Night's things are near, and keep pace with the runner, so their bursts are small and do too.
            Happening::Killed { id } | Happening::Hurt { id } | Happening::Caught { id } | Happening::Spared { id }
                if world.night().is_some()
                    && let Some(thing) = world.thing(id) =>
            {
                let middle = thing.position + DVec3::Y * f64::from(middle_height_m(thing.kind, world));
                let rgb = match thing.kind {
                    _ if matches!(event.happening, Happening::Spared { .. }) => WAVE,
                    Kind::Wisp => WISP,
                    Kind::Moth | Kind::Heart => FLAME,
                    Kind::Mourner | Kind::Banshee | Kind::Warden | Kind::Hag => ASH,
                    _ => blood,
                };
                let scale = middle.distance(world.screen().camera.eye) as f32 / 11.0;
                Burst { scale, drift_mps: Vec3::NEG_Z * world.status().speed_mps as f32, ..burst(middle, rgb, 26, 4.5) }
            }
            Happening::Impact { position, flesh: true } => burst(position, blood, 10, 2.5),
            Happening::Impact { position, flesh: false } => burst(position, DUST, 7, 2.0),
            Happening::Blast { position, radius_m } => burst(position, FLAME, 70, 1.0 + 1.8 * radius_m),
            Happening::Element { id, element: Element::Fire } if let Some(thing) = world.thing(id) => {
                burst(thing.position + DVec3::Y, FLAME, 45, 6.0)
            }
            Happening::Arrival { id, .. } if let Some(thing) = world.thing(id) => burst(thing.position, DUST, 24, 3.0),
            Happening::Killed { id } if let Some(thing) = world.thing(id) => {
                burst(thing.position + DVec3::Y * f64::from(middle_height_m(thing.kind, world)) * 1.4, blood, 30, 3.6)
            }
            _ => return,
        };
        self.bursts.retain(|burst| event.time_s - burst.at_s < f64::from(BURST_S));
        self.bursts.push_back(burst);
    }

    pub fn draw(&self, world: &World, canvas: &mut Canvas) {
        let shows_waves = world.config().feedback() == Feedback::Full && !world.config().options.calm;
        // Night shows a notice in its own way.
        for thing in world.things().filter(|_| world.night().is_none()) {
            let position = canvas.local(thing.position);
            if let State::Killed { at_s } = thing.state
                && world.config().options.comfort.gore
            {
                let spread = (canvas.since(at_s) * 1.5).min(1.0);
                canvas.decal(Shape::Soft, position, 1.3 * spread, color(BLOOD) * 0.55, 0.9);
            }
            let age = thing.noticed_at_s.map_or(1.0, |at_s| canvas.since(at_s) / WAVE_S);
            if shows_waves && age < 1.0 {
                let radius_m = 0.6 + 2.4 * age.sqrt();
                let light = color(WAVE) * (1.0 - age);
                canvas.decal(Shape::Ring, position, radius_m * 1.2, light, 0.0);
                let centre = position + Vec3::Y * middle_height_m(thing.kind, world);
                canvas.billboard(Shape::Ring, centre, radius_m * 0.8, light, 0.0);
            }
        }
        for burst in &self.bursts {
            draw_burst(burst, world.screen(), canvas);
        }
    }
}

pub(super) fn middle_height_m(kind: Kind, world: &World) -> f32 {
    let [min, max] = world.config().tuning.kinds[&kind].boxes[0];
    min.y.midpoint(max.y)
}

/// Whether a particle of this radius would show over any living thing.
fn covers_a_thing(position: Vec3, radius_m: f32, screen: &Screen) -> bool {
    let camera = &screen.camera;
    let position = position.as_dvec3() + DVec3::Z * camera.eye.z;
    let depth_m = (camera.rotation.inverse() * (position - camera.eye).as_vec3()).z.abs();
    let Some(point) = camera.project(position) else { return true };
    screen.outlines.iter().any(|outline| outline.distance_px(point) < radius_m * camera.focal_px / depth_m)
}

fn draw_burst(burst: &Burst, screen: &Screen, canvas: &mut Canvas) {
    let age_s = canvas.since(burst.at_s);
    if age_s >= BURST_S {
        return;
    }
    let mut rng = rand_pcg::Pcg32::seed_from_u64(burst.at_s.to_bits() ^ u64::from(burst.particles));
    for _ in 0..burst.particles {
        let direction = vec3(rng.random_range(-0.7..0.7), rng.random_range(-0.1..1.1), rng.random_range(-0.6..0.6));
        let thrown = direction * burst.speed_mps * age_s - Vec3::Y * 4.9 * age_s * age_s;
        let position = canvas.local(burst.position) + burst.drift_mps * age_s + thrown * burst.scale;
        let radius_m = rng.random_range(0.06..0.15) * (1.0 - age_s / BURST_S) * burst.scale;
        let light = color(burst.rgb) * rng.random_range(0.7..1.25);
        if !covers_a_thing(position, radius_m, screen) {
            canvas.billboard(Shape::Diamond, position, radius_m, light, 1.0);
        }
    }
}

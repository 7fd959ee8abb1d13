//! Draws particles, bloodstains, and the shock wave on a thing that has just been noticed.

use std::collections::VecDeque;

use glam::{DVec3, Vec3, vec3};
use rand::{RngExt, SeedableRng};
use zr_rules::expedition::Element;
use zr_rules::{Event, Feedback, Happening, Kind, State, World};
use zr_shaders::Shape;

use super::canvas::{Canvas, color};

const BURST_S: f32 = 0.7;
const WAVE_S: f32 = 0.5;
const BLOOD: u32 = 0xb01018;
const DUST: u32 = 0xb09878;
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
}

#[derive(Clone, Default)]
pub(super) struct Effects {
    bursts: VecDeque<Burst>,
}

impl Effects {
    pub fn listen(&mut self, event: Event, world: &World) {
        let burst =
            |position, rgb, particles, speed_mps| Burst { position, at_s: event.time_s, rgb, particles, speed_mps };
        let burst = match event.happening {
            Happening::Impact { position, flesh: true } => burst(position, BLOOD, 10, 2.5),
            Happening::Impact { position, flesh: false } => burst(position, DUST, 7, 2.0),
            Happening::Blast { position, radius_m } => burst(position, FLAME, 70, 1.0 + 1.8 * radius_m),
            Happening::Element { id, element: Element::Fire } if let Some(thing) = world.thing(id) => {
                burst(thing.position + DVec3::Y, FLAME, 45, 6.0)
            }
            Happening::Arrival { id, .. } if let Some(thing) = world.thing(id) => burst(thing.position, DUST, 24, 3.0),
            Happening::Killed { id } if let Some(thing) = world.thing(id) => {
                burst(thing.position + DVec3::Y * f64::from(half_height_m(thing.kind, world)) * 1.4, BLOOD, 30, 3.6)
            }
            _ => return,
        };
        self.bursts.retain(|burst| event.time_s - burst.at_s < f64::from(BURST_S));
        self.bursts.push_back(burst);
    }

    pub fn draw(&self, world: &World, canvas: &mut Canvas) {
        let shows_waves = world.config().feedback() == Feedback::Full && !world.config().options.calm;
        for thing in world.things() {
            let position = canvas.local(thing.position);
            if let State::Killed { at_s } = thing.state {
                let spread = (canvas.since(at_s) * 1.5).min(1.0);
                canvas.decal(Shape::Soft, position, 1.3 * spread, color(BLOOD) * 0.55, 0.9);
            }
            let age = thing.noticed_at_s.map_or(1.0, |at_s| canvas.since(at_s) / WAVE_S);
            if shows_waves && age < 1.0 {
                let radius_m = 0.6 + 2.4 * age.sqrt();
                let light = color(WAVE) * (1.0 - age);
                canvas.decal(Shape::Ring, position, radius_m * 1.2, light, 0.0);
                let centre = position + Vec3::Y * half_height_m(thing.kind, world);
                canvas.billboard(Shape::Ring, centre, radius_m * 0.8, light, 0.0);
            }
        }
        for burst in &self.bursts {
            draw_burst(burst, canvas);
        }
    }
}

fn half_height_m(kind: Kind, world: &World) -> f32 {
    world.config().tuning.kinds[&kind].boxes[0][1].y / 2.0
}

fn draw_burst(burst: &Burst, canvas: &mut Canvas) {
    let age_s = canvas.since(burst.at_s);
    if age_s >= BURST_S {
        return;
    }
    let mut rng = rand_pcg::Pcg32::seed_from_u64(burst.at_s.to_bits() ^ u64::from(burst.particles));
    for _ in 0..burst.particles {
        let direction = vec3(rng.random_range(-0.7..0.7), rng.random_range(-0.1..1.1), rng.random_range(-0.6..0.6));
        let position =
            canvas.local(burst.position) + direction * burst.speed_mps * age_s - Vec3::Y * 4.9 * age_s * age_s;
        let radius_m = rng.random_range(0.06..0.15) * (1.0 - age_s / BURST_S);
        canvas.billboard(Shape::Diamond, position, radius_m, color(burst.rgb) * rng.random_range(0.7..1.25), 1.0);
    }
}

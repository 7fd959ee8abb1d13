//! Eyes that go to the nearest thing not yet noticed, and scan the path when there is none.

use glam::Vec2;
use rand::RngExt;
use rand_pcg::Pcg32;
use zr_gaze::{Degrees, Geometry, WindowPx};
use zr_rules::{Outline, Screen, ThingId};

use crate::skill::Skill;

pub(crate) struct Eyes {
    skill: Skill,
    /// The thing to look at, and when the eyes get there.
    target: Option<(ThingId, f64)>,
    point: Vec2,
    next_glance_s: f64,
}

impl Eyes {
    pub(crate) fn new(skill: Skill) -> Self {
        Self { skill, target: None, point: Vec2::ZERO, next_glance_s: 0.0 }
    }

    pub(crate) fn look(&mut self, screen: &Screen, geometry: &Geometry, time_s: f64, rng: &mut Pcg32) -> WindowPx {
        let waiting = || screen.outlines.iter().filter(|outline| outline.in_range && !outline.noticed);
        let held = self.target.and_then(|(id, _)| waiting().find(|outline| outline.id == id));
        if held.is_none() {
            let nearest = waiting().min_by(|a, b| a.distance_m.total_cmp(&b.distance_m));
            self.target = nearest.map(|outline| (outline.id, time_s + self.delay_s(rng)));
        }
        match held.zip(self.target) {
            Some((outline, (_, from_s))) if time_s >= from_s => {
                self.point = look_point(outline, geometry);
                self.next_glance_s = time_s + 0.2;
            }
            _ if time_s >= self.next_glance_s => {
                let glance = Vec2::new(rng.random_range(0.2..0.8), rng.random_range(0.25..0.7));
                self.point = glance * Vec2::from(geometry.window_px);
                self.next_glance_s = time_s + rng.random_range(0.25..0.7);
            }
            _ => {}
        }
        let noise_px = geometry.length_px(Degrees(self.skill.gaze_noise_deg));
        let mut noise = || rng.random_range(-noise_px..=noise_px);
        WindowPx { x: self.point.x + noise(), y: self.point.y + noise() }
    }

    fn delay_s(&self, rng: &mut Pcg32) -> f64 {
        let Skill { reaction_s, lapse_chance, lapse_s, .. } = self.skill;
        let lapse_s = if rng.random_bool(lapse_chance) { rng.random_range(lapse_s[0]..=lapse_s[1]) } else { 0.0 };
        rng.random_range(reaction_s[0]..=reaction_s[1]) + lapse_s
    }
}

/// The middle of the part that threatens: of a tree, its branch.
fn look_point(outline: &Outline, geometry: &Geometry) -> Vec2 {
    let centre = outline.rects[outline.rects.len() - 1].centre();
    Vec2::new(centre.x, centre.y).max(Vec2::ZERO).min(geometry.window_px.into())
}

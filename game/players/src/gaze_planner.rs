//! Decides where to look: at the nearest unnoticed thing, or else at the explorer's interest, or else anywhere.

use glam::Vec2;
use rand::RngExt;
use rand_pcg::Pcg32;
use zr_gaze::WindowPx;
use zr_rules::{Outline, Screen, ThingId};

use crate::explorer::{Interest, aim_point};
use crate::skill::Skill;

/// Between its looks an observer's gaze comes no nearer than this to any thing.
const CLEARANCE_MIN_DEG: f32 = 4.3;
/// An observer's gaze rests about this near to a thing, to provoke false notices.
const CLEARANCE_DEG: f32 = 5.2;

/// An explorer's eyes stay on their interest for so long between two glances elsewhere.
const ATTENDS_S: std::ops::Range<f64> = 1.0..3.0;
const GLANCES_S: std::ops::Range<f64> = 0.15..0.35;
/// The chance that a glance goes to the head-up display.
const DISPLAY_CHANCE: f64 = 0.3;
/// The health, the guide and the weapon, in fractions of the window.
const DISPLAY: [Vec2; 3] = [Vec2::new(0.1, 0.05), Vec2::new(0.5, 0.08), Vec2::new(0.93, 0.92)];
/// For what lies outside the view, the eyes go this near its edge.
const EDGE: Vec2 = Vec2::new(0.05, 0.22);

/// A plan to look at one thing.
#[derive(Clone, Copy)]
struct Plan {
    id: ThingId,
    from_s: f64,
    /// The spot on the thing's outline, in shares of the outline's size.
    spot: Vec2,
    looked_s: f64,
}

pub(crate) struct GazePlanner {
    skill: Skill,
    plan: Option<Plan>,
    /// Things that an observer has looked at or decided to pass over.
    done: Vec<ThingId>,
    goal: Vec2,
    next_glance_s: f64,
    /// When an explorer's glance ends.
    glance_ends_s: f64,
}

impl GazePlanner {
    pub(crate) fn new(skill: Skill) -> Self {
        Self { skill, plan: None, done: Vec::new(), goal: Vec2::ZERO, next_glance_s: 0.0, glance_ends_s: 0.0 }
    }

    /// The point that the eyes should be on, and the thing there, if any.
    pub(crate) fn goal(
        &mut self,
        screen: &Screen,
        interest: Option<Interest>,
        time_s: f64,
        px_per_deg: f32,
        rng: &mut Pcg32,
    ) -> (Vec2, Option<ThingId>) {
        self.done.retain(|&id| screen.outlines.iter().any(|outline| outline.id == id));
        let observes = self.skill.observer_look_s.is_some();
        let needs_look = |outline: &&Outline| {
            let is_done = if observes { self.done.contains(&outline.id) } else { outline.noticed };
            outline.in_range && !outline.hidden && !is_done
        };
        let held =
            self.plan.and_then(|plan| screen.outlines.iter().filter(needs_look).find(|outline| outline.id == plan.id));
        if held.is_none() {
            let nearest =
                screen.outlines.iter().filter(needs_look).min_by(|a, b| a.distance_m.total_cmp(&b.distance_m));
            self.plan = nearest.and_then(|outline| self.plan_for(outline.id, time_s, rng));
        }

        let clearance_deg = |spot: Vec2| {
            // A near thing swells across the screen faster than the eye can get out of its way.
            let clearance = |it: &Outline| {
                it.distance_px(WindowPx { x: spot.x, y: spot.y }) / px_per_deg - (18.0 / it.distance_m).powi(2)
            };
            screen.outlines.iter().map(clearance).fold(f32::INFINITY, f32::min)
        };
        let is_distracted = matches!(interest, Some(Interest::Sound(_)));
        let looking = held.zip(self.plan).filter(|(_, plan)| time_s >= plan.from_s && !is_distracted);
        if let Some((outline, plan)) = looking {
            // A tree's branch is the part that threatens.
            let rect = outline.rects[outline.rects.len() - 1];
            self.goal = (rect.min + (rect.max - rect.min) * plan.spot).max(Vec2::ZERO).min(screen.camera.window_px);
            self.next_glance_s = time_s + 0.2;
        } else if let Some(interest) = interest {
            self.follow_interest(interest, screen, time_s, rng);
        } else if time_s >= self.next_glance_s || (observes && clearance_deg(self.goal) < CLEARANCE_MIN_DEG) {
            let mut spot = |[x, y]: [std::ops::Range<f32>; 2]| {
                Vec2::new(rng.random_range(x), rng.random_range(y)) * screen.camera.window_px
            };
            let misfit = |spot: &Vec2| (clearance_deg(*spot) - CLEARANCE_DEG).abs().to_bits();
            let clear = observes.then(|| (0..40).map(|_| spot([0.0..1.0, 0.0..1.0])).min_by_key(misfit));
            self.goal = clear.flatten().unwrap_or_else(|| spot([0.2..0.8, 0.25..0.7]));
            self.next_glance_s = time_s + rng.random_range(0.25..0.7);
        }
        (self.goal, looking.map(|(outline, _)| outline.id))
    }

    /// The eyes move alike under every camera, so that the cameras can be compared.
    fn follow_interest(&mut self, interest: Interest, screen: &Screen, time_s: f64, rng: &mut Pcg32) {
        let window_px = screen.camera.window_px;
        if time_s >= self.next_glance_s {
            self.glance_ends_s = time_s + rng.random_range(GLANCES_S);
            self.next_glance_s = self.glance_ends_s + rng.random_range(ATTENDS_S);
            let panel = DISPLAY[rng.random_range(0..DISPLAY.len())];
            let spot = Vec2::new(rng.random_range(0.1..0.9), rng.random_range(0.25..0.7));
            self.goal = window_px * if rng.random_bool(DISPLAY_CHANCE) { panel } else { spot };
        } else if time_s >= self.glance_ends_s {
            self.goal = match interest {
                Interest::Enemy(id) => {
                    screen.outlines.iter().find(|it| it.id == id).map_or(self.goal, |enemy| aim_point(enemy, screen))
                }
                Interest::Way(off_deg) | Interest::Sound(off_deg) => {
                    let off_px =
                        off_deg.map(|deg| libm::tanf(deg.clamp(-80.0, 80.0).to_radians())) * screen.camera.focal_px;
                    (window_px / 2.0 + off_px).max(window_px * EDGE).min(window_px * (1.0 - EDGE))
                }
            };
        }
    }

    /// Notes that the open eyes were on the planned thing for this long.
    pub(crate) fn looked(&mut self, seconds: f64) {
        if let Some(plan) = &mut self.plan {
            plan.looked_s += seconds;
            if self.skill.observer_look_s.is_some_and(|look_s| plan.looked_s >= look_s - 1e-6) {
                self.done.push(plan.id);
            }
        }
    }

    fn plan_for(&mut self, id: ThingId, time_s: f64, rng: &mut Pcg32) -> Option<Plan> {
        let Skill { reaction_s, lapse_chance, lapse_s, observer_look_s, .. } = self.skill;
        if observer_look_s.is_some() && rng.random_bool(0.5) {
            self.done.push(id);
            return None;
        }
        let lapse_s = if rng.random_bool(lapse_chance) { rng.random_range(lapse_s[0]..=lapse_s[1]) } else { 0.0 };
        let from_s = time_s + rng.random_range(reaction_s[0]..=reaction_s[1]) + lapse_s;
        Some(Plan {
            id,
            from_s,
            spot: Vec2::new(rng.random_range(0.3..0.7), rng.random_range(0.25..0.65)),
            looked_s: 0.0,
        })
    }
}

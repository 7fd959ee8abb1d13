//! What lies over a run: health, time, score, crosshair, wounds, and the tutorial's prompts.

use egui::{Align2, Pos2, Stroke, Vec2, pos2, vec2};
use rand::{RngExt, SeedableRng};
use zr_rules::{Event, Feedback, Happening, Kind, Simulation, State, World};

use super::canvas::{AMBER, BLOOD, BONE, Canvas, FADED, NOTICED, night};
use super::caption::{MARGIN, caption};
use super::expedition::ExpeditionHud;
use super::format::clock_text;
use super::night::NightHud;
use crate::store::{Action, Settings};

const BANNER_S: f64 = 4.0;
const HIT_MARK_S: f64 = 0.18;
const GAIN_S: f64 = 0.9;
const WOUND_S: f64 = 1.6;

#[derive(Default)]
pub struct Hud {
    stage_began_s: f64,
    hit_at_s: Option<f64>,
    /// What the score last jumped for, and when.
    gain: Option<(&'static str, f64)>,
    pub expedition: ExpeditionHud,
    pub night: NightHud,
}

impl Hud {
    pub fn listen(&mut self, event: Event, world: &World) {
        let shows_notices = world.config().feedback() == Feedback::Full && world.config().switches().gaze;
        if let Some(expedition) = world.expedition() {
            self.expedition.listen(event, expedition);
        }
        if let Some(night) = world.night() {
            self.night.listen(event, night);
        }
        match event.happening {
            Happening::Stage { .. } => self.stage_began_s = event.time_s,
            Happening::Impact { flesh: true, .. } => self.hit_at_s = Some(event.time_s),
            Happening::Noticed { .. } if shows_notices => self.gain = Some(("Noticed", event.time_s)),
            _ => {}
        }
    }

    pub fn draw(&self, canvas: &Canvas, world: &World, settings: &Settings, pointer_is_gaze: bool) {
        let switches = world.config().switches();
        match world.simulation() {
            Simulation::Runner(_) => {
                health(canvas, world);
                if switches.lessons {
                    lesson(canvas, world, settings, pointer_is_gaze);
                } else {
                    let top = pos2(canvas.screen.center().x, MARGIN - 8.0);
                    canvas.text(top, Align2::CENTER_TOP, &clock_text(world.status().time_s), 30.0, BONE);
                }
            }
            Simulation::Expedition(expedition) => self.expedition.draw(canvas, expedition, world, settings),
            Simulation::Night(night) => self.night.draw(canvas, night, world, settings, pointer_is_gaze),
        }
        // A score would tell of every notice, which `no-effects` is meant to hide.
        if !switches.lessons && world.config().feedback() != Feedback::None {
            self.score(canvas, world);
        }
        if switches.progresses {
            self.banner(canvas, world);
        }
        // Nothing is aimed at night, so there the crosshair only shows a gaze that the hand steers.
        if world.night().is_none() || pointer_is_gaze {
            self.crosshair(canvas, world);
        }
    }

    fn score(&self, canvas: &Canvas, world: &World) {
        let status = world.status();
        let corner = canvas.screen.right_top() + vec2(-MARGIN, MARGIN - 10.0);
        let score = canvas.title(corner, Align2::RIGHT_TOP, &world.summary().score.to_string(), 46.0, BONE);
        if status.multiplier > 1 {
            canvas.text(
                score.left_center() - vec2(14.0, 0.0),
                Align2::RIGHT_CENTER,
                &format!("×{}", status.multiplier),
                30.0,
                AMBER,
            );
        }
        if let Some((text, at_s)) = self.gain.filter(|gain| status.time_s - gain.1 < GAIN_S) {
            let left = (2.0 - 2.0 * (status.time_s - at_s) / GAIN_S).min(1.0) as f32;
            canvas.text(score.right_bottom(), Align2::RIGHT_TOP, canvas.say(text), 24.0, NOTICED.gamma_multiply(left));
        }
    }

    fn banner(&self, canvas: &Canvas, world: &World) {
        let status = world.status();
        let age_s = status.time_s - self.stage_began_s;
        let opacity = (2.0 * age_s.min(BANNER_S - age_s)).min(1.0) as f32;
        if opacity > 0.0 {
            let stage = &world.config().tuning.progression.stages[status.stage];
            caption(canvas, &stage.name, &stage.hint, BONE, opacity);
        }
    }

    fn crosshair(&self, canvas: &Canvas, world: &World) {
        let point = world.screen().crosshair;
        let at = pos2(point.x, point.y) / canvas.pixels_per_point;
        let hit = self.hit_at_s.is_some_and(|at_s| world.status().time_s - at_s < HIT_MARK_S);
        let turn = if hit { 0.5 } else { 0.0 };
        let color = if hit { AMBER } else { BONE };
        for stroke in [Stroke::new(5.0, night(0.6)), Stroke::new(2.4, color)] {
            for arm in 0..4 {
                let direction = Vec2::angled((arm as f32 + turn) * std::f32::consts::FRAC_PI_2);
                canvas.painter.line_segment([at + direction * 6.0, at + direction * 15.0], stroke);
            }
        }
    }

    /// Blood on the glass, kept to the edges so that the path stays in view.
    pub fn draw_wounds(&self, canvas: &Canvas, world: &World) {
        let status = world.status();
        let Some(hurt_at_s) = status.hurt_at_s else { return };
        let age = if status.health == 0 { 0.0 } else { ((status.time_s - hurt_at_s) / WOUND_S) as f32 };
        if age >= 1.0 {
            return;
        }
        let opacity = (2.0 - 2.0 * age).min(1.0);
        // At night the threats are at the edges, where a splash would hide them.
        if world.night().is_some() || !world.config().options.comfort.gore {
            let stroke = Stroke::new(10.0, BLOOD.gamma_multiply(opacity));
            canvas.painter.rect_stroke(canvas.screen, 0.0, stroke, egui::StrokeKind::Inside);
            return;
        }
        let color = egui::Color32::from_rgb(0x88, 0x0a, 0x14).gamma_multiply(0.85 * opacity);
        let mut mesh = canvas.shade.borrow_mut();
        let mut rng = rand_pcg::Pcg32::seed_from_u64(hurt_at_s.to_bits());
        for splash in 0..9 {
            let direction = Vec2::angled(splash as f32 * 0.7 + rng.random_range(0.0..0.5));
            let middle = canvas.screen.center()
                + direction * canvas.screen.size() * rng.random_range(0.4..0.55)
                + vec2(0.0, 30.0 * age);
            let radius = rng.random_range(26.0..70.0);
            for drop in 0..7 {
                let reach = if drop == 0 { 0.0 } else { rng.random_range(0.8..2.1) };
                let size = if drop == 0 { 1.0 } else { rng.random_range(0.08..0.34) };
                let centre = middle + Vec2::angled(rng.random_range(0.0..6.3)) * reach * radius;
                let corner = |index: u8| {
                    centre + Vec2::angled(f32::from(index) * 0.9) * radius * size * rng.random_range(0.82..1.1)
                };
                let first = mesh.vertices.len() as u32;
                for corner in (0..7).map(corner) {
                    mesh.colored_vertex(corner, color);
                }
                for second in first + 1..first + 6 {
                    mesh.add_triangle(first, second, second + 1);
                }
            }
        }
    }
}

fn health(canvas: &Canvas, world: &World) {
    let slab = |at: Pos2, size: Vec2| {
        [vec2(8.0, 0.0), vec2(size.x + 8.0, 0.0), size, vec2(0.0, size.y)].map(|corner| at + corner)
    };
    for third in 0..world.config().tuning.avatar.health {
        let at = pos2(MARGIN + 72.0 * f32::from(third), MARGIN);
        canvas.polygon(slab(at - vec2(3.0, 3.0), vec2(68.0, 26.0)), night(0.7));
        canvas.polygon(
            slab(at, vec2(62.0, 20.0)),
            if third < world.status().health { BLOOD } else { FADED.gamma_multiply(0.2) },
        );
    }
}

fn lesson(canvas: &Canvas, world: &World, settings: &Settings, pointer_is_gaze: bool) {
    let Some(thing) = world.things().next() else { return };
    let name = match thing.kind {
        Kind::Rock => "rock",
        Kind::Tree => "branch",
        _ => "zombie",
    };
    let outline = world.screen().outlines.iter().find(|outline| outline.in_range);
    let fire = canvas.button_names(settings.controls.bindings.of(Action::Fire), ", ");
    let noticed = thing.noticed_at_s.is_some();
    let prompt = match (thing.state, noticed, thing.kind.is_enemy()) {
        (State::Ahead, false, _) if outline.is_none() => format!("A {name} is coming out of the fog"),
        (State::Ahead, false, _) if pointer_is_gaze => {
            format!("Look at the {name}: hold the crosshair on it until it turns blue")
        }
        (State::Ahead, false, _) => format!("Look at the {name} until it turns blue"),
        (State::Ahead, true, true) if world.config().options.eyes_only.dwells() => "Your eyes aim and fire".to_owned(),
        (State::Ahead, true, true) => canvas.say_with("Now aim and shoot ({keys})", &[&fire]),
        (State::Killed { .. }, true, _) => "Noticed, it dies of one shot. Unnoticed, it kills you".to_owned(),
        (State::Killed { .. }, false, _) => "That took two shots. Try again, and look first".to_owned(),
        (_, true, false) => "Noticed! You dodge what you notice".to_owned(),
        _ => "Ouch. Once more".to_owned(),
    };
    let number = world.status().lessons_passed + 1;
    let count =
        canvas.say_with("Lesson {number} of {count}", &[&number, &world.config().tuning.tutorial.lessons.len()]);
    caption(canvas, &count, &prompt, if noticed { NOTICED } else { BONE }, 1.0);
    if let Some(rect) = outline.filter(|_| !noticed).and_then(|outline| outline.rects.last()) {
        let tip = pos2(rect.centre().x, rect.min.y) / canvas.pixels_per_point - vec2(0.0, 10.0);
        canvas.polygon([tip, tip + vec2(-13.0, -20.0), tip + vec2(13.0, -20.0)], AMBER);
    }
}

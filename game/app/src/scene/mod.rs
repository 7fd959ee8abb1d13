//! Turns the world into a draw list.
//!
//! What all modes share is in this folder. What differs is in a folder for each kind of simulation, which implements
//! [`ModeScene`] and has one arm in [`mode_of`].

mod actors;
mod atmosphere;
mod canvas;
mod effects;
mod expedition;
mod forest;
mod hunter;
mod mode;
mod night;
mod quality;
mod runner;
mod weapon_motion;

use glam::Vec2;
use strum::VariantArray;
use zr_assets::ModelId;
use zr_gaze::WindowPx;
use zr_render::{Content, DrawList, SteeredView};
use zr_rules::{Event, Input, Record, Simulation, World};
use zr_shaders::Latch;

use atmosphere::StageTransition;
use canvas::Canvas;
use effects::Effects;
pub use expedition::element_color;
use mode::ModeScene;
pub use quality::Quality;

/// Every model and animation, for the renderer to upload once.
pub fn content() -> Content {
    Content { models: ModelId::VARIANTS.iter().map(|id| id.build()).collect(), poses: zr_assets::poses() }
}

/// The state that a run's picture needs and the world does not hold.
#[derive(Clone)]
pub struct Scene {
    effects: Effects,
    transition: StageTransition,
    /// How far the mouse turned the view for the last frame.
    mouse_turn_deg: Vec2,
    crowd: u32,
    pub hides_gun: bool,
}

impl Default for Scene {
    fn default() -> Self {
        Self::crowded(1)
    }
}

impl Scene {
    /// For benchmarks: `crowd` multiplies the number of decorative trees.
    pub fn crowded(crowd: u32) -> Self {
        Self {
            effects: Effects::default(),
            transition: StageTransition::default(),
            mouse_turn_deg: Vec2::ZERO,
            crowd,
            hides_gun: false,
        }
    }

    /// Starts whatever effect an event causes. Call it for every event, after the world has taken the frame's records.
    pub fn listen(&mut self, event: Event, world: &World) {
        self.effects.listen(event, world);
        if mode_of(world).starts_stage(event.happening) {
            self.transition.start(event.time_s);
        }
    }

    /// Call it with the records of each frame.
    pub fn note_input(&mut self, records: &[Record]) {
        let turn_deg = |record: &Record| if let Input::Turn(by_deg) = record.input { by_deg } else { Vec2::ZERO };
        self.mouse_turn_deg = records.iter().map(turn_deg).sum();
    }

    /// Lists what will show at the game time `time_s` if the mouse goes on as it did, and no other input comes.
    pub fn predict(&self, world: &World, time_s: f64, quality: Quality, list: &mut DrawList) {
        zr_profiling::zone!("scene: foresee");
        let mut world = world.clone();
        let mut scene = self.clone();
        let mut events = Vec::new();
        let turn = Record { time_s: world.screen().time_s, input: Input::Turn(self.mouse_turn_deg) };
        let turn = (self.mouse_turn_deg != Vec2::ZERO).then_some(turn);
        for record in turn.into_iter().chain([Record { time_s, input: Input::Frame }]) {
            world.apply(record, &mut |event| events.push(event));
        }
        for event in events {
            scene.listen(event, &world);
        }
        scene.draw(&world, quality, list);
    }

    /// Replaces the contents of `list` with the world's latest frame.
    pub fn draw(&self, world: &World, quality: Quality, list: &mut DrawList) {
        zr_profiling::zone!("scene: draw list");
        let mode = mode_of(world);
        let mut canvas = Canvas::begin(list, world.screen(), mode.ground_view(&world.screen().camera), quality);
        canvas.list.steered =
            (!mode.is_on_rails()).then_some(SteeredView { time_s: canvas.time_s, eye_m: canvas.camera.eye });
        // The atmosphere comes first, because its fog sets the distance at which the rest is culled.
        atmosphere::draw(world, mode.lighting(world), self.transition, &mut canvas);
        mode.draw_level(world, self.crowd, &mut canvas);
        mode.draw_things(world, &mut canvas);
        self.effects.draw(world, &mut canvas);
        if !self.hides_gun {
            mode.draw_weapons(world, &mut canvas);
        }
    }
}

fn mode_of(world: &World) -> &dyn ModeScene {
    match world.simulation() {
        Simulation::Runner(_) => &runner::RunnerScene,
        Simulation::Expedition(expedition) => expedition.as_ref(),
        Simulation::Night(night) => night.as_ref(),
    }
}

/// The late latch for gaze at `point`: the gaze marker, and the wireframe on the thing that the gaze is on.
pub fn latch(world: &World, point: Option<WindowPx>, shows_marker: bool) -> Latch {
    let Some(point) = point else { return Latch::default() };
    let marker = world.corrected(point);
    Latch {
        marker_px: [marker.x, marker.y],
        marker_radius_px: if shows_marker { 0.03 * world.geometry().window_px[1] } else { 0.0 },
        tag: world.pointed_at(point).map_or(0, u32::from),
        wireframe: actors::feedback_strengths(world.config().feedback()).wireframe,
        ..Latch::default()
    }
}

#[cfg(test)]
mod tests;

//! Tells a webcam where the player must have been looking, so that it can make up for a head that has moved.

use zr_gaze::{ScreenFraction, WindowPx};
use zr_lab::recording::accuracy::Validation;
use zr_rules::{Event, Happening, Simulation, ThingId, World};
use zr_runtime::Context;

use crate::ui::MenuInput;

#[derive(Default)]
pub struct Lessons {
    /// Never in a study, whose gaze must not be drawn toward what the participant shoots at.
    pub are_given: bool,
    /// A held trigger teaches only once.
    last_shot_at: Option<ThingId>,
}

impl Lessons {
    fn teach(&self, point: ScreenFraction, time_s: f64, context: &mut Context) {
        let is_wanted = self.are_given && context.gaze.is_webcam();
        if let Some(live) = context.gaze.connected_mut().filter(|_| is_wanted) {
            live.tracker.teach(point, time_s);
        }
    }

    /// For the input that has just chosen something in a menu.
    pub fn after_choice(&self, input: &MenuInput, context: &mut Context) {
        if let Some(at) = input.click_px() {
            self.teach(context.geometry.to_screen(WindowPx { x: at.x, y: at.y }), input.pressed_s, context);
        }
    }

    /// For a validation that began at `began_s`, and has been judged already.
    pub fn after_validation(&self, began_s: f64, context: &mut Context) {
        for (point, time_s) in Validation::looks() {
            self.teach(point, began_s + time_s, context);
        }
    }

    /// People look at what they aim at. That is trusted only for an enemy which the gaze has noticed too.
    pub fn after_shots(&mut self, events: &[Event], world: &World, context: &mut Context) {
        // A crosshair that follows the gaze tells nothing about it.
        let is_aimed_by_hand = match world.simulation() {
            Simulation::Runner(_) => !world.config().options.eyes_only.on,
            Simulation::Expedition(_) => !world.config().expedition.camera.needs_tracker(),
            Simulation::Night(_) => false,
        };
        if !is_aimed_by_hand || !events.iter().any(|event| event.happening == Happening::Shot) {
            return;
        }
        let screen = world.screen();
        let mut noticed = screen.outlines.iter().filter(|it| it.noticed && it.kind.is_enemy() && !it.hidden);
        let Some(target) = noticed.find(|outline| outline.distance_px(screen.crosshair) == 0.0) else { return };
        if self.last_shot_at.replace(target.id) != Some(target.id) {
            self.teach(context.geometry.to_screen(screen.crosshair), context.now_s, context);
        }
    }
}

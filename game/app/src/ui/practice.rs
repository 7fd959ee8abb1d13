//! The hints of an expedition's practice clearing. They only ever go forward.

use std::cell::Cell;

use egui::{Align2, vec2};
use zr_rules::expedition::{Bearings, CameraKind, Expedition};
use zr_rules::{Happening, World};

use super::canvas::{BONE, Canvas};
use crate::store::{Action, Settings};

/// An enemy that shows within this distance is near enough to learn on.
const NEAR_M: f32 = 20.0;
/// A player who has turned this far knows how to.
const TURNED_DEG: f64 = 30.0;
/// A ladder or a lift is explained from this many cells away.
const WAY_UP_CELLS: i32 = 2;

/// In the order in which they come.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Hint {
    #[default]
    Walk,
    Follow,
    Climb,
    Listen,
    Look,
    Fire,
    Moves,
}

/// What comes into view raises the hint too, and that is known only as a frame is drawn.
#[derive(Default)]
pub struct Practice(Cell<Hint>);

pub fn keys(canvas: &Canvas, action: Action, settings: &Settings) -> String {
    canvas.button_names(settings.controls.bindings.of(action), " / ")
}

impl Practice {
    fn reach(&self, hint: Hint) {
        self.0.set(self.0.get().max(hint));
    }

    pub fn listen(&mut self, happening: Happening) {
        match happening {
            Happening::Climbed | Happening::Rode => self.reach(Hint::Listen),
            Happening::Noticed { .. } => self.reach(Hint::Fire),
            Happening::Cleared { .. } => self.reach(Hint::Moves),
            _ => {}
        }
    }

    pub fn draw(
        &self,
        canvas: &Canvas,
        expedition: &Expedition,
        bearings: &Bearings,
        world: &World,
        settings: &Settings,
    ) {
        let screen = world.screen();
        if expedition.steered_deg().x.abs() > TURNED_DEG && expedition.pace_mps() > 1.0 {
            self.reach(Hint::Follow);
        }
        if expedition.terrain().has_way_up_near(screen.camera.eye.as_vec3(), WAY_UP_CELLS) {
            self.reach(Hint::Climb);
        }
        if screen.outlines.iter().any(|outline| outline.in_range && outline.distance_m < NEAR_M) {
            self.reach(Hint::Look);
        }
        let key = |action| keys(canvas, action, settings);
        let text = match self.0.get() {
            Hint::Walk => {
                let walk = [Action::Forward, Action::Left, Action::Backward, Action::Right].map(key).join(" ");
                let turn = match bearings.camera {
                    CameraKind::Manual => "Turn with the mouse, the arrows or the other stick",
                    CameraKind::Direct => "Look to turn; the mouse adds a little",
                    _ => "Hold a look to one side to turn, and aim by hand",
                };
                format!("{} {}", canvas.say_with("Walk with {keys} or a stick.", &[&walk]), canvas.say(turn))
            }
            Hint::Climb => canvas.say("Walk into a ladder to climb it, or stand on a lift to ride it").into(),
            Hint::Follow => canvas.say("The arrow at the top shows the way").into(),
            Hint::Listen => {
                canvas.say("Follow the arrow. A red one will point to any enemy that you cannot see").into()
            }
            Hint::Look => canvas.say("Look at it until it turns blue: then it takes more harm and does less").into(),
            Hint::Fire => {
                canvas.say_with("Fire: {fire}     Reload: {reload}", &[&key(Action::Fire), &key(Action::Reload)])
            }
            Hint::Moves => canvas.say_with(
                "Sprint: {sprint}     Jump: {jump}     Crouch: {crouch}",
                &[&key(Action::Sprint), &key(Action::Jump), &key(Action::Crouch)],
            ),
        };
        canvas.text(canvas.screen.center_bottom() - vec2(0.0, 110.0), Align2::CENTER_BOTTOM, &text, 26.0, BONE);
    }
}

//! How the keys, the mouse and the pad stand just now.

use glam::Vec2;
use zr_platform::{Button, InputEvent};

use crate::store::{Action, Settings};

const PAD_IN_USE_FOR_S: f64 = 60.0;

#[derive(Default)]
pub struct Devices {
    /// The buttons that are down, in the order in which they were pressed.
    pub(super) held: Vec<Button>,
    pub(super) sticks: [Vec2; 2],
    pub pointer: Option<Vec2>,
    pub(super) pointer_moved_s: Option<f64>,
    /// When any button last went down.
    pub(super) pressed_s: f64,
    pad_pressed_s: Option<f64>,
    pub has_pad: bool,
    /// The window's focus, unknown until it first has it. With no window manager it never does, and must still play.
    pub focus: Option<bool>,
}

impl Devices {
    pub(super) fn note(&mut self, event: InputEvent, now_s: f64) {
        match event {
            InputEvent::Pressed(button) => {
                self.held.push(button);
                self.pressed_s = now_s;
                if let Button::Pad(_) = button {
                    self.has_pad = true;
                    self.pad_pressed_s = Some(now_s);
                }
            }
            InputEvent::Released(button) => self.held.retain(|&held| held != button),
            InputEvent::Pointer(pointer) => {
                self.pointer = pointer;
                self.pointer_moved_s = Some(now_s);
            }
            InputEvent::Stick(stick, position) => self.sticks[stick as usize] = position,
            InputEvent::PadConnected => self.has_pad = true,
            InputEvent::PadDisconnected => {
                self.held.retain(|held| !matches!(held, Button::Pad(_)));
                self.sticks = Default::default();
                self.has_pad = false;
            }
            InputEvent::Focus(true) => self.focus = Some(true),
            InputEvent::Focus(false) => {
                self.held.clear();
                self.focus = self.focus.map(|_| false);
            }
            _ => {}
        }
    }

    pub fn pad_is_in_use(&self, now_s: f64) -> bool {
        self.pad_pressed_s.is_some_and(|pressed_s| now_s - pressed_s < PAD_IN_USE_FOR_S)
    }

    pub fn has_lost_focus(&self) -> bool {
        self.focus == Some(false)
    }

    pub(super) fn is_held(&self, action: Action, settings: &Settings) -> bool {
        self.held.iter().any(|&button| settings.is_bound(button, action))
    }
}

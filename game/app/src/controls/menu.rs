//! Turns presses, and a held key or stick, into one input for the menus each frame.

use std::collections::VecDeque;

use glam::Vec2;
use zr_platform::{Button, InputEvent, KeyCode, MouseButton, PadButton, Stick};

use super::Devices;
use crate::ui::{MenuInput, Nav};

const STICK_NAV_TILT: f32 = 0.6;
const REPEAT_AFTER_S: f64 = 0.4;
const REPEAT_EVERY_S: f64 = 0.09;

#[derive(Default)]
pub struct MenuControls {
    /// One is handed to the menu each frame, so that none is lost to a slow one.
    presses: VecDeque<MenuInput>,
    /// The direction that is held, and when it next repeats.
    repeating: Option<(Nav, f64)>,
}

impl MenuControls {
    pub fn queue(&mut self, event: InputEvent, devices: &Devices) {
        let idle = MenuInput {
            pointer_px: devices.pointer,
            dragging: true,
            pressed_s: devices.pressed_s,
            ..MenuInput::default()
        };
        match (event, self.presses.back_mut()) {
            (InputEvent::Pressed(button), _) => {
                self.presses.push_back(MenuInput { nav: nav_of(button), pressed: Some(button), ..idle })
            }
            // A letter belongs to the key press that came just before it.
            (InputEvent::Typed(letter), Some(MenuInput { pressed: Some(Button::Key(_)), typed: typed @ None, .. })) => {
                *typed = Some(letter)
            }
            (InputEvent::Typed(letter), _) => self.presses.push_back(MenuInput { typed: Some(letter), ..idle }),
            _ => {}
        }
    }

    pub fn has_presses(&self) -> bool {
        !self.presses.is_empty()
    }

    pub fn discard_presses(&mut self) {
        self.presses.clear();
    }

    pub fn next(&mut self, devices: &Devices, now_s: f64) -> MenuInput {
        let dragging = devices.held.contains(&Button::Mouse(MouseButton::Left));
        let held = self.repeating.map(|(nav, _)| nav);
        let nav = self.repeat(devices, now_s);
        let is_repeat = nav.is_some() && nav == held;
        let idle = MenuInput { nav, is_repeat, pointer_px: devices.pointer, dragging, ..MenuInput::default() };
        self.presses.pop_front().unwrap_or(idle)
    }

    fn repeat(&mut self, devices: &Devices, now_s: f64) -> Option<Nav> {
        let tilted = match devices.sticks[Stick::Left as usize] {
            stick if stick.length() < STICK_NAV_TILT => None,
            Vec2 { x, y } if x.abs() > y.abs() => Some(if x < 0.0 { Nav::Left } else { Nav::Right }),
            Vec2 { y, .. } => Some(if y < 0.0 { Nav::Up } else { Nav::Down }),
        };
        let is_direction = |nav: &Nav| !matches!(nav, Nav::Accept | Nav::Back);
        let pressed = devices.held.iter().filter_map(|&button| nav_of(button)).rfind(is_direction);
        let Some(nav) = pressed.or(tilted) else {
            self.repeating = None;
            return None;
        };
        match self.repeating {
            Some((held, due_s)) if held == nav && now_s < due_s => None,
            Some((held, _)) if held == nav => {
                self.repeating = Some((nav, now_s + REPEAT_EVERY_S));
                Some(nav)
            }
            _ => {
                self.repeating = Some((nav, now_s + REPEAT_AFTER_S));
                // A button's first step came with its press.
                pressed.is_none().then_some(nav)
            }
        }
    }
}

/// Menus cannot be rebound, so that no binding can lock a player out of them.
fn nav_of(button: Button) -> Option<Nav> {
    use {Button::*, KeyCode::*};
    Some(match button {
        Key(ArrowUp | KeyW) | Pad(PadButton::DPadUp) => Nav::Up,
        Key(ArrowDown | KeyS | Tab) | Pad(PadButton::DPadDown) => Nav::Down,
        Key(ArrowLeft | KeyA) | Pad(PadButton::DPadLeft) => Nav::Left,
        Key(ArrowRight | KeyD) | Pad(PadButton::DPadRight) => Nav::Right,
        Key(Enter | NumpadEnter | Space) | Pad(PadButton::South) => Nav::Accept,
        Key(Escape | Backspace) | Pad(PadButton::East) => Nav::Back,
        _ => return None,
    })
}

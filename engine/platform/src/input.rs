//! What keyboard, mouse and pad report, as plain data that a test can make too.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use winit::event::WindowEvent;
use winit::keyboard::{NamedKey, PhysicalKey};

use crate::{KeyCode, MouseButton, PadButton};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Button {
    Key(KeyCode),
    Mouse(MouseButton),
    Pad(PadButton),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stick {
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum InputEvent {
    Pressed(Button),
    Released(Button),
    /// In physical pixels of the window, or `None` once it has left.
    Pointer(Option<Vec2>),
    /// From -1 to 1, with y down as on the screen.
    Stick(Stick, Vec2),
    PadConnected,
    PadDisconnected,
    Focus(bool),
    /// A character. It follows its key's press, and repeats with the key. Backspace gives [`BACKSPACE`](Self::BACKSPACE).
    Typed(char),
    /// The mouse itself moved, in its own counts, even if the pointer could not.
    MouseMoved(Vec2),
}

impl InputEvent {
    pub const BACKSPACE: char = '\u{8}';

    /// The characters that the event types. [`from_window`](Self::from_window) gives the key press itself.
    pub fn typed(event: &WindowEvent) -> impl Iterator<Item = Self> {
        let key = match event {
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if event.state.is_pressed() => Some(event),
            _ => None,
        };
        let erases = key.filter(|key| key.logical_key == NamedKey::Backspace).map(|_| Self::BACKSPACE);
        let text = key.and_then(|key| key.text.as_deref()).unwrap_or_default();
        text.chars().filter(|letter| !letter.is_control()).chain(erases).map(Self::Typed)
    }

    /// `None` for an event that is not input, and for a key that repeats.
    pub fn from_window(event: &WindowEvent) -> Option<Self> {
        let button = |button, pressed| if pressed { Self::Pressed(button) } else { Self::Released(button) };
        Some(match event {
            // Keys already down when the window gains the focus were meant for another window.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if !event.repeat => {
                let PhysicalKey::Code(key) = event.physical_key else { return None };
                button(Button::Key(key), event.state.is_pressed())
            }
            WindowEvent::MouseInput { button: mouse, state, .. } => button(Button::Mouse(*mouse), state.is_pressed()),
            WindowEvent::CursorMoved { position, .. } => {
                Self::Pointer(Some(Vec2::new(position.x as f32, position.y as f32)))
            }
            WindowEvent::CursorLeft { .. } => Self::Pointer(None),
            WindowEvent::Focused(focused) => Self::Focus(*focused),
            _ => return None,
        })
    }
}

impl std::fmt::Display for Button {
    /// Pad buttons have their Xbox names, and keys their US ones. [`KeyboardLayout`](crate::KeyboardLayout) has the user's.
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Key(key) => {
                let code = format!("{key:?}");
                let name = code.trim_start_matches("Key").trim_start_matches("Digit").trim_start_matches("Arrow");
                let sided = |side| Some((side, name.strip_suffix(side).filter(|stem| !stem.is_empty())?));
                match sided("Left").or(sided("Right")) {
                    Some((side, stem)) => write!(out, "{side} {stem}"),
                    None => out.write_str(name),
                }
            }
            Self::Mouse(button) => write!(out, "{button:?} click"),
            Self::Pad(PadButton::South) => out.write_str("A"),
            Self::Pad(PadButton::East) => out.write_str("B"),
            Self::Pad(PadButton::West) => out.write_str("X"),
            Self::Pad(PadButton::North) => out.write_str("Y"),
            Self::Pad(PadButton::LeftTrigger) => out.write_str("LB"),
            Self::Pad(PadButton::RightTrigger) => out.write_str("RB"),
            Self::Pad(PadButton::LeftTrigger2) => out.write_str("LT"),
            Self::Pad(PadButton::RightTrigger2) => out.write_str("RT"),
            Self::Pad(button) => write!(out, "{button:?}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_are_named_as_people_say_them() {
        use KeyCode::*;
        let names = [KeyW, Digit1, ArrowLeft, ShiftLeft, ControlRight, Space].map(|key| Button::Key(key).to_string());
        assert_eq!(names, ["W", "1", "Left", "Left Shift", "Right Control", "Space"]);
    }
}

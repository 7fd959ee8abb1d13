//! What is printed on the keys. A [`KeyCode`] is a place on the keyboard, named after the key that a US keyboard has
//! there. winit tells a key's own character only once it is pressed, so each system is asked beforehand.

#[cfg(target_os = "macos")]
mod macos;
#[cfg(target_os = "linux")]
mod wayland;
#[cfg(windows)]
mod windows;
#[cfg(target_os = "linux")]
mod x11;

use winit::event::WindowEvent;
use winit::keyboard::PhysicalKey;
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;
use winit::platform::scancode::PhysicalKeyExtScancode;
use winit::window::Window;

use crate::{Button, KeyCode};

/// The keys whose labels differ between layouts. Digits are printed on the same keys everywhere.
#[rustfmt::skip]
const KEYS: [KeyCode; 37] = {
    use KeyCode::*;
    [
        Backquote, Minus, Equal,
        KeyQ, KeyW, KeyE, KeyR, KeyT, KeyY, KeyU, KeyI, KeyO, KeyP, BracketLeft, BracketRight, Backslash,
        KeyA, KeyS, KeyD, KeyF, KeyG, KeyH, KeyJ, KeyK, KeyL, Semicolon, Quote,
        KeyZ, KeyX, KeyC, KeyV, KeyB, KeyN, KeyM, Comma, Period, Slash,
    ]
};
const US_LABELS: &[u8; KEYS.len()] = b"`-=QWERTYUIOP[]\\ASDFGHJKL;'ZXCVBNM,./";

/// The label of each key. The default is a US keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyboardLayout([char; KEYS.len()]);

impl Default for KeyboardLayout {
    fn default() -> Self {
        Self(US_LABELS.map(char::from))
    }
}

impl KeyboardLayout {
    /// The layout that the window's system has now. It waits for the system's answer.
    #[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
    pub fn of(window: &Window) -> Self {
        let scancodes = KEYS.map(|key| key.to_scancode().unwrap_or_default());
        #[cfg(target_os = "linux")]
        let characters = {
            use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
            match window.window_handle().map(|handle| handle.as_raw()) {
                Ok(RawWindowHandle::Wayland(_)) => wayland::characters(&scancodes),
                _ => x11::characters(&scancodes),
            }
        };
        #[cfg(windows)]
        let characters = Some(windows::characters(&scancodes));
        #[cfg(target_os = "macos")]
        let characters = macos::characters(&scancodes);

        let typed = KEYS.into_iter().zip(characters.into_iter().flatten());
        typed.fold(Self::default(), |layout, (key, typed)| typed.map_or(layout, |typed| layout.with(key, typed)))
    }

    /// The layout in which `key` types this character. A keyboard for another script has the US labels printed on it
    /// too, so only Latin characters are taken.
    #[must_use]
    pub fn with(mut self, key: KeyCode, typed: char) -> Self {
        let is_latin = matches!(typed, '!'..='~' | '¡'..='ž');
        if let Some(index) = index_of(key).filter(|_| is_latin) {
            // The capitals of ß and µ are not what their keys show.
            self.0[index] = typed.to_uppercase().next().filter(|_| !matches!(typed, 'ß' | 'µ')).unwrap_or(typed);
        }
        self
    }

    /// The layout as a key press shows it to be, since the user may switch to another.
    #[must_use]
    pub fn after(self, event: &WindowEvent) -> Self {
        if let WindowEvent::KeyboardInput { event, .. } = event
            && let PhysicalKey::Code(key) = event.physical_key
            && let Some(typed) = event.key_without_modifiers().to_text().and_then(|text| text.chars().next())
        {
            return self.with(key, typed);
        }
        self
    }

    /// What to call the button in a hint.
    pub fn name(&self, button: Button) -> String {
        match button {
            Button::Key(key) if let Some(index) = index_of(key) => self.0[index].to_string(),
            _ => button.to_string(),
        }
    }

    /// The key that has the label which `us_key` has on a US keyboard. It is for a shortcut that stands for a word.
    pub fn key_labelled_as(&self, us_key: KeyCode) -> KeyCode {
        let label = index_of(us_key).map(|index| char::from(US_LABELS[index]));
        self.0.iter().position(|&own| Some(own) == label).map_or(us_key, |index| KEYS[index])
    }
}

fn index_of(key: KeyCode) -> Option<usize> {
    KEYS.iter().position(|&other| other == key)
}

#[cfg(test)]
mod tests {
    use KeyCode::*;

    use super::*;

    fn names<const N: usize>(layout: KeyboardLayout, keys: [KeyCode; N]) -> [String; N] {
        keys.map(|key| layout.name(Button::Key(key)))
    }

    #[test]
    fn a_french_keyboard_has_its_own_letters_and_the_usual_digits() {
        let typed = [(KeyW, 'z'), (KeyA, 'q'), (Semicolon, 'm'), (KeyM, ','), (Quote, 'ù'), (Digit1, '&')];
        let french = typed.into_iter().fold(KeyboardLayout::default(), |layout, (key, typed)| layout.with(key, typed));
        assert_eq!(names(french, [KeyW, KeyA, KeyS, Quote, Digit1, Space]), ["Z", "Q", "S", "Ù", "1", "Space"]);
        assert_eq!([KeyM, KeyR].map(|key| french.key_labelled_as(key)), [Semicolon, KeyR]);
    }

    #[test]
    fn a_russian_keyboard_keeps_the_us_labels() {
        assert_eq!(names(KeyboardLayout::default().with(KeyW, 'ц'), [KeyW, KeyM, Slash]), ["W", "M", "/"]);
    }
}

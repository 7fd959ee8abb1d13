//! Keeps the second half of a double click, or of a doubled key, from working the page that the first has opened.

use zr_platform::Button;

use crate::ui::MenuInput;

const DOUBLE_CLICK_S: f64 = 0.5;
const DOUBLE_KEY_S: f64 = 0.25;

#[derive(Default)]
pub struct DoublePress {
    /// The button that last turned a page, and until when it is ignored.
    ignored: Option<(Button, f64)>,
}

impl DoublePress {
    pub fn turned_page(&mut self, input: &MenuInput) {
        let window_s = |button| if matches!(button, Button::Mouse(_)) { DOUBLE_CLICK_S } else { DOUBLE_KEY_S };
        self.ignored = input.pressed.map(|button| (button, input.pressed_s + window_s(button)));
    }

    /// Any other press shows that the new page has been seen.
    pub fn filter(&mut self, input: MenuInput) -> MenuInput {
        if self.ignored.is_some_and(|(button, until_s)| input.pressed == Some(button) && input.pressed_s < until_s) {
            return MenuInput { pointer_px: input.pointer_px, ..MenuInput::default() };
        }
        if input.pressed.is_some() || input.nav.is_some() {
            self.ignored = None;
        }
        input
    }
}

//! Picks one of a question's answers by its number, from the digit keys or the numpad.

use zr_platform::{Button, KeyCode};

use super::menu::MenuInput;

#[rustfmt::skip]
const DIGIT_KEYS: [[KeyCode; 2]; 10] = {
    use KeyCode::*;
    [
        [Digit0, Numpad0], [Digit1, Numpad1], [Digit2, Numpad2], [Digit3, Numpad3], [Digit4, Numpad4],
        [Digit5, Numpad5], [Digit6, Numpad6], [Digit7, Numpad7], [Digit8, Numpad8], [Digit9, Numpad9],
    ]
};

#[derive(Default)]
pub struct NumberKeys {
    typed: String,
}

impl NumberKeys {
    /// Whether one key is enough for each of these. If not, Enter must follow, or 10 would answer 1 and then 0.
    pub fn are_single_digits(numbers: &[i16]) -> bool {
        numbers.iter().all(|number| (0..=9).contains(number))
    }

    /// The index of the number that this press has completed.
    pub fn take(&mut self, input: &MenuInput, numbers: &[i16]) -> Option<usize> {
        // The key's place counts, because some layouts type digits only with Shift.
        let is_pressed = |keys: &[KeyCode; 2]| keys.iter().any(|&key| input.pressed == Some(Button::Key(key)));
        let digit = ('0'..).zip(&DIGIT_KEYS).find(|(_, keys)| is_pressed(keys)).map(|(digit, _)| digit);
        let Some(sign) = digit.or(input.typed.filter(|&typed| typed == '-')) else {
            if input.nav.is_some() {
                self.typed.clear();
            }
            return None;
        };
        self.typed.push(sign);
        if !numbers.iter().any(|number| number.to_string().starts_with(&self.typed)) {
            self.typed = sign.into();
        }
        numbers.iter().position(|number| number.to_string() == self.typed)
    }
}

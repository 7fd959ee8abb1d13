//! Which buttons do what.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use zr_platform::{Button, KeyCode, MouseButton, PadButton};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Fire,
    Pause,
    AimUp,
    AimDown,
    AimLeft,
    AimRight,
    Forward,
    Backward,
    Left,
    Right,
    Sprint,
    Jump,
    Crouch,
    Reload,
    Swap,
}

/// The bindings that the player has changed, and no others.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bindings(BTreeMap<Action, Vec<Button>>);

impl Bindings {
    pub fn of(&self, action: Action) -> &[Button] {
        let standard: &[Button] = match action {
            Action::Fire => {
                &[Button::Key(KeyCode::Space), Button::Mouse(MouseButton::Left), Button::Pad(PadButton::RightTrigger2)]
            }
            Action::Pause => &[Button::Key(KeyCode::KeyP), Button::Pad(PadButton::Start)],
            Action::AimUp => &[Button::Key(KeyCode::ArrowUp)],
            Action::AimDown => &[Button::Key(KeyCode::ArrowDown)],
            Action::AimLeft => &[Button::Key(KeyCode::ArrowLeft)],
            Action::AimRight => &[Button::Key(KeyCode::ArrowRight)],
            Action::Forward => &[Button::Key(KeyCode::KeyW)],
            Action::Backward => &[Button::Key(KeyCode::KeyS)],
            Action::Left => &[Button::Key(KeyCode::KeyA)],
            Action::Right => &[Button::Key(KeyCode::KeyD)],
            Action::Sprint => &[Button::Key(KeyCode::ShiftLeft), Button::Pad(PadButton::LeftTrigger2)],
            Action::Jump => {
                &[Button::Key(KeyCode::KeyQ), Button::Mouse(MouseButton::Right), Button::Pad(PadButton::South)]
            }
            Action::Crouch => &[Button::Key(KeyCode::KeyC), Button::Pad(PadButton::LeftTrigger)],
            Action::Reload => &[Button::Key(KeyCode::KeyR), Button::Pad(PadButton::West)],
            Action::Swap => &[Button::Key(KeyCode::KeyE), Button::Pad(PadButton::North)],
        };
        self.0.get(&action).map_or(standard, Vec::as_slice)
    }

    /// Replaces the action's button on the same device. An action that had the new button gets the
    /// old one. If there is no old one to give, nothing changes, so that no device loses an action.
    pub fn bind(&mut self, action: Action, button: Button) -> bool {
        let same_device = |other: &Button| std::mem::discriminant(other) == std::mem::discriminant(&button);
        let old = self.of(action).iter().copied().find(same_device);
        let actions = <Action as strum::VariantArray>::VARIANTS;
        if old.is_none() && actions.iter().any(|&other| self.of(other).contains(&button)) {
            return false;
        }
        for &other in actions {
            if other == action || self.of(other).contains(&button) {
                let kept = self.of(other).iter().copied().filter(|other| !same_device(other));
                self.0.insert(other, kept.chain(if other == action { Some(button) } else { old }).collect());
            }
        }
        true
    }
}

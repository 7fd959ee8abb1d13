//! Reads gamepads, which may be plugged in or out at any time. All of them act as one pad.

use gilrs::{Axis, EventType, Gilrs, GilrsBuilder};
use glam::Vec2;

use crate::{Button, InputEvent, Stick};

/// The share of its travel at which a trigger counts as pressed. It is released at a lower share, so it cannot chatter.
const TRIGGER_DOWN: f32 = 0.4;
const TRIGGER_UP: f32 = 0.3;

#[derive(Default)]
pub struct Pads {
    /// Absent where the system offers no way to read pads.
    gilrs: Option<Gilrs>,
    sticks: [Vec2; 2],
}

impl Pads {
    pub fn open() -> Self {
        let builder = GilrsBuilder::new().with_force_feedback(false).set_axis_to_btn(TRIGGER_DOWN, TRIGGER_UP);
        Self { gilrs: builder.build().ok(), ..Self::default() }
    }

    pub fn any_connected(&self) -> bool {
        self.gilrs.as_ref().is_some_and(|gilrs| gilrs.gamepads().next().is_some())
    }

    pub fn next_event(&mut self) -> Option<InputEvent> {
        loop {
            let event = self.gilrs.as_mut()?.next_event()?.event;
            if let Some(event) = self.translate(event) {
                return Some(event);
            }
        }
    }

    fn translate(&mut self, event: EventType) -> Option<InputEvent> {
        Some(match event {
            EventType::ButtonPressed(button, _) => InputEvent::Pressed(Button::Pad(button)),
            EventType::ButtonReleased(button, _) => InputEvent::Released(Button::Pad(button)),
            EventType::AxisChanged(axis, value, _) => {
                let (stick, part, value) = match axis {
                    Axis::LeftStickX => (Stick::Left, 0, value),
                    Axis::LeftStickY => (Stick::Left, 1, -value),
                    Axis::RightStickX => (Stick::Right, 0, value),
                    Axis::RightStickY => (Stick::Right, 1, -value),
                    _ => return None,
                };
                self.sticks[stick as usize][part] = value;
                InputEvent::Stick(stick, self.sticks[stick as usize])
            }
            EventType::Connected => InputEvent::PadConnected,
            EventType::Disconnected => {
                self.sticks = Default::default();
                InputEvent::PadDisconnected
            }
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::PadButton;

    #[test]
    fn axes_join_into_a_stick_with_y_down_and_unplugging_centres_it() {
        let mut pads = Pads::default();
        let code = PadButton::South.to_nec().unwrap();
        let right = |x, y| Some(InputEvent::Stick(Stick::Right, Vec2::new(x, y)));
        pads.translate(EventType::AxisChanged(Axis::LeftStickX, -1.0, code));
        assert_eq!(pads.translate(EventType::AxisChanged(Axis::RightStickX, 0.5, code)), right(0.5, 0.0));
        assert_eq!(pads.translate(EventType::AxisChanged(Axis::RightStickY, 1.0, code)), right(0.5, -1.0));
        assert_eq!(pads.translate(EventType::Disconnected), Some(InputEvent::PadDisconnected));
        assert_eq!(pads.translate(EventType::AxisChanged(Axis::RightStickY, -0.25, code)), right(0.0, 0.25));
    }

    #[test]
    fn the_trigger_is_a_button() {
        let mut pads = Pads::default();
        let trigger = PadButton::RightTrigger2;
        let code = trigger.to_nec().unwrap();
        assert_eq!(pads.translate(EventType::ButtonChanged(trigger, 0.2, code)), None);
        assert_eq!(
            pads.translate(EventType::ButtonPressed(trigger, code)),
            Some(InputEvent::Pressed(Button::Pad(trigger)))
        );
        assert_eq!(
            pads.translate(EventType::ButtonReleased(trigger, code)),
            Some(InputEvent::Released(Button::Pad(trigger)))
        );
    }
}

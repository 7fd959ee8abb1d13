//! Reads gamepads, which may be plugged in or out at any time. All of them act as one pad.

use gilrs::{Axis, EventType, Gilrs, GilrsBuilder};
use glam::Vec2;

use crate::xinput::{TRIGGER_DOWN, TRIGGER_UP, XInputPad};
use crate::{Button, InputEvent, Stick};

#[derive(Default)]
pub struct Pads {
    /// Absent where the system offers no way to read pads.
    gilrs: Option<Gilrs>,
    sticks: [Vec2; 2],
    has_focus: bool,
    without_focus: XInputPad,
}

impl Pads {
    pub fn open() -> Self {
        let builder = GilrsBuilder::new().with_force_feedback(false).set_axis_to_btn(TRIGGER_DOWN, TRIGGER_UP);
        let mut pads = Self { gilrs: builder.build().ok(), ..Self::default() };
        pads.set_focus(false);
        pads
    }

    /// Tell it whenever the window gains or loses the focus, so that on Windows a pad works without it too.
    pub fn set_focus(&mut self, has_focus: bool) {
        self.has_focus = has_focus;
        if has_focus || self.gilrs.is_none() { self.without_focus.stop() } else { self.without_focus.start() }
    }

    pub fn any_connected(&self) -> bool {
        self.gilrs.as_ref().is_some_and(|gilrs| gilrs.gamepads().next().is_some())
    }

    pub fn next_event(&mut self) -> Option<InputEvent> {
        if let Some(event) = self.without_focus.next_event() {
            return Some(event);
        }
        loop {
            let event = self.gilrs.as_mut()?.next_event()?.event;
            match self.translate(event) {
                plugged @ Some(InputEvent::PadConnected | InputEvent::PadDisconnected) => {
                    self.set_focus(self.has_focus);
                    return plugged;
                }
                // Some pads reach gilrs without the focus as well, and must not count twice.
                Some(event) if !self.without_focus.is_reading() => return Some(event),
                _ => {}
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

//! Reads a pad through XInput while the window lacks the focus, since gilrs then hears nothing on Windows.
//!
//! gilrs can be built for XInput instead, but it would then lose every pad that is not an Xbox one, and no program
//! that also uses gilrs as it comes would compile.

use glam::Vec2;

use crate::{Button, InputEvent, PadButton, Stick};

/// The share of its travel at which a trigger counts as pressed. It is released at a lower share, so it cannot chatter.
pub(crate) const TRIGGER_DOWN: f32 = 0.4;
pub(crate) const TRIGGER_UP: f32 = 0.3;

const SLOTS: u32 = 4;
const TRIGGERS: [PadButton; 2] = [PadButton::LeftTrigger2, PadButton::RightTrigger2];
/// With each one's bit in a reading.
const BUTTONS: [(PadButton, u16); 14] = [
    (PadButton::DPadUp, 0x1),
    (PadButton::DPadDown, 0x2),
    (PadButton::DPadLeft, 0x4),
    (PadButton::DPadRight, 0x8),
    (PadButton::Start, 0x10),
    (PadButton::Select, 0x20),
    (PadButton::LeftThumb, 0x40),
    (PadButton::RightThumb, 0x80),
    (PadButton::LeftTrigger, 0x100),
    (PadButton::RightTrigger, 0x200),
    (PadButton::South, 0x1000),
    (PadButton::East, 0x2000),
    (PadButton::West, 0x4000),
    (PadButton::North, 0x8000),
];

/// The default is a pad at rest.
#[derive(Clone, Copy, Default)]
struct Reading {
    buttons: u16,
    triggers: [u8; 2],
    /// With y up.
    sticks: [[i16; 2]; 2],
}

#[derive(Default)]
pub(crate) struct XInputPad {
    /// Absent while no pad is read.
    slot: Option<u32>,
    last: Reading,
    triggers_down: [bool; 2],
}

impl XInputPad {
    /// Takes the first pad, if there is one. Asking an empty slot is slow, so this is not for every frame.
    pub(crate) fn start(&mut self) {
        self.slot = (0..SLOTS).find(|&slot| read(slot).is_some());
    }

    /// The next event lets go of all that is held.
    pub(crate) fn stop(&mut self) {
        self.slot = None;
    }

    pub(crate) fn is_reading(&self) -> bool {
        self.slot.is_some()
    }

    pub(crate) fn next_event(&mut self) -> Option<InputEvent> {
        let reading = self.slot.and_then(read);
        self.slot = self.slot.filter(|_| reading.is_some());
        self.next_change(reading.unwrap_or_default())
    }

    /// One of the ways in which `now` differs from what has been reported.
    fn next_change(&mut self, now: Reading) -> Option<InputEvent> {
        let event = |button, is_down| match is_down {
            true => InputEvent::Pressed(Button::Pad(button)),
            false => InputEvent::Released(Button::Pad(button)),
        };
        let changed = now.buttons ^ self.last.buttons;
        if let Some((button, bit)) = BUTTONS.into_iter().find(|(_, bit)| changed & bit != 0) {
            self.last.buttons ^= bit;
            return Some(event(button, now.buttons & bit != 0));
        }
        for (side, was_down) in self.triggers_down.iter_mut().enumerate() {
            let travel = f32::from(now.triggers[side]) / f32::from(u8::MAX);
            let is_down = travel >= if *was_down { TRIGGER_UP } else { TRIGGER_DOWN };
            if std::mem::replace(was_down, is_down) != is_down {
                return Some(event(TRIGGERS[side], is_down));
            }
        }
        let side = (0..2).find(|&side| now.sticks[side] != self.last.sticks[side])?;
        self.last.sticks[side] = now.sticks[side];
        let [x, y] = now.sticks[side].map(|tilt| (f32::from(tilt) / f32::from(i16::MAX)).max(-1.0));
        Some(InputEvent::Stick([Stick::Left, Stick::Right][side], Vec2::new(x, -y)))
    }
}

#[cfg(windows)]
#[expect(unsafe_code, reason = "gilrs has only one back end at a time")]
fn read(slot: u32) -> Option<Reading> {
    use windows_sys::Win32::UI::Input::XboxController::{XINPUT_STATE, XInputGetState};

    let mut state = XINPUT_STATE::default();
    // SAFETY: it writes one state through a pointer to a local.
    let error = unsafe { XInputGetState(slot, &mut state) };
    let pad = state.Gamepad;
    (error == 0).then_some(Reading {
        buttons: pad.wButtons,
        triggers: [pad.bLeftTrigger, pad.bRightTrigger],
        sticks: [[pad.sThumbLX, pad.sThumbLY], [pad.sThumbRX, pad.sThumbRY]],
    })
}

/// Elsewhere gilrs needs no focus.
#[cfg(not(windows))]
fn read(_: u32) -> Option<Reading> {
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    fn changes(pad: &mut XInputPad, reading: Reading) -> Vec<InputEvent> {
        std::iter::from_fn(|| pad.next_change(reading)).collect()
    }

    #[test]
    fn each_change_is_told_once_and_stopping_lets_go() {
        let [a, fire] = [PadButton::South, PadButton::RightTrigger2].map(Button::Pad);
        let right = |y| InputEvent::Stick(Stick::Right, Vec2::new(0.0, y));
        let mut pad = XInputPad::default();
        let held = Reading { buttons: 0x1000, triggers: [0, 255], sticks: [[0, 0], [0, i16::MIN]] };
        assert_eq!(changes(&mut pad, held), [InputEvent::Pressed(a), InputEvent::Pressed(fire), right(1.0)]);
        assert_eq!(changes(&mut pad, Reading { triggers: [90, 90], ..held }), []);
        pad.stop();
        let released: Vec<_> = std::iter::from_fn(|| pad.next_event()).collect();
        assert_eq!(released, [InputEvent::Released(a), InputEvent::Released(fire), right(0.0)]);
    }
}

//! Turns the devices into a run's input: aim, fire, and in an expedition, walking and turning.

use glam::Vec2;
use zr_gaze::WindowPx;
use zr_platform::{Button, InputEvent};
use zr_rules::{ActionButton, Input};

use super::Devices;
use crate::store::{Action, Settings};

/// The speed at which keys aim, as a share of the stick's full speed.
const KEY_AIM_SHARE: f32 = 0.6;
/// With a pad aiming and no tracker, a pointer that has rested this long gives way to the crosshair.
const POINTER_RESTS_AFTER_S: f64 = 5.0;
const MOUSE_DEG_PER_COUNT: f32 = 0.1;

/// The actions that last for as long as their button is held.
const HELD_ACTIONS: [(Action, ActionButton); 2] =
    [(Action::Sprint, ActionButton::Sprint), (Action::Crouch, ActionButton::Crouch)];
const PRESSED_ACTIONS: [(Action, ActionButton); 3] =
    [(Action::Jump, ActionButton::Jump), (Action::Reload, ActionButton::Reload), (Action::Swap, ActionButton::Swap)];

#[derive(Default)]
pub struct RunControls {
    /// The player walks and turns, as in an expedition, and does not only aim.
    pub moves_freely: bool,
    /// A stick or keys have the crosshair, until the mouse takes it back.
    stick_has_aim: bool,
    /// What was last sent.
    aim_speed: Vec2,
    walk: Vec2,
}

impl RunControls {
    pub(super) fn give_aim_to_pointer(&mut self) {
        self.stick_has_aim = false;
    }

    /// What the event does in a run. While the pointer is the gaze, moving it does not take the crosshair
    /// from a pad, since a tracker's own software may be what moves it; a click does.
    pub fn translate(
        &mut self,
        event: InputEvent,
        devices: &Devices,
        settings: &Settings,
        pointer_is_gaze: bool,
        send: &mut impl FnMut(Input),
    ) {
        let button = match event {
            InputEvent::Pressed(button) | InputEvent::Released(button) => Some(button),
            _ => None,
        };
        let concerns = |action: Action| button.is_some_and(|button| settings.is_bound(button, action));
        if let InputEvent::MouseMoved(counts) = event {
            send(Input::Turn(counts * MOUSE_DEG_PER_COUNT * settings.controls.mouse_speed.unwrap_or(1.0)));
        }
        for (action, button) in HELD_ACTIONS.into_iter().chain(PRESSED_ACTIONS) {
            if self.moves_freely && concerns(action) {
                send(Input::Do(button, devices.is_held(action, settings)));
            }
        }
        let pointer_takes_aim = match event {
            InputEvent::Pointer(Some(_)) => !(self.stick_has_aim && pointer_is_gaze && devices.has_pad),
            InputEvent::Pressed(Button::Mouse(_)) => true,
            _ => false,
        };
        if pointer_takes_aim {
            self.give_aim_to_pointer();
            self.aim_with_pointer(devices, send);
        }
        if settings.game.eyes_only.on && !self.moves_freely && button.is_some() {
            // Any button is a switch.
            send(Input::Trigger(matches!(event, InputEvent::Pressed(_))));
        } else if concerns(Action::Fire) {
            send(Input::Trigger(devices.is_held(Action::Fire, settings)));
        }
        self.steer(devices, settings, send);
    }

    /// Tells a run that starts or resumes how the devices stand.
    pub fn resume(&mut self, devices: &Devices, settings: &Settings, send: &mut impl FnMut(Input)) {
        self.aim_speed = Vec2::ZERO;
        self.walk = Vec2::ZERO;
        if !self.stick_has_aim {
            self.aim_with_pointer(devices, send);
        }
        for (action, button) in HELD_ACTIONS {
            if self.moves_freely && devices.is_held(action, settings) {
                send(Input::Do(button, true));
            }
        }
        self.steer(devices, settings, send);
    }

    fn aim_with_pointer(&self, devices: &Devices, send: &mut impl FnMut(Input)) {
        if let Some(Vec2 { x, y }) = devices.pointer
            && !self.moves_freely
        {
            send(Input::AimAt(WindowPx { x, y }));
        }
    }

    /// Sends the walking direction and the aim's speed, if they have changed.
    fn steer(&mut self, devices: &Devices, settings: &Settings, send: &mut impl FnMut(Input)) {
        let controls = &settings.controls;
        let held = |action| f32::from(devices.is_held(action, settings));

        let walk_keys =
            Vec2::new(held(Action::Right) - held(Action::Left), held(Action::Forward) - held(Action::Backward));
        let tilt = devices.sticks[1 - controls.aim_stick as usize] * Vec2::new(1.0, -1.0);
        let walk = walk_keys + tilt * f32::from(tilt.length() > controls.stick.dead_zone);
        if self.moves_freely && walk != self.walk {
            self.walk = walk;
            send(Input::Move(walk));
        }

        let aim_keys =
            Vec2::new(held(Action::AimRight) - held(Action::AimLeft), held(Action::AimDown) - held(Action::AimUp));
        let aim_speed = controls.stick.speed(devices.sticks[controls.aim_stick as usize])
            + aim_keys * KEY_AIM_SHARE * controls.stick.sensitivity;
        if aim_speed != self.aim_speed {
            self.aim_speed = aim_speed;
            self.stick_has_aim |= aim_speed != Vec2::ZERO;
            send(Input::AimSpeed(aim_speed));
        }
    }

    /// Where a player with no tracker is taken to look.
    pub fn pointer_gaze(&self, devices: &Devices, crosshair: WindowPx, now_s: f64) -> Option<WindowPx> {
        let moved_lately = devices.pointer_moved_s.is_some_and(|moved_s| now_s - moved_s <= POINTER_RESTS_AFTER_S);
        let pointer_is_in_use = devices.has_pad && moved_lately;
        if self.moves_freely || (self.stick_has_aim && !pointer_is_in_use) {
            Some(crosshair)
        } else {
            devices.pointer.map(|Vec2 { x, y }| WindowPx { x, y })
        }
    }
}

//! From buttons and sticks to aim and fire, or to steps through a menu.

use std::collections::VecDeque;

use glam::Vec2;
use zr_gaze::WindowPx;
use zr_platform::{Button, InputEvent, KeyCode, MouseButton, PadButton, Stick};
use zr_rules::{Deed, Input};

use crate::store::{Action, Settings};
use crate::ui::{MenuInput, Nav};

/// Of the stick's full speed.
const KEY_AIM_SHARE: f32 = 0.6;
const STICK_NAV_TILT: f32 = 0.6;
const REPEAT_AFTER_S: f64 = 0.4;
const REPEAT_EVERY_S: f64 = 0.09;
/// With a pad aiming and no tracker, a pointer that has rested this long gives way to the crosshair.
const POINTER_RESTS_AFTER_S: f64 = 5.0;

const MOUSE_DEG_PER_COUNT: f32 = 0.1;
/// The first two last for as long as they are held.
const DEEDS: [(Action, Deed); 5] = [
    (Action::Sprint, Deed::Sprint),
    (Action::Crouch, Deed::Crouch),
    (Action::Jump, Deed::Jump),
    (Action::Reload, Deed::Reload),
    (Action::Swap, Deed::Swap),
];

#[derive(Default)]
pub struct Controls {
    held: Vec<Button>,
    sticks: [Vec2; 2],
    pointer: Option<Vec2>,
    pointer_moved_s: Option<f64>,
    /// A stick or keys have the crosshair, until the mouse takes it back.
    steered: bool,
    aim_speed: Vec2,
    /// The run is an expedition.
    pub roams: bool,
    walk: Vec2,
    /// One is handed to the menu each frame, so that none is lost to a slow one.
    presses: VecDeque<MenuInput>,
    /// The direction that is held, and when it next repeats.
    repeating: Option<(Nav, f64)>,
    pub has_pad: bool,
}

impl Controls {
    /// Keeps track of the devices. Call it for every event, before the other methods.
    pub fn note(&mut self, event: InputEvent, now_s: f64) {
        match event {
            InputEvent::Pressed(button) => self.held.push(button),
            InputEvent::Released(button) => self.held.retain(|&held| held != button),
            InputEvent::Pointer(pointer) => {
                self.pointer = pointer;
                self.pointer_moved_s = Some(now_s);
            }
            InputEvent::Stick(stick, position) => self.sticks[stick as usize] = position,
            InputEvent::PadConnected => self.has_pad = true,
            InputEvent::PadDisconnected => {
                self.held.retain(|held| !matches!(held, Button::Pad(_)));
                self.sticks = Default::default();
                self.steered = false;
                self.has_pad = false;
            }
            InputEvent::Focus(false) => self.held.clear(),
            _ => {}
        }
        self.has_pad |= matches!(event, InputEvent::Pressed(Button::Pad(_)));
    }

    /// What the event does in a run. While the pointer is the gaze, moving it does not take the crosshair
    /// from a pad, since a tracker's own software may be what moves it; a click does.
    pub fn play(
        &mut self,
        event: InputEvent,
        settings: &Settings,
        pointer_is_gaze: bool,
        send: &mut impl FnMut(Input),
    ) {
        match event {
            InputEvent::MouseMoved(counts) => {
                send(Input::Turn(counts * MOUSE_DEG_PER_COUNT * settings.controls.mouse_speed.unwrap_or(1.0)))
            }
            InputEvent::Pressed(button) | InputEvent::Released(button) if self.roams => {
                let bound = DEEDS.into_iter().filter(|deed| settings.controls.bindings.of(deed.0).contains(&button));
                bound.for_each(|(action, deed)| send(Input::Do(deed, self.is_held(action, settings))));
            }
            _ => {}
        }
        let takes_aim = match event {
            InputEvent::Pointer(Some(_)) => !(self.steered && pointer_is_gaze && self.has_pad),
            InputEvent::Pressed(Button::Mouse(_)) => true,
            _ => false,
        };
        if takes_aim {
            self.steered = false;
            self.aim_with_pointer(send);
        }
        if let InputEvent::Pressed(button) | InputEvent::Released(button) = event
            && settings.controls.bindings.of(Action::Fire).contains(&button)
        {
            send(Input::Trigger(self.is_held(Action::Fire, settings)));
        }
        self.steer(settings, send);
    }

    /// Tells a run that starts or resumes where the devices stand.
    pub fn resume(&mut self, settings: &Settings, send: &mut impl FnMut(Input)) {
        self.presses.clear();
        self.aim_speed = Vec2::ZERO;
        self.walk = Vec2::ZERO;
        if !self.steered {
            self.aim_with_pointer(send);
        }
        let held = DEEDS[..2].iter().filter(|deed| self.roams && self.is_held(deed.0, settings));
        held.for_each(|deed| send(Input::Do(deed.1, true)));
        self.steer(settings, send);
    }

    fn aim_with_pointer(&self, send: &mut impl FnMut(Input)) {
        if let Some(Vec2 { x, y }) = self.pointer.filter(|_| !self.roams) {
            send(Input::AimAt(WindowPx { x, y }));
        }
    }

    fn steer(&mut self, settings: &Settings, send: &mut impl FnMut(Input)) {
        let controls = &settings.controls;
        let held = |action| f32::from(self.is_held(action, settings));
        let keys =
            Vec2::new(held(Action::AimRight) - held(Action::AimLeft), held(Action::AimDown) - held(Action::AimUp));
        let speed = controls.stick.speed(self.sticks[controls.aim_stick as usize])
            + keys * KEY_AIM_SHARE * controls.stick.sensitivity;
        let tilt = self.sticks[1 - controls.aim_stick as usize] * Vec2::new(1.0, -1.0);
        let walk = Vec2::new(held(Action::Right) - held(Action::Left), held(Action::Forward) - held(Action::Backward))
            + tilt * f32::from(tilt.length() > controls.stick.dead_zone);
        if self.roams && walk != std::mem::replace(&mut self.walk, walk) {
            send(Input::Move(walk));
        }
        if speed != std::mem::replace(&mut self.aim_speed, speed) {
            self.steered |= speed != Vec2::ZERO;
            send(Input::AimSpeed(speed));
        }
    }

    fn is_held(&self, action: Action, settings: &Settings) -> bool {
        settings.controls.bindings.of(action).iter().any(|button| self.held.contains(button))
    }

    /// Where a player with no tracker is taken to look.
    pub fn pointer_gaze(&self, crosshair: WindowPx, now_s: f64) -> Option<WindowPx> {
        let rests = self.pointer_moved_s.is_none_or(|moved_s| !self.has_pad || now_s - moved_s > POINTER_RESTS_AFTER_S);
        if self.roams || (self.steered && rests) {
            Some(crosshair)
        } else {
            self.pointer.map(|Vec2 { x, y }| WindowPx { x, y })
        }
    }

    pub fn queue_for_menu(&mut self, event: InputEvent) {
        let idle = MenuInput { pointer_px: self.pointer, dragging: true, ..MenuInput::default() };
        match (event, self.presses.back_mut()) {
            (InputEvent::Pressed(button), _) => {
                self.presses.push_back(MenuInput { nav: nav_of(button), pressed: Some(button), ..idle })
            }
            (InputEvent::Typed(letter), Some(MenuInput { pressed: Some(Button::Key(_)), typed: typed @ None, .. })) => {
                *typed = Some(letter)
            }
            (InputEvent::Typed(letter), _) => self.presses.push_back(MenuInput { typed: Some(letter), ..idle }),
            _ => {}
        }
    }

    pub fn menu_input(&mut self, now_s: f64) -> MenuInput {
        let dragging = self.held.contains(&Button::Mouse(MouseButton::Left));
        let repeat = self.repeat(now_s);
        self.presses.pop_front().unwrap_or(MenuInput {
            nav: repeat,
            pointer_px: self.pointer,
            dragging,
            ..MenuInput::default()
        })
    }

    fn repeat(&mut self, now_s: f64) -> Option<Nav> {
        let tilted = match self.sticks[Stick::Left as usize] {
            stick if stick.length() < STICK_NAV_TILT => None,
            Vec2 { x, y } if x.abs() > y.abs() => Some(if x < 0.0 { Nav::Left } else { Nav::Right }),
            Vec2 { y, .. } => Some(if y < 0.0 { Nav::Up } else { Nav::Down }),
        };
        let pressed =
            self.held.iter().filter_map(|&button| nav_of(button)).rfind(|nav| !matches!(nav, Nav::Accept | Nav::Back));
        let (nav, next_s) = match (pressed.or(tilted), self.repeating.take()) {
            (None, _) => return None,
            (Some(nav), Some((held, due_s))) if nav == held && now_s < due_s => {
                return self.repeating.replace((nav, due_s)).and(None);
            }
            (Some(nav), Some((held, _))) if nav == held => (nav, REPEAT_EVERY_S),
            (Some(nav), _) => (nav, REPEAT_AFTER_S),
        };
        self.repeating = Some((nav, now_s + next_s));
        // A button's first step came with its press.
        (pressed.is_none() || next_s == REPEAT_EVERY_S).then_some(nav)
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

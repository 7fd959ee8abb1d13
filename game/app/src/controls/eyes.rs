//! Turns the gaze into presses of the gaze pad's keys, and of the pause key.

use glam::{Vec2, vec2};
use zr_attention::DwellButtons;
use zr_gaze::{Label, WindowPx};
use zr_platform::{Button, KeyCode};
use zr_rules::EyesOnly;
use zr_runtime::Context;

use crate::ui::{MenuInput, Nav, PAD_KEYS, PAUSE_KEY, PadView, pad_key_at};

/// How near to the pause key the gaze must be, in window heights.
const PAUSE_REACH: f32 = 0.09;
const WEBCAM_PAUSE_REACH: f32 = 0.2;
/// The pause key takes this many times as long as the others, since the eyes pass it in the middle of a fight.
const PAUSE_DWELLS: f64 = 1.2;
/// Long enough to read a page of set-up.
const COUNTDOWN_S: f64 = 8.0;
/// Enough for three calibrations. After that it is likelier that nobody is there.
const COUNTDOWNS_MAX: u32 = 5;

/// A sample of open eyes, in fractions of the window.
#[derive(Clone, Copy)]
pub struct Glance {
    at: Vec2,
    time_s: f64,
}

/// This frame's gaze, which is the pointer while there is no tracker.
pub fn glances(pointer: Option<Vec2>, context: &Context) -> Vec<Glance> {
    let glance = |point: WindowPx, time_s| Glance {
        at: vec2(point.x, point.y) / Vec2::from(context.geometry.window_px),
        time_s,
    };
    let tracked = context.gaze.samples().iter().filter(|sample| sample.label != Label::Blink);
    let pointed = pointer.filter(|_| !context.gaze.is_tracker());
    let tracked = tracked.map(|sample| glance(context.geometry.to_window(sample.point), sample.raw.time_s));
    tracked.chain(pointed.map(|Vec2 { x, y }| glance(WindowPx { x, y }, context.now_s))).collect()
}

#[derive(Default)]
pub struct GazePad {
    keys: DwellButtons<{ PAD_KEYS.len() }>,
    pointed: Option<usize>,
    /// When the selected row will be chosen unasked. It is infinite once the player has shown that they can choose.
    due_s: Option<f64>,
    countdowns: u32,
}

impl GazePad {
    /// Call it when another page comes up. The key that the eyes are on must then be left before it works.
    pub fn turn_page(&mut self) {
        *self = Self { countdowns: self.countdowns, ..Self::default() };
    }

    /// Adds what the eyes or the switch press to the `input` of the hands. `window_px` places a click.
    pub fn work(&mut self, mut input: MenuInput, glances: &[Glance], eyes: EyesOnly, window_px: Vec2) -> MenuInput {
        let mut pressed = None;
        for glance in glances {
            self.pointed = pad_key_at(glance.at);
            pressed = self.keys.sample(self.pointed.filter(|_| eyes.dwells()), glance.time_s, eyes.dwell_s).or(pressed);
        }
        let is_switch = eyes.switch && input.pressed.is_some_and(|button| button != Button::Key(KeyCode::Escape));
        let clicked = input.click_px().and_then(|at_px| pad_key_at(at_px / window_px));
        let is_taken = input.nav.is_some() || input.pressed.is_some();
        let key = clicked.or(self.pointed.filter(|_| is_switch)).or(pressed.filter(|_| !is_taken));
        if let Some(nav) = key.map(|key| PAD_KEYS[key]) {
            input = MenuInput { nav: Some(nav), pointer_px: input.pointer_px, ..MenuInput::default() };
            // The arrows repeat while they are looked at, but nothing is chosen twice.
            if matches!(nav, Nav::Accept | Nav::Back) {
                self.keys = DwellButtons::default();
            }
        }
        if input.nav.is_some() {
            self.due_s = Some(f64::INFINITY);
        }
        input
    }

    /// For a page that must go on although the gaze cannot be trusted yet. Returns true when its time is up.
    pub fn count_down(&mut self, is_wanted: bool, now_s: f64) -> bool {
        if !is_wanted || self.countdowns >= COUNTDOWNS_MAX {
            self.due_s = None;
            return false;
        }
        let is_up = now_s >= *self.due_s.get_or_insert(now_s + COUNTDOWN_S);
        if is_up {
            self.countdowns += 1;
            self.due_s = None;
        }
        is_up
    }

    pub fn view(&self, eyes: EyesOnly, now_s: f64) -> PadView {
        PadView {
            fills: std::array::from_fn(|key| self.keys.fill(key)),
            pointed: self.pointed.map(|key| (key, self.keys.is_locked(key))),
            needs_switch: eyes.switch,
            countdown_s: self.due_s.filter(|due_s| due_s.is_finite()).map(|due_s| due_s - now_s),
        }
    }
}

/// It works by looking even for a player with a switch, which fires during a run.
#[derive(Default)]
pub struct PauseKey(DwellButtons<1>);

impl PauseKey {
    /// Returns whether it has been pressed.
    pub fn work(&mut self, glances: &[Glance], eyes: EyesOnly, context: &Context) -> bool {
        let [width_px, height_px] = context.geometry.window_px;
        let reach = if context.gaze.is_webcam() { WEBCAM_PAUSE_REACH } else { PAUSE_REACH };
        let mut is_pressed = false;
        for glance in glances {
            let is_on = ((glance.at - PAUSE_KEY) * vec2(width_px / height_px, 1.0)).length() < reach;
            is_pressed |= self.0.sample(is_on.then_some(0), glance.time_s, PAUSE_DWELLS * eyes.dwell_s).is_some();
        }
        is_pressed
    }

    pub fn fill(&self) -> f32 {
        self.0.fill(0)
    }
}

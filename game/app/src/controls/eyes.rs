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
/// Until a switch has been pressed, a look of this many times the usual length still works. There may be no switch.
const UNPROVEN_SWITCH_DWELLS: f64 = 3.0;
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
    has_met_switch: bool,
    countdown: Countdown,
}

/// Leads to a calibration unasked, since a gaze that needs one cannot press a key.
#[derive(Default)]
struct Countdown {
    due_s: Option<f64>,
    /// The first key that was pressed on this page.
    first: Option<Nav>,
    /// A stray gaze may rest on one key, but it takes a player to press two different ones.
    is_stopped: bool,
    finished: u32,
}

impl GazePad {
    /// Call it when another page comes up. The key that the eyes are on must then be left before it works.
    pub fn turn_page(&mut self) {
        self.keys = DwellButtons::default();
        self.pointed = None;
        self.countdown = Countdown { finished: self.countdown.finished, ..Countdown::default() };
    }

    /// Adds what the eyes or the switch press to the `input` of the hands. `window_px` places a click.
    pub fn work(&mut self, mut input: MenuInput, glances: &[Glance], eyes: EyesOnly, window_px: Vec2) -> MenuInput {
        let is_switch = eyes.switch && input.pressed.is_some_and(|button| button != Button::Key(KeyCode::Escape));
        self.has_met_switch |= is_switch;
        let dwells = !(eyes.switch && self.has_met_switch);
        let dwell_s = eyes.dwell_s * if eyes.switch { UNPROVEN_SWITCH_DWELLS } else { 1.0 };
        let mut dwelt = None;
        for glance in glances {
            self.pointed = pad_key_at(glance.at);
            dwelt = self.keys.sample(self.pointed.filter(|_| dwells), glance.time_s, dwell_s).or(dwelt);
        }
        let is_by_hand = input.nav.is_some() || input.pressed.is_some();
        let clicked = input.click_px().and_then(|at_px| pad_key_at(at_px / window_px));
        let key = if is_switch { self.pointed } else { clicked.or(dwelt.filter(|_| !is_by_hand)) };
        if let Some(nav) = key.map(|key| PAD_KEYS[key]) {
            input = MenuInput { nav: Some(nav), pointer_px: input.pointer_px, ..MenuInput::default() };
            // The arrows repeat while they are looked at, but nothing is chosen twice.
            if matches!(nav, Nav::Accept | Nav::Back) {
                self.keys = DwellButtons::default();
            }
        } else if is_switch {
            // Most switches send Space, Enter or a click, which the page must not take for its own.
            input = MenuInput { nav: input.nav.filter(|&nav| nav != Nav::Accept), pressed: None, ..input };
        }
        if let Some(nav) = input.nav {
            self.countdown.is_stopped |= is_by_hand || *self.countdown.first.get_or_insert(nav) != nav;
        }
        input
    }

    /// For a page that must go on after `wait_s`, although the gaze cannot be trusted yet. Returns true when it is time.
    pub fn count_down(&mut self, wait_s: Option<f64>, now_s: f64) -> bool {
        let countdown = &mut self.countdown;
        let wait_s = wait_s.filter(|_| !countdown.is_stopped && countdown.finished < COUNTDOWNS_MAX);
        countdown.due_s = wait_s.map(|wait_s| countdown.due_s.unwrap_or(now_s + wait_s));
        let is_up = countdown.due_s.take_if(|due_s| now_s >= *due_s).is_some();
        countdown.finished += u32::from(is_up);
        is_up
    }

    pub fn view(&self, eyes: EyesOnly, now_s: f64) -> PadView {
        PadView {
            fills: std::array::from_fn(|key| self.keys.fill(key)),
            pointed: self.pointed.map(|key| (key, self.keys.is_locked(key))),
            needs_switch: eyes.switch,
            countdown_s: self.countdown.due_s.map(|due_s| due_s - now_s),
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

//! The crossbow: its trigger, its reload, and its bolts in flight.

use arrayvec::ArrayVec;

use crate::ThingId;
use crate::things::CAPACITY;

/// A bolt never misses.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Bolt {
    pub target: ThingId,
    pub fired_at_s: f64,
    pub lands_s: f64,
    /// The number of bolts that were loosed together.
    pub volley: u32,
}

#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Crossbow {
    pub bolts: ArrayVec<Bolt, CAPACITY>,
    pub fired_at_s: Option<f64>,
    pub loaded_at_s: f64,
    /// With the eyes alone, how near a stare is to loosing the volley, from 0 to 1.
    pub stare: f32,
    is_held: bool,
    /// A press that is shorter than a step, or comes during the reload, still fires.
    is_pressed: bool,
}

impl Crossbow {
    pub(super) fn set_trigger(&mut self, is_held: bool) {
        self.is_pressed |= is_held && !self.is_held;
        self.is_held = is_held;
    }

    pub(super) fn let_go(&mut self) {
        self.is_held = false;
        self.is_pressed = false;
        self.stare = 0.0;
    }

    pub(super) fn press(&mut self) {
        self.is_pressed = true;
    }

    /// Whether there has been a press since the last call.
    pub(super) fn take_press(&mut self) -> bool {
        std::mem::take(&mut self.is_pressed)
    }

    /// Whether a volley leaves now. A press with nothing marked is dropped, so that it cannot spoil the next volley.
    pub(super) fn fires(&mut self, has_marks: bool, now_s: f64) -> bool {
        let fires = has_marks && now_s >= self.loaded_at_s && (self.is_held || self.is_pressed);
        if fires || !has_marks {
            self.is_pressed = false;
            self.stare = 0.0;
        }
        fires
    }
}

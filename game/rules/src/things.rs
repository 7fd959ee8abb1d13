//! Obstacles and enemies: a column for each field, a fixed capacity, and generational ids.

use glam::{DVec3, Vec3};
use serde::Serialize;
use zr_attention::Dwell;

use crate::kind::Role;
use crate::{Kind, Tuning};

/// Twice what fifteen tiles of pairs can hold.
pub(crate) const CAPACITY: usize = 64;

/// No two things of a run share an id, so one kept after its thing is gone finds nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(into = "u32")]
pub struct ThingId {
    serial: u32,
    slot: u8,
}

impl ThingId {
    pub(crate) fn slot(self) -> usize {
        self.slot.into()
    }
}

/// Counts from 1 in the order of spawning.
impl From<ThingId> for u32 {
    fn from(id: ThingId) -> Self {
        id.serial
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    /// The thing has yet to reach the avatar. In an expedition, this means that it is alive.
    Ahead,
    /// The thing reached the avatar, and was avoided or did its harm.
    Met {
        at_s: f64,
    },
    Killed {
        at_s: f64,
    },
}

/// A copy of one obstacle or enemy.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Thing {
    pub id: ThingId,
    pub kind: Kind,
    /// The middle of the thing's foot.
    pub position: DVec3,
    pub velocity: Vec3,
    /// The thing's shape is flipped left to right, as a tree's is on the right of the path.
    pub mirrored: bool,
    pub state: State,
    /// The gaze has rested on the thing.
    pub seen: bool,
    /// How long the thing has been looked at in all.
    pub dwell_s: f64,
    pub noticed_at_s: Option<f64>,
    pub hit_at_s: Option<f64>,
    /// Random bits for choosing its clothes, gait and death.
    pub look: u32,
}

#[derive(Clone)]
pub(crate) struct Things {
    last_serial: u32,
    /// A bit for each slot in use.
    occupied: u64,
    serial: [u32; CAPACITY],
    pub(crate) kind: [Kind; CAPACITY],
    pub(crate) position: [DVec3; CAPACITY],
    pub(crate) velocity: [Vec3; CAPACITY],
    pub(crate) mirrored: [bool; CAPACITY],
    pub(crate) state: [State; CAPACITY],
    pub(crate) hit_points: [u8; CAPACITY],
    pub(crate) dwell: [Dwell; CAPACITY],
    pub(crate) noticed_at_s: [Option<f64>; CAPACITY],
    pub(crate) hit_at_s: [Option<f64>; CAPACITY],
    pub(crate) look: [u32; CAPACITY],
}

impl Things {
    pub(crate) fn new() -> Self {
        Self {
            last_serial: 0,
            occupied: 0,
            serial: [0; CAPACITY],
            kind: [Kind::Rock; CAPACITY],
            position: [DVec3::ZERO; CAPACITY],
            velocity: [Vec3::ZERO; CAPACITY],
            mirrored: [false; CAPACITY],
            state: [State::Ahead; CAPACITY],
            hit_points: [0; CAPACITY],
            dwell: [Dwell::default(); CAPACITY],
            noticed_at_s: [None; CAPACITY],
            hit_at_s: [None; CAPACITY],
            look: [0; CAPACITY],
        }
    }

    pub(crate) fn add(&mut self, kind: Kind, position: DVec3, look: u32, tuning: &Tuning) -> Option<ThingId> {
        let slot = self.occupied.trailing_ones() as usize;
        self.occupied |= 1_u64.checked_shl(slot as u32)?;
        self.last_serial += 1;
        self.serial[slot] = self.last_serial;
        self.kind[slot] = kind;
        self.position[slot] = position;
        self.velocity[slot] = Vec3::ZERO;
        self.mirrored[slot] = kind.role() == Role::Overhang && position.x > 0.0;
        self.state[slot] = State::Ahead;
        self.hit_points[slot] = tuning.kinds[&kind].hit_points;
        self.dwell[slot] = Dwell::default();
        self.noticed_at_s[slot] = None;
        self.hit_at_s[slot] = None;
        self.look[slot] = look;
        Some(self.id(slot))
    }

    pub(crate) fn remove(&mut self, slot: usize) {
        self.occupied &= !(1 << slot);
    }

    /// The slots in use now. It borrows nothing, so the columns can be written along the way.
    pub(crate) fn slots(&self) -> impl Iterator<Item = usize> + use<> {
        set_bits(self.occupied)
    }

    /// The same for the things whose state is [`State::Ahead`].
    pub(crate) fn living(&self) -> impl Iterator<Item = usize> + use<> {
        set_bits(self.slots().filter(|&slot| self.state[slot] == State::Ahead).map(|slot| 1 << slot).sum())
    }

    pub(crate) fn id(&self, slot: usize) -> ThingId {
        ThingId { serial: self.serial[slot], slot: slot as u8 }
    }

    pub(crate) fn contains(&self, id: ThingId) -> bool {
        self.occupied & (1 << id.slot) != 0 && self.serial[id.slot()] == id.serial
    }

    pub(crate) fn is_noticed(&self, slot: usize) -> bool {
        self.noticed_at_s[slot].is_some()
    }

    /// The corners of each box of a thing's shape, from its foot.
    pub(crate) fn boxes<'a>(&self, slot: usize, tuning: &'a Tuning) -> impl Iterator<Item = [Vec3; 2]> + use<'a> {
        let mirrored = self.mirrored[slot];
        let mirror =
            move |&[min, max]: &[Vec3; 2]| if mirrored { [min.with_x(-max.x), max.with_x(-min.x)] } else { [min, max] };
        tuning.kinds[&self.kind[slot]].boxes.iter().map(mirror)
    }

    /// The thing as it will be `ahead_s` after the last step.
    pub(crate) fn get(&self, slot: usize, ahead_s: f64) -> Thing {
        Thing {
            id: self.id(slot),
            kind: self.kind[slot],
            position: self.position[slot] + self.velocity[slot].as_dvec3() * ahead_s,
            velocity: self.velocity[slot],
            mirrored: self.mirrored[slot],
            state: self.state[slot],
            seen: self.dwell[slot].seen,
            dwell_s: self.dwell[slot].seconds,
            noticed_at_s: self.noticed_at_s[slot],
            hit_at_s: self.hit_at_s[slot],
            look: self.look[slot],
        }
    }
}

fn set_bits(mut left: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = left.trailing_zeros() as usize;
        left &= left.checked_sub(1)?;
        Some(bit)
    })
}

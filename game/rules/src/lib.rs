//! The world and its step. Pure and deterministic: no clock, file, socket or GPU.
//!
//! A [`World`] is made from a [`RunConfig`], takes [`Record`]s through [`World::apply`], its one
//! door, and announces [`Event`]s. Everything else on it only reads.

mod attention;
mod avatar;
mod camera;
mod config;
mod drift;
mod event;
pub mod expedition;
mod head;
mod journal;
mod kind;
mod movement;
mod screen;
mod spawner;
mod tally;
mod things;
mod track;
pub mod tuning;
mod weapon;
mod world;

pub use camera::Camera;
pub use config::{AttentionMethod, Chances, Feedback, Mode, Options, RunConfig};
pub use event::{Ending, Event, Happening, Journey, Summary, TrackerState};
pub use head::{Axis, HeadMotion, HeadPreset, Wave};
pub use journal::{Deed, GazeDevice, Input, Record};
pub use kind::{Gait, Kind, Model, Voice};
pub use screen::{Outline, Rect, Screen};
pub use spawner::Lane;
pub use things::{State, Thing, ThingId};
pub use track::{Tile, Tree};
pub use tuning::Tuning;
pub use weapon::Bullet;
pub use world::{Status, World};

/// The fixed step. Frames between two steps are drawn from the last step's velocities.
const STEP_S: f64 = 1.0 / 120.0;

/// Each subsystem draws from its own stream, so that a change to one leaves the others' draws alone.
#[derive(Clone, Copy)]
enum Stream {
    Trees,
    Spawns,
    Lanes,
    Looks,
    Level,
    Director,
    Combat,
}

impl Stream {
    fn seeded(self, seed: u64) -> rand_pcg::Pcg32 {
        rand::SeedableRng::seed_from_u64(seed ^ (self as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }
}

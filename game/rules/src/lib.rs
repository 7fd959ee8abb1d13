//! The world and its step. Pure and deterministic: no clock, file, socket or GPU.
//!
//! A [`World`] is made from a [`RunConfig`]. It changes only through [`World::apply`], which takes a [`Record`] and
//! announces [`Event`]s. What differs between the kinds of game is in its [`Simulation`].

mod attention;
mod avatar;
mod camera;
mod config;
mod crosshair;
mod event;
pub mod expedition;
mod head;
mod journal;
mod kind;
mod lane;
mod mechanics;
mod mode;
pub mod night;
mod ray;
mod released;
mod run_state;
mod runner;
mod screen;
mod simulation;
mod table_macro;
mod tally;
mod things;
mod track;
pub mod tuning;
mod world;

pub use camera::Camera;
pub use config::{AttentionMethod, Chances, Comfort, EyesOnly, Feedback, Options, RunConfig, View};
pub use event::{Ending, Event, Happening, Journey, NightOutcome, Summary, TrackerState};
pub use head::{Axis, HeadMotion, HeadPreset, Wave};
pub use journal::{ActionButton, GazeDevice, Input, Record};
pub use kind::{Gait, Kind, Model, Voice};
pub use lane::Lane;
pub use mode::Mode;
#[allow(deprecated)]
pub use released::Deed;
pub use run_state::Status;
pub use runner::{Bullet, Runner};
pub use screen::{Outline, Screen};
pub use simulation::Simulation;
pub use things::{State, Thing, ThingId};
pub use track::{Tile, Tree};
pub use tuning::Tuning;
pub use world::World;
pub use zr_attention::Rect;

/// The fixed step. Frames between two steps are drawn from the last step's velocities.
const STEP_S: f64 = 1.0 / 120.0;

/// Each subsystem draws from its own random stream, so that a change to one leaves the others' draws alone.
/// A stream's place in this list seeds it, so new ones go last.
#[derive(Clone, Copy)]
enum Stream {
    Trees,
    Spawns,
    Lanes,
    Appearances,
    Level,
    Director,
    Combat,
}

impl Stream {
    fn seeded(self, seed: u64) -> rand_pcg::Pcg32 {
        rand::SeedableRng::seed_from_u64(seed ^ (self as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }
}

//! Simulated players. They see only what is on the screen, and answer with raw input: unfiltered
//! gaze, a mouse position and a trigger.

mod action;
mod explorer;
mod eye;
mod gaze_planner;
mod hand;
mod human;
mod random;
mod released;
mod skill;
mod tracker;

use rand::SeedableRng;
use rand_pcg::Pcg32;
use strum::{Display, EnumString, VariantNames};
use zr_gaze::{Geometry, RawSample, WindowPx};
use zr_rules::Screen;

pub use action::{Action, GroundTruth, Moves};
#[allow(deprecated)]
pub use released::{Flaws, Truth};
pub use tracker::TrackerErrors;

use crate::human::Human;
use crate::skill::Skill;

/// The players that can be asked for by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[non_exhaustive]
pub enum PlayerKind {
    Expert,
    Novice,
    /// Never looks or shoots.
    Blind,
    /// Looks at the middle of a third of the screen, and never shoots.
    StareLeft,
    StareCentre,
    StareRight,
}

enum Strategy {
    Plays(Box<Human>),
    /// Stares with exact gaze at this fraction of the window's width, or keeps the eyes shut for `None`.
    Stares {
        across: Option<f32>,
    },
}

/// A simulated player. The same seed and the same screens give the same actions.
pub struct Player {
    strategy: Strategy,
    rng: Pcg32,
    last_s: f64,
}

impl Player {
    pub fn new(kind: PlayerKind, seed: u64) -> Self {
        let stares =
            |across| Self { strategy: Strategy::Stares { across }, rng: Pcg32::seed_from_u64(seed), last_s: 0.0 };
        match kind {
            PlayerKind::Expert => Self::human(Skill::EXPERT, seed),
            PlayerKind::Novice => Self::human(Skill::NOVICE, seed),
            PlayerKind::Blind => stares(None),
            PlayerKind::StareLeft => stares(Some(1.0 / 6.0)),
            PlayerKind::StareCentre => stares(Some(0.5)),
            PlayerKind::StareRight => stares(Some(5.0 / 6.0)),
        }
    }

    /// The expert, through a tracker with these errors.
    pub fn expert_with(tracker_errors: TrackerErrors, seed: u64) -> Self {
        Self::human(Skill { tracker_errors, ..Skill::EXPERT }, seed)
    }

    /// The novice, through a tracker with these errors.
    pub fn novice_with(tracker_errors: TrackerErrors, seed: u64) -> Self {
        Self::human(Skill { tracker_errors, ..Skill::NOVICE }, seed)
    }

    /// Looks once at half of the things, for `look_s` whatever the game answers, and never shoots.
    pub fn observer(look_s: f64, tracker_errors: TrackerErrors, seed: u64) -> Self {
        Self::human(Skill { tracker_errors, observer_look_s: Some(look_s), ..Skill::EXPERT }, seed)
    }

    fn human(skill: Skill, seed: u64) -> Self {
        let mut rng = Pcg32::seed_from_u64(seed);
        Self { strategy: Strategy::Plays(Box::new(Human::new(skill, &mut rng))), rng, last_s: 0.0 }
    }

    /// What the player does at `time_s`, seeing `screen`. Call it at the tracker's rate.
    pub fn act(&mut self, screen: &Screen, geometry: &Geometry, time_s: f64) -> Action {
        let elapsed_s = time_s - std::mem::replace(&mut self.last_s, time_s);
        let mut action = Action::default();
        let measured = match &mut self.strategy {
            Strategy::Stares { across } => {
                across.map(|across| WindowPx { x: across * geometry.window_px[0], y: geometry.window_px[1] / 2.0 })
            }
            Strategy::Plays(human) => human.act(screen, geometry, time_s, elapsed_s, &mut self.rng, &mut action),
        };
        action.gaze =
            RawSample { time_s, point: geometry.to_screen(measured.unwrap_or_default()), valid: measured.is_some() };
        action
    }
}

//! Simulated players. They see only what is on the screen, and answer with raw input: unfiltered
//! gaze, a mouse position and a trigger.

mod action;
mod explorer;
mod eye;
mod gaze_planner;
mod hand;
mod human;
mod night_watch;
mod pattern;
mod random;
mod released;
mod skill;
mod spec;
mod tracker;

use glam::Vec2;
use rand::SeedableRng;
use rand_pcg::Pcg32;
use zr_gaze::{Degrees, Geometry, RawSample, WindowPx};
use zr_rules::Screen;

pub use action::{Action, GroundTruth, Moves};
#[allow(deprecated)]
pub use released::{Flaws, Truth};
pub use spec::{PlayerKind, PlayerSpec};
pub use tracker::TrackerErrors;

use crate::eye::Lid;
use crate::human::Human;
use crate::pattern::{Pattern, SWEEP_FIXATION_S};
use crate::skill::Skill;
use crate::tracker::Tracker;

enum Strategy {
    Plays(Box<Human>),
    /// With no tracker, the gaze is exact.
    Follows(Pattern, Option<Tracker>),
}

/// A simulated player. The same seed and the same screens give the same actions.
pub struct Player {
    strategy: Strategy,
    rng: Pcg32,
    last_s: f64,
}

impl Player {
    pub fn new(kind: PlayerKind, seed: u64) -> Self {
        Self::of(kind.into(), seed)
    }

    pub fn of(spec: PlayerSpec, seed: u64) -> Self {
        let errors = spec.tracker_errors();
        let plays =
            |skill: Skill| Self::human(Skill { tracker_errors: errors.unwrap_or(skill.tracker_errors), ..skill }, seed);
        let stare = |across| Pattern::Stare(spec.stares_at.unwrap_or(Vec2::new(across, 0.5)));
        let pattern = match spec.kind {
            PlayerKind::Expert => return plays(Skill::EXPERT),
            PlayerKind::Novice => return plays(Skill::NOVICE),
            PlayerKind::Blind => Pattern::EyesShut,
            PlayerKind::StareLeft => stare(1.0 / 6.0),
            PlayerKind::StareCentre => stare(0.5),
            PlayerKind::StareRight => stare(5.0 / 6.0),
            PlayerKind::Sweep => Pattern::Sweep { fixation_s: SWEEP_FIXATION_S },
        };
        Self::following(pattern, errors, seed)
    }

    /// A sweep at another pace.
    pub fn sweeper(fixation_s: f64, seed: u64) -> Self {
        Self::following(Pattern::Sweep { fixation_s }, None, seed)
    }

    fn following(pattern: Pattern, errors: Option<TrackerErrors>, seed: u64) -> Self {
        let mut rng = Pcg32::seed_from_u64(seed);
        let tracker = errors.map(|errors| Tracker::new(errors, &mut rng));
        Self { strategy: Strategy::Follows(pattern, tracker), rng, last_s: 0.0 }
    }

    /// The same player, who in the runner's modes neither aims nor fires.
    pub fn without_hands(mut self) -> Self {
        if let Strategy::Plays(human) = &mut self.strategy {
            human.take_hand_away();
        }
        self
    }

    /// The expert, through a tracker with these errors.
    pub fn expert_with(tracker_errors: TrackerErrors, seed: u64) -> Self {
        Self::human(Skill { tracker_errors, ..Skill::EXPERT }, seed)
    }

    /// The novice, through a tracker with these errors.
    pub fn novice_with(tracker_errors: TrackerErrors, seed: u64) -> Self {
        Self::human(Skill { tracker_errors, ..Skill::NOVICE }, seed)
    }

    /// Another player for each seed, with skills between the novice's and the expert's.
    pub fn individual(tracker_errors: TrackerErrors, seed: u64) -> Self {
        Self::human(Skill { tracker_errors, ..Skill::individual(&mut Pcg32::seed_from_u64(!seed)) }, seed)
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
            Strategy::Follows(pattern, tracker) => pattern.at(time_s).and_then(|place| {
                let mut point = place * Vec2::from(geometry.window_px);
                if let Some(tracker) = tracker {
                    let px_per_deg = geometry.length_px(Degrees(1.0));
                    point =
                        tracker.measure(point / px_per_deg, Lid::Open, elapsed_s as f32, &mut self.rng)? * px_per_deg;
                }
                Some(WindowPx { x: point.x, y: point.y })
            }),
            Strategy::Plays(human) => human.act(screen, geometry, time_s, elapsed_s, &mut self.rng, &mut action),
        };
        action.gaze =
            RawSample { time_s, point: geometry.to_screen(measured.unwrap_or_default()), valid: measured.is_some() };
        action
    }
}

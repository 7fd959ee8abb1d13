//! Simulated players. They see only what is on the screen, and answer with raw input: unfiltered
//! gaze, a mouse position and a trigger.

mod explorer;
mod eye;
mod hand;
mod mind;
mod skill;
mod tracker;

use glam::Vec2;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use strum::{Display, EnumString, VariantNames};
use zr_gaze::{Degrees, Geometry, RawSample, WindowPx};
use zr_rules::{Screen, ThingId};

pub use explorer::Moves;
pub use tracker::Flaws;

use crate::explorer::Explorer;
use crate::eye::{Eye, Lid};
use crate::hand::Hand;
use crate::mind::Mind;
use crate::skill::Skill;
use crate::tracker::Tracker;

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

/// The eye counts as on its thing when it is this near the spot that it wants.
const ON_TARGET_DEG: f32 = 1.0;

/// What a player does at one moment.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Action {
    pub gaze: RawSample,
    pub aim: Option<WindowPx>,
    pub trigger: bool,
    /// In an expedition.
    pub moves: Moves,
    /// For judging the game's reading of the gaze. The game is never given it.
    pub truth: Truth,
}

#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Truth {
    /// Where the eye points, unless it is in the middle of a saccade and sees nothing.
    pub gaze: Option<WindowPx>,
    /// The thing that the open eye is on, by intent.
    pub attending: Option<ThingId>,
    /// The tracker's offset and drift, in degrees.
    pub bias_deg: Vec2,
}

struct Person {
    mind: Mind,
    eye: Eye,
    tracker: Tracker,
    hand: Option<Hand>,
    explorer: Explorer,
}

enum Manner {
    Plays(Box<Person>),
    /// With exact gaze.
    Stares {
        across: Option<f32>,
    },
}

pub struct Player {
    manner: Manner,
    rng: Pcg32,
    last_s: f64,
}

impl Player {
    pub fn new(kind: PlayerKind, seed: u64) -> Self {
        let stares = |across| Self { manner: Manner::Stares { across }, rng: Pcg32::seed_from_u64(seed), last_s: 0.0 };
        match kind {
            PlayerKind::Expert => Self::person(Skill::EXPERT, seed),
            PlayerKind::Novice => Self::person(Skill::NOVICE, seed),
            PlayerKind::Blind => stares(None),
            PlayerKind::StareLeft => stares(Some(1.0 / 6.0)),
            PlayerKind::StareCentre => stares(Some(0.5)),
            PlayerKind::StareRight => stares(Some(5.0 / 6.0)),
        }
    }

    /// The expert, through a tracker with these flaws.
    pub fn expert_with(flaws: Flaws, seed: u64) -> Self {
        Self::person(Skill { flaws, ..Skill::EXPERT }, seed)
    }

    /// The novice, through a tracker with these flaws.
    pub fn novice_with(flaws: Flaws, seed: u64) -> Self {
        Self::person(Skill { flaws, ..Skill::NOVICE }, seed)
    }

    /// Looks once at half of the things, for `look_s` whatever the game answers, and never shoots.
    pub fn observer(look_s: f64, flaws: Flaws, seed: u64) -> Self {
        Self::person(Skill { flaws, observes: Some(look_s), ..Skill::EXPERT }, seed)
    }

    fn person(skill: Skill, seed: u64) -> Self {
        let mut rng = Pcg32::seed_from_u64(seed);
        let tracker = Tracker::new(skill.flaws, &mut rng);
        let hand = skill.observes.is_none().then(|| Hand::new(skill));
        Self {
            manner: Manner::Plays(Box::new(Person {
                mind: Mind::new(skill),
                eye: Eye::default(),
                tracker,
                hand,
                explorer: Explorer::new(skill),
            })),
            rng,
            last_s: 0.0,
        }
    }

    pub fn act(&mut self, screen: &Screen, geometry: &Geometry, time_s: f64) -> Action {
        let elapsed_s = time_s - std::mem::replace(&mut self.last_s, time_s);
        let rng = &mut self.rng;
        let mut action = Action::default();
        let measured = match &mut self.manner {
            Manner::Stares { across } => {
                across.map(|across| WindowPx { x: across * geometry.window_px[0], y: geometry.window_px[1] / 2.0 })
            }
            Manner::Plays(person) => {
                let px_per_deg = geometry.length_px(Degrees(1.0));
                let in_window = |deg: Vec2| WindowPx { x: deg.x * px_per_deg, y: deg.y * px_per_deg };
                let (goal_px, thing) = person.mind.goal(screen, person.explorer.interest, time_s, px_per_deg, rng);
                person.eye.turn_toward(goal_px / px_per_deg, time_s, elapsed_s as f32, rng);
                let eye = person.eye.at;
                let lid = person.eye.lid(time_s, rng);
                let attending =
                    thing.filter(|_| lid == Lid::Open && eye.distance(goal_px / px_per_deg) < ON_TARGET_DEG);
                if attending.is_some() {
                    person.mind.looked(elapsed_s);
                }
                if let Some(bearings) = &screen.bearings {
                    (action.moves, action.trigger) =
                        person.explorer.act(screen, bearings, time_s, elapsed_s as f32, rng);
                } else if let Some(hand) = &mut person.hand {
                    (action.aim, action.trigger) = hand.aim(screen, time_s, elapsed_s as f32, rng);
                }
                action.truth = Truth {
                    gaze: (!person.eye.is_in_flight(time_s)).then(|| in_window(eye)),
                    attending,
                    bias_deg: person.tracker.bias(),
                };
                person.tracker.measure(eye, lid, elapsed_s as f32, rng).map(in_window)
            }
        };
        action.gaze =
            RawSample { time_s, point: geometry.to_screen(measured.unwrap_or_default()), valid: measured.is_some() };
        action
    }
}

/// Close to a standard normal on each axis.
fn normal(rng: &mut Pcg32) -> Vec2 {
    Vec2::from_array([(); 2].map(|()| (0..3).map(|_| rng.random_range(-1.0..1.0_f32)).sum()))
}

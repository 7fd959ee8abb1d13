//! Simulated players. They see only what is on the screen, and answer with raw input: unfiltered
//! gaze, a mouse position and a trigger.

mod eyes;
mod hand;
mod skill;

use rand::SeedableRng;
use rand_pcg::Pcg32;
use strum::{Display, EnumString, VariantNames};
use zr_gaze::{Geometry, RawSample, WindowPx};
use zr_rules::Screen;

use crate::eyes::Eyes;
use crate::hand::Hand;
use crate::skill::Skill;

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

/// What a player does at one moment.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Action {
    pub gaze: RawSample,
    pub aim: Option<WindowPx>,
    pub trigger: bool,
}

enum Manner {
    Plays { eyes: Eyes, hand: Box<Hand> },
    Stares { across: Option<f32> },
}

pub struct Player {
    manner: Manner,
    rng: Pcg32,
    last_s: f64,
}

impl Player {
    pub fn new(kind: PlayerKind, seed: u64) -> Self {
        let plays = |skill| Manner::Plays { eyes: Eyes::new(skill), hand: Box::new(Hand::new(skill)) };
        let manner = match kind {
            PlayerKind::Expert => plays(Skill::EXPERT),
            PlayerKind::Novice => plays(Skill::NOVICE),
            PlayerKind::Blind => Manner::Stares { across: None },
            PlayerKind::StareLeft => Manner::Stares { across: Some(1.0 / 6.0) },
            PlayerKind::StareCentre => Manner::Stares { across: Some(0.5) },
            PlayerKind::StareRight => Manner::Stares { across: Some(5.0 / 6.0) },
        };
        Self { manner, rng: Pcg32::seed_from_u64(seed), last_s: 0.0 }
    }

    pub fn act(&mut self, screen: &Screen, geometry: &Geometry, time_s: f64) -> Action {
        let elapsed_s = (time_s - std::mem::replace(&mut self.last_s, time_s)) as f32;
        let [width, height] = geometry.window_px;
        let (point, (aim, trigger)) = match &mut self.manner {
            Manner::Stares { across } => {
                (across.map(|across| WindowPx { x: across * width, y: height / 2.0 }), (None, false))
            }
            Manner::Plays { eyes, hand } => {
                let point = eyes.look(screen, geometry, time_s, &mut self.rng);
                (Some(point), hand.aim(screen, time_s, elapsed_s, &mut self.rng))
            }
        };
        let gaze = RawSample { time_s, point: geometry.to_screen(point.unwrap_or_default()), valid: point.is_some() };
        Action { gaze, aim, trigger }
    }
}

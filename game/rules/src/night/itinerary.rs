//! The order of a night: legs, with a boss, a fork or a shrine at the end of each, and then dawn.

use rand_pcg::Pcg32;
use strum::VariantArray;

use super::boss::BossFight;
use super::choice::Choice;
use super::course::Course;
use super::director::Director;
use super::fight::Fight;
use super::gaze::Gaze;
use super::ledger::heal;
use super::missions::Reward;
use super::names::{Perk, Pick, Route};
use super::panel::OPTIONS_MAX;
use super::step::Step;
use crate::{Ending, Happening, Stream};

/// What is going on.
#[derive(Clone)]
pub enum Phase {
    Running,
    Boss(BossFight),
    Choosing(Choice),
    /// The mist closes over the end of a leg. `veer` is -1 or 1 for the left or the right of a fork, and else 0.
    Leaving {
        since_s: f64,
        route: Option<Route>,
        veer: f32,
    },
    Dawn {
        since_s: f64,
        next_wisp_s: f64,
    },
}

#[derive(Clone)]
pub(super) struct Itinerary {
    pub(super) phase: Phase,
    pub(super) course: Course,
    /// False until the first leg begins.
    pub(super) has_set_out: bool,
    director: Director,
    /// For forks and shrines alone, so that one seed offers the same forks to every player.
    offers: Pcg32,
}

impl Itinerary {
    pub(super) fn new(seed: u64) -> Self {
        Self {
            phase: Phase::Running,
            course: Course::new(),
            has_set_out: false,
            director: Director::new(seed),
            offers: Stream::Level.seeded(seed),
        }
    }

    /// Moves the runner.
    pub(super) fn stride(&mut self, top_mps: f64) {
        self.course.step(top_mps, !matches!(self.phase, Phase::Leaving { .. } | Phase::Dawn { .. }));
    }

    pub(super) fn step(&mut self, fight: &mut Fight, gaze: &Gaze, step: &mut Step) {
        let now_s = step.now_s();
        match &mut self.phase {
            Phase::Running if !self.has_set_out => match step.run.config.night.has_unlocked(Reward::HeadStart) {
                true => self.open_shrine(fight, step),
                false => self.begin_leg(None, fight, step),
            },
            Phase::Running => {
                self.director.step(self.course.left_m(), &mut fight.threats, gaze, step);
                if self.course.has_arrived() && self.director.is_quiet(&fight.threats, step) {
                    self.arrive(fight, step);
                }
            }
            Phase::Boss(boss) => {
                if boss.step(fight, &mut self.director, gaze, step) {
                    self.end_leg(fight, step);
                }
            }
            Phase::Choosing(choice) => {
                if let Some(option) = choice.step(fight.crossbow.take_press(), step) {
                    self.choose(option, fight, step);
                }
            }
            &mut Phase::Leaving { since_s, route, .. } if now_s >= since_s + step.table.mist_s => {
                self.begin_leg(route, fight, step);
            }
            Phase::Leaving { .. } => {}
            Phase::Dawn { since_s, .. } if now_s >= *since_s + step.table.dawn_s => step.run.end(Ending::Completed),
            Phase::Dawn { next_wisp_s, .. } => {
                if now_s >= *next_wisp_s {
                    *next_wisp_s = now_s + step.table.dawn_wisp_every_s;
                    self.director.scatter_wisp(&mut fight.threats, step);
                }
            }
        }
    }

    fn begin_leg(&mut self, route: Option<Route>, fight: &mut Fight, step: &mut Step) {
        let table = step.table;
        let leg = self.course.leg + usize::from(std::mem::replace(&mut self.has_set_out, true));
        if leg == table.legs.len() {
            self.phase = Phase::Dawn { since_s: step.now_s(), next_wisp_s: step.now_s() + 2.0 };
            fight.ledger.feats.has_seen_dawn = true;
            let bonus = table.score.dawn + table.score.dawn_per_heart * u32::from(step.run.avatar.health);
            fight.ledger.score += u64::from(bonus);
            return step.announce(Happening::Dawn);
        }
        self.phase = Phase::Running;
        self.course.begin_leg(leg, route, step.now_s(), table);
        self.director.begin_leg(leg, step.now_s());
        fight.has_ward = fight.perks.contains(Perk::Ward);
        step.announce(Happening::Leg { leg: leg + 1, route });
        heal(self.course.route_traits(table).heals, step);
    }

    fn arrive(&mut self, fight: &mut Fight, step: &mut Step) {
        fight.dismiss_all(step);
        match step.leg.boss.and_then(|kind| BossFight::begin(kind, fight, step)) {
            Some(boss) => self.phase = Phase::Boss(boss),
            None => self.end_leg(fight, step),
        }
    }

    fn end_leg(&mut self, fight: &mut Fight, step: &mut Step) {
        fight.dismiss_all(step);
        if self.course.leg + 1 == step.table.legs.len() {
            self.phase = Phase::Leaving { since_s: step.now_s(), route: None, veer: 0.0 };
        } else if step.leg.fork.is_empty() {
            heal(1, step);
            self.open_shrine(fight, step);
        } else {
            let routes = step.leg.fork.iter().copied().map(Pick::Route);
            let choice = Choice::offer(routes, 2, step.table.choice.fork_s, &mut self.offers, step);
            self.open(choice, step);
        }
    }

    fn open_shrine(&mut self, fight: &Fight, step: &mut Step) {
        let setup = step.run.config.night;
        let is_on_offer = |&perk: &Perk| setup.has_unlocked(Reward::Perk(perk)) && !fight.perks.contains(perk);
        let perks = Perk::VARIANTS.iter().copied().filter(is_on_offer).map(Pick::Perk);
        let choice = Choice::offer(perks, OPTIONS_MAX, step.table.choice.shrine_s, &mut self.offers, step);
        self.open(choice, step);
    }

    fn open(&mut self, choice: Choice, step: &mut Step) {
        for &option in &choice.options {
            step.announce(Happening::Offered { option });
        }
        self.phase = Phase::Choosing(choice);
    }

    pub(super) fn choose(&mut self, option: usize, fight: &mut Fight, step: &mut Step) {
        let Phase::Choosing(choice) = &self.phase else { return };
        let pick = choice.options[option];
        step.announce(Happening::Chose { option: pick, timed_out: step.now_s() >= choice.closes_s });
        let since_s = step.now_s();
        self.phase = match pick {
            Pick::Route(route) => Phase::Leaving { since_s, route: Some(route), veer: 2.0 * option as f32 - 1.0 },
            Pick::Perk(perk) => {
                fight.perks.insert(perk);
                Phase::Leaving { since_s, route: None, veer: 0.0 }
            }
        };
    }
}

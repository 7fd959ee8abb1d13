//! Dynamic difficulty: it weighs each sign of an amateur or an expert, and switches adaptations on and off.

use strum::VariantArray;

use super::adaptation::AdaptationState;
use super::arena::Arena;
use super::layout::{Cell, MOUTH};
use super::recognition::{SignDetector, Situation};
use super::step::Step;
use super::table::{Adaptation, Level, Sign};
use crate::Happening;

#[derive(Clone)]
pub(super) struct Difficulty {
    pub(super) adaptations: AdaptationState,
    detector: SignDetector,
    /// For each adaptation, the sign that last called for it.
    reasons: [Option<Sign>; Adaptation::VARIANTS.len()],
}

impl Difficulty {
    pub(super) fn new(adaptations: AdaptationState) -> Self {
        Self { adaptations, detector: SignDetector::default(), reasons: [None; _] }
    }

    /// Reads the step's events. Recognition goes on with adaptation off, so that a study can compare what was seen.
    pub(super) fn recognise(&mut self, arena: &Arena, step: &mut Step) {
        let section = arena.terrain.section();
        let at = arena.player_cell();
        let ground = section.cell(at);
        let now = Situation {
            time_s: step.time_s,
            clearing: section.number,
            foot: arena.body.foot,
            ground,
            is_on_safe_ground: matches!(ground, Cell::Ledge | Cell::Cover | Cell::Roof) || at.y < MOUTH,
            spends_nothing: step.second().is_some() && arena.arms.load.traits(step.table).magazine == 0,
            health: step.avatar.health,
        };
        for index in 0..step.happenings.len() {
            let signs = self.detector.note(&step.happenings[index], &now, &step.table.recognition);
            for sign in signs.into_iter().flatten() {
                self.respond(sign, step);
            }
        }
        self.detector.follow(&now);
    }

    fn respond(&mut self, reason: Sign, step: &mut Step) {
        self.adaptations.weigh(reason, &step.table.recognition);
        let AdaptationState { level, evidence, .. } = self.adaptations;
        step.announce(Happening::Recognition { sign: reason, evidence, level });
        if !step.config.expedition.adapt {
            return;
        }
        // A player who goes on failing needs easier enemies, whatever it is that they fail at.
        let keeps_failing = evidence == step.table.recognition.evidence_range[0];
        for &name in Adaptation::VARIANTS {
            let is_called_for =
                reason.responses().contains(&name) || (keeps_failing && name == Adaptation::WeakerEnemies);
            let suited_level = if name.helps() { Level::Amateur } else { Level::Expert };
            if level != suited_level {
                if self.adaptations.set(name, false) && name.helps() {
                    step.announce(Happening::Lifted { name, reason });
                }
            } else if is_called_for && self.adaptations.set(name, true) {
                self.reasons[name as usize] = Some(reason);
                if name.helps() {
                    step.announce(Happening::Adaptation { name, reason });
                }
            }
        }
    }

    /// Uses up and announces an expert's adaptation, if it is waiting. Returns whether it was.
    pub(super) fn take_challenge(&mut self, name: Adaptation, step: &mut Step) -> bool {
        let was_waiting = self.adaptations.set(name, false);
        if was_waiting {
            self.announce(name, step);
        }
        was_waiting
    }

    pub(super) fn announce_saved_help(&self, step: &mut Step) {
        for &name in Adaptation::VARIANTS {
            if name.helps() && self.adaptations.has(name) {
                self.announce(name, step);
            }
        }
    }

    /// A saved game does not keep its signs, so there the reason is the usual one.
    fn announce(&self, name: Adaptation, step: &mut Step) {
        let usual_reason = Sign::VARIANTS.iter().copied().find(|sign| sign.responses().contains(&name));
        if let Some(reason) = self.reasons[name as usize].or(usual_reason) {
            step.announce(Happening::Adaptation { name, reason });
        }
    }
}

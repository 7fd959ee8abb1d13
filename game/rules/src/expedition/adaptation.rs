//! The player's estimated level, and the adaptations that are on because of it.

use serde::{Deserialize, Serialize};

use super::table::{Adaptation, Level, RecognitionTable, Sign};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct AdaptationState {
    pub(super) level: Level,
    /// The balance of the signs so far. Below 0 it speaks for an amateur, and above for an expert.
    pub(super) evidence: i8,
    /// A bit for each adaptation. An amateur's are in force; an expert's wait for a suitable moment.
    active: u8,
}

impl Default for AdaptationState {
    fn default() -> Self {
        Self { level: Level::Unknown, evidence: 0, active: 0 }
    }
}

impl AdaptationState {
    pub(super) fn has(&self, adaptation: Adaptation) -> bool {
        self.active >> adaptation as u8 & 1 == 1
    }

    /// Turns `adaptation` on or off, and returns whether that was a change.
    pub(super) fn set(&mut self, adaptation: Adaptation, is_on: bool) -> bool {
        let changes = self.has(adaptation) != is_on;
        self.active ^= u8::from(changes) << adaptation as u8;
        changes
    }

    /// Adds a sign to the evidence. A level holds until the evidence is back at 0.
    pub(super) fn weigh(&mut self, sign: Sign, table: &RecognitionTable) {
        let [least, most] = table.evidence_range;
        self.evidence = self.evidence.saturating_add(if sign.is_of_an_amateur() { -2 } else { 1 }).clamp(least, most);
        self.level = match self.level {
            _ if self.evidence <= table.amateur_at => Level::Amateur,
            _ if self.evidence >= table.expert_at => Level::Expert,
            Level::Amateur if self.evidence < 0 => Level::Amateur,
            Level::Expert if self.evidence > 0 => Level::Expert,
            _ => Level::Unknown,
        };
    }
}

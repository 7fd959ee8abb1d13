//! Finds the signs of an amateur or an expert in the events, with a small state machine for each.

use glam::Vec3;

use super::layout::Cell;
use super::table::{RecognitionTable, Sign};
use crate::Happening;

/// Where the player is when something happens.
#[derive(Clone, Copy)]
pub(super) struct Situation {
    pub(super) time_s: f64,
    pub(super) clearing: u8,
    pub(super) foot: Vec3,
    pub(super) ground: Cell,
    /// Whether the player is on a ledge, a roof or cover, or still on the path.
    pub(super) is_on_safe_ground: bool,
    /// The weapon is swung, so a miss wastes no ammunition. The first edition overlooks that.
    pub(super) spends_nothing: bool,
    pub(super) health: u8,
}

#[derive(Clone, Default)]
pub(super) struct SignDetector {
    /// A bit for each of the last shots, set for a hit.
    hits: u32,
    shots: u32,
    /// The shots fired since ammunition was last found to be wasted.
    shots_since_sign: u32,
    health: u8,
    /// When the present spell of harm began, and the health before it.
    harm: Option<(f64, u8)>,
    /// The clearing in which the player was last hurt.
    hurt_in: Option<u8>,
    last_kill_s: Option<f64>,
    /// Where the last kills were made, and how many were made there.
    spot: Vec3,
    spot_kills: u32,
    in_alcove_at_s: Option<f64>,
    safe_kills: u32,
}

impl SignDetector {
    /// Call it every step, after that step's events.
    pub(super) fn follow(&mut self, now: &Situation) {
        self.health = now.health;
        if now.ground == Cell::Alcove {
            self.in_alcove_at_s = Some(now.time_s);
        }
    }

    pub(super) fn note(
        &mut self,
        happening: &Happening,
        now: &Situation,
        table: &RecognitionTable,
    ) -> [Option<Sign>; 4] {
        let one = |sign: Option<Sign>| [sign, None, None, None];
        match *happening {
            Happening::Gate { .. } => {
                self.last_kill_s = None;
                self.spot_kills = 0;
                self.safe_kills = 0;
                one(None)
            }
            _ if now.clearing == 0 => one(None),
            Happening::GateStruck => one(Some(Sign::ClosingGate)),
            Happening::Landed { on_enemy } => one(self.note_shot(on_enemy, now, table)),
            Happening::Attacked { health, .. } => one(self.note_harm(health, now, table)),
            Happening::Blasted { health } => [Some(Sign::OwnBlast), self.note_harm(health, now, table), None, None],
            Happening::Killed { .. } => self.note_kill(now, table),
            _ => one(None),
        }
    }

    fn hit_share(&self, shots: u32) -> f32 {
        let shots = shots.min(self.shots).clamp(1, 31);
        (self.hits & ((1 << shots) - 1)).count_ones() as f32 / shots as f32
    }

    fn note_shot(&mut self, on_enemy: bool, now: &Situation, table: &RecognitionTable) -> Option<Sign> {
        self.hits = self.hits << 1 | u32::from(on_enemy);
        self.shots += 1;
        self.shots_since_sign = if now.spends_nothing { 0 } else { self.shots_since_sign + 1 };
        if self.shots_since_sign >= table.wasted_shots && self.hit_share(table.wasted_shots) < table.wasted_share {
            self.shots_since_sign = 0;
            return Some(Sign::WastedAmmunition);
        }
        None
    }

    fn note_harm(&mut self, health: u8, now: &Situation, table: &RecognitionTable) -> Option<Sign> {
        self.hurt_in = Some(now.clearing);
        let (since_s, before) =
            self.harm.filter(|&(since_s, _)| now.time_s - since_s <= table.harm_s).unwrap_or((now.time_s, self.health));
        let is_fast = before.saturating_sub(health) >= table.harm && now.clearing <= table.early_clearings;
        self.harm = Some((since_s, before)).filter(|_| !is_fast);
        is_fast.then_some(Sign::EarlyHarm)
    }

    fn note_kill(&mut self, now: &Situation, table: &RecognitionTable) -> [Option<Sign>; 4] {
        let is_quick =
            self.last_kill_s.replace(now.time_s).is_some_and(|at_s| now.time_s - at_s <= table.quick_kills_s);
        if self.spot.distance(now.foot) <= table.spot_m {
            self.spot_kills += 1;
        } else {
            self.spot = now.foot;
            self.spot_kills = 1;
        }
        self.safe_kills = if now.is_on_safe_ground { self.safe_kills + 1 } else { 0 };
        let is_counter = self.in_alcove_at_s.is_some_and(|at_s| now.time_s - at_s <= table.alcove_s);
        // Luck, or a launcher, can give anyone two quick kills.
        let is_sure =
            self.hurt_in.is_none_or(|clearing| clearing + 1 < now.clearing) && self.hit_share(31) >= table.sure_share;
        let signs = [
            (is_quick, Sign::QuickKills),
            (self.spot_kills == table.spot_kills, Sign::OneSpot),
            (is_counter, Sign::AlcoveCounter),
            (self.safe_kills == table.safe_kills, Sign::SafeGround),
        ];
        signs.map(|(holds, sign)| (holds && is_sure).then_some(sign))
    }
}

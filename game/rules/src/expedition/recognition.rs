//! Small state machines over the events, each of which knows one sign of an amateur or an expert.

use glam::Vec3;

use super::layout::Cell;
use super::table::Recognising;
use super::{Level, Sign};
use crate::Happening;

/// Where the player is when something happens.
#[derive(Clone, Copy)]
pub(super) struct Situation {
    pub(super) time_s: f64,
    pub(super) clearing: u8,
    pub(super) foot: Vec3,
    pub(super) ground: Cell,
    /// On a ledge, on cover, or still on the path.
    pub(super) is_on_safe_ground: bool,
    pub(super) health: u8,
}

#[derive(Clone, Default)]
pub(super) struct Watchers {
    /// A bit for each of the last shots, set for a hit, and how many have been fired.
    hits: u32,
    shots: u32,
    /// Since the last time that too few hit.
    shots_judged: u32,
    health: u8,
    /// When the present spell of harm began, and the health before it.
    harm: Option<(f64, u8)>,
    hurt_in: Option<u8>,
    last_kill_s: Option<f64>,
    /// Where the last kills were made, and how many.
    spot: (Vec3, u32),
    in_alcove_at_s: Option<f64>,
    safe_kills: u32,
}

impl Sign {
    pub(crate) fn is_of_an_amateur(self) -> bool {
        self < Self::QuickKills
    }
}

impl Watchers {
    /// Call it every step, after that step's events.
    pub(super) fn follow(&mut self, now: &Situation) {
        self.health = now.health;
        if now.ground == Cell::Alcove {
            self.in_alcove_at_s = Some(now.time_s);
        }
    }

    pub(super) fn note(&mut self, happening: &Happening, now: &Situation, table: &Recognising) -> [Option<Sign>; 4] {
        let one = |sign: Option<Sign>| [sign, None, None, None];
        match *happening {
            Happening::Gate { .. } => {
                (self.last_kill_s, self.spot.1, self.safe_kills) = Default::default();
                one(None)
            }
            _ if now.clearing == 0 => one(None),
            Happening::GateStruck => one(Some(Sign::ClosingGate)),
            Happening::Landed { on_enemy } => one(self.note_shot(on_enemy, table)),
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

    fn note_shot(&mut self, on_enemy: bool, table: &Recognising) -> Option<Sign> {
        (self.hits, self.shots, self.shots_judged) =
            (self.hits << 1 | u32::from(on_enemy), self.shots + 1, self.shots_judged + 1);
        (self.shots_judged >= table.wasted_shots && self.hit_share(table.wasted_shots) < table.wasted_share).then(
            || {
                self.shots_judged = 0;
                Sign::WastedAmmunition
            },
        )
    }

    fn note_harm(&mut self, health: u8, now: &Situation, table: &Recognising) -> Option<Sign> {
        self.hurt_in = Some(now.clearing);
        let (since_s, before) =
            self.harm.filter(|harm| now.time_s - harm.0 <= table.harm_s).unwrap_or((now.time_s, self.health));
        let is_fast = before.saturating_sub(health) >= table.harm && now.clearing <= table.early_clearings;
        self.harm = Some((since_s, before)).filter(|_| !is_fast);
        is_fast.then_some(Sign::EarlyHarm)
    }

    fn note_kill(&mut self, now: &Situation, table: &Recognising) -> [Option<Sign>; 4] {
        let is_quick =
            self.last_kill_s.replace(now.time_s).is_some_and(|at_s| now.time_s - at_s <= table.quick_kills_s);
        self.spot =
            if self.spot.0.distance(now.foot) <= table.spot_m { (self.spot.0, self.spot.1 + 1) } else { (now.foot, 1) };
        self.safe_kills = if now.is_on_safe_ground { self.safe_kills + 1 } else { 0 };
        let is_counter = self.in_alcove_at_s.is_some_and(|at_s| now.time_s - at_s <= table.alcove_s);
        // Luck, or a launcher, can give anyone two quick kills.
        let is_sure =
            self.hurt_in.is_none_or(|clearing| clearing + 1 < now.clearing) && self.hit_share(31) >= table.sure_share;
        let signs = [
            (is_quick, Sign::QuickKills),
            (self.spot.1 == table.spot_kills, Sign::OneSpot),
            (is_counter, Sign::AlcoveCounter),
            (self.safe_kills == table.safe_kills, Sign::SafeGround),
        ];
        signs.map(|(holds, sign)| (holds && is_sure).then_some(sign))
    }
}

/// The level after a sign, and the evidence for it. A level holds until the evidence is back at 0.
pub(super) fn weigh(sign: Sign, level: Level, evidence: i8, table: &Recognising) -> (Level, i8) {
    let evidence = evidence
        .saturating_add(if sign.is_of_an_amateur() { -2 } else { 1 })
        .clamp(table.evidence_range[0], table.evidence_range[1]);
    let level = match level {
        _ if evidence <= table.amateur_at => Level::Amateur,
        _ if evidence >= table.expert_at => Level::Expert,
        Level::Amateur if evidence < 0 => Level::Amateur,
        Level::Expert if evidence > 0 => Level::Expert,
        _ => Level::Unknown,
    };
    (level, evidence)
}

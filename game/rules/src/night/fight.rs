//! What looks, bolts and blows do, with the perks that change it.

use arrayvec::ArrayVec;
use glam::Vec2;

use super::crossbow::{Bolt, Crossbow};
use super::gaze::Gaze;
use super::ledger::Ledger;
use super::names::{Conduct, Perk};
use super::set::Set;
use super::step::Step;
use super::table::Table;
use super::threats::Threats;
use crate::things::CAPACITY;
use crate::{Happening, Kind, STEP_S, State, ThingId};

/// An enemy is heard, and flashes, for this long before it strikes.
pub const WARNING_S: f32 = 1.2;
const LARGE_VOLLEY: usize = 3;

type Slots = ArrayVec<usize, CAPACITY>;

/// What took the last heart.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Killer {
    pub kind: Kind,
    /// Its place in the [field](super::Field).
    pub at: Vec2,
    pub was_marked: bool,
}

#[derive(Clone)]
pub(super) struct Fight {
    pub(super) threats: Threats,
    pub(super) crossbow: Crossbow,
    pub(super) ledger: Ledger,
    pub(super) perks: Set<Perk>,
    /// The next blow takes no health.
    pub(super) has_ward: bool,
    pub(super) killer: Option<Killer>,
    safe_until_s: f64,
    frozen_until_s: f64,
}

impl Fight {
    pub(super) fn new(seed: u64) -> Self {
        Self {
            threats: Threats::new(seed),
            crossbow: Crossbow::default(),
            ledger: Ledger::default(),
            perks: Set::default(),
            has_ward: false,
            killer: None,
            safe_until_s: 0.0,
            frozen_until_s: 0.0,
        }
    }

    pub(super) fn marks_max(&self, table: &Table) -> usize {
        table.crossbow.marks + table.perks.deep_quiver_marks * usize::from(self.perks.contains(Perk::DeepQuiver))
    }

    /// The enemies that a bolt could be sent at.
    fn quarry(&self, step: &Step) -> impl Iterator<Item = usize> + use<'_> {
        let now_s = step.now_s();
        step.run.things.living().filter(move |&slot| {
            let threat = &self.threats.slots[slot];
            threat.conduct == Conduct::Charges && !threat.is_doomed && now_s >= threat.emerges_s
        })
    }

    fn marked(&self, step: &Step) -> Slots {
        self.quarry(step).filter(|&slot| self.threats.slots[slot].marked_at_s.is_some()).collect()
    }

    /// The quarry that a perk may reach. A boss's hearts must be found by looking.
    fn common_quarry(&self, step: &Step) -> Slots {
        self.quarry(step).filter(|&slot| step.run.things.kind[slot] != Kind::Heart).collect()
    }

    /// Takes `elapsed_s` of open eyes that are on the thing `on`, or on none.
    pub(super) fn look(&mut self, on: Option<ThingId>, elapsed_s: f32, step: &mut Step) {
        let looking = &step.table.looking;
        let marks = elapsed_s / (step.run.config.options.dwell_s as f32 * looking.mark_share);
        let quickness = if self.perks.contains(Perk::QuickEye) { step.table.perks.quick_eye_look } else { 1.0 };
        let mut stares = false;
        for slot in step.run.things.living() {
            let threat = &mut self.threats.slots[slot];
            let gain = marks / threat.look / if threat.conduct == Conduct::Wails { 1.0 } else { quickness };
            if on != Some(step.run.things.id(slot)) {
                let fade = if threat.conduct == Conduct::Creeps { 0.0 } else { looking.fade };
                threat.focus = (threat.focus - fade * gain).max(0.0);
            } else if threat.marked_at_s.is_some() {
                stares = true;
            } else if !threat.is_doomed && step.run.things.state[slot] == State::Ahead {
                threat.focus = (threat.focus + gain).min(1.0);
                if threat.focus == 1.0 {
                    self.complete_look(slot, step);
                }
            }
        }
        if step.run.config.options.eyes_only.dwells() {
            self.fire_by_gaze(stares, elapsed_s, step);
        }
    }

    /// Pulls the trigger for a player who has none. `stares` says whether the gaze is on a marked enemy.
    fn fire_by_gaze(&mut self, stares: bool, elapsed_s: f32, step: &Step) {
        let change = elapsed_s / step.table.looking.stare_s * if stares { 1.0 } else { -2.0 };
        self.crossbow.stare = (self.crossbow.stare + change).clamp(0.0, 1.0);
        let marked = self.marked(step);
        let is_pressing = marked.iter().any(|&slot| self.threats.slots[slot].seconds_left() <= WARNING_S);
        if self.crossbow.stare == 1.0 || is_pressing || marked.len() >= self.marks_max(step.table) {
            self.crossbow.press();
        }
    }

    fn complete_look(&mut self, slot: usize, step: &mut Step) {
        let id = step.run.things.id(slot);
        let conduct = self.threats.slots[slot].conduct;
        if conduct == Conduct::Charges && self.marked(step).len() >= self.marks_max(step.table) {
            return;
        }
        if step.run.things.noticed_at_s[slot].is_none() {
            step.run.things.noticed_at_s[slot] = Some(step.now_s());
            let point = step.field.in_window(self.threats.slots[slot].at);
            let Vec2 { x, y } = (Vec2::new(point.x, point.y) / step.run.window_px() * 1e3).round() / 1e3;
            step.announce(Happening::NoticedAt { id, x, y });
        }
        self.threats.slots[slot].focus = 0.0;
        match conduct {
            Conduct::Charges => {
                self.mark(slot, step);
                if self.perks.contains(Perk::Gorgon) {
                    self.frozen_until_s = step.now_s() + step.table.perks.gorgon_s;
                }
            }
            Conduct::Creeps | Conduct::Flutters => {
                let feats = &mut self.ledger.feats;
                *if conduct == Conduct::Creeps { &mut feats.mourners } else { &mut feats.moths } += 1;
                self.kill(slot, step.table.score.special, step);
                if self.perks.contains(Perk::Wildfire) {
                    self.kill_all(step);
                }
            }
            Conduct::Glows => self.catch_wisp(slot, step),
            Conduct::Wails => self.scream(slot, step),
            Conduct::Looms => {}
        }
    }

    fn mark(&mut self, slot: usize, step: &mut Step) {
        if self.threats.slots[slot].marked_at_s.is_none() {
            self.threats.slots[slot].marked_at_s = Some(step.now_s());
            step.announce(Happening::Marked { id: step.run.things.id(slot), marks: self.marked(step).len() });
        }
    }

    fn catch_wisp(&mut self, slot: usize, step: &mut Step) {
        let id = step.run.things.id(slot);
        step.run.things.state[slot] = State::Killed { at_s: step.now_s() };
        step.announce(Happening::Caught { id });
        self.ledger.feats.wisps += 1;
        self.ledger.add_light(step.table);
        self.ledger.award(step.table.score.wisp, id, step);
        if self.perks.contains(Perk::WispFire) {
            for slot in self.common_quarry(step) {
                self.mark(slot, step);
            }
        }
    }

    fn scream(&mut self, slot: usize, step: &mut Step) {
        step.announce(Happening::Screamed { id: step.run.things.id(slot) });
        if step.table.bosses.contains_key(&step.run.things.kind[slot]) {
            self.strike(slot, step);
        } else if self.perks.contains(Perk::Mirror) {
            self.kill(slot, step.table.score.special, step);
            self.kill_all(step);
        } else {
            step.run.things.state[slot] = State::Met { at_s: step.now_s() };
            self.strike(slot, step);
        }
    }

    pub(super) fn kill(&mut self, slot: usize, points: u32, step: &mut Step) {
        let id = step.run.things.id(slot);
        step.run.things.state[slot] = State::Killed { at_s: step.now_s() };
        step.announce(Happening::Killed { id });
        self.ledger.award(points, id, step);
        self.ledger.streak += 1;
        self.ledger.feats.hearts_shot += u32::from(step.run.things.kind[slot] == Kind::Heart);
    }

    fn kill_all(&mut self, step: &mut Step) {
        for slot in self.common_quarry(step) {
            self.kill(slot, step.table.score.kill, step);
        }
    }

    fn strike(&mut self, slot: usize, step: &mut Step) {
        let id = step.run.things.id(slot);
        let now_s = step.now_s();
        let threat = &mut self.threats.slots[slot];
        threat.struck_at_s = Some(now_s);
        let is_harmless = threat.lesson.is_some_and(|lesson| step.table.lessons[&lesson].is_harmless);
        if now_s < self.safe_until_s || is_harmless {
            return step.announce(Happening::Spared { id });
        }
        self.safe_until_s = now_s + step.table.grace_s / f64::from(step.haste);
        if std::mem::take(&mut self.has_ward) {
            return step.announce(Happening::Spared { id });
        }
        let avatar = &mut step.run.avatar;
        avatar.health = avatar.health.saturating_sub(u8::from(!step.run.config.invulnerable));
        avatar.hurt_at_s = Some(now_s);
        let health = avatar.health;
        self.ledger.streak = 0;
        step.announce(Happening::Attacked { id, health });
        if health == 0 {
            let kind = step.run.things.kind[slot];
            let kind = step.leg.boss.filter(|_| kind == Kind::Heart).unwrap_or(kind);
            self.killer.get_or_insert(Killer { kind, at: threat.at, was_marked: threat.marked_at_s.is_some() });
        }
        step.run.end_if_dead(step.listener);
    }

    /// Bolts come before blows, so a volley at the last moment saves the player.
    pub(super) fn step(&mut self, gaze: &Gaze, step: &mut Step) {
        let marked = self.marked(step);
        if self.crossbow.fires(!marked.is_empty(), step.now_s()) {
            self.loose(marked, step);
        }
        while let Some(index) = self.crossbow.bolts.iter().position(|bolt| bolt.lands_s <= step.now_s()) {
            let bolt = self.crossbow.bolts.remove(index);
            self.land(bolt, step);
        }
        let watched = gaze.watched(step.now_s());
        for slot in step.run.things.living() {
            self.threats.slots[slot].is_watched = watched == Some(step.run.things.id(slot));
            self.close_in(slot, gaze.at, step);
        }
        self.threats.clear_away(step);
        self.ledger.spend_light(step);
    }

    fn close_in(&mut self, slot: usize, gaze: Option<Vec2>, step: &mut Step) {
        let before = self.threats.slots[slot];
        let is_held = before.is_doomed
            || step.now_s() < before.emerges_s.max(self.frozen_until_s)
            || (before.conduct == Conduct::Creeps && before.is_watched);
        let is_chilled = before.marked_at_s.is_some() && self.perks.contains(Perk::ColdStare);
        let haste = step.haste * if is_chilled { step.table.perks.cold_stare_haste } else { 1.0 };
        self.threats.advance(slot, if is_held { 0.0 } else { STEP_S as f32 * haste }, gaze, step);

        let id = step.run.things.id(slot);
        let after = self.threats.slots[slot];
        let strikes = !matches!(after.conduct, Conduct::Wails | Conduct::Glows);
        if strikes && before.seconds_left() > WARNING_S && after.seconds_left() <= WARNING_S {
            step.announce(Happening::WindUp { id });
        }
        if after.progress == 1.0 && !step.run.is_over() {
            step.run.things.state[slot] = State::Met { at_s: step.now_s() };
            if strikes {
                self.strike(slot, step);
            } else if after.conduct == Conduct::Wails {
                self.let_pass(id, step);
            }
        }
    }

    fn let_pass(&mut self, banshee: ThingId, step: &mut Step) {
        self.ledger.feats.banshees += 1;
        step.announce(Happening::Avoided { id: banshee });
        self.ledger.award(step.table.score.special, banshee, step);
    }

    /// Sends away all that is left at the end of a leg.
    pub(super) fn dismiss_all(&mut self, step: &mut Step) {
        for slot in step.run.things.living() {
            step.run.things.state[slot] = State::Met { at_s: step.now_s() };
            if self.threats.slots[slot].conduct == Conduct::Wails {
                self.let_pass(step.run.things.id(slot), step);
            }
        }
    }

    fn loose(&mut self, mut targets: Slots, step: &mut Step) {
        let table = step.table;
        let now_s = step.now_s();
        let mut spared = self.common_quarry(step);
        spared.retain(|slot| !targets.contains(slot));
        if self.perks.contains(Perk::ForkedBolt) {
            let seconds_left = |slot: usize| self.threats.slots[slot].seconds_left();
            targets.extend(spared.iter().copied().min_by(|&a, &b| seconds_left(a).total_cmp(&seconds_left(b))));
        }
        let reload = if self.perks.contains(Perk::DeepQuiver) { table.perks.deep_quiver_reload } else { 1.0 };
        self.crossbow.fired_at_s = Some(now_s);
        self.crossbow.loaded_at_s = now_s + table.crossbow.reload_s * reload;
        step.announce(Happening::Shot);
        step.announce(Happening::Volley { bolts: targets.len() });
        self.ledger.feats.large_volleys += u32::from(targets.len() >= LARGE_VOLLEY);
        if self.perks.contains(Perk::Harvest) && targets.len() >= table.perks.harvest_bolts {
            self.ledger.add_light(table);
        }
        for &slot in &targets {
            let threat = &mut self.threats.slots[slot];
            threat.is_doomed = true;
            let target = step.run.things.id(slot);
            let lands_s = now_s + table.crossbow.flight_s;
            self.crossbow.bolts.push(Bolt { target, fired_at_s: now_s, lands_s, volley: targets.len() as u32 });
        }
        if self.perks.contains(Perk::HeavyBolts) {
            for threat in spared.into_iter().filter(|slot| !targets.contains(slot)) {
                let progress = &mut self.threats.slots[threat].progress;
                *progress = (*progress - table.perks.heavy_bolts_push).max(0.0);
            }
        }
    }

    fn land(&mut self, Bolt { target: id, fired_at_s, volley, .. }: Bolt, step: &mut Step) {
        let slot = id.slot();
        let things = &mut step.run.things;
        if !things.contains(id) || things.state[slot] != State::Ahead {
            return;
        }
        let damage = if self.perks.contains(Perk::HeavyBolts) { u8::MAX } else { 1 };
        things.hit_points[slot] = things.hit_points[slot].saturating_sub(damage);
        things.hit_at_s[slot] = Some(step.run.time_s);
        let lives = things.hit_points[slot] > 0;
        step.announce(Happening::Struck { fired_at_s, id: Some(id) });
        let threat = &mut self.threats.slots[slot];
        if lives {
            threat.is_doomed = false;
            threat.marked_at_s = None;
            return step.announce(Happening::Hurt { id });
        }
        let score = &step.table.score;
        let is_close = threat.seconds_left() < score.close_call_s;
        self.kill(slot, score.kill * volley + score.close_call * u32::from(is_close), step);
        if is_close {
            self.ledger.feats.close_calls += 1;
            step.announce(Happening::CloseCall { id });
            if self.perks.contains(Perk::Nerve) {
                self.crossbow.loaded_at_s = step.now_s();
                self.ledger.add_light(step.table);
            }
        }
    }
}

//! One fixed step, top to bottom.

use rand::RngExt;

use super::{Listener, World};
use crate::spawner::Placement;
use crate::weapon::Strike;
use crate::{Ending, Event, Happening, State, movement};

impl World {
    pub(super) fn step(&mut self, listener: &mut Listener) {
        zr_profiling::zone!("rules: step");
        self.avatar.step(&self.things, self.time_s, &self.config);
        movement::step(&mut self.things, &self.avatar, self.time_s, &self.config.tuning);

        // Bullets come before contact, so a shot at the last moment saves the player.
        if self.weapon.step(&self.camera(), self.time_s, &self.config.tuning) {
            self.announce(Happening::Shot, listener);
        }
        for strike in self.weapon.fly(&self.things, &self.config.tuning) {
            self.strike(strike, listener);
        }
        for slot in self.things.slots() {
            self.meet(slot, listener);
        }

        self.track.take_up(self.avatar.z, self.time_s, &self.config.tuning.track);
        self.lay_tiles(listener);
        self.enter_stage(listener);
        self.teach(listener);
    }

    pub(super) fn lay_tiles(&mut self, listener: &mut Listener) {
        while let Some(near_z) = self.track.gap_z(&self.config.tuning.track) {
            let config = &self.config;
            // A tile belongs to the time at which it will be reached.
            let reached_s = self.time_s + (self.avatar.z - near_z) / config.speed_mps(self.time_s);
            let tile = self.track.lay(near_z, config.stage(reached_s), &config.tuning.track);
            let gaze = self.attention.third(self.time_s, &config.tuning.attention);
            let placements = self.spawner.populate(tile, gaze, reached_s, config);
            let (tile, markers, trees) = (tile.number, config.tuning.track.markers.len(), tile.trees.len());
            self.announce(Happening::Tile { tile, markers, trees }, listener);
            for placement in placements {
                self.spawn(placement, tile, listener);
            }
        }
    }

    fn spawn(&mut self, Placement { kind, lane, position }: Placement, tile: u32, listener: &mut Listener) {
        let Some(id) = self.things.add(kind, position, self.looks.random(), &self.config.tuning) else { return };
        self.announce(Happening::Spawn { id, tile, kind, lane }, listener);
        if !self.config.switches().gaze && self.end.is_none() {
            self.things.noticed_at_s[id.slot()] = Some(self.time_s);
            self.tally.note_free_notice();
            listener(Event { time_s: self.time_s, happening: Happening::Noticed { id } });
        }
    }

    fn strike(&mut self, Strike { position, slot }: Strike, listener: &mut Listener) {
        let enemy = slot.filter(|&slot| self.things.kind[slot].is_enemy());
        self.announce(Happening::Impact { position, flesh: enemy.is_some() }, listener);
        let Some(slot) = enemy.filter(|&slot| self.things.state[slot] == State::Ahead) else { return };
        let id = self.things.id(slot);
        let weapon = &self.config.tuning.weapon;
        let damage =
            if self.things.noticed_at_s[slot].is_some() { weapon.damage_noticed } else { weapon.damage_unnoticed };
        self.things.hit_points[slot] = self.things.hit_points[slot].saturating_sub(damage);
        self.things.hit_at_s[slot] = Some(self.time_s);
        if self.things.hit_points[slot] == 0 {
            self.things.state[slot] = State::Killed { at_s: self.time_s };
            self.announce(Happening::Killed { id }, listener);
        } else {
            self.announce(Happening::Hurt { id }, listener);
        }
    }

    fn meet(&mut self, slot: usize, listener: &mut Listener) {
        let contact = &self.config.tuning.contact;
        let is_enemy = self.things.kind[slot].is_enemy();
        let reach_m = if is_enemy { contact.enemy_m } else { contact.obstacle_m };
        if self.things.state[slot] != State::Ahead || self.avatar.z - self.things.position[slot].z > reach_m {
            return;
        }
        self.things.state[slot] = State::Met { at_s: self.time_s };
        let id = self.things.id(slot);
        let noticed = self.things.noticed_at_s[slot].is_some();
        let damage = match (is_enemy, noticed) {
            _ if self.end.is_some() => return,
            (true, true) => contact.attack_damage_noticed,
            (true, false) => contact.attack_damage_unnoticed,
            (false, false) if !self.config.options.avoid_all => contact.crash_damage,
            (false, _) => return self.announce(Happening::Avoided { id }, listener),
        };
        if !self.config.invulnerable && !self.config.switches().lessons {
            self.avatar.health = self.avatar.health.saturating_sub(damage);
        }
        self.avatar.hurt_at_s = Some(self.time_s);
        let health = self.avatar.health;
        self.announce(
            if is_enemy { Happening::Attacked { id, health } } else { Happening::Crashed { id, health } },
            listener,
        );
        if health == 0 {
            self.avatar.died_at_s = Some(self.time_s);
            self.announce(Happening::Died, listener);
            self.finish(Ending::Died, listener);
        }
    }

    fn enter_stage(&mut self, listener: &mut Listener) {
        if let Some(stage) = self.track.stage_underfoot().filter(|&stage| stage > self.stage && self.end.is_none()) {
            let tuning = &self.config.tuning;
            self.avatar.health = (self.avatar.health + tuning.progression.stage_heals).min(tuning.avatar.health);
            self.stage = stage;
            self.announce(Happening::Stage { stage }, listener);
        }
    }

    /// Sets one thing at a time before the player, and sets it again until it is dealt with.
    fn teach(&mut self, listener: &mut Listener) {
        if !self.config.switches().lessons {
            return;
        }
        // The lesson is judged once its thing is out of sight behind.
        if let Some(slot) = self.things.slots().next() {
            if self.things.position[slot].z < self.avatar.z + self.config.tuning.contact.enemy_m {
                return;
            }
            let dealt_with =
                !self.things.kind[slot].is_enemy() || matches!(self.things.state[slot], State::Killed { .. });
            self.lessons_passed += usize::from(dealt_with && self.things.noticed_at_s[slot].is_some());
            self.things.remove(slot);
        }
        let tuning = &self.config.tuning;
        let Some(&(kind, lane)) = tuning.tutorial.lessons.get(self.lessons_passed) else {
            return self.finish(Ending::Completed, listener);
        };
        let z = self.avatar.z - tuning.tutorial.spawn_ahead_m;
        self.spawn(Placement::new(kind, lane, z, tuning), (-z / tuning.track.tile_length_m) as u32 + 1, listener);
    }
}

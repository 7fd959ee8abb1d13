//! What happens when a thing meets a bullet or the avatar.

use super::weapon::Impact;
use crate::run_state::{Listener, RunState};
use crate::{Happening, State};

pub(super) fn with_bullet(Impact { position, slot, fired_at_s }: Impact, run: &mut RunState, listener: &mut Listener) {
    let enemy = slot.filter(|&slot| run.things.kind[slot].is_enemy());
    run.announce(Happening::Impact { position, flesh: enemy.is_some() }, listener);
    run.announce(Happening::Struck { fired_at_s, id: slot.map(|slot| run.things.id(slot)) }, listener);
    let things = &mut run.things;
    let Some(slot) = enemy.filter(|&slot| things.state[slot] == State::Ahead) else { return };
    let id = things.id(slot);
    let weapon = &run.config.tuning.weapon;
    let damage = if things.is_noticed(slot) { weapon.damage_noticed } else { weapon.damage_unnoticed };
    things.hit_points[slot] = things.hit_points[slot].saturating_sub(damage);
    things.hit_at_s[slot] = Some(run.time_s);
    if things.hit_points[slot] == 0 {
        things.state[slot] = State::Killed { at_s: run.time_s };
        run.announce(Happening::Killed { id }, listener);
    } else {
        run.announce(Happening::Hurt { id }, listener);
    }
}

/// Does nothing unless the thing has just come within reach.
pub(super) fn with_avatar(slot: usize, avatar_z: f64, run: &mut RunState, listener: &mut Listener) {
    let contact = &run.config.tuning.contact;
    let is_enemy = run.things.kind[slot].is_enemy();
    let reach_m = if is_enemy { contact.enemy_m } else { contact.obstacle_m };
    if run.things.state[slot] != State::Ahead || avatar_z - run.things.position[slot].z > reach_m {
        return;
    }
    run.things.state[slot] = State::Met { at_s: run.time_s };
    if run.is_over() {
        return;
    }
    let id = run.things.id(slot);
    let damage = match (is_enemy, run.things.is_noticed(slot)) {
        (true, true) => contact.attack_damage_noticed,
        (true, false) => contact.attack_damage_unnoticed,
        (false, false) if !run.config.options.avoid_all => contact.crash_damage,
        (false, _) => return run.announce(Happening::Avoided { id }, listener),
    };
    if !run.config.invulnerable && !run.config.switches().lessons {
        run.avatar.health = run.avatar.health.saturating_sub(damage);
    }
    run.avatar.hurt_at_s = Some(run.time_s);
    let health = run.avatar.health;
    run.announce(
        if is_enemy { Happening::Attacked { id, health } } else { Happening::Crashed { id, health } },
        listener,
    );
    run.end_if_dead(listener);
}

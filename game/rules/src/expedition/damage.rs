//! What a hit does to an enemy: its damage, and the effect of the weapon's element.

use super::arena::Arena;
use super::enemy::Behaviour;
use super::step::Step;
use super::table::{Element, WeaponTraits};
use crate::{Happening, State};

/// What an enemy is hit with.
#[derive(Clone, Copy)]
pub(super) struct Hit {
    pub(super) weapon: WeaponTraits,
    pub(super) element: Element,
}

impl Hit {
    /// Deals this `share` of the weapon's damage to the enemy in `slot`.
    pub(super) fn strike(&self, slot: usize, share: f32, arena: &mut Arena, step: &mut Step) {
        let table = step.table;
        let traits = &table.enemies[&step.things.kind[slot]];
        let notice_factor = if step.things.is_noticed(slot) { table.noticed_takes } else { 1.0 };
        let damage = self.weapon.damage * share * traits.damage_factor(&self.weapon, self.element) * notice_factor;
        wound(slot, damage, arena, step);
        let enemy = &mut arena.enemies[slot];
        enemy.charge += damage;
        if enemy.charge < table.elements.charge {
            return;
        }
        enemy.charge = 0.0;
        step.announce(Happening::Element { id: step.things.id(slot), element: self.element });
        let lasting = |seconds: f32| step.time_s + f64::from(seconds * traits.vulnerability(self.element));
        // An enemy is not frozen again at once, so that it cannot be kept frozen for good.
        let has_just_thawed = step.time_s < enemy.frozen_until_s + 1.0 && enemy.frozen_until_s > 0.0;
        match self.element {
            Element::Ice if has_just_thawed => {}
            Element::Ice => {
                enemy.frozen_until_s = lasting(table.elements.ice_s);
                enemy.winding_since_s = None;
            }
            Element::Poison => enemy.poisoned_until_s = lasting(table.elements.poison_s),
            Element::Fire => burn_neighbours(slot, arena, step),
        }
    }
}

fn burn_neighbours(slot: usize, arena: &mut Arena, step: &mut Step) {
    let table = step.table;
    let centre = arena.enemies[slot].foot;
    for other in step.living() {
        if other != slot && arena.enemies[other].foot.distance(centre) < table.elements.fire_reach_m {
            let vulnerability = table.enemies[&step.things.kind[other]].vulnerability(Element::Fire);
            wound(other, table.elements.fire_damage * vulnerability, arena, step);
        }
    }
}

fn wound(slot: usize, damage: f32, arena: &mut Arena, step: &mut Step) {
    if step.things.state[slot] != State::Ahead {
        return;
    }
    let enemy = &mut arena.enemies[slot];
    let id = step.things.id(slot);
    let kind = step.things.kind[slot];
    enemy.health_share -= damage / step.table.enemies[&kind].hit_points;
    let seconds = (step.time_s - *enemy.first_hit_s.get_or_insert(step.time_s)) as f32;
    let is_first_pellet = step.things.hit_at_s[slot].replace(step.time_s).is_none_or(|at_s| step.time_s - at_s > 0.05);
    if enemy.mind != Behaviour::Flanking {
        enemy.mind = Behaviour::Hunting;
    }
    if enemy.health_share <= 0.0 {
        step.things.state[slot] = State::Killed { at_s: step.time_s };
        step.announce(Happening::Killed { id });
        step.announce(Happening::Defeated { id, clearing: arena.terrain.current, kind, seconds });
    } else if is_first_pellet {
        step.announce(Happening::Hurt { id });
    }
}

//! Shots, blows and blasts, and what they do to whom.

use glam::{EulerRot, Quat, Vec2, Vec3};
use rand::RngExt;

use super::arms::Act;
use super::foes::Mind;
use super::missiles::{Missile, Source};
use super::table::WeaponTraits;
use super::{Adaptation, Element, Expedition, Turn};
use crate::{Happening, State, ThingId};

pub(super) const BODY_RADIUS_M: f32 = 0.45;
const SWING_DEG: f32 = 45.0;
/// Of a blast's damage, its owner takes this share.
const OWN_SHARE: f32 = 0.6;

impl Expedition {
    /// The direction to the enemy in plain sight that is nearest the aim, if one is within `cone_deg` of it.
    fn aimed_at(&self, cone_deg: f32, turn: &Turn) -> Option<Vec3> {
        let eye = self.body.eye();
        let aim = self.aim() * Vec3::NEG_Z;
        let in_cone = |&slot: &usize| {
            let offset = self.foes[slot].chest() - eye;
            offset.angle_between(aim) < cone_deg.to_radians() + libm::atanf(BODY_RADIUS_M / offset.length())
        };
        let in_sight = turn
            .living()
            .filter(in_cone)
            .map(|slot| self.foes[slot].chest())
            .filter(|&chest| self.terrain.is_clear(eye, chest));
        in_sight.map(|chest| (chest - eye).normalize_or(aim)).max_by(|a, b| a.dot(aim).total_cmp(&b.dot(aim)))
    }

    pub(super) fn use_weapon(&mut self, turn: &mut Turn) {
        let mut arms = self.arms;
        let cone_deg = self.table.adaptation.fire_cone_deg;
        let act = arms.step(turn.time_s, &self.table, || {
            !self.adapted.has(Adaptation::FireControl) || self.aimed_at(cone_deg, turn).is_some()
        });
        self.arms = arms;
        let traits = match act {
            Some(Act::Fire(traits)) => traits,
            Some(Act::Reload) => return turn.say(Happening::Reload),
            None => return,
        };
        turn.say(Happening::Shot);
        let eye = self.body.eye();
        let mut facing = self.aim();
        let element = arms.load.weapon.element;
        if traits.magazine == 0 {
            return self.swing(&traits, turn);
        }
        if let Some(direction) = self.body.is_steered.then(|| self.aimed_at(self.table.aim_help_deg, turn)).flatten() {
            facing = Quat::from_rotation_arc(facing * Vec3::NEG_Z, direction) * facing;
        }
        for _ in 0..traits.pellets.max(1) {
            let [yaw, pitch] =
                [(); 2].map(|()| self.rng.random_range(-traits.spread_deg..=traits.spread_deg).to_radians());
            let velocity =
                facing * Quat::from_euler(EulerRot::YXZ, yaw, 0.7 * pitch, 0.0) * Vec3::NEG_Z * traits.speed_mps;
            let _ = self.missiles.try_push(Missile::new(
                eye,
                velocity,
                traits.range_m,
                Source::Player { traits, element, shot: self.steps },
            ));
        }
        let kick = Vec2::new(self.rng.random_range(-0.4..=0.4), -1.0);
        self.recoil(kick * traits.recoil_deg);
        self.kick_deg += traits.recoil_deg;
    }

    fn swing(&mut self, traits: &WeaponTraits, turn: &mut Turn) {
        let mut on_enemy = false;
        for slot in turn.living() {
            let foot = self.foes[slot].foot;
            let chest = self.foes[slot].chest();
            let is_in_arc = foot.distance(self.body.foot) < traits.range_m
                && (self.body.bearing_deg(foot) - self.steering.reticle.0.x).abs() < SWING_DEG;
            if is_in_arc && self.terrain.is_clear(self.body.eye(), chest) {
                on_enemy = true;
                turn.say(Happening::Impact { position: chest.as_dvec3(), flesh: true });
                self.strike(slot, traits, 1.0, self.arms.load.weapon.element, turn);
            }
        }
        turn.say(Happening::Landed { on_enemy });
    }

    /// Returns whether it reached an enemy.
    pub(super) fn explode(
        &mut self,
        centre: Vec3,
        struck: Option<usize>,
        traits: &WeaponTraits,
        element: Element,
        turn: &mut Turn,
    ) -> bool {
        let own_m = centre.distance(self.body.eye());
        let mut radius_m = traits.blast_m;
        if self.adapted.has(Adaptation::BlastRadius) {
            radius_m = radius_m.min(own_m - self.table.adaptation.blast_margin_m).max(0.0);
        }
        turn.say(Happening::Blast { position: centre.as_dvec3(), radius_m });
        let share_at = |it: &Self, point: Vec3| {
            let distance_m = centre.distance(point);
            (distance_m < radius_m && it.terrain.is_clear(point, centre)).then(|| 1.0 - 0.7 * distance_m / radius_m)
        };
        let mut on_enemy = false;
        for slot in turn.living() {
            if let Some(share) = if struck == Some(slot) { Some(1.0) } else { share_at(self, self.foes[slot].chest()) }
            {
                on_enemy = true;
                self.strike(slot, traits, share, element, turn);
            }
        }
        if let Some(share) = share_at(self, self.body.eye()) {
            self.wound_player(traits.damage * share * OWN_SHARE, None, turn);
        }
        on_enemy
    }

    pub(super) fn strike(&mut self, slot: usize, weapon: &WeaponTraits, share: f32, element: Element, turn: &mut Turn) {
        let table = self.table.clone();
        let traits = &table.enemies[&turn.things.kind[slot]];
        let elements = &table.elements;
        let id = turn.things.id(slot);
        let noticed = if turn.things.noticed_at_s[slot].is_some() { table.noticed_takes } else { 1.0 };
        let damage = weapon.damage * share * traits.takes(weapon, element) * noticed;
        self.wound_foe(slot, damage, turn);
        let foe = &mut self.foes[slot];
        foe.charge += damage;
        if foe.charge < elements.charge {
            return;
        }
        foe.charge = 0.0;
        turn.say(Happening::Element { id, element });
        let lasting = |seconds: f32| turn.time_s + f64::from(seconds * traits.suffers(element));
        match element {
            // One that has just thawed cannot be kept frozen for good.
            Element::Ice if turn.time_s < foe.frozen_until_s + 1.0 && foe.frozen_until_s > 0.0 => {}
            Element::Ice => {
                foe.frozen_until_s = lasting(elements.ice_s);
                foe.winding_since_s = None;
            }
            Element::Poison => foe.poisoned_until_s = lasting(elements.poison_s),
            Element::Fire => {
                let centre = foe.foot;
                for other in turn.living() {
                    if other != slot && self.foes[other].foot.distance(centre) < elements.fire_reach_m {
                        self.wound_foe(
                            other,
                            elements.fire_damage * table.enemies[&turn.things.kind[other]].suffers(element),
                            turn,
                        );
                    }
                }
            }
        }
    }

    fn wound_foe(&mut self, slot: usize, damage: f32, turn: &mut Turn) {
        if turn.things.state[slot] != State::Ahead {
            return;
        }
        let foe = &mut self.foes[slot];
        let id = turn.things.id(slot);
        let kind = turn.things.kind[slot];
        foe.health_share -= damage / self.table.enemies[&kind].hit_points;
        let seconds = (turn.time_s - *foe.first_hit_s.get_or_insert(turn.time_s)) as f32;
        let is_first_pellet =
            turn.things.hit_at_s[slot].replace(turn.time_s).is_none_or(|at_s| turn.time_s - at_s > 0.05);
        if foe.mind != Mind::Flanking {
            foe.mind = Mind::Hunting;
        }
        if foe.health_share <= 0.0 {
            turn.things.state[slot] = State::Killed { at_s: turn.time_s };
            turn.say(Happening::Killed { id });
            turn.say(Happening::Defeated { id, clearing: self.terrain.current, kind, seconds });
        } else if is_first_pellet {
            turn.say(Happening::Hurt { id });
        }
    }

    /// With no `attacker` it is the player's own blast. Nothing hurts in the practice clearing.
    pub(super) fn wound_player(&mut self, damage: f32, attacker: Option<ThingId>, turn: &mut Turn) {
        if turn.avatar.health == 0 {
            return;
        }
        let is_safe = turn.config.invulnerable || self.terrain.current == 0;
        let health = turn.avatar.health.saturating_sub(if is_safe { 0 } else { damage.round() as u8 });
        turn.avatar.health = health;
        turn.avatar.hurt_at_s = Some(turn.time_s);
        turn.say(attacker.map_or(Happening::Blasted { health }, |id| Happening::Attacked { id, health }));
    }
}

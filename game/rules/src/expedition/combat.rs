//! Whom the player's shots, blows and blasts reach, and the enemies' throws.

use glam::{EulerRot, Quat, Vec2, Vec3};
use rand::RngExt;

use super::arena::Arena;
use super::arms::WeaponAction;
use super::damage::Hit;
use super::missiles::{Landing, Missile, Source, Struck};
use super::steering::Steering;
use super::step::Step;
use super::table::Adaptation;
use super::terrain::Terrain;
use crate::Happening;

const BODY_RADIUS_M: f32 = 0.45;
/// A blow reaches this far to either side of the aim.
const SWING_DEG: f32 = 45.0;
/// The share of a blast's damage that its owner takes.
const OWN_SHARE: f32 = 0.6;

pub(super) fn use_weapon(arena: &mut Arena, steering: &mut Steering, step: &mut Step) {
    let mut arms = arena.arms;
    let may_fire = || {
        let cone_deg = step.table.adaptation.fire_cone_deg;
        !step.adaptations.has(Adaptation::FireControl) || enemy_near_aim(cone_deg, arena, steering, step).is_some()
    };
    let action = arms.step(step.time_s, step.table, may_fire);
    arena.arms = arms;
    match action {
        Some(WeaponAction::Fire(weapon)) => {
            step.announce(Happening::Shot);
            let hit = Hit { weapon, element: arms.load.weapon.element };
            if weapon.magazine == 0 { swing(hit, arena, steering, step) } else { shoot(hit, arena, steering, step) }
        }
        Some(WeaponAction::Reload) => step.announce(Happening::Reload),
        None => {}
    }
}

/// The direction to the enemy in plain sight that is nearest the aim, if one is within `cone_deg` of it.
fn enemy_near_aim(cone_deg: f32, arena: &Arena, steering: &Steering, step: &Step) -> Option<Vec3> {
    let eye = arena.body.eye();
    let aim = steering.aim(&arena.body) * Vec3::NEG_Z;
    let is_in_cone = |&chest: &Vec3| {
        let offset = chest - eye;
        offset.angle_between(aim) < cone_deg.to_radians() + libm::atanf(BODY_RADIUS_M / offset.length())
    };
    let chests = arena.enemies.living(step.things).map(|enemy| enemy.chest());
    let in_sight = chests.filter(is_in_cone).filter(|&chest| arena.terrain.is_clear(eye, chest));
    in_sight.map(|chest| (chest - eye).normalize_or(aim)).max_by(|a, b| a.dot(aim).total_cmp(&b.dot(aim)))
}

fn shoot(Hit { weapon, element }: Hit, arena: &mut Arena, steering: &mut Steering, step: &mut Step) {
    let mut aim = steering.aim(&arena.body);
    if arena.body.aims_by_stick
        && let Some(direction) = enemy_near_aim(step.table.aim_help_deg, arena, steering, step)
    {
        aim = Quat::from_rotation_arc(aim * Vec3::NEG_Z, direction) * aim;
    }
    let source = Source::Player { traits: weapon, element, shot: step.number };
    for _ in 0..weapon.pellets.max(1) {
        let yaw = step.rng.random_range(-weapon.spread_deg..=weapon.spread_deg).to_radians();
        let pitch = step.rng.random_range(-weapon.spread_deg..=weapon.spread_deg).to_radians();
        let velocity = aim * Quat::from_euler(EulerRot::YXZ, yaw, 0.7 * pitch, 0.0) * Vec3::NEG_Z * weapon.speed_mps;
        arena.missiles.launch(arena.body.eye(), velocity, weapon.range_m, source);
    }
    let direction = Vec2::new(step.rng.random_range(-0.4..=0.4), -1.0);
    steering.recoil(direction, weapon.recoil_deg, &mut arena.body);
}

fn swing(hit: Hit, arena: &mut Arena, steering: &Steering, step: &mut Step) {
    let mut on_enemy = false;
    for slot in step.living() {
        let foot = arena.enemies[slot].foot;
        let chest = arena.enemies[slot].chest();
        let is_in_reach = foot.distance(arena.body.foot) < hit.weapon.range_m;
        let is_in_arc = (arena.body.bearing_deg(foot) - steering.reticle_deg().x).abs() < SWING_DEG;
        if is_in_reach && is_in_arc && arena.terrain.is_clear(arena.body.eye(), chest) {
            on_enemy = true;
            step.announce(Happening::Impact { position: chest.as_dvec3(), flesh: true });
            step.announce_struck(step.number, Some(slot));
            hit.strike(slot, 1.0, arena, step);
        }
    }
    step.announce(Happening::Landed { on_enemy });
}

pub(super) fn move_missiles(arena: &mut Arena, step: &mut Step) {
    // Backward, since a missile that lands is replaced by the last.
    for index in (0..arena.missiles.in_flight.len()).rev() {
        let body = first_body_in_line(&arena.missiles.in_flight[index], arena, step);
        if let Some(landing) = arena.missiles.advance(index, body, &arena.terrain) {
            land(landing, arena, step);
        }
    }
}

/// The first body on the missile's line, and the distance to it. A missile passes through those of its own side.
fn first_body_in_line(missile: &Missile, arena: &Arena, step: &Step) -> Option<(f32, Struck)> {
    if let Source::Enemy { .. } = missile.source {
        let distance_m = missile.distance_to_body(arena.body.foot, BODY_RADIUS_M, arena.body.eye_m + 0.15)?;
        return Some((distance_m, Struck::Player));
    }
    let tuning = &step.config.tuning;
    let margin_m = tuning.weapon.bullet_radius_m;
    let meets = |slot: usize| {
        let [_, top] = tuning.kinds[&step.things.kind[slot]].boxes[0];
        let distance_m = missile.distance_to_body(arena.enemies[slot].foot, top.x + margin_m, top.y + margin_m)?;
        Some((distance_m, Struck::Enemy(slot)))
    };
    step.living().filter_map(meets).min_by(|(a_m, _), (b_m, _)| a_m.total_cmp(b_m))
}

fn land(Landing { source, position, direction, struck }: Landing, arena: &mut Arena, step: &mut Step) {
    match source {
        Source::Enemy { id, damage } => {
            if struck == Some(Struck::Player) {
                step.wound_player(damage, Some(id), arena.terrain.current);
            }
        }
        Source::Player { traits, element, shot } => {
            if arena.terrain.is_closing_gate(position) {
                step.announce(Happening::GateStruck);
            }
            // A missile that entered the ground is drawn back out of it.
            let position = position - direction * 0.35 * f32::from(struck == Some(Struck::Terrain));
            let enemy = if let Some(Struck::Enemy(slot)) = struck { Some(slot) } else { None };
            if struck.is_some() {
                step.announce(Happening::Impact { position: position.as_dvec3(), flesh: enemy.is_some() });
                step.announce_struck(shot, enemy);
            }
            let hit = Hit { weapon: traits, element };
            let mut on_enemy = enemy.is_some();
            if traits.blast_m > 0.0 {
                on_enemy = explode(hit, shot, position, enemy, arena, step);
            } else if let Some(slot) = enemy {
                hit.strike(slot, 1.0, arena, step);
            }
            if arena.missiles.decides_shot(shot, on_enemy) {
                step.announce(Happening::Landed { on_enemy });
            }
        }
    }
}

/// `direct` is the slot of an enemy that the missile itself hit. Returns whether the blast reached an enemy.
fn explode(hit: Hit, shot: u32, centre: Vec3, direct: Option<usize>, arena: &mut Arena, step: &mut Step) -> bool {
    let eye = arena.body.eye();
    let mut radius_m = hit.weapon.blast_m;
    if step.adaptations.has(Adaptation::BlastRadius) {
        radius_m = radius_m.min(centre.distance(eye) - step.table.adaptation.blast_margin_m).max(0.0);
    }
    step.announce(Happening::Blast { position: centre.as_dvec3(), radius_m });
    let share_at = |point: Vec3, terrain: &Terrain| {
        let distance_m = centre.distance(point);
        (distance_m < radius_m && terrain.is_clear(point, centre)).then(|| 1.0 - 0.7 * distance_m / radius_m)
    };
    let mut on_enemy = false;
    for slot in step.living() {
        let share =
            if direct == Some(slot) { Some(1.0) } else { share_at(arena.enemies[slot].chest(), &arena.terrain) };
        if let Some(share) = share {
            on_enemy = true;
            step.announce_struck(shot, Some(slot));
            hit.strike(slot, share, arena, step);
        }
    }
    if let Some(share) = share_at(eye, &arena.terrain) {
        step.wound_player(hit.weapon.damage * share * OWN_SHARE, None, arena.terrain.current);
    }
    on_enemy
}

//! Shots and throws in flight, until they meet something.

use glam::Vec3;

use super::combat::BODY_RADIUS_M;
use super::table::WeaponTraits;
use super::{Element, Expedition, Turn};
use crate::weapon::distance_to_box;
use crate::{Happening, STEP_S, ThingId};

#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Source {
    /// `shot` is the same for the pellets of one shot.
    Player {
        traits: WeaponTraits,
        element: Element,
        shot: u32,
    },
    Enemy {
        id: ThingId,
        damage: f32,
    },
}

#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Missile {
    pub position: Vec3,
    pub velocity: Vec3,
    pub flown_m: f32,
    pub source: Source,
    range_m: f32,
}

impl Missile {
    pub(super) fn new(position: Vec3, velocity: Vec3, range_m: f32, source: Source) -> Self {
        Self { position, velocity, flown_m: 0.0, source, range_m }
    }
}

/// How far along a unit `direction` it meets an upright box that is as deep as it is wide.
fn distance_to_body(from: Vec3, direction: Vec3, foot: Vec3, half_m: f32, height_m: f32) -> Option<f32> {
    let corners = [Vec3::new(-half_m, 0.0, -half_m), Vec3::new(half_m, height_m, half_m)];
    distance_to_box(corners.map(|corner| foot + corner - from), direction)
}

impl Expedition {
    pub(super) fn fly(&mut self, turn: &mut Turn) {
        for index in (0..self.missiles.len()).rev() {
            let missile = self.missiles[index];
            let from = missile.position;
            let direction = missile.velocity.normalize_or(Vec3::Y);
            let reach_m = missile.velocity.length() * STEP_S as f32;
            let on_body = match missile.source {
                Source::Enemy { .. } => {
                    distance_to_body(from, direction, self.body.foot, BODY_RADIUS_M, self.body.eye_m + 0.15)
                        .map(|at_m| (at_m, 0))
                }
                Source::Player { .. } => {
                    let meets = |slot: usize| {
                        let corner = turn.config.tuning.kinds[&turn.things.kind[slot]].boxes[0][1];
                        let margin_m = turn.config.tuning.weapon.bullet_radius_m;
                        Some((
                            distance_to_body(
                                from,
                                direction,
                                self.foes[slot].foot,
                                corner.x + margin_m,
                                corner.y + margin_m,
                            )?,
                            slot,
                        ))
                    };
                    turn.living().filter_map(meets).min_by(|a, b| a.0.total_cmp(&b.0))
                }
            };
            let on_body = on_body.filter(|hit| hit.0 <= reach_m);
            let on_ground = self.terrain.obstruction(from, from + direction * on_body.map_or(reach_m, |hit| hit.0));
            let stop_m = on_ground.or(on_body.map(|hit| hit.0));
            let position = from + direction * stop_m.unwrap_or(reach_m);
            self.missiles[index] = Missile { position, flown_m: missile.flown_m + reach_m, ..missile };
            if stop_m.is_none() && missile.flown_m < missile.range_m {
                continue;
            }
            self.missiles.swap_remove(index);
            let struck = on_body.filter(|_| on_ground.is_none()).map(|hit| hit.1);
            match missile.source {
                Source::Enemy { id, damage } if struck.is_some() => self.wound_player(damage, Some(id), turn),
                Source::Enemy { .. } => {}
                Source::Player { traits, element, shot } => {
                    if self.terrain.is_closing_gate(position) {
                        turn.say(Happening::GateStruck);
                    }
                    // Short of the ground that it entered.
                    let position = position - direction * 0.35 * f32::from(on_ground.is_some());
                    if stop_m.is_some() {
                        turn.say(Happening::Impact { position: position.as_dvec3(), flesh: struck.is_some() });
                    }
                    let on_enemy = if traits.blast_m > 0.0 {
                        self.explode(position, struck, &traits, element, turn)
                    } else {
                        struck.inspect(|&slot| self.strike(slot, &traits, 1.0, element, turn)).is_some()
                    };
                    self.note_landing(shot, on_enemy, turn);
                }
            }
        }
    }

    /// A shot is judged once: when its first pellet hits, or its last misses.
    fn note_landing(&mut self, shot: u32, on_enemy: bool, turn: &mut Turn) {
        let is_last =
            !self.missiles.iter().any(|it| matches!(it.source, Source::Player { shot: other, .. } if other == shot));
        if (on_enemy || is_last) && self.judged_shot.replace(shot) != Some(shot) {
            turn.say(Happening::Landed { on_enemy });
        }
    }
}

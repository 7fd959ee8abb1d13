//! How enemies come at the avatar.

use std::f64::consts::TAU;

use glam::DVec3;

use super::body::Body;
use crate::things::Things;
use crate::{Kind, STEP_S, State, Tuning};

pub(super) fn step(things: &mut Things, avatar: &Body, time_s: f64, tuning: &Tuning) {
    for slot in things.slots() {
        things.position[slot] += things.velocity[slot].as_dvec3() * STEP_S;
        let gap_m = avatar.z - things.position[slot].z;
        if gap_m < -tuning.spawn.remove_behind_m {
            things.remove(slot);
        }
        // Enemies stop at arm's length, which shows once the avatar has fallen and they gather round.
        let walks =
            things.kind[slot].is_enemy() && things.state[slot] == State::Ahead && gap_m > tuning.contact.enemy_m;
        let velocity =
            if walks { approach(things, slot, gap_m, avatar.speed_mps, time_s, tuning) } else { DVec3::ZERO };
        let climb_mps =
            (footing_m(things, slot, tuning) - things.position[slot].y) / f64::from(tuning.avatar.dodge_lag_s);
        things.velocity[slot] = velocity.with_y(climb_mps).as_vec3();
    }
}

/// How high an enemy must be to clear the rock that it is crossing, if any.
fn footing_m(things: &Things, slot: usize, tuning: &Tuning) -> f64 {
    let rock_height_m = f64::from(tuning.kinds[&Kind::Rock].boxes[0][1].y);
    let rocks = things.slots().filter(|&rock| things.kind[rock] == Kind::Rock && things.kind[slot].is_enemy());
    let apart =
        |rock: usize| (things.position[slot].with_y(0.0) - things.position[rock]).length() / tuning.contact.vault_m;
    rocks.map(|rock| rock_height_m * (1.0 - apart(rock) * apart(rock))).fold(0.0, f64::max)
}

fn approach(things: &Things, slot: usize, gap_m: f64, avatar_mps: f64, time_s: f64, tuning: &Tuning) -> DVec3 {
    let traits = &tuning.kinds[&things.kind[slot]];
    let contact = &tuning.contact;
    let x = things.position[slot].x;
    let speed_mps = traits.speed_mps;
    let wanted_mps = if traits.weave_m > 0.0 && gap_m > contact.close_in_m / 2.0 {
        let periods = contact.weave_hz * time_s + f64::from(things.look[slot] % 16) / 16.0;
        (traits.weave_m * libm::sin(TAU * periods) - x) * contact.weave_steering_per_s
    } else if gap_m < contact.close_in_m {
        (contact.beside_m.copysign(x) - x) * (avatar_mps + speed_mps) / gap_m
    } else {
        0.0
    };
    let limit_mps = speed_mps * contact.sideways_share_max;
    let sideways_mps = wanted_mps.clamp(-limit_mps, limit_mps);
    DVec3::new(sideways_mps, 0.0, (speed_mps * speed_mps - sideways_mps * sideways_mps).sqrt())
}

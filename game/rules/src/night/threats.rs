//! Night's things: how they come into the field, and how they move in it.

use std::f32::consts::{PI, TAU};

use glam::{DVec3, Vec2, Vec3, vec2};
use rand::RngExt;
use rand_pcg::Pcg32;

use super::field::apart;
use super::names::{Conduct, Lesson};
use super::step::Step;
use crate::things::CAPACITY;
use crate::{Happening, Kind, Lane, STEP_S, State, Stream, ThingId};

/// How long a thing lingers after its end, for its fall or its lunge.
const LINGERS_S: f64 = 1.0;
pub(super) const BOSS_FALL_S: f64 = 2.5;
/// A corpse loses this share of its speed in each step, and so falls behind.
const CORPSE_DRAG: f32 = 0.008;

/// What night knows of a thing, beside its [`Thing`](crate::Thing).
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Threat {
    pub conduct: Conduct,
    /// Its place in the [field](super::Field).
    pub at: Vec2,
    pub born_s: f64,
    /// Until then only its tell shows, and it takes no looks.
    pub emerges_s: f64,
    /// How much of its time has passed, from 0 to 1.
    pub progress: f32,
    /// How much it has had of the look that it needs, from 0 to 1.
    pub focus: f32,
    pub is_watched: bool,
    pub marked_at_s: Option<f64>,
    /// A bolt is on its way, so it can do no more harm.
    pub is_doomed: bool,
    /// It has reached the player, or screamed.
    pub struck_at_s: Option<f64>,
    pub lesson: Option<Lesson>,
    /// The progress that it makes in a second, before the player's haste.
    pub(super) rate: f32,
    /// The look that it needs, in multiples of a mark's.
    pub(super) look: f32,
    /// A heart's way round the boss at this place, in turns.
    pub(super) orbit: Option<(Vec2, f32)>,
    /// A moth's way, in crossings from the left.
    crossings: f32,
}

impl Threat {
    /// The time until it strikes or leaves, at a haste of 1.
    pub fn seconds_left(&self) -> f32 {
        (1.0 - self.progress) / self.rate
    }
}

#[derive(Clone)]
pub(super) struct Threats {
    /// By the slots of the things.
    pub(super) slots: [Threat; CAPACITY],
    appearances: Pcg32,
}

impl Threats {
    pub(super) fn new(seed: u64) -> Self {
        Self { slots: [Threat::default(); CAPACITY], appearances: Stream::Appearances.seeded(seed) }
    }

    /// `adjust` may change the threat before it is put in the world.
    pub(super) fn spawn(
        &mut self,
        kind: Kind,
        at: Vec2,
        step: &mut Step,
        adjust: impl FnOnce(&mut Threat),
    ) -> Option<ThingId> {
        let traits = &step.table.kinds[&kind];
        let mut threat = Threat {
            conduct: traits.conduct,
            at,
            born_s: step.now_s(),
            emerges_s: step.now_s() + step.table.director.tell_s,
            rate: traits.seconds.map_or(0.0, |seconds| step.leg.haste * step.route.haste / seconds),
            look: traits.look,
            crossings: f32::from(at.x > 0.5),
            ..Threat::default()
        };
        adjust(&mut threat);
        follow_path(&mut threat, 0.0, step);
        let position = settle(&mut threat, kind, step);
        let id = step.run.things.add(kind, position, self.appearances.random(), &step.run.config.tuning)?;
        step.run.things.hit_points[id.slot()] = traits.bolts;
        step.run.things.velocity[id.slot()] = Vec3::NEG_Z * step.runner_mps as f32;
        self.slots[id.slot()] = threat;
        let lane = [Lane::Left, Lane::Centre, Lane::Right][((threat.at.x * 3.0) as usize).min(2)];
        let tile = (-step.runner_z / step.run.config.tuning.track.tile_length_m) as u32 + 1;
        step.announce(Happening::Spawn { id, tile, kind, lane });
        Some(id)
    }

    /// Whether a thing at `place` would be too near to a living one.
    pub(super) fn crowds(&self, place: Vec2, step: &Step) -> bool {
        self.nearest(place, None, step) < step.table.director.apart
    }

    fn nearest(&self, place: Vec2, but: Option<usize>, step: &Step) -> f32 {
        let others = step.run.things.living().filter(|&slot| Some(slot) != but).map(|slot| &self.slots[slot]);
        let settled = others.filter(|other| !matches!(other.conduct, Conduct::Flutters | Conduct::Looms));
        settled.map(|other| apart(other.at, place)).fold(f32::INFINITY, f32::min)
    }

    /// Moves a living thing on by `elapsed_s` of its own time.
    pub(super) fn advance(&mut self, slot: usize, elapsed_s: f32, gaze: Option<Vec2>, step: &mut Step) {
        let mut threat = self.slots[slot];
        threat.progress = (threat.progress + threat.rate * elapsed_s).min(1.0);
        follow_path(&mut threat, elapsed_s, step);
        if let Some(gaze) = gaze.filter(|_| threat.conduct == Conduct::Wails && threat.rate > 0.0) {
            threat.at = self.drift(slot, gaze, elapsed_s, step);
        }
        let position = settle(&mut threat, step.run.things.kind[slot], step);
        let things = &mut step.run.things;
        // A jump, as when the window changes, is no speed to draw ahead with.
        things.velocity[slot] = ((position - things.position[slot]) / STEP_S).as_vec3().clamp_length_max(20.0);
        things.position[slot] = position;
        self.slots[slot] = threat;
    }

    /// Where a banshee goes next. She never covers what the player must look at.
    fn drift(&self, slot: usize, gaze: Vec2, elapsed_s: f32, step: &Step) -> Vec2 {
        let from = self.slots[slot].at;
        let goal = gaze.max(Vec2::splat(0.12)).min(vec2(0.88, 0.66));
        let share = (step.table.motion.banshee_speed * elapsed_s / apart(from, goal).max(1e-6)).min(1.0);
        let to = from.lerp(goal, share);
        let [room_before, room_after] = [from, to].map(|place| self.nearest(place, Some(slot), step));
        if room_after >= room_before.min(step.table.director.apart) { to } else { from }
    }

    /// Moves the things that have come to their end, and removes them in time.
    pub(super) fn clear_away(&self, step: &mut Step) {
        let things = &mut step.run.things;
        for slot in things.slots() {
            let (State::Met { at_s } | State::Killed { at_s }) = things.state[slot] else { continue };
            let kind = things.kind[slot];
            let is_corpse = matches!(things.state[slot], State::Killed { .. }) && step.table.kinds[&kind].is_grounded;
            things.velocity[slot] = match is_corpse {
                true => things.velocity[slot].with_y(0.0) * (1.0 - CORPSE_DRAG),
                false => Vec3::NEG_Z * step.runner_mps as f32,
            };
            things.position[slot] += things.velocity[slot].as_dvec3() * STEP_S;
            let lingers_s = if step.table.bosses.contains_key(&kind) { BOSS_FALL_S } else { LINGERS_S };
            if step.run.time_s - at_s > lingers_s {
                things.remove(slot);
            }
        }
    }
}

/// Moves a moth or an orbiting heart. Any other thing keeps its place.
fn follow_path(threat: &mut Threat, elapsed_s: f32, step: &Step) {
    let motion = &step.table.motion;
    if let Some((centre, turns)) = &mut threat.orbit {
        *turns += elapsed_s / motion.orbit_s;
        threat.at = *centre + Vec2::from_angle(TAU * *turns) * motion.orbit;
    } else if threat.conduct == Conduct::Flutters {
        threat.crossings += elapsed_s / motion.moth_crossing_s;
        let along = 0.5 - 0.5 * libm::cosf(PI * threat.crossings);
        let wave = 0.04 * libm::sinf(3.0 * PI * threat.crossings);
        threat.at = motion.moth_from.lerp(motion.moth_to, along) + Vec2::Y * wave;
    }
}

/// The position of a thing's foot. One on the ground sinks down the field as it nears, so its place is changed too.
fn settle(threat: &mut Threat, kind: Kind, step: &Step) -> DVec3 {
    let traits = &step.table.kinds[&kind];
    let tuning = &step.run.config.tuning;
    let [far_m, near_m] = traits.depth_m;
    let depth_m = far_m + (near_m - far_m) * threat.progress;
    let [min, max] = tuning.kinds[&kind].boxes[0];
    let eye_over_middle_m = tuning.avatar.eye_height_m - min.y.midpoint(max.y);
    if traits.is_grounded {
        threat.at.y = step.field.height_of(-eye_over_middle_m, depth_m);
    }
    (step.field.offset_m(threat.at, depth_m) + Vec3::Y * eye_over_middle_m).as_dvec3() + DVec3::Z * step.runner_z
}

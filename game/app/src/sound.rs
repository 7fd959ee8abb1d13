//! What a run sounds like: it listens to the events, and watches for footfalls and approaching zombies.

use glam::DVec3;
use strum::VariantArray;
use zr_assets::{SAMPLE_RATE_HZ, Sound};
use zr_platform::{Play, Speaker};
use zr_rules::expedition::{Expedition, Mind};
use zr_rules::{Event, Feedback, Happening, Kind, State, World};

const STEPS_PER_S: f64 = 2.6;
/// A zombie gives voice as it crosses each of these distances.
const GROAN_AT_M: [f64; 2] = [34.0, 15.0];
/// In an expedition, while it hunts.
const GROAN_EVERY_S: f64 = 2.5;
const HALF_LOUD_AT_M: f64 = 22.0;
/// Something this far to the side is heard fully there. True angles would put the whole path in the middle.
const FULL_PAN_M: f64 = 3.0;

pub fn speaker() -> Speaker {
    let speaker = Speaker::start(SAMPLE_RATE_HZ, || Sound::VARIANTS.iter().map(|sound| sound.samples()).collect());
    speaker.play(Play { looped: true, ..plain(Sound::Ambience) });
    speaker
}

pub fn plain(sound: Sound) -> Play {
    Play { clip: sound as usize, gain: 1.0, pan: 0.0, pitch: 1.0, looped: false }
}

fn placed(sound: Sound, position: DVec3, world: &World) -> Play {
    let offset = position - world.screen().camera.eye;
    let gain = (HALF_LOUD_AT_M / (HALF_LOUD_AT_M + offset.length())) as f32;
    if world.expedition().is_none() {
        return Play { gain, pan: (offset.x / FULL_PAN_M).clamp(-1.0, 1.0) as f32, ..plain(sound) };
    }
    // Two speakers cannot place a sound behind, so there it is lower.
    let heard = world.screen().camera.rotation.inverse() * offset.as_vec3().normalize_or_zero();
    Play { gain, pan: heard.x, pitch: 1.0 - 0.2 * heard.z.max(0.0), ..plain(sound) }
}

pub fn of_event(event: Event, world: &World) -> Option<Play> {
    Some(match event.happening {
        Happening::Shot => match world.expedition().map(|it| it.arms().load.traits(it.table())) {
            Some(traits) if traits.magazine == 0 => plain(Sound::Dodge),
            Some(traits) => Play { pitch: 1.25 - 0.2 * traits.recoil_deg, ..plain(Sound::Shot) },
            None => plain(Sound::Shot),
        },
        Happening::Blast { position, .. } => placed(Sound::Blast, position, world),
        Happening::Reload | Happening::Swapped { .. } => plain(Sound::Reload),
        Happening::Collected { .. } => plain(Sound::Collect),
        Happening::WindUp { id } => placed(Sound::Snarl, world.thing(id)?.position, world),
        Happening::Impact { position, flesh } => {
            placed(if flesh { Sound::FleshHit } else { Sound::Ricochet }, position, world)
        }
        Happening::Killed { id } => placed(Sound::Kill, world.thing(id)?.position, world),
        Happening::Noticed { .. } if world.config().switches().gaze => match world.config().feedback() {
            Feedback::Full => plain(Sound::Notice),
            Feedback::Subtle => Play { gain: 0.35, ..plain(Sound::Notice) },
            Feedback::None => return None,
        },
        Happening::Avoided { .. } => plain(Sound::Dodge),
        Happening::Crashed { .. } | Happening::Attacked { .. } | Happening::Blasted { .. } => plain(Sound::Damage),
        Happening::Died => plain(Sound::Death),
        Happening::Stage { .. } | Happening::Cleared { .. } => plain(Sound::Stage),
        _ => return None,
    })
}

/// The sounds of the `elapsed_s` that led up to the world's latest frame.
pub fn of_motion(world: &World, elapsed_s: f64, plays: &mut Vec<Play>) {
    let status = world.status();
    let [steps_before, steps] = [status.time_s - elapsed_s, status.time_s].map(|time_s| (time_s * STEPS_PER_S) as u64);
    let is_afoot = world.expedition().map_or(status.lift_m < 0.1, |expedition| expedition.pace_mps() > 2.5);
    if steps > steps_before && status.ending.is_none() && is_afoot {
        let foot = if steps.is_multiple_of(2) { -1.0 } else { 1.0 };
        plays.push(Play {
            pan: 0.15 * foot,
            pitch: 1.0 + 0.06 * foot + 0.03 * (steps % 3) as f32,
            ..plain(Sound::Step)
        });
    }
    for thing in world.things().filter(|thing| thing.kind.is_enemy() && thing.state == State::Ahead) {
        let gap_m = world.screen().camera.eye.z - thing.position.z;
        let closed_m = (status.speed_mps + f64::from(thing.velocity.z)) * elapsed_s;
        let voices = |time_s: f64| (time_s / GROAN_EVERY_S + f64::from(thing.look % 64) / 64.0) as u64;
        let hunts_aloud = |it: &Expedition| {
            it.foe(thing.id).mind == Mind::Hunting && voices(status.time_s) > voices(status.time_s - elapsed_s)
        };
        if world
            .expedition()
            .map_or(GROAN_AT_M.iter().any(|at_m| (gap_m..gap_m + closed_m).contains(at_m)), hunts_aloud)
        {
            let sound = if matches!(thing.kind, Kind::Walker | Kind::Brute | Kind::Spitter) {
                Sound::Groan
            } else {
                Sound::Snarl
            };
            let pitch = if thing.kind == Kind::Brute { 0.65 } else { 0.85 + 0.05 * (thing.look % 7) as f32 };
            let play = placed(sound, thing.position, world);
            plays.push(Play { pitch: pitch * play.pitch, ..play });
        }
    }
}

#[cfg(test)]
mod tests {
    use zr_lab::Headless;
    use zr_players::PlayerKind;
    use zr_rules::{Mode, RunConfig};

    use super::*;

    fn heard(mode: Mode) -> Vec<Play> {
        let mut run = Headless::new(RunConfig::new(mode, 1), PlayerKind::Expert, Default::default());
        let mut plays = Vec::new();
        for _ in 0..120 * 60 {
            let mut events = Vec::new();
            run.frame(&mut |event| events.push(event));
            plays.extend(events.into_iter().filter_map(|event| of_event(event, run.world())));
            of_motion(run.world(), 1.0 / 60.0, &mut plays);
        }
        plays
    }

    #[test]
    fn a_run_has_its_sounds_and_groans_come_from_both_sides() {
        let plays = heard(Mode::Classic);
        let of = |sound: Sound| plays.iter().filter(move |play| play.clip == sound as usize);
        for sound in [Sound::Shot, Sound::FleshHit, Sound::Kill, Sound::Step, Sound::Dodge, Sound::Notice] {
            assert!(of(sound).count() > 5, "{sound:?}");
        }
        assert!(of(Sound::Groan).any(|play| play.pan < -0.6) && of(Sound::Groan).any(|play| play.pan > 0.6));
    }

    #[test]
    fn with_no_effects_a_notice_is_not_heard_either() {
        assert!(heard(Mode::NoEffects).iter().all(|play| play.clip != Sound::Notice as usize));
    }
}

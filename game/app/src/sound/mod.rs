//! Chooses a run's sounds: one for each event that has one, and the footsteps and enemies' voices of each frame.
//!
//! What differs between kinds of simulation is in a file for each, which implements [`ModeSound`] and has one arm in
//! [`mode_of`].

mod expedition;
mod mode;
mod music;
mod night;
mod runner;

use glam::DVec3;
use strum::VariantArray;
use zr_assets::{SAMPLE_RATE_HZ, Sound, Stem};
use zr_platform::{Play, Speaker};
use zr_rules::{Event, Feedback, Happening, Simulation, State, World};

use mode::ModeSound;
pub use mode::plain;
pub use music::{Conductor, Mix};

const STEPS_PER_S: f64 = 2.6;
const HALF_GAIN_AT_M: f64 = 22.0;

/// The clips that loop: the ambience, and then each stem of the music.
pub fn loops() -> impl Iterator<Item = usize> {
    std::iter::once(Sound::Ambience as usize).chain((0..Stem::VARIANTS.len()).map(|stem| Sound::VARIANTS.len() + stem))
}

/// Opens the speaker with every clip loaded. The loops start together and silent, so that the stems stay in time.
pub fn speaker() -> Speaker {
    let speaker = Speaker::start(SAMPLE_RATE_HZ, || {
        let sounds = Sound::VARIANTS.iter().map(|sound| sound.samples());
        sounds.chain(Stem::VARIANTS.iter().map(|stem| stem.samples())).collect()
    });
    for clip in loops() {
        speaker.play(Play { clip, gain: 0.0, looped: true, ..plain(Sound::Ambience) });
    }
    speaker
}

fn mode_of(world: &World) -> &dyn ModeSound {
    match world.simulation() {
        Simulation::Runner(_) => &runner::RunnerSound,
        Simulation::Expedition(expedition) => expedition.as_ref(),
        Simulation::Night(night) => night.as_ref(),
    }
}

/// A sound that comes from a point in the world.
fn positional(sound: Sound, position: DVec3, world: &World) -> Play {
    let camera = &world.screen().camera;
    let offset = position - camera.eye;
    let gain = (HALF_GAIN_AT_M / (HALF_GAIN_AT_M + offset.length())) as f32;
    Play { gain, ..mode_of(world).panned(sound, offset, camera) }
}

/// The sound that an event makes, if it makes one.
pub fn of_event(event: Event, world: &World) -> Option<Play> {
    Some(match event.happening {
        happening if let Some(play) = mode_of(world).own_sound(happening, world) => play,
        Happening::Shot => mode_of(world).shot(),
        Happening::Blast { position, .. } => positional(Sound::Blast, position, world),
        Happening::Reload | Happening::Swapped { .. } => plain(Sound::Reload),
        Happening::Collected { .. } => plain(Sound::Collect),
        Happening::WindUp { id } => positional(Sound::Snarl, world.thing(id)?.position, world),
        Happening::Impact { position, flesh: true } => positional(Sound::FleshHit, position, world),
        Happening::Impact { position, flesh: false } => positional(Sound::Ricochet, position, world),
        Happening::Killed { id } => positional(Sound::Kill, world.thing(id)?.position, world),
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

/// Adds the footsteps and voices of the `elapsed_s` that led up to the world's latest frame.
pub fn of_motion(world: &World, elapsed_s: f64, plays: &mut Vec<Play>) {
    plays.extend(footstep(world, elapsed_s));
    for thing in world.things().filter(|thing| thing.state == State::Ahead) {
        let Some(voice) = thing.kind.voice(thing.look) else { continue };
        if mode_of(world).uses_voice(&thing, world, elapsed_s) {
            let play = positional(voice.sound, thing.position, world);
            plays.push(Play { pitch: voice.pitch * play.pitch, ..play });
        }
    }
}

fn footstep(world: &World, elapsed_s: f64) -> Option<Play> {
    let status = world.status();
    let steps_by = |time_s: f64| (time_s * STEPS_PER_S) as u64;
    let steps = steps_by(status.time_s);
    let is_due = steps > steps_by(status.time_s - elapsed_s);
    let is_running = status.ending.is_none() && mode_of(world).has_footsteps(world);
    let side = if steps.is_multiple_of(2) { -1.0 } else { 1.0 };
    let pitch = 1.0 + 0.06 * side + 0.03 * (steps % 3) as f32;
    (is_due && is_running).then_some(Play { pan: 0.15 * side, pitch, ..plain(Sound::Step) })
}

#[cfg(test)]
mod tests {
    use zr_lab::recording::Headless;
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
    fn at_night_each_thing_is_heard_from_its_side_and_the_music_follows_the_danger() {
        let mut config = RunConfig::new(Mode::Night, 1);
        config.seconds = Some(200.0);
        let mut run = Headless::new(config, PlayerKind::Novice, Default::default());
        let mut conductor = Conductor::default();
        let mut layers_by_things = [(0.0, 0.0); 2];
        while !run.is_over() {
            let mut events = Vec::new();
            run.frame(&mut |event| events.push(event));
            for event in events {
                if let Happening::Spawn { lane, .. } = event.happening {
                    let pan = of_event(event, run.world()).unwrap().pan;
                    assert_eq!(lane as i32 - 1, (pan / 0.43).trunc().clamp(-1.0, 1.0) as i32);
                }
            }
            let mix = conductor.follow(run.world(), 1.0 / 60.0);
            let (sum, frames) = &mut layers_by_things[usize::from(run.world().screen().outlines.len() > 2)];
            *sum += mix[1..].iter().sum::<f32>();
            *frames += 1.0;
        }
        let [calm, crowded] = layers_by_things.map(|(sum, frames)| sum / frames);
        assert!(calm > 0.0 && crowded > 1.3 * calm, "{calm}, {crowded}");
    }

    #[test]
    fn with_no_effects_a_notice_is_not_heard_either() {
        assert!(heard(Mode::NoEffects).iter().all(|play| play.clip != Sound::Notice as usize));
    }
}

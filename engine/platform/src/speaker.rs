//! Plays sound on a thread of its own, so that neither a slow device nor a missing one holds up a frame.

use std::sync::mpsc::{SyncSender, sync_channel};
use std::time::Duration;

use kira::backend::Backend;
use kira::effect::compressor::CompressorBuilder;
use kira::effect::distortion::{DistortionBuilder, DistortionKind};
use kira::sound::static_sound::{StaticSoundData, StaticSoundSettings};
use kira::track::MainTrackBuilder;
use kira::{AudioManager, AudioManagerSettings, Decibels, DefaultBackend, Frame, Tween};

const QUEUE_LENGTH: usize = 32;

/// A request to play one clip.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Play {
    /// An index into the clips given to [`Speaker::start`].
    pub clip: usize,
    pub gain: f32,
    /// From -1 at the left to 1 at the right.
    pub pan: f32,
    pub pitch: f32,
    pub looped: bool,
}

enum Command {
    Play(Play),
    Volume(f32),
}

/// The frame thread's handle on the sound thread. No method blocks.
pub struct Speaker {
    commands: SyncSender<Command>,
    volume: f32,
}

impl Speaker {
    /// `make_clips` gives mono samples. With no sound device it is never called, and nothing is played.
    pub fn start(sample_rate_hz: u32, make_clips: fn() -> Vec<Vec<f32>>) -> Self {
        let (commands, receiver) = sync_channel(QUEUE_LENGTH);
        std::thread::spawn(move || {
            // ALSA would print a screenful about a device that is not there.
            #[cfg(target_os = "linux")]
            let _alsa_errors = alsa::Output::local_error_handler();
            match AudioManager::<DefaultBackend>::new(settings()) {
                Ok(manager) => {
                    let mut mixer = Mixer::new(manager, sample_rate_hz, make_clips());
                    for command in receiver {
                        mixer.apply(command);
                    }
                }
                Err(_) => eprintln!("No sound device was found: playing without sound."),
            }
        });
        Self { commands, volume: f32::NAN }
    }

    pub fn play(&self, play: Play) {
        let _ = self.commands.try_send(Command::Play(play));
    }

    /// From 0 to 1.
    pub fn set_volume(&mut self, volume: f32) {
        if volume != self.volume && self.commands.try_send(Command::Volume(volume)).is_ok() {
            self.volume = volume;
        }
    }
}

/// The compressor turns down many sounds at once, and soft clipping limits the peaks that remain.
fn settings<B: Backend<Settings: Default>>() -> AudioManagerSettings<B> {
    let compressor = CompressorBuilder::new().threshold(-10.0).ratio(8.0).attack_duration(Duration::from_millis(1));
    let main_track_builder = MainTrackBuilder::new()
        .with_effect(compressor)
        .with_effect(DistortionBuilder::new().kind(DistortionKind::SoftClip));
    AudioManagerSettings { main_track_builder, ..Default::default() }
}

struct Mixer<B: Backend> {
    manager: AudioManager<B>,
    clips: Vec<StaticSoundData>,
}

impl<B: Backend> Mixer<B> {
    fn new(manager: AudioManager<B>, sample_rate: u32, clips: Vec<Vec<f32>>) -> Self {
        let clip = |samples: Vec<f32>| {
            let frames = samples.into_iter().map(Frame::from_mono).collect();
            StaticSoundData { sample_rate, frames, settings: StaticSoundSettings::new(), slice: None }
        };
        Self { manager, clips: clips.into_iter().map(clip).collect() }
    }

    fn apply(&mut self, command: Command) {
        let decibels = |gain: f32| Decibels((20.0 * gain.log10()).max(Decibels::SILENCE.0));
        match command {
            // Squaring makes the slider's steps sound even.
            Command::Volume(volume) => {
                self.manager.main_track().set_volume(decibels(volume * volume), Tween::default())
            }
            Command::Play(play) => {
                let sound = self.clips[play.clip]
                    .volume(decibels(play.gain))
                    .panning(play.pan)
                    .playback_rate(f64::from(play.pitch));
                // This fails only when every voice is in use, and then one missing sound is not heard.
                let _ = self.manager.play(if play.looped { sound.loop_region(..) } else { sound });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use kira::backend::Renderer;

    use super::*;

    /// A device whose output the test can read.
    struct TestBackend(Option<Renderer>);

    impl Backend for TestBackend {
        type Settings = ();
        type Error = ();

        fn setup((): (), _: usize) -> Result<(Self, u32), ()> {
            Ok((Self(None), 32_000))
        }

        fn start(&mut self, renderer: Renderer) -> Result<(), ()> {
            self.0 = Some(renderer);
            Ok(())
        }
    }

    /// The left and right peaks of `copies` of a tone at -6 dB.
    fn peaks(volume: f32, copies: usize, pan: f32) -> [f32; 2] {
        let tone = (0..8000).map(|index| 0.5 * (index as f32 * 0.1).sin()).collect();
        let mut mixer = Mixer::new(AudioManager::<TestBackend>::new(settings()).unwrap(), 32_000, vec![tone]);
        let record = |mixer: &mut Mixer<TestBackend>| {
            let renderer = mixer.manager.backend_mut().0.as_mut().unwrap();
            let mut out = vec![0.0; 8000];
            renderer.on_start_processing();
            renderer.process(&mut out, 2);
            out
        };
        mixer.apply(Command::Volume(volume));
        record(&mut mixer);
        for _ in 0..copies {
            mixer.apply(Command::Play(Play { clip: 0, gain: 1.0, pan, pitch: 1.0, looped: false }));
        }
        let out = record(&mut mixer);
        [0, 1].map(|channel| out.iter().skip(channel).step_by(2).fold(0.0, |peak: f32, sample| peak.max(sample.abs())))
    }

    #[test]
    fn a_pile_of_loud_sounds_does_not_clip() {
        assert!(peaks(1.0, 12, 0.0).iter().all(|peak| (0.3..0.95).contains(peak)), "{:?}", peaks(1.0, 12, 0.0));
    }

    #[test]
    fn sounds_are_placed_and_the_volume_goes_down_to_silence() {
        let [left, right] = peaks(1.0, 1, -0.9);
        assert!(left > 2.0 * right);
        assert!(peaks(0.5, 1, 0.0)[0] < 0.3 * peaks(1.0, 1, 0.0)[0]);
        assert_eq!(peaks(0.0, 1, 0.0), [0.0; 2]);
    }
}

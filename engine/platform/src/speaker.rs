//! Plays sound on a thread of its own, so that neither a slow device nor a missing one holds up a frame.
//! A device that is missing, or has stopped, is looked for again.

use std::sync::mpsc::{RecvTimeoutError, SyncSender, sync_channel};
use std::time::{Duration, Instant};

use kira::backend::Backend;
use kira::clock::{ClockHandle, ClockSpeed, ClockTime};
use kira::effect::compressor::CompressorBuilder;
use kira::effect::distortion::{DistortionBuilder, DistortionKind};
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle, StaticSoundSettings};
use kira::track::MainTrackBuilder;
use kira::{AudioManager, AudioManagerSettings, Decibels, DefaultBackend, Frame, Tween};

const QUEUE_LENGTH: usize = 64;
const FADE: Duration = Duration::from_millis(700);
/// Longer than kira itself takes to change to another device.
const CHECK_DEVICE_EVERY: Duration = Duration::from_secs(3);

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

#[derive(Clone, Copy)]
enum Command {
    Play(Play),
    Volume(f32),
    Fade { clip: usize, gain: f32 },
}

/// The frame thread's handle on the sound thread. No method blocks.
pub struct Speaker {
    commands: SyncSender<Command>,
    volume: f32,
}

impl Speaker {
    /// `make_clips` gives mono samples. It is not called until there is a sound device.
    pub fn start(sample_rate_hz: u32, make_clips: fn() -> Vec<Vec<f32>>) -> Self {
        let (commands, receiver) = sync_channel(QUEUE_LENGTH);
        std::thread::spawn(move || {
            let mut output = Output::new(sample_rate_hz, make_clips);
            output.check_device(open_device);
            if output.mixer.is_none() {
                eprintln!("No sound device was found: playing without sound.");
            }
            let mut check_at = Instant::now() + CHECK_DEVICE_EVERY;
            loop {
                match receiver.recv_timeout(check_at.saturating_duration_since(Instant::now())) {
                    Ok(command) => output.apply(command),
                    Err(RecvTimeoutError::Timeout) => {
                        output.check_device(open_device);
                        check_at = Instant::now() + CHECK_DEVICE_EVERY;
                    }
                    Err(RecvTimeoutError::Disconnected) => return,
                }
            }
        });
        Self { commands, volume: f32::NAN }
    }

    pub fn play(&self, play: Play) {
        let _ = self.commands.try_send(Command::Play(play));
    }

    /// Fades a clip that is looping to a new gain. Returns false if the queue was full, and it must be asked again.
    pub fn fade_loop(&self, clip: usize, gain: f32) -> bool {
        self.commands.try_send(Command::Fade { clip, gain }).is_ok()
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

fn open_device() -> Option<AudioManager> {
    // ALSA would print a screenful about a device that is not there.
    #[cfg(target_os = "linux")]
    let _alsa_errors = alsa::Output::local_error_handler();
    AudioManager::<DefaultBackend>::new(settings()).ok()
}

/// The device, if there is one, and what it takes to carry on with another.
struct Output<B: Backend> {
    mixer: Option<Mixer<B>>,
    sample_rate_hz: u32,
    make_clips: fn() -> Vec<Vec<f32>>,
    clips: Option<Vec<StaticSoundData>>,
    volume: Option<f32>,
    loops: Vec<Play>,
}

impl<B: Backend> Output<B> {
    fn new(sample_rate_hz: u32, make_clips: fn() -> Vec<Vec<f32>>) -> Self {
        Self { mixer: None, sample_rate_hz, make_clips, clips: None, volume: None, loops: Vec::new() }
    }

    fn apply(&mut self, command: Command) {
        match command {
            Command::Volume(volume) => self.volume = Some(volume),
            Command::Play(play) => self.loops.extend(play.looped.then_some(play)),
            Command::Fade { clip, gain } => {
                for play in self.loops.iter_mut().filter(|play| play.clip == clip) {
                    play.gain = gain;
                }
            }
        }
        if let Some(mixer) = &mut self.mixer {
            mixer.apply(command);
        }
    }

    /// Opens a device, unless one has played since the last call. kira gives up for good, and without a word, if it
    /// finds no other device at the moment when it loses one.
    fn check_device(&mut self, open: impl FnOnce() -> Option<AudioManager<B>>) {
        if self.mixer.as_mut().is_some_and(Mixer::has_played) {
            return;
        }
        // A device may allow only one stream at a time.
        self.mixer = None;
        let Some(manager) = open() else { return };
        let clips = self.clips.get_or_insert_with(|| sounds_of((self.make_clips)(), self.sample_rate_hz));
        self.mixer = Mixer::new(manager, clips.clone());
        if let Some(mixer) = &mut self.mixer {
            for command in
                self.volume.map(Command::Volume).into_iter().chain(self.loops.iter().copied().map(Command::Play))
            {
                mixer.apply(command);
            }
        }
    }
}

fn sounds_of(clips: Vec<Vec<f32>>, sample_rate: u32) -> Vec<StaticSoundData> {
    let sound = |samples: Vec<f32>| {
        let frames = samples.into_iter().map(Frame::from_mono).collect();
        StaticSoundData { sample_rate, frames, settings: StaticSoundSettings::new(), slice: None }
    };
    clips.into_iter().map(sound).collect()
}

struct Mixer<B: Backend> {
    manager: AudioManager<B>,
    clips: Vec<StaticSoundData>,
    /// It runs only while the device takes samples.
    clock: ClockHandle,
    checked_at: ClockTime,
    /// The sounds that loop, each with its clip.
    loops: Vec<(usize, StaticSoundHandle)>,
}

impl<B: Backend> Mixer<B> {
    fn new(mut manager: AudioManager<B>, clips: Vec<StaticSoundData>) -> Option<Self> {
        let mut clock = manager.add_clock(ClockSpeed::TicksPerSecond(1.0)).ok()?;
        clock.start();
        Some(Self { manager, clips, checked_at: clock.time(), clock, loops: Vec::new() })
    }

    /// Since the last call.
    fn has_played(&mut self) -> bool {
        let time = self.clock.time();
        std::mem::replace(&mut self.checked_at, time) != time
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
                let playing = self.manager.play(if play.looped { sound.loop_region(..) } else { sound });
                self.loops.extend(playing.ok().filter(|_| play.looped).map(|handle| (play.clip, handle)));
            }
            Command::Fade { clip, gain } => {
                for (_, handle) in self.loops.iter_mut().filter(|looping| looping.0 == clip) {
                    handle.set_volume(decibels(gain), Tween { duration: FADE, ..Tween::default() });
                }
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

    /// Its one clip is a tone at -6 dB.
    fn output() -> Output<TestBackend> {
        Output::new(32_000, || vec![(0..8000).map(|index| 0.5 * (index as f32 * 0.1).sin()).collect()])
    }

    fn device() -> Option<AudioManager<TestBackend>> {
        AudioManager::new(settings()).ok()
    }

    /// Lets the device play a while, and returns the left and right peaks.
    fn listen(output: &mut Output<TestBackend>) -> [f32; 2] {
        let renderer = output.mixer.as_mut().unwrap().manager.backend_mut().0.as_mut().unwrap();
        let mut out = vec![0.0; 8000];
        renderer.on_start_processing();
        renderer.process(&mut out, 2);
        [0, 1].map(|channel| out.iter().skip(channel).step_by(2).fold(0.0, |peak: f32, sample| peak.max(sample.abs())))
    }

    fn tone(pan: f32, looped: bool) -> Command {
        Command::Play(Play { clip: 0, gain: 1.0, pan, pitch: 1.0, looped })
    }

    fn peaks(volume: f32, copies: usize, pan: f32) -> [f32; 2] {
        let mut output = output();
        output.check_device(device);
        output.apply(Command::Volume(volume));
        listen(&mut output);
        for _ in 0..copies {
            output.apply(tone(pan, false));
        }
        listen(&mut output)
    }

    #[test]
    fn a_device_that_comes_late_or_comes_back_plays_the_loops_at_the_volume_and_no_stale_sound() {
        let mut output = output();
        output.check_device(|| None);
        for command in [Command::Volume(0.5), tone(-1.0, true), tone(1.0, false)] {
            output.apply(command);
        }
        for _ in 0..2 {
            output.check_device(device);
            listen(&mut output);
            let [left, right] = listen(&mut output);
            assert!((0.01..0.2).contains(&left) && right < 1e-6, "{left}, {right}");
            output.check_device(|| panic!("a device that plays is kept"));
            // It has taken no samples since.
            output.check_device(|| None);
            assert!(output.mixer.is_none());
        }
    }

    #[test]
    fn a_silent_loop_is_faded_in_and_keeps_its_gain_on_the_next_device() {
        let mut output = output();
        output.check_device(device);
        output.apply(Command::Play(Play { clip: 0, gain: 0.0, pan: 0.0, pitch: 1.0, looped: true }));
        assert_eq!(listen(&mut output), [0.0; 2]);
        output.apply(Command::Fade { clip: 0, gain: 1.0 });
        let rising = [(); 8].map(|()| listen(&mut output)[0]);
        assert!(rising[0] < 0.05 && rising[7] > 0.1, "{rising:?}");
        output.mixer = None;
        output.check_device(device);
        assert!(listen(&mut output)[0] > 0.1);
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

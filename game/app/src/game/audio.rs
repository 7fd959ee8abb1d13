//! Holds a frame's sounds back until the frame has been presented, and then plays them at the player's volumes.

use zr_assets::Sound;
use zr_platform::{Play, Speaker};
use zr_rules::Event;

use crate::run::Run;
use crate::sound::{self, Conductor, Mix};
use crate::store::Settings;

#[derive(Default)]
pub struct Audio {
    /// What the music should be now.
    pub mix: Mix,
    /// Absent in tests.
    speaker: Option<Speaker>,
    queued: Vec<Play>,
    conductor: Conductor,
    /// The gains that the speaker has for the loops.
    loop_gains: Vec<f32>,
}

impl Audio {
    pub fn open_speaker(&mut self) {
        self.speaker = Some(sound::speaker());
        self.loop_gains = sound::loops().map(|_| 0.0).collect();
    }

    pub fn click(&mut self) {
        self.queued.push(sound::plain(Sound::Click));
    }

    /// Queues the sounds of the step that `run` has just made, in which `events` happened.
    pub fn listen(&mut self, events: &[Event], run: &Run) {
        let elapsed_s = run.clock.game_s - run.clock.previous_s;
        self.queued.extend(events.iter().filter_map(|&event| sound::of_event(event, &run.world)));
        sound::of_motion(&run.world, elapsed_s, &mut self.queued);
        self.mix = self.conductor.follow(&run.world, elapsed_s as f32);
    }

    pub fn play_queued(&mut self, settings: &Settings, is_muted: bool) {
        let Some(speaker) = &mut self.speaker else { return self.queued.clear() };
        // Squaring makes a slider's steps sound even.
        let [music, effects, ambience] =
            [settings.sound.music, settings.sound.effects, settings.sound.ambience].map(|volume| volume * volume);
        for play in self.queued.drain(..) {
            speaker.play(Play { gain: play.gain * effects, ..play });
        }
        let wanted = std::iter::once(ambience).chain(self.mix.map(|gain| gain * music));
        for ((clip, wanted), gain) in sound::loops().zip(wanted).zip(&mut self.loop_gains) {
            if wanted != *gain && speaker.fade_loop(clip, wanted) {
                *gain = wanted;
            }
        }
        speaker.set_volume(if is_muted { 0.0 } else { settings.volume });
    }
}

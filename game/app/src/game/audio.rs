//! Holds a frame's sounds back until the frame has been presented, and then plays them.

use zr_assets::Sound;
use zr_platform::{Play, Speaker};
use zr_rules::Event;

use crate::run::Run;
use crate::sound;

#[derive(Default)]
pub struct Audio {
    /// Absent in tests.
    speaker: Option<Speaker>,
    queued: Vec<Play>,
}

impl Audio {
    pub fn open_speaker(&mut self) {
        self.speaker = Some(sound::speaker());
    }

    pub fn click(&mut self) {
        self.queued.push(sound::plain(Sound::Click));
    }

    /// Queues the sounds of the step that `run` has just made, in which `events` happened.
    pub fn listen(&mut self, events: &[Event], run: &Run) {
        self.queued.extend(events.iter().filter_map(|&event| sound::of_event(event, &run.world)));
        sound::of_motion(&run.world, run.clock.game_s - run.clock.previous_s, &mut self.queued);
    }

    pub fn play_queued(&mut self, volume: f32) {
        let Some(speaker) = &mut self.speaker else { return self.queued.clear() };
        for play in self.queued.drain(..) {
            speaker.play(play);
        }
        speaker.set_volume(volume);
    }
}

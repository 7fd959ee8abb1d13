//! Counts and score, kept by listening to the events.

use crate::tuning::Score;
use crate::{Happening, Mode, Options, RunConfig, Summary, ThingId, View};

#[derive(Clone, Debug)]
pub(crate) struct Tally {
    counts: Summary,
    /// Things noticed since the avatar was last hurt.
    streak: u32,
}

impl Tally {
    pub(crate) fn new(config: &RunConfig) -> Self {
        let seed = config.seed;
        let mode = config.mode;
        let standard_rules = is_standard(mode, &config.options);
        let gaze_delay_ms = config.gaze_delay.fixed_ms;
        let gaze_jitter_ms = config.gaze_delay.jitter_ms;
        let counts = Summary { seed, mode, standard_rules, gaze_delay_ms, gaze_jitter_ms, ..Summary::default() };
        Self { counts, streak: 0 }
    }

    pub(crate) fn note_options(&mut self, options: &Options) {
        self.counts.standard_rules &= is_standard(self.counts.mode, options);
    }

    pub(crate) fn note_pause(&mut self) {
        self.counts.pauses += 1;
    }

    pub(crate) fn note(&mut self, happening: &Happening, score: &Score, is_noticed: impl Fn(ThingId) -> bool) {
        let multiplier = u64::from(self.multiplier(score));
        let counts = &mut self.counts;
        match *happening {
            Happening::Spawn { kind, .. } | Happening::Arrival { kind, .. } => {
                counts.spawned += 1;
                counts.enemies += u32::from(kind.is_enemy());
            }
            Happening::Noticed { .. } | Happening::NoticedAt { .. } => {
                counts.noticed += 1;
                counts.score += score.notice * multiplier;
                self.streak += 1;
            }
            Happening::Killed { id } => {
                counts.kills += 1;
                counts.score += if is_noticed(id) { score.kill_noticed * multiplier } else { score.kill_unnoticed };
            }
            Happening::Avoided { .. } => counts.avoided += 1,
            Happening::Crashed { .. } | Happening::Attacked { .. } | Happening::Blasted { .. } => self.streak = 0,
            Happening::Died => counts.deaths += 1,
            _ => {}
        }
    }

    /// Counts a notice that the player did not earn.
    pub(crate) fn note_free_notice(&mut self) {
        self.counts.noticed += 1;
    }

    pub(crate) fn multiplier(&self, score: &Score) -> u32 {
        (1 + self.streak / score.streak_step).min(score.multiplier_max)
    }

    pub(crate) fn summary(&self, seconds: f64, bonus: u64) -> Summary {
        Summary { seconds, score: self.counts.score + bonus, ..self.counts }
    }
}

/// Night is made for the eyes alone, and keeps its things' sizes at any field of view. In the runner's modes the eyes aim
/// better than a hand, and the view changes the size of every target.
fn is_standard(mode: Mode, options: &Options) -> bool {
    let has_own_view = options.comfort.field_of_view != 1.0;
    options.has_standard_rules()
        && match mode {
            Mode::Night => true,
            Mode::Expedition => !has_own_view,
            _ => !has_own_view && !options.eyes_only.on && options.view == View::First,
        }
}

//! A simulated player's run, shown behind the menus. It comes to rest while nobody is there, to save power.

use zr_gaze::Geometry;
use zr_players::PlayerKind;
use zr_rules::{Mode, Options, RunConfig};

use crate::run::Run;

const SEED: u64 = 3;
const PACE: f64 = 0.45;
/// The backdrop moves for this long after the last activity, and then takes `SLOWING_S` to stop.
const MOVING_S: f64 = 1.5;
const SLOWING_S: f64 = 1.0;

pub struct Backdrop {
    pub run: Run,
    /// When there was last input, or play.
    pub active_at_s: f64,
}

impl Default for Backdrop {
    fn default() -> Self {
        let mut config = RunConfig::new(Mode::Classic, SEED);
        config.invulnerable = true;
        Self { run: Run::new(config, Geometry::default(), Some(PlayerKind::Expert.into())), active_at_s: 0.0 }
    }
}

impl Backdrop {
    /// How fast time passes for whatever is only a background, from 1 down to 0.
    pub fn time_rate(&self, now_s: f64) -> f64 {
        ((self.active_at_s + MOVING_S + SLOWING_S - now_s) / SLOWING_S).clamp(0.0, 1.0)
    }

    /// The backdrop takes the look of the player's options, but not their rules. With a `preview_pace` it is the
    /// preview of head movement, on an empty path.
    pub fn step(&mut self, own: Options, preview_pace: Option<f64>, geometry: Geometry, now_s: f64) {
        let mut options = Options::default();
        options.head = own.head;
        options.weapon_sway = own.weapon_sway;
        options.comfort = own.comfort;
        options.calm = own.calm;
        options.feedback = own.feedback;
        options.pace = preview_pace.unwrap_or(PACE);
        if preview_pace.is_some() {
            options.chances.thing = 0.0;
        }
        self.run.send_changes(geometry, options);
        self.run.clock.advance(now_s, self.time_rate(now_s));
        self.run.step(&mut Vec::new(), None);
    }
}

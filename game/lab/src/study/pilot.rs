//! A simulated participant. It really plays; what it answers is drawn by chance and means nothing.

use rand::RngExt;
use rand::seq::IndexedRandom;
use zr_gaze::Geometry;
use zr_players::{Player, PlayerKind};

use super::messages::{Prompt, Reply};
use super::questionnaire::Answer;
use super::random;
use super::session::Session;
use crate::files::Fault;
use crate::recording::{Headless, Source};

const PRACTICE_S: f64 = 20.0;
/// Each simulated participant's detection threshold for added delay is drawn from this range.
const THRESHOLDS_MS: std::ops::Range<f64> = 40.0..120.0;

/// A Weibull curve that is 79.4% at the threshold.
pub(super) fn chance_right(delay_ms: f64, threshold_ms: f64) -> f64 {
    1.0 - 0.5 * 0.412_f64.powf((delay_ms / threshold_ms).powi(2))
}

/// Takes the session to its end, with no window.
pub fn pilot(session: &mut Session, kind: PlayerKind) -> Result<(), Fault> {
    let mut rng = random::stream(session.number().into(), session.participant.study.seed);
    let threshold_ms = rng.random_range(THRESHOLDS_MS);
    let mut delays_ms = [0.0; 2];
    loop {
        let reply = match session.prompt() {
            Prompt::Finished => return session.close(),
            Prompt::Page { .. } | Prompt::Cue(_) | Prompt::Calibration { .. } => Reply::Continue,
            Prompt::Question { item, .. } => {
                let option = item.options().choose(&mut rng).map(|option| option.1.clone());
                Reply::Answer(option.or(Some(Answer::Text("(simulated)".into()))))
            }
            Prompt::Choice { .. } => {
                let is_right = rng.random_bool(chance_right(delays_ms[0] - delays_ms[1], threshold_ms));
                Reply::Choice { second: is_right == (delays_ms[1] > delays_ms[0]) }
            }
            Prompt::Play(life) => {
                let mut config = life.config;
                delays_ms = [delays_ms[1], config.gaze_delay.fixed_ms];
                config.seconds.get_or_insert(PRACTICE_S);
                // A player who cannot stay alive must still get to the end of a practice.
                config.invulnerable |= life.is_practice;
                let mut run =
                    Headless::with_rates(config, Player::new(kind, rng.random()), Geometry::default(), 60.0, 60.0);
                let source = Source::SimulatedPlayer(kind.to_string());
                run.record(session.start_play(), source, &mut |_| {})?;
                Reply::Played(run.world().summary())
            }
        };
        session.reply(reply);
        session.check()?;
    }
}

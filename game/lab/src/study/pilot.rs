//! A simulated participant. It really plays; what it answers is drawn by chance and means nothing.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;
use zr_gaze::Geometry;
use zr_players::{Player, PlayerKind};

use super::item::Answer;
use super::messages::{Prompt, Reply};
use super::participant::Participant;
use super::random;
use super::session::Session;
use crate::files::Fault;
use crate::recording::{Assumed, Headless, Source};

const PRACTICE_S: f64 = 20.0;
/// Each simulated participant's detection threshold for added delay is drawn from this range.
const THRESHOLDS_MS: std::ops::Range<f64> = 40.0..120.0;

/// A Weibull curve that is 79.4% at the threshold.
pub(super) fn chance_right(delay_ms: f64, threshold_ms: f64) -> f64 {
    1.0 - 0.5 * 0.412_f64.powf((delay_ms / threshold_ms).powi(2))
}

/// The delay that a simulated participant detects in 79.4% of trials. `None` for a person.
pub(crate) fn simulated_threshold_ms(participant: &Participant) -> Option<f64> {
    participant.simulated_player.as_ref().map(|_| observer(participant).0)
}

/// The participant's threshold, and the random numbers for all else that they do.
fn observer(participant: &Participant) -> (f64, Pcg32) {
    let mut rng = random::stream(participant.number.into(), participant.study.seed);
    (rng.random_range(THRESHOLDS_MS), rng)
}

/// Takes the session to its end, with no window.
pub fn pilot(session: &mut Session, kind: PlayerKind) -> Result<(), Fault> {
    let (threshold_ms, mut rng) = observer(&session.participant);
    let mut delays_ms = [0.0; 2];
    let (geometry, assumed) = viewing(session.viewing());
    loop {
        let reply = match session.prompt() {
            Prompt::Finished | Prompt::EndedEarly { .. } => return session.close(),
            Prompt::Page { .. } | Prompt::Cue(_) | Prompt::Calibration { .. } | Prompt::Validation { .. } => {
                Reply::Continue
            }
            Prompt::Consent { .. } => Reply::Consent { is_given: true },
            Prompt::Question { item, .. } => {
                let option = item.eligible_answers().choose(&mut rng).cloned();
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
                let mut run = Headless::with_rates(config, Player::new(kind, rng.random()), geometry, 60.0, 60.0);
                run.assumed = assumed;
                let source = Source::SimulatedPlayer(kind.to_string());
                run.record(session.start_play(), source, &mut |_| {})?;
                Reply::Played(run.world().summary())
            }
        };
        session.reply(reply);
        session.check()?;
    }
}

/// The usual screen, with the size and the distance that the study states.
fn viewing([diagonal_in, distance_cm]: [Option<f32>; 2]) -> (Geometry, Assumed) {
    let mut geometry = Geometry::default();
    if let Some(diagonal_in) = diagonal_in {
        let scale = diagonal_in * 25.4 / glam::Vec2::from(geometry.monitor_mm).length();
        geometry.monitor_mm = geometry.monitor_mm.map(|mm| mm * scale);
    }
    geometry.distance_mm = distance_cm.map_or(geometry.distance_mm, |cm| cm * 10.0);
    (geometry, Assumed { screen_size: diagonal_in.is_none(), distance: distance_cm.is_none() })
}

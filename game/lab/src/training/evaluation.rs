//! How good a trained model is, as JSON and as text.

use std::fmt;
use std::path::PathBuf;

use serde::Serialize;
use zr_rules::expedition::{Edition, Origin};

use super::trial::Outcome;

/// The root mean square error of the predicted turn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Errors {
    pub learned: f64,
    /// Of least squares on the same inputs.
    pub linear: f64,
    pub direct: f64,
    pub still: f64,
}

/// A model's error on the recordings that were held out of its training, and how well it steers.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Evaluation {
    pub version: u32,
    pub trained_on: Origin,
    pub held_out: Vec<PathBuf>,
    pub held_out_minutes: f64,
    /// No participant or sitting has recordings on both sides.
    pub holds_out_people: bool,
    /// That of the play in closed loop.
    pub edition: Edition,
    pub horizon_s: f64,
    pub held_out_error_deg: Errors,
    /// The direct camera's damping that fits the training recordings best.
    pub direct_damping_per_s: f64,
    pub styles: usize,
    pub silhouette: Option<f64>,
    /// The simulated expert's play under each camera, with this model steering `learned`.
    #[serde(serialize_with = "by_name")]
    pub closed_loop_simulated: Vec<(String, Outcome)>,
    pub warnings: Vec<String>,
}

fn by_name<S: serde::Serializer>(outcomes: &[(String, Outcome)], out: S) -> Result<S::Ok, S::Error> {
    out.collect_map(outcomes.iter().map(|(name, outcome)| (name, outcome)))
}

impl Errors {
    /// The share by which the model's error is below the better of `direct` and `still`.
    pub fn gain(&self) -> f64 {
        1.0 - self.learned / self.direct.min(self.still).max(1e-9)
    }
}

impl fmt::Display for Evaluation {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Origin { simulated, recordings, minutes, .. } = self.trained_on;
        let errors = self.held_out_error_deg;
        let who = if simulated { "simulated players" } else { "people" };
        writeln!(out, "Trained on {minutes:.1} minutes of {who}. Recordings: {recordings}.")?;
        let silhouette = self.silhouette.map(|it| format!(", with a silhouette of {it:.2}")).unwrap_or_default();
        writeln!(out, "Play styles: {}{silhouette}.\n", self.styles)?;
        writeln!(
            out,
            "Error in predicting the hand's turn of the next {} s, over {:.1} minutes held out. Recordings: {}.",
            self.horizon_s,
            self.held_out_minutes,
            self.held_out.len()
        )?;
        if !self.holds_out_people {
            writeln!(out, "They are of the same players as the rest, so this is not the error for a new one.")?;
        }
        let verdict = if errors.gain() > 0.0 { "less" } else { "MORE" };
        writeln!(
            out,
            "learned  {:6.2} degrees, {:.0}% {verdict} than the better of direct and still",
            errors.learned,
            100.0 * errors.gain().abs()
        )?;
        writeln!(out, "linear   {:6.2}, on the same inputs", errors.linear)?;
        writeln!(out, "direct   {:6.2}, at a damping of {:.2} a second", errors.direct, self.direct_damping_per_s)?;
        writeln!(
            out,
            "still    {:6.2}\n\nIn closed loop, played by the simulated expert in edition {}:\n{}",
            errors.still,
            self.edition,
            Outcome::HEADING
        )?;
        for (camera, outcome) in &self.closed_loop_simulated {
            writeln!(out, "{camera:<10}{outcome}")?;
        }
        Ok(())
    }
}

//! The players that can be asked for by name, and the tracker that watches them.

use std::fmt;
use std::str::FromStr;

use glam::Vec2;
use strum::{Display, EnumString, VariantNames};

use crate::tracker::TrackerErrors;

/// A tracker that is further off than this is taken to be a webcam.
const WEBCAM_ABOVE_DEG: f32 = 2.0;

/// The players that can be asked for by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[non_exhaustive]
pub enum PlayerKind {
    Expert,
    Novice,
    /// Never looks or shoots.
    Blind,
    /// Looks at the middle of a third of the screen, and never shoots.
    StareLeft,
    StareCentre,
    StareRight,
    /// Scans the window in rows, whatever is there, and never shoots.
    Sweep,
}

/// A simulated player as the command line names it: one of the kinds, or `stare:X,Y`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlayerSpec {
    pub kind: PlayerKind,
    /// Where a staring player looks instead, in fractions of the window.
    pub stares_at: Option<Vec2>,
    /// How far off the tracker is. `None` gives the player's own tracker, whose error the game is not told.
    pub tracker_error_deg: Option<f32>,
}

impl PlayerSpec {
    pub fn has_webcam(&self) -> bool {
        self.tracker_error_deg.is_some_and(|error_deg| error_deg > WEBCAM_ABOVE_DEG)
    }

    pub(crate) fn tracker_errors(&self) -> Option<TrackerErrors> {
        let errors = TrackerErrors::offset_by(self.tracker_error_deg?);
        Some(if self.has_webcam() { TrackerErrors { noise: 1.5, drift: 0.5, ..errors } } else { errors })
    }
}

impl From<PlayerKind> for PlayerSpec {
    fn from(kind: PlayerKind) -> Self {
        Self { kind, stares_at: None, tracker_error_deg: None }
    }
}

impl FromStr for PlayerSpec {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim().to_lowercase();
        let Some(place) = text.strip_prefix("stare:") else {
            let unknown = |_| format!("expected {}, or stare:X,Y", PlayerKind::VARIANTS.join(", "));
            return text.parse::<PlayerKind>().map(Self::from).map_err(unknown);
        };
        let fraction = |text: &str| text.trim().parse().ok().filter(|number| (0.0..=1.0).contains(number));
        let place = place.split_once(',').and_then(|(x, y)| Some(Vec2::new(fraction(x)?, fraction(y)?)));
        let place = place.ok_or("expected two fractions of the window from 0 to 1, like stare:0.5,0.25")?;
        Ok(Self { stares_at: Some(place), ..PlayerKind::StareCentre.into() })
    }
}

impl fmt::Display for PlayerSpec {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.stares_at {
            Some(Vec2 { x, y }) => write!(out, "stare:{x},{y}")?,
            None => write!(out, "{}", self.kind)?,
        }
        self.tracker_error_deg.map_or(Ok(()), |error_deg| write!(out, ", {error_deg} degrees off"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stare_is_two_fractions_however_it_is_typed() {
        for text in ["stare:0.25,1", " Stare: .25 , 1.0 "] {
            assert_eq!(text.parse::<PlayerSpec>().unwrap().to_string(), "stare:0.25,1");
        }
        for text in ["stare:", "stare:0.5", "stare:2,0", "stare:nan,0", "stare:0,5,0,5"] {
            assert!(text.parse::<PlayerSpec>().unwrap_err().contains("two fractions"), "{text}");
        }
        assert!("stare".parse::<PlayerSpec>().unwrap_err().contains("sweep, or stare:X,Y"));
    }
}

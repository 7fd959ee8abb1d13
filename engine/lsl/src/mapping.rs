//! What the user says of a stream whose description does not say enough.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Whatever is absent is taken from the stream's description. If any channel of a point is named, then no other is
/// used for one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Mapping {
    /// The only stream that the rest holds for. It is also the one to take when the command line names none.
    pub stream: Option<String>,
    /// The point of both eyes, or of the only one.
    pub x: Option<ChannelName>,
    pub y: Option<ChannelName>,
    pub left_x: Option<ChannelName>,
    pub left_y: Option<ChannelName>,
    pub right_x: Option<ChannelName>,
    pub right_y: Option<ChannelName>,
    pub left_pupil: Option<ChannelName>,
    pub right_pupil: Option<ChannelName>,
    /// A sample is lost while this channel is below `confidence_min`.
    pub confidence: Option<ChannelName>,
    /// The same for one eye.
    pub left_confidence: Option<ChannelName>,
    pub right_confidence: Option<ChannelName>,
    pub confidence_min: Option<f64>,
    pub unit: Option<Unit>,
    pub origin: Option<Origin>,
    /// The size of the screen in the tracker's pixels, if that is not the monitor's.
    pub screen_px: Option<[u32; 2]>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a channel is named by its label in quotes, or by its number from 1")]
pub enum ChannelName {
    /// Counted from 1.
    Number(usize),
    Label(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Unit {
    /// Of the screen's width and height.
    Fractions,
    Pixels,
}

/// Where on the screen (0, 0) lies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Origin {
    /// With y downward. Under the other two it grows upward.
    #[default]
    TopLeft,
    BottomLeft,
    Centre,
}

impl Mapping {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// The first key that cannot be right for any stream, and why.
    pub fn fault(&self) -> Option<(&'static str, String)> {
        for [(x_key, x), (y_key, y)] in self.points() {
            match (x, y) {
                (Some(_), None) => return Some((x_key, format!("needs {y_key} beside it"))),
                (None, Some(_)) => return Some((y_key, format!("needs {x_key} beside it"))),
                _ => {}
            }
        }
        let others = [
            ("left_pupil", &self.left_pupil),
            ("right_pupil", &self.right_pupil),
            ("confidence", &self.confidence),
            ("left_confidence", &self.left_confidence),
            ("right_confidence", &self.right_confidence),
        ];
        let mut channels = self.points().into_iter().flatten().chain(others);
        if let Some((key, _)) = channels.find(|(_, name)| **name == Some(ChannelName::Number(0))) {
            return Some((key, "must be 1 or more, since channels count from 1".into()));
        }
        if self.confidence_min.is_some_and(|least| !least.is_finite()) {
            return Some(("confidence_min", "must be a number".into()));
        }
        self.screen_px.filter(|size| size.contains(&0)).map(|_| ("screen_px", "cannot be 0".into()))
    }

    /// The keys and channels of x and y: for both eyes, the left and the right.
    pub(crate) fn points(&self) -> [[(&'static str, &Option<ChannelName>); 2]; 3] {
        [
            [("x", &self.x), ("y", &self.y)],
            [("left_x", &self.left_x), ("left_y", &self.left_y)],
            [("right_x", &self.right_x), ("right_y", &self.right_y)],
        ]
    }

    pub(crate) fn names_a_point(&self) -> bool {
        self.points().iter().flatten().any(|(_, name)| name.is_some())
    }
}

impl fmt::Display for ChannelName {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(out),
            Self::Label(label) => write!(out, "{label:?}"),
        }
    }
}

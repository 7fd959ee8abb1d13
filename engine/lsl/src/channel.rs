//! What one channel holds, judged by its description. The words are those of XDF's "Gaze Meta Data", and of the
//! connectors that `docs/trackers.md` lists.

use labstream::StreamInfo;

use crate::Unit;

/// The words that may stand beside "x" or "y" in the label of a point on the screen. Any other word means that the
/// channel holds something else, as in `pixelsPerDegreeX` or `left_pupil_x`.
const POINT_WORDS: [&str; 20] = [
    "left", "right", "l", "r", "both", "eye", "gaze", "point", "pos", "position", "screen", "on", "display", "area",
    "norm", "pog", "por", "px", "pixels", "raw",
];
const FRACTION_UNITS: [&str; 4] = ["norm", "screencoords", "fraction", "relative"];
/// These say nothing, so the values must decide.
const VAGUE_UNITS: [&str; 8] = ["", "screen", "unknown", "none", "n/a", "au", "a.u.", "arbitrary"];

/// A channel as its stream describes it. What is not described is empty.
#[derive(Clone, Debug, Default)]
pub(crate) struct Channel {
    pub(crate) label: String,
    /// This and the rest are in lower case.
    pub(crate) kind: String,
    pub(crate) unit: String,
    pub(crate) eye: String,
    pub(crate) coordinate_system: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Quantity {
    X,
    Y,
    Pupil,
    Confidence,
    /// The device's own time of the sample.
    DeviceTime,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Both,
    Left,
    Right,
}

impl Channel {
    /// `info` must have been fetched, since a search's answer has no description.
    pub(crate) fn all_of(info: &StreamInfo) -> Vec<Self> {
        let listed = info.desc().child("channels").into_iter().flat_map(|list| &list.children);
        let described = listed.filter(|node| node.name == "channel").map(|node| {
            let word = |name| node.child_value_of(name).trim().to_lowercase();
            Self {
                label: node.child_value_of("label").trim().to_owned(),
                kind: word("type"),
                unit: word("unit"),
                eye: word("eye"),
                coordinate_system: word("coordinate_system"),
            }
        });
        described.chain(std::iter::repeat(Self::default())).take(info.channel_count()).collect()
    }

    pub(crate) fn quantity(&self) -> Option<Quantity> {
        let words = words(&self.label);
        let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(&word.as_str()));
        let is_axis =
            |axis| has(&[axis]) && words.iter().all(|word| word == axis || POINT_WORDS.contains(&word.as_str()));
        match self.kind.as_str() {
            "screenx" => Some(Quantity::X),
            "screeny" => Some(Quantity::Y),
            "pupilsize" | "diameter" => Some(Quantity::Pupil),
            "confidence" => Some(Quantity::Confidence),
            // The eye's place or direction in space.
            kind if ["position", "direction", "pupil"]
                .iter()
                .any(|it| kind.len() == it.len() + 1 && kind.starts_with(it)) =>
            {
                None
            }
            _ if is_axis("x") => Some(Quantity::X),
            _ if is_axis("y") => Some(Quantity::Y),
            _ if has(&["x", "y", "z"]) => None,
            _ if has(&["pupil"]) && !has(&["valid", "validity", "confidence"]) => Some(Quantity::Pupil),
            _ if has(&["confidence", "valid"]) && !has(&["pupil"]) => Some(Quantity::Confidence),
            _ if has(&["timestamp"]) && !has(&["lsl", "local", "system"]) => Some(Quantity::DeviceTime),
            _ => None,
        }
    }

    pub(crate) fn side(&self) -> Side {
        let mut words = [self.eye.clone()].into_iter().chain(words(&self.label));
        let side = words.find_map(|word| match word.as_str() {
            "left" | "l" => Some(Side::Left),
            "right" | "r" => Some(Side::Right),
            _ => None,
        });
        side.unwrap_or(Side::Both)
    }

    /// `None` if the description names none. The error is any other unit, such as degrees.
    pub(crate) fn screen_unit(&self) -> Result<Option<Unit>, &str> {
        match self.unit.as_str() {
            unit if unit.contains("pixel") || unit == "px" => Ok(Some(Unit::Pixels)),
            unit if FRACTION_UNITS.iter().any(|start| unit.starts_with(start)) => Ok(Some(Unit::Fractions)),
            unit if VAGUE_UNITS.contains(&unit) => Ok(None),
            other => Err(other),
        }
    }

    /// Whether it lies in the picture of a camera that is worn on the head.
    pub(crate) fn is_of_head_camera(&self) -> bool {
        match self.coordinate_system.as_str() {
            // Pupil Labs' name for that picture's coordinates.
            "" => self.label.starts_with("norm_pos"),
            system => ["world", "scene", "camera", "head"].iter().any(|word| system.contains(word)),
        }
    }

    /// App-TobiiPro gives millimetres without saying so, under a type of its own.
    pub(crate) fn is_in_mm(&self) -> bool {
        let says_mm = self.unit == "mm" || self.unit.starts_with("millimet") || self.label.ends_with("_mm");
        says_mm || (self.unit.is_empty() && self.kind == "pupilsize")
    }
}

/// Splits `leftEyeX`, `left_eye_x` and `Left eye X` alike.
fn words(label: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut follows_lower_case = false;
    for letter in label.chars() {
        if follows_lower_case && letter.is_uppercase() {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphanumeric() { letter } else { ' ' });
        follows_lower_case = letter.is_lowercase();
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

//! What passes between a source and the rest of the crate: readings and events from it, and commands to it.

use std::borrow::Cow;
use std::fmt;

use arrayvec::ArrayString;

use crate::{CalibrationResult, Eye, EyeChoice, ScreenFraction};

/// Real trackers report points a few screens away at most. The limit keeps later arithmetic finite.
pub(crate) const COORDINATE_MAX: f32 = 1e3;

/// The longest wait for a calibrating source's next event, which is several times what a point takes.
pub(crate) const CALIBRATION_TIMEOUT_S: f64 = 8.0;

/// One measurement as a source gives it. Make it with [`Reading::new`], then set what else the device reports.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Reading {
    /// Meaningless unless `valid`.
    pub point: ScreenFraction,
    pub valid: bool,
    /// When the reading was taken, on the device's own clock, which may start anywhere. It removes the jitter of
    /// arrival from the samples' times. Without it a sample's time is its capture, or failing that its arrival.
    pub tracker_s: Option<f64>,
    /// When the reading was taken, on this machine's [`monotonic_clock_s`](crate::monotonic_clock_s). It makes the
    /// source's own latency measurable.
    pub captured_s: Option<f64>,
    /// Whether the left and the right eye are seen.
    pub eyes: Option<[bool; 2]>,
    /// The left and the right eye.
    pub each_eye: [Eye; 2],
    /// The point has been through the vendor's filter (a GP3's FPOG), so it trails the eye.
    pub vendor_filtered: bool,
    /// How many records the device numbered but did not send just before this one.
    pub missed: u64,
}

impl Reading {
    /// `None` means that no eye is seen.
    pub fn new(point: Option<ScreenFraction>) -> Self {
        Self { point: point.unwrap_or_default(), valid: point.is_some(), ..Self::default() }
    }

    /// For a device that gives each eye's point, and none for the two.
    pub fn of_eyes(each_eye: [Eye; 2]) -> Self {
        let eyes = Some(each_eye.map(|eye| eye.point.is_some()));
        Self { eyes, each_eye, ..Self::new(EyeChoice::Both.point(each_eye)) }
    }

    pub(crate) fn tells_eyes_apart(&self) -> bool {
        self.eyes.is_some() || self.each_eye.iter().any(|eye| eye.point.is_some())
    }

    /// A reading that does not tell the eyes apart stays as it is.
    pub(crate) fn for_eye(self, choice: EyeChoice) -> Self {
        if choice.is_both() || !self.tells_eyes_apart() {
            return self;
        }
        let point = choice.point(self.each_eye);
        Self { point: point.unwrap_or(self.point), valid: point.is_some(), vendor_filtered: false, ..self }
    }
}

/// What the application asks of a source. A source ignores the commands that it cannot carry out.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Command {
    /// Calibrate on these points in order, and report each step as a [`SourceEvent`]. The application draws the
    /// targets, and expects a point to take [`Calibration::TRAVEL_S`](crate::Calibration::TRAVEL_S) and then
    /// about [`Calibration::SAMPLING_S`](crate::Calibration::SAMPLING_S).
    Calibrate(&'static [ScreenFraction]),
    StopCalibrating,
    /// Track the monitor whose top left is at `position` on the desktop.
    SelectMonitor {
        position: [i32; 2],
        size_px: [u32; 2],
    },
    /// Put a marker into the device's own data. It has only ASCII letters, digits and underscores.
    Mark(ArrayString<64>),
    /// The user was very likely looking at `point` until `time_s`, which is on the [`Sink`](crate::Sink)'s clock.
    Learn {
        point: ScreenFraction,
        time_s: f64,
    },
}

/// What a source reports beside its readings.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum SourceEvent {
    /// The monitor that is being tracked.
    Monitor(TrackedMonitor),
    /// The eye is to travel to a calibration point. They are numbered from 1.
    PointStarted {
        number: u32,
        point: ScreenFraction,
    },
    /// A calibration point has been sampled.
    PointDone,
    Calibrated(CalibrationResult),
    CalibrationRefused,
    /// The eyes were seen at too few of the points.
    CalibrationIncomplete,
    /// What the device calls itself. It holds until the source names another; an empty name takes it back.
    Named(DeviceName),
}

/// A device's own account of what it is, such as its maker, model and serial number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DeviceName(ArrayString<160>);

impl DeviceName {
    /// Joins the words of `parts` by blanks, as far as there is room. It leaves out control characters, since the
    /// text comes from outside and may be printed.
    pub fn new<'a>(parts: impl IntoIterator<Item = &'a str>) -> Self {
        let words = parts.into_iter().flat_map(str::split_whitespace);
        let letters = words.flat_map(|word| [' '].into_iter().chain(word.chars())).skip(1);
        let mut name = ArrayString::new();
        _ = letters.filter(|letter| !letter.is_control()).try_for_each(|letter| name.try_push(letter));
        Self(name)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for DeviceName {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

/// Why a source gives no gaze, where it knows more than that nothing answers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// The cause and the cure, in whole sentences for the user.
    pub cause: Cow<'static, str>,
    /// The source has found a device and will not use it as things stand, so waiting will not help.
    pub is_refusal: bool,
    /// The devices among which the user must choose, each as the text that names it after the colon.
    pub choices: Vec<String>,
}

impl Problem {
    /// With a fixed text, this allocates nothing.
    pub fn new(cause: impl Into<Cow<'static, str>>) -> Self {
        Self { cause: cause.into(), is_refusal: false, choices: Vec::new() }
    }

    pub fn refusal(cause: String, choices: Vec<String>) -> Self {
        Self { cause: cause.into(), is_refusal: true, choices }
    }
}

/// How a tracker names the monitor that it tracks. The size that it states is not used, since it may
/// or may not be scaled by the desktop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TrackedMonitor {
    /// The monitor's top left on the desktop.
    At([i32; 2]),
    /// The monitor's place in the system's list, from 0.
    Index(u32),
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(x: f32) -> Eye {
        Eye { point: Some(ScreenFraction { x, y: 0.5 }), ..Eye::default() }
    }

    fn xs(reading: Reading) -> [Option<f32>; 3] {
        EyeChoice::ALL.map(|eye| reading.for_eye(eye)).map(|chosen| chosen.valid.then_some(chosen.point.x))
    }

    #[test]
    fn the_other_eye_never_stands_in_for_the_chosen_one() {
        assert_eq!(xs(Reading::of_eyes([at(0.25), at(0.75)])), [Some(0.5), Some(0.25), Some(0.75)]);
        assert_eq!(xs(Reading::of_eyes([Eye::default(), at(0.75)])), [Some(0.75), None, Some(0.75)]);
    }

    #[test]
    fn a_source_with_one_point_gives_it_for_every_choice() {
        assert_eq!(xs(Reading::new(at(0.25).point)), [Some(0.25); 3]);
    }

    #[test]
    fn a_name_is_one_printable_line_that_is_cut_between_letters() {
        assert_eq!(DeviceName::new(["", " Tobii\tPro\n", "\u{1b}[2J"]).as_str(), "Tobii Pro [2J");
        assert_eq!(DeviceName::new(["x", &"ä".repeat(200)]).as_str(), format!("x {}", "ä".repeat(79)));
    }
}

//! Everything from outside, time included, reaches the rules as one of these records.

use glam::Vec2;
use serde::{Deserialize, Serialize};
use zr_gaze::{Degrees, Geometry, Label, WindowPx};

use crate::expedition::CameraKind;
use crate::{Options, TrackerState};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// Game time. The world steps up to it first; a record from the past moves no time.
    pub time_s: f64,
    pub input: Input,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Input {
    /// A filtered sample, stamped with the time at which the eyes were there.
    Gaze {
        point: WindowPx,
        label: Label,
    },
    /// Puts the crosshair at a point.
    AimAt(WindowPx),
    /// Keeps the crosshair moving, in window heights a second, y down.
    AimSpeed(Vec2),
    Trigger(bool),
    /// Keeps the player of an expedition walking: x to the right and y forward, up to a length of 1.
    Move(Vec2),
    /// Turns an expedition's view at once, by degrees to the right and down.
    Turn(Vec2),
    /// A button goes down (`true`) or up.
    Do(ActionButton, bool),
    /// A frame shows the world as it is at this time. Later gaze is resolved against that picture.
    Frame,
    Geometry(Geometry),
    Options(Options),
    Tracker(TrackerState),
    /// What later gaze comes from. Any learned drift is forgotten.
    Device(GazeDevice),
    /// Game time stands still in a pause; this breaks off the look and lets go of trigger and stick.
    Pause,
    /// Ends the run.
    Stop,
    /// Switches an expedition's camera, if its edition allows that.
    Camera(CameraKind),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum GazeDevice {
    /// A pointer is exact, and never drifts.
    Pointer,
    /// A tracker, with its error for this player if that has been measured.
    Tracker(Option<Degrees>),
    /// The same for a webcam, whose error may be several times a tracker's.
    Webcam(Option<Degrees>),
}

/// A button that an expedition has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ActionButton {
    Sprint,
    Crouch,
    Jump,
    Reload,
    /// Exchanges the weapon for the one that lies within reach.
    Swap,
}

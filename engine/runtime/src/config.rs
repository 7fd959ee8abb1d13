//! What an application asks of the window, the driver and the pacer.

use std::ops::RangeInclusive;

use zr_gaze::EyeChoice;
use zr_platform::PacingMode;
use zr_render::{BackEnd, PresentMode};

use crate::Viewing;

/// The width and the height that a window may be given.
pub const WINDOW_SIDE_PX: RangeInclusive<u32> = 64..=7680;

/// Build it with `..Config::default()`, since later releases add fields.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Config {
    pub title: &'static str,
    /// In physical pixels. The user may resize the window, so draw to [`Context::geometry`](crate::Context::geometry).
    pub window_px: [u32; 2],
    pub full_screen: bool,
    /// An index into [`MonitorLayout::monitors`](crate::MonitorLayout::monitors). Absent for the tracked monitor.
    pub monitor: Option<usize>,
    /// How the user sits before the monitor that gaze is measured on.
    pub viewing: Viewing,
    /// Which eye gives the gaze, where a tracker tells them apart.
    pub eye: EyeChoice,
    pub pointer: PointerMode,
    pub reads_pads: bool,
    /// Whether to raise the frame thread's priority, where the system allows it. It is read once, at the start.
    pub has_priority: bool,
    /// Holds off the screen saver while the activity is idle too. At other times it always is held off.
    pub keeps_awake: bool,
    pub activity: Activity,
    /// Tried before the others. A change opens the device again.
    pub back_end: Option<BackEnd>,
    /// Absent for the one with the least latency on this system that does not tear.
    pub present_mode: Option<PresentMode>,
    pub pacing: PacingMode,
    /// Absent for the display's refresh rate.
    pub frames_per_s_max: Option<f64>,
    /// If present, the render scale is lowered while frames cost more than this.
    pub frame_budget_s: Option<f64>,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            title: "",
            window_px: [1280, 720],
            full_screen: false,
            monitor: None,
            viewing: Viewing::default(),
            eye: EyeChoice::Both,
            pointer: PointerMode::Free,
            reads_pads: true,
            has_priority: true,
            keeps_awake: false,
            activity: Activity::Interactive,
            back_end: None,
            present_mode: None,
            pacing: PacingMode::Auto,
            frames_per_s_max: None,
            frame_budget_s: None,
        }
    }
}

/// What the picture is doing, which decides how frames are paced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Activity {
    /// It answers gaze. Frames are started to suit the samples, and their latency is measured.
    Interactive,
    /// It moves, but not in answer to gaze.
    Animated,
    /// It may stand still, as a menu does. A frame that would repeat the last one is left out.
    Idle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PointerMode {
    Free,
    /// Hidden, and kept within the window where the system can do that.
    Confined,
    /// For mouse look. Where the pointer cannot be confined, it is locked in place.
    MouseLook,
}

//! What the runtime keeps for an application, and lends to each callback.

use std::fmt;

use anyhow::Result;
use zr_gaze::{AddedDelay, Clock, Geometry};
use zr_platform::ScaleGovernor;
use zr_render::{AdapterClass, BackEnd, Detail, PresentMode};

use crate::{Config, GameClock, GazeChoice, GazeInput, GazePoint, LatencyMeter, MonitorLayout, Photodiode};

#[non_exhaustive]
pub struct Context {
    /// Every time in the runtime and in a tracker's samples is read from it.
    pub clock: Clock,
    /// The moment that the current frame shows.
    pub now_s: f64,
    pub monitors: MonitorLayout,
    /// The window's size and place, and the size of a degree.
    pub geometry: Geometry,
    pub gaze: GazeInput,
    /// Absent until a device is open.
    pub graphics: Option<Graphics>,
    pub latency: LatencyMeter,
    /// Present to draw the two squares for a light sensor.
    pub photodiode: Option<Photodiode>,
    /// Set it to close the window after this frame.
    pub is_quitting: bool,
    pub(crate) governor: ScaleGovernor,
}

impl Context {
    /// Starts the gaze thread, whose samples will wake the calling thread.
    pub fn new(gaze: &GazeChoice, delay: AddedDelay) -> Result<Self> {
        let clock = Clock::start();
        Ok(Self {
            clock,
            now_s: 0.0,
            monitors: MonitorLayout::default(),
            geometry: Geometry::default(),
            gaze: GazeInput::open(gaze, delay, clock)?,
            graphics: None,
            latency: LatencyMeter::default(),
            photodiode: None,
            is_quitting: false,
            governor: ScaleGovernor::default(),
        })
    }

    /// The gaze since `clock` was last advanced, oldest first, whether from a tracker, the pointer or a file.
    pub fn read_gaze(&mut self, clock: &GameClock) -> Result<&[GazePoint]> {
        self.gaze.read(clock, &self.geometry)
    }

    /// The weakest class until a device is open.
    pub fn adapter_class(&self) -> AdapterClass {
        self.graphics.as_ref().map_or(AdapterClass::Software, |graphics| graphics.class)
    }

    /// Lowers the render scale of `detail` as far as [`Config::frame_budget_s`] has needed.
    pub(crate) fn within_budget(&self, detail: Detail, config: &Config) -> Detail {
        let share = if config.frame_budget_s.is_some() { self.governor.share() } else { 1.0 };
        Detail { render_scale: detail.render_scale * share, ..detail }
    }
}

/// What the driver granted, which may not be what was asked for.
#[derive(Clone, Debug, PartialEq)]
pub struct Graphics {
    /// Its name, with its back end.
    pub adapter: String,
    pub class: AdapterClass,
    pub back_end: BackEnd,
    pub present_mode: PresentMode,
}

impl fmt::Display for Graphics {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}, present mode {}", self.adapter, self.present_mode)
    }
}

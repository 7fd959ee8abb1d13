//! The flags that set up a window and its picture.

use std::path::PathBuf;

use clap::Args;
use zr_gaze::Delay;
use zr_platform::PacingMode;
use zr_render::{BackEnd, PresentMode};
use zr_runtime::{GazeChoice, parse_window_size};

use super::values::{named, within};
use crate::scene::Quality;
use crate::store::limits;

#[derive(Args, Clone, Copy, Default)]
pub struct PictureArgs {
    /// The size in physical pixels [default: the saved one, or 1280x720]
    #[arg(long, value_name = "WxH", value_parser = parse_window_size)]
    pub window: Option<[u32; 2]>,
    /// [default: the saved one, or by the graphics adapter]
    #[arg(long, ignore_case = true)]
    pub quality: Option<Quality>,
    /// Fix the scene's resolution over the window's, from 0.25 to 1; text stays sharp
    #[arg(long, value_name = "SCALE", value_parser = within(limits::RENDER_SCALE.min..=limits::RENDER_SCALE.max))]
    pub render_scale: Option<f64>,
    /// The graphics back end to try first
    #[arg(long, value_parser = named::<BackEnd>(), ignore_case = true)]
    pub backend: Option<BackEnd>,
}

#[derive(Args, Clone, Copy, Default)]
pub struct TimingArgs {
    /// What to ask of the driver; what it grants is printed [default: by the vertical sync setting]
    #[arg(long, value_name = "MODE", value_parser = named::<PresentMode>(), ignore_case = true)]
    pub present_mode: Option<PresentMode>,
    /// When a frame starts [default: the saved one, or auto]
    #[arg(long, value_parser = named::<PacingMode>(), ignore_case = true)]
    pub pacing: Option<PacingMode>,
    /// Frames a second, at most [default: the saved one, or the display's rate]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(limits::FRAME_CAP.min as i64..=limits::FRAME_CAP.max as i64))]
    pub frame_cap: Option<u32>,
}

#[derive(Args)]
pub struct WindowArgs {
    #[arg(long, value_name = "SOURCE", default_value = "auto", help = GazeChoice::usage())]
    pub gaze: GazeChoice,
    /// The monitor to open on, from 1 [default: the saved one, or the tracked one]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub monitor: Option<u32>,
    /// Write the event log to this file
    #[arg(long, value_name = "FILE")]
    pub events: Option<PathBuf>,
    /// Publish the event log as Lab Streaming Layer markers, which anyone on the local network can read
    #[arg(long)]
    pub lsl_out: bool,
    #[command(flatten)]
    pub picture: PictureArgs,
    #[command(flatten)]
    pub timing: TimingArgs,
    /// Hold each of a tracker's samples back this long, up to 500 ms
    #[arg(long, value_name = "MS", default_value = "0", value_parser = within(0.0..=Delay::MAX_MS))]
    gaze_delay: f64,
    /// Hold each back for a random time more, from 0 to this
    #[arg(long, value_name = "MS", default_value = "0", value_parser = within(0.0..=Delay::MAX_MS))]
    gaze_jitter: f64,
    /// Use the shaders in this copy of shaders/wgsl, and reload them whenever they change
    #[arg(long, value_name = "DIR")]
    pub shaders: Option<PathBuf>,
}

impl WindowArgs {
    /// With no flag that would override a study's settings.
    pub fn for_study(gaze: GazeChoice, picture: PictureArgs, monitor: Option<u32>) -> Self {
        let timing = TimingArgs::default();
        Self {
            gaze,
            monitor,
            events: None,
            lsl_out: false,
            picture,
            timing,
            gaze_delay: 0.0,
            gaze_jitter: 0.0,
            shaders: None,
        }
    }

    pub fn delay(&self) -> Delay {
        Delay { fixed_ms: self.gaze_delay, jitter_ms: self.gaze_jitter }
    }
}

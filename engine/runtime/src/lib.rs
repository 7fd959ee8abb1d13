//! The frame loop of a gaze application: wait, step the application, latch the newest gaze, present, and stamp.
//!
//! Implement [`Application`] and hand it to [`Flags::run`]. This one only draws a ring where the user looks:
//!
//! ```no_run
//! use anyhow::Result;
//! use zr_render::{DrawList, UiFrame};
//! use zr_runtime::{Application, Context, Flags, GameClock};
//!
//! struct Marker(GameClock);
//!
//! impl Application for Marker {
//!     fn step(&mut self, context: &mut Context, _: &mut DrawList) -> Result<UiFrame> {
//!         self.0.advance(context.now_s, 1.0);
//!         context.read_gaze(&self.0)?;
//!         Ok(UiFrame::default())
//!     }
//! }
//!
//! fn main() -> Result<()> {
//!     Flags::from_command_line().run(Marker(GameClock::default()))
//! }
//! ```
//!
//! `examples/dwell_targets.rs` is a whole application, and `frame.rs` is the frame from top to bottom. [`Host`]
//! calls the same callbacks with no window, for tests.

mod application;
mod config;
mod context;
mod desktop;
mod display;
mod flags;
pub mod flat;
mod frame;
mod game_clock;
mod gaze;
mod host;
mod meter;
mod monitors;
mod photodiode;
mod pointer;
mod shader_folder;
mod surface;
mod window;

pub use application::{Application, Notice};
pub use config::{Activity, Config, PointerMode, WINDOW_SIDE_PX};
pub use context::{Context, Graphics};
pub use desktop::Desktop;
pub use flags::{Flags, parse_window_size};
pub use game_clock::GameClock;
pub use gaze::{GazeChoice, GazeInput, GazeLoss, GazePoint, LiveTracker, TrackerChoice, check_gaze_file};
pub use host::Host;
pub use meter::{FrameTrace, LatencyMeter, save_latency};
pub use monitors::{MonitorLayout, Viewing};
pub use photodiode::Photodiode;
pub use shader_folder::ShaderFolder;

//! The command line.

mod camera;
mod gaze;
mod research;
mod run;
mod values;

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use zr_gaze::Delay;
use zr_lab::Workload;
use zr_platform::PacingMode;
use zr_render::{BackEnd, PresentMode};
use zr_rules::{HeadPreset, Mode};

pub use camera::CameraCommand;
pub use gaze::GazeCommand;
pub use research::{ExportCommand, ReplayArgs, ReportArgs, StudyCommand, StudyRunArgs};
pub use run::RunArgs;

use self::values::{named, size, within};
use crate::game::GazeSource;
use crate::scene::Quality;
use crate::store::limits;

pub const HOUR_S: f64 = 3600.0;
const DAY_S: f64 = 24.0 * HOUR_S;

/// A first-person endless runner played with the eyes. With no command, it opens the menu.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub window: WindowArgs,
}

#[derive(Subcommand)]
pub enum Command {
    /// Start a run at once, in a window
    Play {
        #[command(flatten)]
        run: RunArgs,
        #[command(flatten)]
        window: WindowArgs,
        /// Draw two squares for a light sensor: one shows the gaze's half of the window, one flips each frame
        #[arg(long)]
        photodiode: bool,
        /// Draw those squares, with the first one white while the tracker sees no eye
        #[arg(long)]
        flash_on_loss: bool,
        /// Record the run into this new or empty folder
        #[arg(long, value_name = "DIR")]
        record: Option<PathBuf>,
    },
    /// Play in a window and time each gaze sample from its capture to the frame's present
    Latency(LatencyArgs),
    /// Play a run with a simulated player and print its event log (no display or GPU; at most an hour, unless told)
    Simulate {
        #[command(flatten)]
        run: RunArgs,
        /// Record the run into this new or empty folder
        #[arg(long, value_name = "DIR")]
        record: Option<PathBuf>,
    },
    /// Watch a recording with its gaze drawn over it, or compute its event log anew
    Replay(ReplayArgs),
    /// Check, run and score studies
    #[command(subcommand)]
    Study(StudyCommand),
    /// Write an HTML page and CSV tables for recordings, or for a study's results
    Report(ReportArgs),
    /// Convert recordings, or a study's results, for other tools
    #[command(subcommand)]
    Export(ExportCommand),
    /// Save the last frame of a simulated run as a PNG (no display; 20 seconds in, unless told)
    Screenshot {
        #[command(flatten)]
        run: RunArgs,
        #[command(flatten)]
        picture: PictureArgs,
        /// The PNG to write
        #[arg(long, value_name = "FILE", default_value = "screenshot.png")]
        out: PathBuf,
        /// What lies over the scene
        #[arg(long, default_value = "hud")]
        overlay: Overlay,
    },
    /// Time the frames of a fixed journal, drawn offscreen (no display; 30 seconds of it, unless told)
    Bench(BenchArgs),
    /// Print a head movement preset as CSV (x right, y back, z up)
    HeadMotion {
        #[arg(value_parser = named::<HeadPreset>(), ignore_case = true)]
        name: HeadPreset,
        /// How much of it to print, at 100 rows a second
        #[arg(long, value_name = "S", default_value = "5", value_parser = within(0.0..=DAY_S))]
        seconds: f64,
    },
    /// Tools for trackers and their recordings
    #[command(subcommand)]
    Gaze(GazeCommand),
    /// Train the learned camera, and compare the cameras
    #[command(subcommand)]
    Camera(CameraCommand),
}

#[derive(Args)]
#[command(mut_arg("gaze", |gaze| gaze.hide_default_value(true).help(
    "gp3[:HOST:PORT] or eyetribe[:HOST:PORT] [default: a simulated GP3 on a free port]"
)))]
pub struct LatencyArgs {
    /// How long to measure, after a second of warming up
    #[arg(long, value_name = "S", default_value = "30", value_parser = within(0.5..=HOUR_S))]
    pub seconds: f64,
    /// The rules to play by. The runner is invulnerable
    #[arg(long, default_value = "classic", value_parser = named::<Mode>(), ignore_case = true)]
    pub mode: Mode,
    /// The same seed gives the same forest
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// The simulated tracker's samples a second
    #[arg(long, value_name = "HZ", default_value = "60.9", value_parser = within(10.0..=1000.0), conflicts_with = "gaze")]
    pub rate: f64,
    #[command(flatten)]
    pub window: WindowArgs,
    /// A new or empty folder for the rows and the page [default: latency-1, or the next free number]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct BenchArgs {
    #[command(flatten)]
    pub run: RunArgs,
    #[command(flatten)]
    pub picture: PictureArgs,
    /// Times the trees and enemies, up to 10. Above 1 the runner is invulnerable
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=i64::from(Workload::CROWD_MAX)))]
    pub crowd: u32,
    /// An earlier result, as --json printed it
    #[arg(long, value_name = "FILE")]
    pub compare: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args, Clone, Copy, Default)]
pub struct PictureArgs {
    /// The size in physical pixels [default: the saved one, or 1280x720]
    #[arg(long, value_name = "WxH", value_parser = size)]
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
    /// auto, pointer, gp3[:HOST:PORT], eyetribe[:HOST:PORT] or file:PATH
    #[arg(long, value_name = "SOURCE", default_value = "auto")]
    pub gaze: GazeSource,
    /// The monitor to open on, from 1 [default: the saved one, or the tracked one]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub monitor: Option<u32>,
    /// Write the event log to this file
    #[arg(long, value_name = "FILE")]
    pub events: Option<PathBuf>,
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
    pub fn for_study(gaze: GazeSource, args: &StudyRunArgs) -> Self {
        let picture = PictureArgs { window: args.window, backend: args.backend, ..PictureArgs::default() };
        let monitor = args.monitor;
        let timing = TimingArgs::default();
        Self { gaze, monitor, events: None, picture, timing, gaze_delay: 0.0, gaze_jitter: 0.0, shaders: None }
    }

    pub fn delay(&self) -> Delay {
        Delay { fixed_ms: self.gaze_delay, jitter_ms: self.gaze_jitter }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Overlay {
    Hud,
    Menu,
    None,
}

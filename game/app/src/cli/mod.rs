//! The command line.

mod analysis;
mod answers;
mod camera;
mod gaze;
mod research;
mod run;
mod values;
mod window;

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use zr_lab::recording::Workload;
use zr_rules::{HeadPreset, Mode};

pub use analysis::{ExportCommand, ReportArgs};
pub use answers::ScoreArgs;
pub use camera::CameraCommand;
pub use gaze::GazeCommand;
pub use research::{ReplayArgs, StudyCommand, StudyRunArgs};
pub use run::RunArgs;
pub use values::HOUR_S;
pub use window::{PictureArgs, TimingArgs, WindowArgs};

use self::values::{DAY_S, named, tracker_usage, within};

/// A first-person endless runner played with the eyes. With no command, it opens the menu.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// Work the menus and play with the eyes alone
    #[arg(long)]
    pub eyes_only: bool,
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
    /// Watch a recording with its gaze drawn over it, write that as a video, or compute its event log anew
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
    format!("{} [default: a simulated GP3 on a free port]", tracker_usage())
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
    #[arg(long, value_name = "HZ", default_value = "60.9", value_parser = within(10.0..=2000.0), conflicts_with = "gaze")]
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

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Overlay {
    Hud,
    Menu,
    None,
}

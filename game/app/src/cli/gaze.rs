//! The arguments of the `gaze` commands.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use zr_gaze::{Geometry, ScreenFraction};

use super::values::{point, size_mm, within};

#[derive(Subcommand)]
pub enum GazeCommand {
    /// List the trackers that answer on this machine, and the Lab Streaming Layer streams on the local network
    List {
        /// Do not search the network
        #[arg(long)]
        no_lsl: bool,
    },
    /// Act as a GP3 on this machine's loopback interface; its eyes wander unless told otherwise
    Serve {
        /// A recording to replay, over and over
        #[arg(conflicts_with = "hold")]
        file: Option<PathBuf>,
        /// 0 takes any free port. The address is printed
        #[arg(long, default_value_t = 4242)]
        port: u16,
        /// Samples a second [default: the recording's, or 60]
        #[arg(long, value_name = "HZ", value_parser = within(10.0..=2000.0))]
        rate: Option<f64>,
        /// Look at one point, in fractions of the screen
        #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
        hold: Option<ScreenFraction>,
    },
    /// Run the live filter over a recording and print its positions and labels as CSV
    Classify {
        file: PathBuf,
        #[command(flatten)]
        screen: ScreenArgs,
    },
    /// Measure how much sooner the live filter settles than the FPOG of a Gazepoint table
    Compare {
        file: PathBuf,
        #[command(flatten)]
        screen: ScreenArgs,
    },
    /// Measure attention and drift correction against simulated players
    Evaluate,
    /// Fit gaze to some pictures of a face, and print as CSV where it looks in others
    WebcamCheck {
        /// A table with the columns picture, x, y and use, which is calibrate or test
        manifest: PathBuf,
    },
    /// Check a recording and describe it
    Inspect {
        file: PathBuf,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
}

#[derive(Args)]
pub struct ScreenArgs {
    /// The size of the screen that it was recorded on
    #[arg(long, value_name = "WxH", default_value = "531x299", value_parser = size_mm)]
    screen_mm: [f32; 2],
    /// From the eyes to that screen
    #[arg(long, value_name = "D", default_value = "650", value_parser = within(100.0..=10_000.0))]
    distance_mm: f64,
}

impl ScreenArgs {
    pub fn geometry(&self) -> Geometry {
        Geometry { monitor_mm: self.screen_mm, distance_mm: self.distance_mm as f32, ..Geometry::default() }
    }
}

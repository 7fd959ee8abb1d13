//! A ready-made command line, for an application that needs no other.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context as _, Result, ensure};
use clap::Parser;
use zr_gaze::AddedDelay;

use crate::{Application, Context, Desktop, GazeChoice, Host, Photodiode, WINDOW_SIDE_PX, save_latency};

/// A gaze application.
#[derive(Parser)]
#[non_exhaustive]
pub struct Flags {
    #[arg(long, value_name = "SOURCE", default_value = "auto", help = GazeChoice::usage())]
    pub gaze: GazeChoice,
    /// The window's size in physical pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = parse_window_size)]
    pub window: [u32; 2],
    /// Draw two squares for a light sensor: one shows the gaze's half of the window, one flips each frame
    #[arg(long)]
    pub photodiode: bool,
    /// Time each of a tracker's samples. On closing, print the stages and save them in this new or empty folder
    #[arg(long, value_name = "DIR")]
    pub latency: Option<PathBuf>,
}

impl Flags {
    /// Ends the process with a message if the arguments are wrong. To add flags, flatten these into your own parser.
    pub fn from_command_line() -> Self {
        Self::parse()
    }

    /// Runs `app` in a window until that closes.
    pub fn run(&self, app: impl Application) -> Result<()> {
        zr_profiling::start();
        zr_profiling::name_thread("frame");
        let desktop = Desktop::connect()?;
        let mut context = Context::new(&self.gaze, AddedDelay::NONE)?;
        context.photodiode = self.photodiode.then_some(Photodiode::RightHalf);
        if let Some(folder) = &self.latency {
            let names_a_tracker = matches!(self.gaze, GazeChoice::Auto(_) | GazeChoice::Tracker(_));
            ensure!(names_a_tracker, "--latency times a tracker's samples; name one, as in --gaze gp3");
            let entries = fs::create_dir_all(folder).and_then(|()| fs::read_dir(folder));
            let mut entries = entries.with_context(|| format!("cannot use the folder {}", folder.display()))?;
            ensure!(entries.next().is_none(), "{} is not empty; give --latency a new folder", folder.display());
            context.latency.keep_everything();
        }
        let mut host = Host::new(app, context);
        desktop.run(&mut host, None)?;

        let Some(folder) = &self.latency else { return Ok(()) };
        let (measurements, conditions) = host.take_measurements();
        let report = measurements.report(conditions).context("no gaze to time came from a tracker")?;
        let saved = save_latency(folder, &measurements, &report);
        write!(io::stdout(), "{report}")?;
        saved
    }
}

/// Reads a size such as `1280x720`.
pub fn parse_window_size(text: &str) -> Result<[u32; 2], String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| WINDOW_SIDE_PX.contains(side));
    let size = text.split_once(['x', 'X']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    let (min, max) = WINDOW_SIDE_PX.into_inner();
    size.ok_or(format!("expected a size like 1280x720, each side from {min} to {max}"))
}

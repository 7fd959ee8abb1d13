//! The command line.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};
use zr_gaze::{Geometry, ScreenFraction};
use zr_players::PlayerKind;
use zr_rules::{HeadPreset, Mode, RunConfig};

use crate::game::GazeSource;
use crate::scene::Quality;
use crate::store::limits;

const DAY_S: f64 = 86_400.0;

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
    },
    /// Play a run with a simulated player and print its event log (no display or GPU; at most an hour, unless told)
    Simulate(RunArgs),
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
    /// Time the frames of a simulated run, drawn offscreen (no display; 30 seconds of it, unless told)
    Benchmark {
        #[command(flatten)]
        run: RunArgs,
        #[command(flatten)]
        picture: PictureArgs,
    },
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
}

#[derive(Subcommand)]
pub enum GazeCommand {
    /// Act as a GP3 on this machine's loopback interface; its eyes wander unless told otherwise
    Serve {
        /// A recording to replay, over and over
        #[arg(conflicts_with = "hold")]
        file: Option<PathBuf>,
        /// 0 takes any free port. The address is printed
        #[arg(long, default_value_t = 4242)]
        port: u16,
        /// Samples a second [default: the recording's, or 60]
        #[arg(long, value_name = "HZ", value_parser = within(10.0..=1000.0))]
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

#[derive(Args, Clone)]
pub struct RunArgs {
    /// The rules to play by
    #[arg(long, default_value = "classic", value_parser = named::<Mode>(), ignore_case = true)]
    pub mode: Mode,
    /// The same seed and input give the same run [default: a new one for play, else 1]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// End the run after this much game time, if death does not come first
    #[arg(long, value_name = "S", value_parser = within(0.0..=DAY_S))]
    pub seconds: Option<f64>,
    /// Blows are logged but take no health
    #[arg(long)]
    pub invulnerable: bool,
    /// A simulated player [default: you for play, else expert]
    #[arg(long, value_parser = named::<PlayerKind>(), ignore_case = true)]
    pub player: Option<PlayerKind>,
}

impl RunArgs {
    pub fn config(&self, default_seed: u64, default_seconds: Option<f64>) -> RunConfig {
        let mut config = RunConfig::new(self.mode, self.seed.unwrap_or(default_seed));
        (config.seconds, config.invulnerable) = (self.seconds.or(default_seconds), self.invulnerable);
        config
    }
}

#[derive(Args, Clone, Copy, Default)]
pub struct PictureArgs {
    /// The size in physical pixels [default: the saved one, or 1280x720]
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub window: Option<[u32; 2]>,
    /// [default: the saved one, or by the graphics adapter]
    #[arg(long, ignore_case = true)]
    pub quality: Option<Quality>,
    /// The scene's resolution over the window's, from 0.25 to 1; text stays sharp
    #[arg(long, value_name = "SCALE", value_parser = within(limits::RENDER_SCALE.min..=limits::RENDER_SCALE.max))]
    pub render_scale: Option<f64>,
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
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Overlay {
    Hud,
    Menu,
    None,
}

fn named<T>() -> impl TypedValueParser<Value = T>
where
    T: strum::VariantNames + FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse())
}

fn within(range: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        text.parse().ok().filter(|number| range.contains(number)).ok_or(format!(
            "expected a number from {} to {}",
            range.start(),
            range.end()
        ))
    }
}

fn size(text: &str) -> Result<[u32; 2], String> {
    let (min, max) = (limits::WINDOW_PX.min as u32, limits::WINDOW_PX.max as u32);
    let side = |text: &str| text.trim().parse().ok().filter(|side| (min..=max).contains(side));
    let size = text.split_once(['x', 'X']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    size.ok_or(format!("expected a size like 1280x720, each side from {min} to {max}"))
}

fn size_mm(text: &str) -> Result<[f32; 2], String> {
    let side = |text: &str| within(50.0..=10_000.0)(text.trim()).map(|side| side as f32);
    let (width, height) = text.split_once(['x', 'X']).ok_or("expected millimetres, like 531x299")?;
    Ok([side(width)?, side(height)?])
}

fn point(text: &str) -> Result<ScreenFraction, String> {
    let part = |text: &str| within(-10.0..=10.0)(text.trim()).map(|number| number as f32);
    let (x, y) = text.split_once(',').ok_or("expected two numbers, like 0.5,0.5")?;
    Ok(ScreenFraction { x: part(x)?, y: part(y)? })
}

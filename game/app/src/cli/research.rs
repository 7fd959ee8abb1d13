//! The arguments of the commands for recordings and studies.

use std::path::PathBuf;

use clap::{Args, Subcommand, value_parser};
use zr_players::PlayerKind;
use zr_render::BackEnd;
use zr_runtime::{GazeChoice, parse_window_size};

use super::PictureArgs;
use super::answers::ScoreArgs;
use super::values::{DAY_S, named, within};
use crate::store::limits;

#[derive(Args)]
#[command(mut_arg("window", |window| window.help("The size in physical pixels [default: the recorded one, if it fits]")))]
pub struct ReplayArgs {
    pub dir: PathBuf,
    /// Print the event log, and fail at its first difference from the recorded one
    #[arg(long)]
    pub headless: bool,
    /// Write a video through ffmpeg, in the format that the name ends in, such as .mp4, .webm or .gif
    #[arg(long, value_name = "FILE", conflicts_with = "headless")]
    pub video: Option<PathBuf>,
    /// The game time at which the video starts
    #[arg(long, value_name = "S", requires = "video", conflicts_with = "headless", value_parser = within(0.0..=DAY_S))]
    pub from: Option<f64>,
    /// The game time at which it ends
    #[arg(long, value_name = "S", requires = "video", conflicts_with = "headless", value_parser = within(0.0..=DAY_S))]
    pub to: Option<f64>,
    #[command(flatten)]
    pub picture: PictureArgs,
}

#[derive(Subcommand)]
pub enum StudyCommand {
    /// Find a study file's mistakes, and list a participant's steps
    Check {
        /// A study file, or the name of a built-in study
        file: PathBuf,
        /// The participant whose order to list
        #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
        number: u32,
    },
    /// Take a participant through a study, or on from where they stopped
    Run(StudyRunArgs),
    /// Score a table of answers: a row for each participant and condition, and a column for each item
    Score(ScoreArgs),
    /// Delete every copy of a participant who withdraws. It cannot be undone
    Withdraw {
        /// Folders of results. All that lies under them is searched
        #[arg(value_name = "DIR", required = true)]
        folders: Vec<PathBuf>,
        #[arg(long, value_name = "ID", allow_hyphen_values = true)]
        participant: String,
    },
    /// Write a built-in study or questionnaire, or the game's phrases, to NAME.toml, for you to change
    Copy {
        #[arg(value_parser = shipped_names(), ignore_case = true)]
        name: String,
    },
    /// The experimenter's window. `study run --experimenter` starts it
    #[command(hide = true)]
    Console { monitor: u32 },
}

impl StudyCommand {
    /// The name and the text of each file that `copy` can write.
    pub fn shipped_files() -> impl Iterator<Item = (&'static str, &'static str)> {
        zr_assets::STUDIES.iter().chain(zr_assets::QUESTIONNAIRES).copied().chain([("phrases", zr_assets::PHRASES)])
    }
}

fn shipped_names() -> clap::builder::PossibleValuesParser {
    StudyCommand::shipped_files().map(|file| file.0).into()
}

#[derive(Args)]
pub struct StudyRunArgs {
    /// A study file, or the name of a built-in study
    pub file: PathBuf,
    /// Any short text. The same id resumes
    #[arg(long, value_name = "ID", allow_hyphen_values = true)]
    pub participant: String,
    /// It decides the order of conditions [default: the number that the id ends in, or the next free one]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub number: Option<u32>,
    /// The folder of all participants [default: NAME-results, or NAME-pilot]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Pilot the study with a simulated player and no window
    #[arg(long, value_parser = named::<PlayerKind>(), ignore_case = true)]
    pub player: Option<PlayerKind>,
    /// Pilot this many participants, whose ids are ID1, ID2, ...
    #[arg(long, value_name = "N", requires = "player", conflicts_with = "number", value_parser = value_parser!(u32).range(1..=1000))]
    pub count: Option<u32>,
    /// Where the study's tracker is, if not at its usual place: gp3:HOST:PORT, eyetribe:HOST:PORT, lsl:NAME, udp:PORT or webcam:N
    #[arg(long, value_name = "SOURCE", conflicts_with = "player")]
    pub gaze: Option<GazeChoice>,
    /// Publish the steps and the event log as Lab Streaming Layer markers, which anyone on the local network can read
    #[arg(long, conflicts_with = "player")]
    pub lsl_out: bool,
    /// Open the experimenter's window too [default: on the last monitor]
    #[arg(long, value_name = "MONITOR", num_args = 0..=1, default_missing_value = "0", conflicts_with = "player")]
    pub experimenter: Option<u32>,
    /// The participant's monitor, from 1 [default: the tracked one]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    pub monitor: Option<u32>,
    /// A window of this size in physical pixels, in place of the full screen
    #[arg(long, value_name = "WxH", value_parser = parse_window_size)]
    pub window: Option<[u32; 2]>,
    /// The graphics back end to try first
    #[arg(long, value_parser = named::<BackEnd>(), ignore_case = true)]
    pub backend: Option<BackEnd>,
    /// This screen's diagonal [default: the study's, or what the monitor states]
    #[arg(long, value_name = "INCHES", value_parser = within(limits::DIAGONAL_IN.min..=limits::DIAGONAL_IN.max))]
    pub diagonal_in: Option<f64>,
    /// From the eyes to this screen [default: the study's, or 65]
    #[arg(long, value_name = "CM", value_parser = within(limits::DISTANCE_CM.min..=limits::DISTANCE_CM.max))]
    pub distance_cm: Option<f64>,
}

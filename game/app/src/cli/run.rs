//! The flags that set up a run.

use std::sync::Arc;

use clap::Args;
use clap::builder::BoolishValueParser;
use zr_players::{PlayerKind, PlayerSpec};
use zr_rules::expedition::{CameraKind, CameraModel, Director, Edition, Setup};
use zr_rules::{Mode, RunConfig, View};

use super::camera;
use super::values::{DAY_S, edition, named, within};

const TRACKER_ERROR_MAX_DEG: f64 = 10.0;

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
    /// A simulated player: expert, novice, blind, stare-left, stare-centre, stare-right, stare:X,Y or sweep [default:
    /// you for play, else expert]
    #[arg(long)]
    pub player: Option<PlayerSpec>,
    /// How far off the simulated player's tracker is; above 2 it is a webcam, at 30 Hz and 60 ms later
    #[arg(long, value_name = "DEG", value_parser = within(0.0..=TRACKER_ERROR_MAX_DEG))]
    pub tracker_error: Option<f64>,
    /// The eyes aim and fire too, and work the menus
    #[arg(long)]
    pub eyes_only: bool,
    /// From behind the runner, or through its eyes [default: first, or for you the saved one]
    #[arg(long, value_parser = named::<View>(), ignore_case = true)]
    pub view: Option<View>,
    #[command(flatten)]
    pub expedition: ExpeditionArgs,
}

#[derive(Args, Clone, Default)]
pub struct ExpeditionArgs {
    /// An expedition's world and rules: 1 as first released, or 2 [default: 2]
    #[arg(long, value_name = "1|2", value_parser = edition())]
    edition: Option<Edition>,
    /// What turns the view in an expedition; direct, assisted and learned need a tracker, and still a simulated player [default: manual, or for you the saved one]
    #[arg(long, value_parser = named::<CameraKind>(), ignore_case = true)]
    camera: Option<CameraKind>,
    /// Use the learned camera, with this model from `camera train`
    #[arg(long, value_name = "FILE", value_parser = camera::model)]
    pub camera_model: Option<Arc<CameraModel>>,
    /// What chooses an expedition's enemies [default: skill]
    #[arg(long, value_parser = named::<Director>(), ignore_case = true)]
    director: Option<Director>,
    /// Whether an expedition adapts to the player's level [default: on]
    #[arg(long, value_name = "on|off", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    adapt: Option<bool>,
    /// Whether its director avoids the enemies just met [default: on]
    #[arg(long, value_name = "on|off", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    variety: Option<bool>,
}

impl ExpeditionArgs {
    pub fn camera(&self) -> Option<CameraKind> {
        self.camera.or(self.camera_model.as_ref().map(|_| CameraKind::Learned))
    }

    pub fn setup(&self) -> Setup {
        let mut setup = Setup::default();
        setup.edition = self.edition.unwrap_or(Edition::LATEST);
        setup.camera = self.camera().unwrap_or_default();
        setup.director = self.director.unwrap_or(setup.director);
        setup.adapt = self.adapt.unwrap_or(setup.adapt);
        setup.variety = self.variety.unwrap_or(setup.variety);
        setup
    }
}

impl RunArgs {
    /// The simulated player that the flags name, if they name one.
    pub fn player(&self) -> Option<PlayerSpec> {
        self.player.map(|_| self.player_or_expert())
    }

    pub fn player_or_expert(&self) -> PlayerSpec {
        let mut player = self.player.unwrap_or(PlayerKind::Expert.into());
        player.tracker_error_deg = self.tracker_error.map(|error_deg| error_deg as f32);
        player
    }

    /// For flags that the mode has no use for.
    pub fn warning(&self) -> Option<&'static str> {
        let ExpeditionArgs { edition, director, adapt, variety, .. } = self.expedition;
        let is_set = self.expedition.camera().is_some() || director.is_some() || adapt.or(variety).is_some();
        match self.mode {
            Mode::Expedition if self.view == Some(View::Third) => Some("an expedition is always in the first person"),
            Mode::Expedition => {
                self.eyes_only.then_some("an expedition needs hands, so in it --eyes-only works only the menus")
            }
            _ if edition.is_some() => Some("--edition needs --mode expedition"),
            _ => is_set.then_some("the camera, the director, adaptation and variety need --mode expedition"),
        }
    }

    pub fn config(&self, default_seed: u64, default_seconds: Option<f64>) -> RunConfig {
        let mut config = RunConfig::new(self.mode, self.seed.unwrap_or(default_seed));
        config.seconds = self.seconds.or(default_seconds);
        config.invulnerable = self.invulnerable;
        config.options.eyes_only.on = self.eyes_only;
        config.options.view = self.view.unwrap_or_default();
        config.expedition = self.expedition.setup();
        config.camera_model = self.expedition.camera_model.clone();
        config
    }
}

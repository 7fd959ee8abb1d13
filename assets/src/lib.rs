//! The tuning table, the camera's model, fonts, studies and questionnaires, embedded, and the code that makes every model, animation and sound.

mod animation;
mod mesh;
mod models;
mod scenery;
mod skeleton;
mod sounds;

pub use animation::{Clip, poses};
pub use models::{MEADOW_M, MUZZLE, ModelId, TILE_LENGTH_M, TO_MOON, bank_height_m};
pub use scenery::{SCENERIES, Scenery};
pub use sounds::{SAMPLE_RATE_HZ, Sound};

pub const TUNING: &str =
    concat!(include_str!("../tuning.toml"), include_str!("../expedition.toml"), include_str!("../cameras.toml"));
/// `scripts/train-camera` makes it, from simulated players.
pub const CAMERA_MODEL: &str = include_str!("../camera-model.json");
pub const TITLE_FONT: &[u8] = include_bytes!("../fonts/Creepster-Regular.ttf");
pub const TEXT_FONT: &[u8] = include_bytes!("../fonts/BarlowSemiCondensed-SemiBold.ttf");

/// Each with its name.
pub const STUDIES: &[(&str, &str)] = &[
    ("antunes", include_str!("../studies/antunes.toml")),
    ("head-movement", include_str!("../studies/head-movement.toml")),
    ("gaze-delay", include_str!("../studies/gaze-delay.toml")),
    ("marques", include_str!("../studies/marques.toml")),
    ("kazmi", include_str!("../studies/kazmi.toml")),
    ("alston", include_str!("../studies/alston.toml")),
];
pub const QUESTIONNAIRES: &[(&str, &str)] = &[
    ("experience", include_str!("../questionnaires/experience.toml")),
    ("geq-core", include_str!("../questionnaires/geq-core.toml")),
    ("geq-post", include_str!("../questionnaires/geq-post.toml")),
];

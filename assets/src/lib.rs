//! The tuning table and fonts, embedded, and the code that makes every model, animation and sound.

mod animation;
mod mesh;
mod models;
mod scenery;
mod skeleton;
mod sounds;

pub use animation::{Clip, poses};
pub use models::{MUZZLE, ModelId, TILE_LENGTH_M, TO_MOON, bank_height_m};
pub use scenery::{SCENERIES, Scenery};
pub use sounds::{SAMPLE_RATE_HZ, Sound};

pub const TUNING: &str = include_str!("../tuning.toml");
pub const TITLE_FONT: &[u8] = include_bytes!("../fonts/Creepster-Regular.ttf");
pub const TEXT_FONT: &[u8] = include_bytes!("../fonts/BarlowSemiCondensed-SemiBold.ttf");

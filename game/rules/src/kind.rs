//! The kinds of thing, each with its role, its model and its voice.
//!
//! No match here has a wildcard arm, so a new kind does not compile until it has all three. Its numbers go in
//! `assets/tuning.toml`, and those of an expedition's or a night's in `assets/expedition.toml` or `night.toml` too.

use glam::{Vec3, vec3};
use serde::{Deserialize, Serialize};
use zr_assets::{Clip, ModelId, Sound};

/// Add a new kind at the end: saved games hold a number for each kind, in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::VariantArray)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Kind {
    Rock,
    Tree,
    Walker,
    Runner,
    Crawler,
    Brute,
    Stalker,
    Spitter,
    Imp,
    Ghoul,
    Bat,
    Spider,
    Mourner,
    Moth,
    Banshee,
    Wisp,
    /// A boss's weak point.
    Heart,
    Warden,
    Hag,
}

/// How the rules treat a kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// An obstacle that lies on the path, and is jumped over.
    Hurdle,
    /// An obstacle that stands beside the path and reaches across it, and is ducked under.
    Overhang,
    Enemy,
    /// Something to catch.
    Prize,
}

/// How one thing is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Model {
    pub id: ModelId,
    pub scale: Vec3,
    /// The radius of the thing's contact shadow.
    pub shadow_m: f32,
    /// `None` for a thing that is not animated.
    pub gait: Option<Gait>,
    /// The model's turn about the vertical, to which a [mirrored](crate::Thing::mirrored) thing adds 180.
    /// `None` for a thing that turns by itself, as an enemy does.
    pub turn_deg: Option<f32>,
}

/// The animation that an enemy moves with.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Gait {
    pub clip: Clip,
    pub cycle_s: f64,
}

/// The sound that a thing makes as it approaches.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Voice {
    pub sound: Sound,
    /// A pitch of 1 plays the sound as it was made.
    pub pitch: f32,
}

impl Kind {
    pub(crate) fn role(self) -> Role {
        match self {
            Self::Rock => Role::Hurdle,
            Self::Tree => Role::Overhang,
            Self::Walker | Self::Runner | Self::Crawler | Self::Brute | Self::Stalker | Self::Spitter => Role::Enemy,
            Self::Imp | Self::Ghoul | Self::Bat | Self::Spider | Self::Mourner | Self::Moth => Role::Enemy,
            Self::Banshee | Self::Heart | Self::Warden | Self::Hag => Role::Enemy,
            Self::Wisp => Role::Prize,
        }
    }

    pub fn is_enemy(self) -> bool {
        self.role() == Role::Enemy
    }

    /// `look` is the thing's [random bits](crate::Thing::look), which choose among the variations of its kind.
    pub fn model(self, look: u32) -> Model {
        let size = pick(&[0.96, 1.0, 1.04], look >> 8);
        let obstacle =
            |id, shadow_m, turn_deg| Model { id, scale: Vec3::ONE, shadow_m, gait: None, turn_deg: Some(turn_deg) };
        let enemy = |id, scale: Vec3, shadow_m, clip, cycle_s| Model {
            id,
            scale: size * scale,
            shadow_m,
            gait: Some(Gait { clip, cycle_s }),
            turn_deg: None,
        };
        match self {
            Self::Rock => obstacle(ModelId::Rock, 1.7, pick(&[0.0, 180.0], look)),
            Self::Tree => obstacle(ModelId::BranchTree, 1.4, 0.0),
            Self::Walker => {
                let id = pick(&[ModelId::Farmhand, ModelId::Clerk, ModelId::Widow], look);
                enemy(id, Vec3::ONE, 0.9, pick(&[Clip::Walk, Clip::Walk, Clip::Limp], look >> 12), 1.0)
            }
            Self::Runner => enemy(ModelId::Runner, Vec3::ONE, 0.9, Clip::Run, 0.62),
            Self::Crawler => enemy(ModelId::Crawler, Vec3::ONE, 1.2, Clip::Crawl, 0.7),
            Self::Brute => enemy(ModelId::Brute, Vec3::splat(1.38), 1.4, Clip::Walk, 1.4),
            Self::Stalker => enemy(ModelId::Stalker, vec3(1.0, 1.18, 1.0), 0.9, Clip::Run, 0.62),
            Self::Spitter => enemy(ModelId::Spitter, Vec3::splat(1.1), 1.3, Clip::Walk, 1.4),
            Self::Imp => enemy(ModelId::Runner, Vec3::splat(0.72), 0.6, Clip::Run, 0.5),
            Self::Ghoul => enemy(ModelId::Crawler, Vec3::splat(0.62), 0.7, Clip::Crawl, 0.4),
            Self::Bat => enemy(ModelId::Bat, Vec3::splat(0.44), 0.0, Clip::Flap, 0.36),
            Self::Spider => enemy(ModelId::Spider, Vec3::splat(0.44), 0.0, Clip::Scuttle, 0.5),
            Self::Mourner => enemy(ModelId::Mourner, Vec3::splat(0.75), 0.7, Clip::Unveil, 1.0),
            Self::Moth => enemy(ModelId::Moth, Vec3::splat(0.35), 0.0, Clip::Flap, 0.28),
            Self::Banshee => enemy(ModelId::Banshee, Vec3::splat(0.58), 0.0, Clip::Wail, 1.8),
            Self::Wisp => Model { scale: Vec3::splat(0.7), ..obstacle(ModelId::Wisp, 0.0, 0.0) },
            Self::Heart => Model { scale: Vec3::splat(0.85), ..obstacle(ModelId::Heart, 0.0, 0.0) },
            Self::Warden => {
                Model { scale: Vec3::splat(6.0), ..enemy(ModelId::Warden, Vec3::ONE, 0.0, Clip::Loom, 3.0) }
            }
            Self::Hag => {
                Model { scale: Vec3::splat(7.0), ..enemy(ModelId::Banshee, Vec3::ONE, 0.0, Clip::Conjure, 4.0) }
            }
        }
    }

    /// `None` for a silent kind. `look` is as for [`model`](Self::model).
    pub fn voice(self, look: u32) -> Option<Voice> {
        let pitch = 0.85 + 0.05 * (look % 7) as f32;
        match self {
            Self::Rock | Self::Tree => None,
            Self::Walker | Self::Spitter => Some(Voice { sound: Sound::Groan, pitch }),
            Self::Brute => Some(Voice { sound: Sound::Groan, pitch: 0.65 }),
            Self::Runner | Self::Crawler | Self::Stalker => Some(Voice { sound: Sound::Snarl, pitch }),
            Self::Imp => Some(Voice { sound: Sound::Snarl, pitch: 1.5 * pitch }),
            Self::Ghoul => Some(Voice { sound: Sound::Snarl, pitch: 0.75 * pitch }),
            Self::Bat => Some(Voice { sound: Sound::Wings, pitch }),
            Self::Spider => Some(Voice { sound: Sound::Skitter, pitch }),
            Self::Mourner => Some(Voice { sound: Sound::Grind, pitch }),
            Self::Moth => Some(Voice { sound: Sound::Wings, pitch: 2.2 }),
            Self::Banshee => Some(Voice { sound: Sound::Wail, pitch }),
            Self::Wisp => Some(Voice { sound: Sound::Shimmer, pitch: 1.0 }),
            Self::Heart => Some(Voice { sound: Sound::Heartbeat, pitch: 1.0 }),
            Self::Warden => Some(Voice { sound: Sound::Groan, pitch: 0.45 }),
            Self::Hag => Some(Voice { sound: Sound::Wail, pitch: 0.55 }),
        }
    }
}

fn pick<T: Copy>(choices: &[T], bits: u32) -> T {
    choices[bits as usize % choices.len()]
}

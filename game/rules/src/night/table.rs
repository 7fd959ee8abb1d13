//! The shape of `assets/night.toml`, which explains each number.

use std::collections::BTreeMap;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::names::{Conduct, Lesson, Place, Route};
use crate::Kind;
use crate::table_macro::tables;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Table {
    pub health: u8,
    pub wisps_per_heart: u32,
    pub mist_s: f64,
    pub dawn_scenery: usize,
    pub legs: Vec<Leg>,
    pub(crate) looking: Looking,
    pub(super) speed_mps: f64,
    pub(super) vertical_fov_deg: f32,
    pub(super) grace_s: f64,
    pub(super) dawn_s: f64,
    pub(super) dawn_wisp_every_s: f64,
    pub(super) harder_haste: f32,
    pub(super) webcam_haste: f32,
    pub(super) crossbow: Crossbow,
    pub(super) director: Director,
    pub(super) places: BTreeMap<Place, Vec2>,
    pub(super) kinds: BTreeMap<Kind, KindTraits>,
    pub(super) motion: Motion,
    pub(super) lessons: BTreeMap<Lesson, LessonTraits>,
    pub(super) routes: BTreeMap<Route, RouteTraits>,
    pub(super) bosses: BTreeMap<Kind, Boss>,
    pub(super) choice: Choice,
    pub(super) perks: Perks,
    pub(super) score: Score,
}

tables! {
    Looking { mark_share: f32, fade: f32, stare_s: f32, nothing_score: f32, outside_deg: f32, banshee_reach_deg: f32 }
    Crossbow { marks: usize, reload_s: f64, flight_s: f64 }
    Director {
        tell_s: f64, stagger_s: f64, breath_s: f64, from_gaze: f32, apart: f32, neglect_max_s: f64, wisp_chance: f64,
        lesson_s: f64, last_wave_m: f64, last_runner_m: f64,
    }
    Motion { banshee_speed: f32, moth_from: Vec2, moth_to: Vec2, moth_crossing_s: f32, orbit: Vec2, orbit_s: f32 }
    LessonTraits { kinds: Vec<Kind>, haste: f32, #[serde(default)] is_harmless: bool }
    Leg {
        #[serde(default)] name: String, scenery: Option<usize>, seconds: f64, pack: [u32; 2], haste: f32, wave_s: f64,
        #[serde(default)] lessons: Vec<Lesson>, #[serde(default)] fork: Vec<Route>, boss: Option<Kind>,
    }
    Boss {
        at: Vec2, rise_s: f64, hearts: u32, rounds: Vec<u32>, round_s: f32, heart_s: f32, look: f32,
        #[serde(default)] spots: Vec<Vec2>, #[serde(default)] minions: Vec<Kind>,
    }
    Choice {
        arms_after_s: [f64; 2], fork_s: f64, shrine_s: f64, target_y: f32, text_y: f32, reach: f32, webcam_reach: f32,
    }
    Perks {
        cold_stare_haste: f32, deep_quiver_marks: usize, deep_quiver_reload: f64, quick_eye_look: f32,
        heavy_bolts_push: f32, harvest_bolts: usize, gorgon_s: f64,
    }
    Score {
        kill: u32, close_call: u32, close_call_s: f32, wisp: u32, special: u32, boss: u32, dawn: u32,
        dawn_per_heart: u32, streak_step: u32, multiplier_max: u32,
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct KindTraits {
    pub(super) conduct: Conduct,
    pub(super) places: Vec<Place>,
    pub(super) depth_m: [f32; 2],
    /// `None` for a thing that stays.
    pub(super) seconds: Option<f32>,
    pub(super) is_grounded: bool,
    pub(super) weight: f32,
    pub(super) look: f32,
    pub(super) bolts: u8,
}

impl Default for KindTraits {
    fn default() -> Self {
        Self {
            conduct: Conduct::Charges,
            places: Vec::new(),
            depth_m: [5.0; 2],
            seconds: None,
            is_grounded: false,
            weight: 0.0,
            look: 1.0,
            bolts: 1,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct RouteTraits {
    pub(super) scenery: usize,
    pub(super) favours: Vec<Kind>,
    pub(super) extra: u32,
    pub(super) wisps: u32,
    pub(super) heals: u8,
    pub(super) haste: f32,
    pub(super) score: u32,
}

/// The main road, which changes nothing.
pub(super) static MAIN_ROAD: RouteTraits =
    RouteTraits { scenery: 0, favours: Vec::new(), extra: 0, wisps: 1, heals: 0, haste: 1.0, score: 1 };

impl Default for RouteTraits {
    fn default() -> Self {
        MAIN_ROAD.clone()
    }
}

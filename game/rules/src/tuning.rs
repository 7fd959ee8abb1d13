//! The shape of `assets/tuning.toml`, which explains each number.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use glam::Vec3;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::expedition::{CameraTable, Table};
use crate::table_macro::tables;
use crate::{Axis, HeadPreset, Kind, Lane, Mode, night};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Tuning {
    pub avatar: Avatar,
    pub track: Track,
    pub spawn: Spawn,
    pub attention: Attention,
    pub drift: Drift,
    pub weapon: Weapon,
    pub contact: Contact,
    pub kinds: BTreeMap<Kind, KindTraits>,
    pub score: Score,
    pub modes: BTreeMap<Mode, ModeSwitches>,
    pub progression: Progression,
    pub tutorial: Tutorial,
    pub head: Head,
    /// Absent from a recording that was made before there were expeditions.
    pub expedition: Option<Arc<Table>>,
    /// Absent from a recording that was made before there was night.
    pub night: Option<Arc<night::Table>>,
    /// A recording from before the gaze cameras takes today's, which play no part in its replay.
    #[serde(default = "built_in_cameras")]
    pub(crate) cameras: Arc<CameraTable>,
    /// The same for a recording from before the third person.
    #[serde(default = "built_in_third_person")]
    pub third_person: ThirdPerson,
}

impl Tuning {
    /// The tables that are embedded in the program.
    pub fn built_in() -> &'static Self {
        static TUNING: LazyLock<Tuning> = LazyLock::new(|| {
            Tuning::parse(zr_assets::TUNING).unwrap_or_else(|error| panic!("a table in assets/ is wrong: {error}"))
        });
        &TUNING
    }

    /// Checks that every kind of thing has its numbers, so that a missing table is named here and not met mid-run.
    fn parse(text: &str) -> Result<Self, String> {
        let tuning: Self = toml::from_str(text).map_err(|error| error.to_string())?;
        for kind in Kind::VARIANTS {
            let name = format!("{kind:?}").to_lowercase();
            if !tuning.kinds.get(kind).is_some_and(|traits| matches!(traits.boxes.len(), 1 | 2)) {
                return Err(format!("tuning.toml needs [kinds.{name}], with one or two `boxes`"));
            }
            if let Some(table) = &tuning.expedition
                && table.adaptation.rear_enemies.iter().chain(&table.adaptation.ambush_enemies).any(|it| it == kind)
                && !table.enemies.contains_key(kind)
            {
                return Err(format!("expedition.toml needs [expedition.enemies.{name}]"));
            }
        }
        Ok(tuning)
    }
}

fn built_in_cameras() -> Arc<CameraTable> {
    Tuning::built_in().cameras.clone()
}

fn built_in_third_person() -> ThirdPerson {
    Tuning::built_in().third_person.clone()
}

tables! {
    ThirdPerson { boom_m: Vec3, look_down_deg: f32, lift_share: f32, body_m: Vec3 }
    Avatar {
        speed_mps: f64, health: u8, eye_height_m: f32, eye_forward_m: f32, vertical_fov_deg: f32, look_down_deg: f32,
        jump_m: f32, duck_m: f32, dodge_s: f64, dodge_lag_s: f32, shake_deg: f32, shake_s: f32, fall_s: f32,
    }
    Track {
        tiles: usize, tile_length_m: f64, recycle_after_s: f64, empty_tiles: u32, markers: Vec<[f32; 2]>,
        tree_chance: f64, tree_turn_deg: [f32; 2], tree_height: [f32; 2], tree_offset_m: f32,
    }
    Spawn {
        thing_chance: f64, enemy_chance: f64, runner_chance: f64,
        lane_offset_m: f64, tree_offset_m: f64, pack_gap_m: f64, remove_behind_m: f64,
    }
    Attention {
        dwell_s: f64, range_m: f32, fog_m: f32, margin_deg: f32, sample_gap_max_s: f64, blink_s: f64,
        error_deg: f32, error_floor_deg: f32, error_max_deg: f32, nothing_score: f32, held_score: f32, noticed_score: f32,
        tie_score: f32, motion_score: f32, motion_s: f64, motion_error_deg: f32, hidden_share: f32, look_min_s: f64,
        // The first release's recordings lack it, and replay with every sample kept.
        #[serde(default)] motion_step_s: f64,
        // They lack these too, and have no webcam.
        #[serde(default)] webcam_error_deg: f32, #[serde(default)] webcam_error_max_deg: f32,
    }
    Drift {
        arrival_deg: f32, arrival_s: f64, reach_deg: f32, size_max_deg: f32, look_s: f64, gain: f32,
        offset_max_deg: f32, fade_in_deg: [f32; 2],
    }
    Weapon {
        interval_s: f64, bullet_speed_mps: f32, bullet_range_m: f32, bullet_radius_m: f32,
        damage_unnoticed: u8, damage_noticed: u8,
    }
    Contact {
        obstacle_m: f64, enemy_m: f64, close_in_m: f64, beside_m: f64, sideways_share_max: f64,
        vault_m: f64, weave_hz: f64, weave_steering_per_s: f64,
        crash_damage: u8, attack_damage_noticed: u8, attack_damage_unnoticed: u8,
    }
    Score { per_metre: f64, notice: u64, kill_noticed: u64, kill_unnoticed: u64, streak_step: u32, multiplier_max: u32 }
    Progression {
        stage_s: f64, speed_factor_start: f64, speed_gain_per_minute: f64, speed_factor_max: f64,
        thing_chance_gain_per_minute: f64, thing_chance_max: f64, stage_heals: u8, stages: Vec<Stage>,
    }
    Tutorial { pace: f64, spawn_ahead_m: f64, lessons: Vec<(Kind, Lane)> }
    Head {
        walk_speed_mps: f32, stature_m: f32, sway_deg: f32, idle_hz: [f32; 6],
        presets: BTreeMap<HeadPreset, BTreeMap<Axis, [f32; 3]>>,
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct KindTraits {
    /// The kind's shape: the least and the greatest corner of each box, from its foot.
    pub boxes: Vec<[Vec3; 2]>,
    pub speed_mps: f64,
    pub hit_points: u8,
    pub weave_m: f64,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ModeSwitches {
    pub obstacles: bool,
    pub enemies: bool,
    pub gaze: bool,
    pub effects: bool,
    /// Speed, density and stage grow with time.
    pub progresses: bool,
    /// The mode is the tutorial.
    pub lessons: bool,
    /// The simulation is an expedition.
    pub roams: bool,
    /// The simulation is a night.
    pub night: bool,
}

impl Default for ModeSwitches {
    fn default() -> Self {
        Self {
            obstacles: true,
            enemies: true,
            gaze: true,
            effects: true,
            progresses: false,
            lessons: false,
            roams: false,
            night: false,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Stage {
    pub name: String,
    pub hint: String,
    /// The share of all enemies that each of these kinds has.
    pub newcomers: BTreeMap<Kind, f64>,
    pub visibility: f32,
    pub pack_chance: f64,
}

impl Default for Stage {
    fn default() -> Self {
        Self { name: String::new(), hint: String::new(), newcomers: BTreeMap::new(), visibility: 1.0, pack_chance: 0.0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_kind_with_no_table_is_named() {
        let error_without = |header: &str| {
            let tables: Vec<_> = zr_assets::TUNING.split("\n[").filter(|table| !table.starts_with(header)).collect();
            Tuning::parse(&tables.join("\n[")).unwrap_err()
        };
        assert_eq!(error_without("kinds.brute]"), "tuning.toml needs [kinds.brute], with one or two `boxes`");
        assert_eq!(error_without("expedition.enemies.runner]"), "expedition.toml needs [expedition.enemies.runner]");
    }
}

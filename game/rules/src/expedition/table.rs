//! The shape of `assets/expedition.toml`, which explains each number.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use crate::Kind;
use crate::table_macro::tables;

/// Declares names that the table, the event log and the screen all spell alike.
macro_rules! names {
    ($($(#[$doc:meta])* $name:ident { $($variant:ident),* $(,)? })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Display, VariantArray)]
        #[serde(rename_all = "kebab-case")]
        #[strum(serialize_all = "kebab-case")]
        #[non_exhaustive]
        pub enum $name { $($variant),* }
    )*};
}

names! {
    WeaponKind { Rifle, Shotgun, Sniper, Pistol, Sword, Launcher }
    Element { Fire, Ice, Poison }
    Size { Small, Medium, Large }
    /// A quality of an enemy, by which the `skill` director judges the player.
    Tag { Slow, Fast, Melee, Ranged, Low, Tough }
    Supply { Health, Ammunition }
    /// The player's estimated skill.
    Level { Amateur, Unknown, Expert }
    /// Something that the player did which shows their level. The first four are an amateur's.
    Sign { OwnBlast, ClosingGate, WastedAmmunition, EarlyHarm, QuickKills, OneSpot, AlcoveCounter, SafeGround }
    /// A change that the game makes for the player's level. The first three help an amateur; the rest challenge an expert.
    Adaptation { BlastRadius, FireControl, WeakerEnemies, NarrowPath, Flank, Lure }
}

tables! {
    Table {
        clearings: u8, health: u8, vertical_fov_deg: f32, visibility: f32, noticed_takes: f32, noticed_deals: f32,
        health_pack: u8, aim_help_deg: f32, clearing_score: u64,
        body: BodyTraits, elements: Elements, weapons: BTreeMap<WeaponKind, WeaponTraits>, club: WeaponTraits,
        enemies: BTreeMap<Kind, EnemyTraits>, senses: Senses, director: DirectorTable, recognition: RecognitionTable,
        adaptation: AdaptationTable,
        // A recording from before the second edition takes today's, which play no part in its replay.
        #[serde(default = "built_in_second")] second: SecondEdition,
    }
    SecondEdition {
        climb_mps: f32, enemy_climb_mps: f32, lift_mps: f32, ambush_within_m: f32, rise_beyond_m: f32, enemies_deal: f32,
        poisoned_pace: f32, poisoned_deals: f32, levelling_per_s: f32,
    }
    BodyTraits {
        walk_mps: f32, sprint_mps: f32, crouch_mps: f32, lag_s: f32, jump_mps: f32, gravity_mps2: f32,
        crouch_eye_m: f32, turn_deg_per_s: f32,
    }
    Elements { charge: f32, fire_damage: f32, fire_reach_m: f32, ice_s: f32, poison_s: f32 }
    Senses { sight_m: f32, crouch_share: f32, hearing_m: f32, aim_error_deg: f32 }
    DirectorTable {
        half_s: f32, curve: Vec<[f32; 2]>, candidates: u32, variety_weight: f32, learning_rate: f32,
        kill_max_s: f32, notice_max_s: f32,
    }
    RecognitionTable {
        amateur_at: i8, expert_at: i8, evidence_range: [i8; 2], wasted_shots: u32, wasted_share: f32,
        harm: u8, harm_s: f64, early_clearings: u8, quick_kills_s: f64, spot_kills: u32, spot_m: f32, alcove_s: f64,
        safe_kills: u32, sure_share: f32,
    }
    AdaptationTable {
        blast_margin_m: f32, fire_cone_deg: f32, weak_sight_share: f32, weak_slowness: f64, weak_miss_chance: f64,
        rear_enemies: Vec<Kind>, flank_detour: u16, ambush_m: f32, ambush_enemies: Vec<Kind>,
    }
}

fn built_in_second() -> SecondEdition {
    static SECOND: LazyLock<SecondEdition> = LazyLock::new(|| {
        let tables: toml::Table = toml::from_str(zr_assets::TUNING).expect("the built-in tables are TOML");
        tables["expedition"]["second"].clone().try_into().expect("the built-in tables have a second edition")
    });
    SECOND.clone()
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct WeaponTraits {
    pub damage: f32,
    pub pellets: u8,
    pub burst: u8,
    pub interval_s: f64,
    pub spread_deg: f32,
    pub recoil_deg: f32,
    pub magazine: u16,
    pub reserve: u16,
    pub reload_s: f64,
    pub range_m: f32,
    pub speed_mps: f32,
    pub blast_m: f32,
    pub against: [f32; 3],
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct EnemyTraits {
    pub size: Size,
    pub tags: Vec<Tag>,
    pub hit_points: f32,
    pub speed_mps: f32,
    #[serde(default)]
    pub weave: f32,
    #[serde(default)]
    pub charge_m: f32,
    pub reach_m: f32,
    pub wind_up_s: f64,
    pub rest_s: f64,
    pub damage: f32,
    pub shot_mps: Option<f32>,
    pub par_s: f32,
    pub resists: BTreeMap<Element, f32>,
}

impl EnemyTraits {
    /// The factor by which its size and its resistance scale a weapon's damage.
    pub(super) fn damage_factor(&self, weapon: &WeaponTraits, element: Element) -> f32 {
        weapon.against[self.size as usize] * (0.75 + 0.25 * self.vulnerability(element))
    }

    /// 1 for an enemy with no resistance.
    pub(super) fn vulnerability(&self, element: Element) -> f32 {
        1.0 - self.resists.get(&element).copied().unwrap_or(0.0)
    }
}

impl Table {
    /// The performance that the designer wants in a clearing.
    pub(super) fn target(&self, clearing: u8) -> f32 {
        let curve = &self.director.curve;
        let at = f32::from(clearing);
        match curve.array_windows().find(|[_, [to_at, _]]| at <= *to_at) {
            Some(&[[from_at, from], [to_at, to]]) => from + (to - from) * ((at - from_at) / (to_at - from_at)).max(0.0),
            None => curve.last().map_or(0.5, |&[_, last]| last),
        }
    }

    /// The player's performance, from 0 to 1, in a clearing whose enemies took this long in all to kill.
    pub(super) fn performance(&self, kill_times_s: f32) -> f32 {
        self.director.half_s / (self.director.half_s + kill_times_s)
    }
}

impl BodyTraits {
    /// How far a stick at this tilt turns the view in this time.
    pub(super) fn stick_deg(&self, tilt: Vec2, seconds: f32) -> Vec2 {
        tilt * Vec2::new(1.0, 0.6) * self.turn_deg_per_s * seconds
    }
}

impl Sign {
    pub(super) fn is_of_an_amateur(self) -> bool {
        self < Self::QuickKills
    }

    /// The adaptations that this sign calls for.
    pub(super) fn responses(self) -> &'static [Adaptation] {
        match self {
            Self::OwnBlast => &[Adaptation::BlastRadius],
            Self::ClosingGate => &[Adaptation::BlastRadius, Adaptation::FireControl],
            Self::WastedAmmunition => &[Adaptation::FireControl],
            Self::EarlyHarm => &[Adaptation::WeakerEnemies],
            Self::QuickKills | Self::AlcoveCounter => &[Adaptation::NarrowPath],
            Self::OneSpot => &[Adaptation::Flank],
            Self::SafeGround => &[Adaptation::Lure],
        }
    }
}

impl Adaptation {
    /// Whether this adaptation is for an amateur.
    pub fn helps(self) -> bool {
        self < Self::NarrowPath
    }
}

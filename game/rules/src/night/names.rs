//! The names that night's table, its events and the player's files share.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

/// A place on the screen where things appear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Place {
    CanopyLeft,
    SkyLeft,
    SkyRight,
    CanopyRight,
    EdgeLeft,
    TreesLeft,
    Path,
    TreesRight,
    EdgeRight,
    DitchLeft,
    DitchRight,
}

/// How a kind of thing answers the gaze.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Conduct {
    /// It closes in. A look marks it, and a bolt kills it.
    #[default]
    Charges,
    /// It closes in only while unwatched, and looks add up until it shatters.
    Creeps,
    /// It flies from side to side, and burns if it is followed.
    Flutters,
    /// It screams if it is looked at, and otherwise leaves.
    Wails,
    /// It is harmless, and a look catches it.
    Glows,
    /// It takes no looks.
    Looms,
}

/// The first meeting with a rule of the night.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "kebab-case")]
pub enum Lesson {
    Mark,
    Volley,
    Wisp,
    Banshee,
    Moth,
    Mourner,
    Brute,
}

/// One of the ways that a fork leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "kebab-case")]
pub enum Route {
    Birches,
    Cinders,
    Hollow,
    Graves,
}

/// A change to the rules that lasts for the rest of the night.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "kebab-case")]
pub enum Perk {
    /// Each volley sends one more bolt, at the nearest enemy that is not marked.
    ForkedBolt,
    /// Marked enemies slow down.
    ColdStare,
    /// More marks, and a quicker reload.
    DeepQuiver,
    /// Every look that helps is shorter.
    QuickEye,
    /// The first blow of each leg takes no health.
    Ward,
    /// One bolt kills anything, and a volley drives the rest back.
    HeavyBolts,
    /// A large volley counts as a wisp.
    Harvest,
    /// A wisp marks every enemy.
    WispFire,
    /// A banshee's scream kills the enemies, and spares the player.
    Mirror,
    /// A moth that burns, or a mourner that shatters, takes the enemies with it.
    Wildfire,
    /// Each mark stops everything for a moment.
    Gorgon,
    /// A close call reloads at once, and counts as a wisp.
    Nerve,
}

/// What can be chosen at a fork or a shrine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Pick {
    Route(Route),
    Perk(Perk),
}

//! What the rules announce. Sound, effects, logs and statistics only listen.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::expedition::{Adaptation, CameraKind, Director, Element, Level, Sign, Supply, WeaponKind};
use crate::night::{Pick, Route};
use crate::{Kind, Lane, Mode, ThingId};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event {
    /// Game time. It never runs backward.
    pub time_s: f64,
    pub happening: Happening,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Happening {
    Tile {
        tile: u32,
        markers: usize,
        trees: usize,
    },
    Spawn {
        id: ThingId,
        tile: u32,
        kind: Kind,
        lane: Lane,
    },
    /// The gaze has come to rest on a thing for the first time.
    Seen {
        id: ThingId,
    },
    /// The looks at a thing have added up to the dwell time.
    Noticed {
        id: ThingId,
    },
    Avoided {
        id: ThingId,
    },
    /// An enemy was hit and lives.
    Hurt {
        id: ThingId,
    },
    Killed {
        id: ThingId,
    },
    Crashed {
        id: ThingId,
        health: u8,
    },
    Attacked {
        id: ThingId,
        health: u8,
    },
    Died,
    Tracker {
        state: TrackerState,
    },
    /// The last event of a run.
    Summary(Summary),
    Shot,
    /// A bullet struck something: flesh, or else ground, stone or wood.
    Impact {
        position: DVec3,
        flesh: bool,
    },
    Stage {
        stage: usize,
    },
    /// An expedition's spawn.
    #[serde(rename = "spawn")]
    Arrival {
        id: ThingId,
        clearing: u8,
        kind: Kind,
        lane: Lane,
    },
    /// The director's choice, and its reason: the performance that the curve wants, the one predicted, and how much of
    /// the roster was met just before.
    Clearing {
        clearing: u8,
        director: Director,
        enemies: usize,
        target: f32,
        predicted: Option<f32>,
        repeats: f32,
    },
    Cleared {
        clearing: u8,
        target: f32,
        performance: f32,
        seconds: f32,
        health: u8,
        weapon: WeaponKind,
        element: Element,
    },
    /// Follows `Killed` in an expedition. `seconds` is the time since the enemy was first hit.
    Defeated {
        id: ThingId,
        clearing: u8,
        kind: Kind,
        seconds: f32,
    },
    /// The player has passed into this clearing's path, and the game can be saved.
    Gate {
        clearing: u8,
    },
    Swapped {
        weapon: WeaponKind,
        element: Element,
    },
    Collected {
        supply: Supply,
    },
    /// An enemy has taken enough damage for the weapon's element to act.
    Element {
        id: ThingId,
        element: Element,
    },
    /// The player was caught in their own blast.
    Blasted {
        health: u8,
    },
    /// A shot hit the gate that was closing behind the player.
    GateStruck,
    /// A sign of skill or of its lack, and the player's estimated level after it.
    Recognition {
        sign: Sign,
        evidence: i8,
        level: Level,
    },
    Adaptation {
        name: Adaptation,
        reason: Sign,
    },
    /// A helping adaptation has been withdrawn.
    Lifted {
        name: Adaptation,
        reason: Sign,
    },
    /// The player has reached the lure, or killed all who waited by it.
    Ambush,
    /// The first thing that a shot or a blow struck, for all of its pellets together.
    Landed {
        on_enemy: bool,
    },
    Blast {
        position: DVec3,
        radius_m: f32,
    },
    Reload,
    /// An enemy has begun a blow or a throw.
    WindUp {
        id: ThingId,
    },
    /// The shot or blow that was announced at `fired_at_s` has struck a thing, or with no `id` the terrain. It comes
    /// before what the hit causes, and once for each pellet and for each enemy that a blast reaches.
    Struck {
        fired_at_s: f64,
        id: Option<ThingId>,
    },
    /// A night's notice: the first look at a thing that has had its effect. Its place is in fractions of the window.
    #[serde(rename = "noticed")]
    NoticedAt {
        id: ThingId,
        x: f32,
        y: f32,
    },
    /// An enemy will get a bolt of the next volley, as one of so many `marks`.
    Marked {
        id: ThingId,
        marks: usize,
    },
    /// Follows a night's `Shot`.
    Volley {
        bolts: usize,
    },
    /// Follows the kill of an enemy that was about to strike.
    CloseCall {
        id: ThingId,
    },
    /// A wisp was looked at.
    Caught {
        id: ThingId,
    },
    /// A banshee was looked at.
    Screamed {
        id: ThingId,
    },
    /// A blow took no health: it was a lesson's, or came just after another, or met a ward.
    Spared {
        id: ThingId,
    },
    Healed {
        health: u8,
    },
    Scored {
        id: ThingId,
        points: u32,
    },
    /// A leg of the night begins. They count from 1.
    Leg {
        leg: usize,
        route: Option<Route>,
    },
    /// One for each option of a fork or a shrine, from left to right.
    Offered {
        option: Pick,
    },
    Chose {
        option: Pick,
        timed_out: bool,
    },
    Dawn,
    /// The top of a ladder is reached.
    Climbed,
    /// A lift has carried the player to its top.
    Rode,
    /// The player has switched to this camera.
    Camera {
        camera: CameraKind,
    },
}

impl Happening {
    /// The thing that has been noticed, in any mode.
    pub fn noticed(&self) -> Option<ThingId> {
        if let Self::Noticed { id } | Self::NoticedAt { id, .. } = *self { Some(id) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TrackerState {
    Connected,
    Lost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    Died,
    /// The time was up, or the run was stopped.
    Stopped,
    /// Every lesson was passed, or the last clearing cleared, or the dawn is over.
    Completed,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    pub seconds: f64,
    pub spawned: u32,
    pub noticed: u32,
    pub enemies: u32,
    pub kills: u32,
    pub avoided: u32,
    pub deaths: u32,
    pub score: u64,
    pub seed: u64,
    pub mode: Mode,
    /// False if a setting that changes the rules was ever off its default.
    pub standard_rules: bool,
    pub pauses: u32,
    pub gaze_delay_ms: f64,
    pub gaze_jitter_ms: f64,
    #[serde(flatten)]
    pub journey: Option<Journey>,
    #[serde(flatten)]
    pub night: Option<NightOutcome>,
}

/// How far a night got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct NightOutcome {
    /// Dawn was reached.
    pub completed: bool,
    /// The last leg that was begun, from 1.
    pub leg: usize,
    pub wisps: u32,
}

/// How far an expedition got. Only clearings of this run count, and the practice does not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Journey {
    pub clearings: u32,
    pub completed: bool,
}

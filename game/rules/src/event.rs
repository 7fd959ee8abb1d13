//! What the rules announce. Sound, effects, logs and statistics only listen.

use glam::DVec3;
use serde::{Deserialize, Serialize};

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
    Seen {
        id: ThingId,
    },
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
    /// Every lesson was passed.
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
}

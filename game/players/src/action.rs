//! What a player gives the game at one moment.

use glam::Vec2;
use zr_gaze::{RawSample, WindowPx};
use zr_rules::ThingId;

/// What a player does at one moment.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Action {
    pub gaze: RawSample,
    /// Where the mouse puts the runner's crosshair, if it moves.
    pub aim: Option<WindowPx>,
    pub trigger: bool,
    /// The player's moves in an expedition.
    pub moves: Moves,
    /// The truth about eye and tracker, for judging the game's reading of the gaze. The game is never given it.
    pub truth: GroundTruth,
}

/// What the player is really doing, before the tracker's errors.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct GroundTruth {
    /// Where the eye points, unless it is in the middle of a saccade and sees nothing.
    pub gaze: Option<WindowPx>,
    /// The thing that the open eye is on, by intent.
    pub attending: Option<ThingId>,
    /// The tracker's offset and drift, in degrees.
    pub bias_deg: Vec2,
}

/// What a player does with mouse and keys in an expedition.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Moves {
    pub turn_deg: Vec2,
    pub walk: Vec2,
    pub sprints: bool,
    pub reloads: bool,
    pub swaps: bool,
}

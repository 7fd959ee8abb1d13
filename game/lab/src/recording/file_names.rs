//! The files in a recording's folder.

pub(super) const CONTENTS: &str = "contents.json";
pub(super) const HEADER: &str = "recording.json";
pub(super) const TUNING: &str = "tuning.json";
pub(super) const JOURNAL: &str = "journal.jsonl";
pub(crate) const EVENT_LOG: &str = "events.jsonl";
pub(crate) const EVENTS: &str = "events.csv";
pub(crate) const GAZE: &str = "gaze.csv";
pub(crate) const PAUSED_GAZE: &str = "paused-gaze.csv";
pub(super) const THINGS: &str = "things.csv";
pub(super) const SHOTS: &str = "shots.csv";
pub(crate) const FRAMES: &str = "frames.csv";
pub(crate) const LATENCY: &str = "latency.csv";
pub(crate) const FEEDBACK: &str = "feedback.csv";
pub(crate) const FEATURES: &str = "features.csv";
pub(crate) const DERIVED: &str = "derived.csv";
pub(crate) const SPANS: &str = "spans.csv";

/// The name of a camera model's file in a recording, in a participant's folder, and beside a player's settings.
pub const CAMERA_MODEL_FILE: &str = "camera-model.json";
/// A new header has this name until it is whole.
pub(super) const HEADER_DRAFT: &str = "recording.draft";

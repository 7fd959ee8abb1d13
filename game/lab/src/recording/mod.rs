//! Makes runs without a window, writes any run to disk, and replays it.
//!
//! A recording is a folder with a header, the input journal, the event log and tables; `docs/recordings.md` describes
//! each file. [`Recorder`] writes one, [`Recording`] opens one, and [`replay()`] puts its journal through the rules
//! again. [`Headless`] lets a simulated player play, and [`accuracy`] measures the tracker before a run.

pub mod accuracy;
mod assumed;
mod batch;
mod camera_model;
mod contents;
mod event_log;
mod features;
pub(crate) mod file_names;
mod folder;
mod gaze_tables;
mod header;
mod headless;
mod inspection;
mod line_file;
mod observer;
mod playback;
mod recorder;
mod replay;
mod shot_log;
mod simulated_input;
mod tables;
mod thing_log;
mod timed_table;
mod true_time;
mod workload;

pub use assumed::Assumed;
pub use batch::{Batch, Shown};
pub use camera_model::{read_camera_model, write_camera_model};
pub use event_log::{explain, write_event};
pub use file_names::CAMERA_MODEL_FILE;
pub use folder::Recording;
pub use header::{CalibrationQuality, Header, Source};
pub use headless::Headless;
pub use playback::Playback;
pub use recorder::Recorder;
pub use replay::{Replayed, replay};
pub use simulated_input::SimulatedInput;
pub use workload::Workload;

pub(crate) use features::LifeTotals;
pub(crate) use inspection::Inspected;
pub(crate) use thing_log::ThingRow;

//! The pages. Each draws its rows and says where, if anywhere, the player chose to go.

mod comfort;
mod controls;
mod expedition;
mod front;
mod head;
mod night;
mod question;
mod run_over;
mod settings;
mod setup;
mod study;
mod timing;
mod tracker;
mod training;
mod webcam;

pub use comfort::{comfort, eyes_only};
pub use controls::{controls, expedition_controls};
pub use expedition::expedition;
pub use front::{SCORED_MODES, main, modes, pause, scores};
pub use head::HeadEditor;
pub use night::{missions, night_over};
pub use question::Draft;
pub use run_over::game_over;
pub use settings::{display, game, settings};
pub use setup::{fills_monitor, setup};
pub use study::{draw_practice_hint, study, study_pause};
pub use timing::timing;
pub use tracker::tracker;
pub use training::training;
pub use webcam::{webcam, webcam_offer};

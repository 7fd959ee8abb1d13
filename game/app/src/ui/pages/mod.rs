//! The pages. Each draws its rows and says where, if anywhere, the player chose to go.

mod controls;
mod expedition;
mod front;
mod head;
mod settings;
mod setup;
mod study;
mod teaching;
mod timing;
mod tracker;

pub(super) use controls::{controls, roaming_controls};
pub(super) use expedition::expedition;
pub use front::SCORED_MODES;
pub(super) use front::{game_over, main, pause, scores};
pub(super) use head::HeadEditor;
pub(super) use settings::{display, game, settings};
pub(super) use setup::setup;
pub use study::{StudyFacts, draw_practice_hint};
pub(super) use study::{study, study_pause};
pub(super) use teaching::teaching;
pub(super) use timing::timing;
pub use tracker::TrackerFacts;
pub(super) use tracker::tracker;

fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

//! The pages. Each draws its rows and says where, if anywhere, the player chose to go.

mod controls;
mod front;
mod head;
mod settings;

pub(super) use controls::controls;
pub use front::SCORED_MODES;
pub(super) use front::{game_over, main, pause, scores};
pub(super) use head::HeadEditor;
pub(super) use settings::{display, game, settings};

fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

//! Text, menus and the head-up display. It draws views of the game's state, and never imports the state's owners.
//!
//! egui lays out the text and makes the triangles. The menus keep their own selection, which only a key, a button or
//! a click moves, and gaze never does.

mod canvas;
mod caption;
mod expedition;
mod experimenter;
mod format;
mod hud;
mod layout;
mod menu;
mod menus;
mod mirror;
mod navigation;
mod notices;
mod number_keys;
mod overlay;
pub mod pages;
mod slider;
mod targets;
mod text_entry;
mod timeline;
mod views;
mod wisps;

pub use canvas::Canvas;
pub use experimenter::ExperimenterPage;
pub use hud::Hud;
pub use layout::{Language, Ui};
pub use menu::{Ground, MenuInput, Nav, Selection};
pub use menus::Menus;
pub use navigation::{Page, Request, Task, Transition, WebcamRequest};
pub use notices::{Notices, draw_gaze_loss};
pub use overlay::OverlayText;
pub use pages::SCORED_MODES;
pub use targets::draw_targets;
pub use timeline::{Timeline, draw_gaze_trail};
pub use views::{MenuView, ModelsView, ParticipantStatus, Phase, SetupProgress, StudyView};
pub use views::{TrackerView, TrainingStatus, WebcamView};

//! Text, menus and the head-up display. It draws views of the game's state, and never imports the state's owners.
//!
//! egui lays out the text and makes the triangles. The menus keep their own selection, which only a key, a button or
//! a click moves. Gaze moves it only through the keys of the gaze pad.

mod canvas;
mod caption;
mod expedition;
mod experimenter;
mod format;
mod gaze_pad;
mod hud;
mod layout;
mod menu;
mod menus;
mod mirror;
mod navigation;
mod night;
mod notices;
mod number_keys;
mod overlay;
pub mod pages;
mod practice;
mod slider;
mod targets;
mod text_entry;
mod timeline;
mod views;
mod wisps;

pub use canvas::Canvas;
pub use experimenter::ExperimenterPage;
pub use gaze_pad::{PAD_KEYS, PAGE_SHARE, PAUSE_KEY, PadView, draw_pause_key, pad_key_at};
pub use hud::Hud;
pub use layout::{DESIGN_POINTS, Language, Ui};
pub use menu::{Ground, MenuInput, Nav, Selection};
pub use menus::Menus;
pub use navigation::{Page, Request, Task, Transition, WebcamRequest};
pub use notices::{Notices, draw_gaze_loss};
pub use overlay::OverlayText;
pub use pages::SCORED_MODES;
pub use targets::draw_targets;
pub use timeline::{Timeline, draw_gaze_trail, draw_time_stamp};
pub use views::{MenuView, ModelsView, ParticipantStatus, Phase, SetupProgress, StudyView};
pub use views::{TrackerView, TrainingStatus, WebcamView};

//! Turns recordings, studies and simulated play into figures.
//!
//! A [`Cohort`] gathers the participants and recordings in some folders. [`report`] makes a page and tables of it, and
//! [`bids`] exports it. [`AnswerTable`] scores questionnaires that were answered elsewhere. [`evaluation`] and
//! [`expeditions`] measure the rules with simulated players, and [`settling`] measures the gaze filter.

mod answer_table;
pub mod bids;
mod camera_figures;
mod cohort;
mod design;
pub mod evaluation;
pub mod expeditions;
mod eye_movements;
mod gaze_samples;
mod looks;
mod nights;
mod person;
mod picture_manifest;
pub mod report;
mod search;
pub mod settling;
pub(crate) mod statistics;
mod styles;

pub use answer_table::{AnswerTable, ColumnNames, ComponentScore};
pub use camera_figures::CameraFigures;
pub use cohort::Cohort;

pub use nights::NightFigures;
pub use picture_manifest::ListedPicture;
pub(crate) use styles::{Clustering, scale_of};

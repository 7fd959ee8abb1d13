//! Estimates gaze from a webcam's pictures. `docs/webcam.md` explains the method.
//!
//! A [`FaceFinder`] runs MediaPipe's two [`Models`] to find a [`Face`] in a [`Picture`]. Its eyes and the head's pose
//! give [`Features`]. [`Examples`] of those at known points of the screen are fitted to a [`GazeMap`].
//!
//! ```no_run
//! use zr_gaze::ScreenFraction;
//! use zr_webcam::{Examples, FaceFinder, Features, Models, Picture};
//!
//! let mut finder = FaceFinder::new(Models::read("models".as_ref())?);
//! let mut features_of = |path: &str| {
//!     let picture = Picture::open(path.as_ref()).ok()?;
//!     Some(Features::of(&finder.find(&picture)?, &picture))
//! };
//! let mut examples = Examples::default();
//! for (path, x) in [("left.jpg", 0.1), ("right.jpg", 0.9)] {
//!     examples.add(&features_of(path).unwrap(), ScreenFraction { x, y: 0.5 }, 1.0);
//! }
//! let gaze = examples.fit().unwrap().gaze(&features_of("now.jpg").unwrap());
//! # Ok::<(), zr_webcam::ModelError>(())
//! ```

mod detector;
mod face;
mod features;
mod fit;
mod models;
mod network;
mod picture;

pub use face::{Face, FaceFinder};
pub use features::Features;
pub use fit::{Examples, GazeMap};
pub use models::{MODELS_VARIABLE, ModelError, Models};
pub use picture::{Picture, PictureError};

//! Estimates gaze from a webcam's pictures. `docs/webcam.md` explains the method.
//!
//! [`Webcam`] is a [`GazeSource`](zr_gaze::GazeSource) like any other. It gives gaze once it has been calibrated on
//! [`CALIBRATION_POINTS`], and its [`Watch`] gives a [`Mirror`] for the player to sit by. Its parts can also be used alone.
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

mod blinks;
mod calibrator;
mod camera;
mod detector;
mod download;
mod estimator;
mod face;
mod features;
mod fit;
mod learner;
mod look;
mod mirror;
mod models;
mod network;
mod observer;
mod picture;
mod simulated_face;
mod source;
mod watch;

pub use calibrator::{CALIBRATION_POINTS, SAMPLING_S};
pub use camera::{Camera, CameraChoice, CameraFault, Frame, connected_cameras};
pub use download::Download;
pub use face::{Face, FaceFinder};
pub use features::Features;
pub use fit::{Examples, GazeMap};
pub use mirror::{Advice, Mirror};
pub use models::{MODELS_ADDRESS, MODELS_VARIABLE, ModelError, Models};
pub use picture::{Picture, PictureError};
pub use simulated_face::SimulatedFace;
pub use source::{KIND, Setup, Webcam};
pub use watch::Watch;

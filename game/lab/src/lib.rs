//! All of Zombie Runner that needs no window, in four parts. Each imports only from those listed before it.
//!
//! 1. [`recording`] plays runs headless, writes runs to disk and replays them.
//! 2. [`study`] takes a participant through the steps of a study file.
//! 3. [`analysis`] turns recordings and studies into figures, reports and exports.
//! 4. [`training`] trains the learned camera on recordings.
//!
//! Below them all, [`files`] reads and writes files and says where they are wrong.

pub mod analysis;
pub mod files;
mod provenance;
pub mod recording;
mod released;
pub mod study;
pub mod training;

pub use released::*;

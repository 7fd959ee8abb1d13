//! What the tests of live sources share.

use std::time::{Duration, Instant};

use zr_gaze::{AddedDelay, Clock, GazeSource, Geometry, Tracker};

pub fn start(source: Box<dyn GazeSource>) -> Tracker {
    Tracker::start(source, Geometry::default(), Clock::start(), AddedDelay::NONE).unwrap()
}

#[track_caller]
pub fn wait_until(mut done: impl FnMut() -> bool) {
    let give_up = Instant::now() + Duration::from_secs(30);
    while !done() {
        assert!(Instant::now() < give_up, "it never happened");
        std::thread::park_timeout(Duration::from_millis(20));
    }
}

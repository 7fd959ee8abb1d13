//! The webcam as a running source, with a camera whose faults the test decides.

use std::path::PathBuf;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use zr_gaze::{AddedDelay, Clock, Geometry, Link, Tracker, monotonic_clock_s};
use zr_webcam::{Advice, Camera, CameraFault, Frame, MODELS_VARIABLE, Picture, Setup, Watch, Webcam};

const PICTURE_AGE_S: f64 = 0.04;

/// Films a grey wall.
#[derive(Clone, Default)]
struct Fickle {
    fault: Arc<Mutex<Option<CameraFault>>>,
    openings: Arc<AtomicUsize>,
    /// The camera that was opened as this one in turn gives no more frames.
    stalled_opening: Arc<AtomicUsize>,
    opening: usize,
    watch: Watch,
}

impl Fickle {
    fn check(&self) -> Result<(), CameraFault> {
        self.fault.lock().unwrap().clone().map_or(Ok(()), Err)
    }

    fn start(&self, models: PathBuf) -> Tracker {
        let camera = self.clone();
        let open = move || {
            let opening = camera.openings.fetch_add(1, Relaxed) + 1;
            camera.check().map(|()| Box::new(Self { opening, ..camera.clone() }) as _)
        };
        let source = Webcam::with_camera("memory".into(), open, Setup { models, map: None, watch: self.watch.clone() });
        Tracker::start(Box::new(source), Geometry::default(), Clock::start(), AddedDelay::NONE).unwrap()
    }
}

impl Camera for Fickle {
    fn name(&self) -> String {
        "Fickle".into()
    }

    fn next_frame(&mut self) -> Result<Frame, CameraFault> {
        std::thread::sleep(Duration::from_millis(33));
        while self.stalled_opening.load(Relaxed) == self.opening {
            std::thread::park();
        }
        self.check()?;
        Ok(Frame::new(Picture::from_rgb([8, 6], vec![128; 144]).unwrap(), monotonic_clock_s() - PICTURE_AGE_S))
    }
}

/// Returns whether it is a refusal.
#[track_caller]
fn wait_for_problem(tracker: &mut Tracker, cause: &str) -> bool {
    let give_up = Instant::now() + Duration::from_secs(30);
    loop {
        match tracker.problem() {
            Some(problem) if problem.cause.contains(cause) => return problem.is_refusal,
            other => assert!(Instant::now() < give_up, "{other:?}"),
        }
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[test]
fn the_camera_stays_shut_while_the_models_are_missing() {
    let camera = Fickle::default();
    let folder = tempfile::tempdir().unwrap();
    assert!(wait_for_problem(&mut camera.start(folder.path().into()), "is missing"));
    assert_eq!(camera.openings.load(Relaxed), 0);
}

#[test]
#[ignore = "it needs the models"]
fn each_fault_is_told_and_the_camera_is_used_again_once_it_is_mended() {
    let camera = Fickle::default();
    let set = |fault| *camera.fault.lock().unwrap() = fault;
    set(Some(CameraFault::Missing));
    let mut tracker = camera.start(std::env::var_os(MODELS_VARIABLE).expect("scripts/test sets it").into());
    for fault in [CameraFault::Missing, CameraFault::Forbidden, CameraFault::Busy] {
        set(Some(fault.clone()));
        assert!(wait_for_problem(&mut tracker, &fault.to_string()));
    }
    for _ in 0..2 {
        set(None);
        assert!(!wait_for_problem(&mut tracker, Advice::NoFace.text()));
        let sample = tracker.newest().unwrap();
        assert!(!sample.raw.valid && sample.stamps.capture_is_measured);
        assert!(sample.stamps.arrived_s - sample.stamps.captured_s >= PICTURE_AGE_S - 1e-3);
        assert_eq!(tracker.device_name().unwrap().as_str(), "Fickle");
        while tracker.link() != Link::Streaming {
            std::thread::yield_now();
        }

        set(Some(CameraFault::Missing));
        assert!(!wait_for_problem(&mut tracker, "was unplugged"));
    }
}

#[test]
#[ignore = "it needs the models"]
fn a_camera_that_is_off_is_not_opened_and_one_that_stalls_is_opened_again() {
    let camera = Fickle::default();
    camera.watch.set_off(true);
    let mut tracker = camera.start(std::env::var_os(MODELS_VARIABLE).expect("scripts/test sets it").into());
    wait_for_problem(&mut tracker, "The camera is off");
    assert_eq!(camera.openings.load(Relaxed), 0);
    camera.watch.set_off(false);
    wait_for_problem(&mut tracker, Advice::NoFace.text());

    camera.stalled_opening.store(1, Relaxed);
    wait_for_problem(&mut tracker, "was unplugged");
    wait_for_problem(&mut tracker, Advice::NoFace.text());
    assert_eq!(camera.openings.load(Relaxed), 2);
    camera.watch.set_off(true);
    wait_for_problem(&mut tracker, "The camera is off");
}

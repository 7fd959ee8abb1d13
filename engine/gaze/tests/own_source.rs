//! Sources with no socket, written outside the crate as any other program would write them.

mod common;

use std::io::{self, ErrorKind};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use common::{start, wait_until};
use zr_gaze::{
    CalibratedPoint, Calibration, CalibrationResult, Command, Degrees, GazeSource, Geometry, Link, Reading,
    ScreenFraction, Sink, SourceEvent, SourceInfo, TrackedMonitor, Tracker, monotonic_clock_s,
};

const POINT: ScreenFraction = ScreenFraction { x: 0.25, y: 0.75 };

/// A source whose `stream` is a closure.
struct FromFn<F>(F);

impl<F: FnMut(&mut Sink) -> io::Result<()> + Send> GazeSource for FromFn<F> {
    fn info(&self) -> SourceInfo {
        SourceInfo::new("test", "memory")
    }

    fn stream(&mut self, sink: &mut Sink) -> io::Result<()> {
        self.0(sink)
    }
}

fn start_with(stream: impl FnMut(&mut Sink) -> io::Result<()> + Send + 'static) -> Tracker {
    start(Box::new(FromFn(stream)))
}

/// Each message on the channel is one read, and an empty one loses the device.
fn start_with_channel() -> (Tracker, mpsc::Sender<Vec<Reading>>) {
    let (sender, reads) = mpsc::channel::<Vec<Reading>>();
    let tracker = start_with(move |sink| {
        while sink.keep_reading() {
            match reads.recv_timeout(Sink::READ_TIMEOUT) {
                Ok(readings) if !readings.is_empty() => {
                    for reading in readings {
                        sink.push(reading);
                    }
                }
                Err(RecvTimeoutError::Timeout) => {}
                _ => return Err(ErrorKind::BrokenPipe.into()),
            }
        }
        Ok(())
    });
    (tracker, sender)
}

#[test]
fn the_readings_of_one_read_are_numbered_and_share_its_arrival() {
    let (mut tracker, device) = start_with_channel();
    device.send(vec![Reading::new(Some(POINT)), Reading::new(None)]).unwrap();
    wait_until(|| tracker.link() == Link::Streaming);
    let samples: Vec<_> = tracker.drain().collect();
    assert_eq!(samples.iter().map(|it| (it.stamps.number, it.raw.valid)).collect::<Vec<_>>(), [(1, true), (2, false)]);
    assert_eq!((samples[0].raw.point, samples[0].stamps.arrived_s), (POINT, samples[1].stamps.arrived_s));
    assert_eq!(tracker.info(), &SourceInfo::new("test", "memory"));
}

#[test]
fn a_reading_stamped_at_capture_keeps_that_time() {
    let mut tracker = start_with(|sink| {
        while sink.keep_reading() {
            let mut reading = Reading::new(Some(POINT));
            reading.captured_s = Some(monotonic_clock_s());
            thread::sleep(Duration::from_millis(30));
            sink.push(reading);
        }
        Ok(())
    });
    wait_until(|| tracker.newest().is_some_and(|sample| sample.stamps.number > 1));
    let sample = tracker.newest().unwrap();
    assert!(sample.stamps.capture_is_measured && sample.stamps.arrived_s - sample.stamps.captured_s > 0.02);
    assert_eq!(sample.raw.time_s, sample.stamps.captured_s);
}

#[test]
fn bad_numbers_and_missed_records_are_counted_and_leave_the_filter_sound() {
    let (mut tracker, device) = start_with_channel();
    let mut good = Reading::new(Some(POINT));
    good.tracker_s = Some(f64::NAN);
    good.missed = 3;
    device.send(vec![Reading::new(Some(ScreenFraction { x: f32::NAN, y: 0.5 })), good]).unwrap();
    wait_until(|| tracker.link() == Link::Streaming);
    let counts = tracker.counts();
    assert_eq!((counts.samples, counts.unreadable, counts.missed), (1, 1, 3));
    let sample = tracker.newest().unwrap();
    assert!((sample.point.x - POINT.x).abs() < 1e-3 && sample.raw.time_s == sample.stamps.arrived_s);
}

#[test]
fn a_source_that_is_lost_or_falls_silent_is_reported_and_comes_back() {
    let (tracker, device) = start_with_channel();
    device.send(Vec::new()).unwrap();
    wait_until(|| tracker.link() == Link::Unreachable);
    device.send(vec![Reading::new(Some(POINT))]).unwrap();
    wait_until(|| tracker.link() == Link::Streaming);
    wait_until(|| tracker.link() == Link::Silent);
    drop(tracker);
    wait_until(|| device.send(Vec::new()).is_err());
}

#[test]
fn a_source_that_panics_is_unreachable() {
    let tracker = start_with(|_| panic!("the driver failed"));
    wait_until(|| tracker.link() == Link::Unreachable);
}

#[test]
fn a_source_can_calibrate_and_choose_a_monitor() {
    let mut tracker = start_with(|sink| {
        while sink.keep_reading() {
            match sink.take_command() {
                Some(Command::SelectMonitor { position, .. }) => {
                    sink.report(SourceEvent::Monitor(TrackedMonitor::At(position)));
                }
                Some(Command::Calibrate(points)) => {
                    sink.report(SourceEvent::PointStarted { number: 1, point: points[0] });
                    let points = points.iter().map(|&target| CalibratedPoint { target, eyes: [Some(target), None] });
                    sink.report(SourceEvent::Calibrated(CalibrationResult::new(points)));
                }
                _ => thread::sleep(Duration::from_millis(5)),
            }
        }
        Ok(())
    });
    tracker.select_monitor([1920, 0], [1920, 1080]);
    wait_until(|| tracker.monitor() == Some(TrackedMonitor::At([1920, 0])));
    let mut calibration = Calibration::start(&mut tracker, true, 0.0);
    let mut outcome = None;
    wait_until(|| {
        outcome = calibration.update(&mut tracker, 0.0);
        outcome.is_some()
    });
    assert_eq!(outcome.unwrap().unwrap().residuals(&Geometry::default()), [Some(Degrees(0.0)), None]);
}

//! The gaze thread's work on what a source reads: stamp, map the clock, filter, publish, wake, and notice silence.

use std::io;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use crate::clock::ClockMap;
use crate::delay::{DelayLine, SharedDelay};
use crate::handoff::{Publisher, Request, Sender, Status};
use crate::markers::Markers;
use crate::messages::{CALIBRATION_TIMEOUT_S, COORDINATE_MAX};
use crate::{Clock, Command, EyeChoice, Filter, Geometry, Link, Loss, Problem};
use crate::{RawSample, Reading, Sample, SourceEvent, Stamps};

/// A tracker sends readings even with nobody in front of it, so this much silence means that it is gone.
const SILENT_AFTER_S: f64 = 0.75;
const RECONNECT_AFTER_S: f64 = 3.0;

/// Where a [`GazeSource`](crate::GazeSource) puts what it reads, and gets its commands.
/// No method blocks, locks or allocates.
pub struct Sink {
    route: Route,
    status: Arc<Status>,
    requests: rtrb::Consumer<Request>,
    events: rtrb::Producer<SourceEvent>,
    problem: triple_buffer::Input<Option<Problem>>,
    geometry: Geometry,
    is_webcam: bool,
    eye: EyeChoice,
    clock: Clock,
    connection: Connection,
    read: CurrentRead,
    markers: Markers,
}

/// The way from the filter to the frame thread.
enum Route {
    Direct(Publisher),
    Delayed(DelayLine),
}

/// What starts afresh each time the source connects.
struct Connection {
    clock_map: ClockMap,
    filter: Filter,
    last_captured_s: f64,
    /// Silence counts from here. It is unset before the first read, and lies in the future during a
    /// calibration, when a tracker may send no gaze.
    silent_from_s: Option<f64>,
    has_timed_out: bool,
}

impl Connection {
    fn new(filter: Filter) -> Self {
        Self {
            clock_map: ClockMap::default(),
            filter,
            last_captured_s: f64::NEG_INFINITY,
            silent_from_s: None,
            has_timed_out: false,
        }
    }
}

/// What starts afresh at each call of [`Sink::keep_reading`].
#[derive(Default)]
struct CurrentRead {
    command: Option<Command>,
    arrival_s: Option<f64>,
    has_published: bool,
}

impl Sink {
    /// The longest that a source should wait for one read. Commands and shutdown wait for the read to end.
    pub const READ_TIMEOUT: Duration = Duration::from_millis(100);

    /// Call it before each read. It wakes the frame thread once for all that the last read gave, and returns
    /// `false` when the source should return: the tracker was dropped, or no gaze has come for some seconds.
    pub fn keep_reading(&mut self) -> bool {
        self.finish_read();
        if self.connection.has_timed_out || self.is_stopped() {
            return false;
        }
        let command = self.next_command().or_else(|| self.markers.take_due().map(Command::Mark));
        match command {
            Some(Command::Calibrate(_)) => self.connection.silent_from_s = Some(self.now_s() + CALIBRATION_TIMEOUT_S),
            Some(Command::StopCalibrating) => self.connection.silent_from_s = Some(self.now_s()),
            _ => {}
        }
        self.read = CurrentRead { command, ..CurrentRead::default() };
        true
    }

    /// The command to carry out before this read, if there is one.
    pub fn take_command(&mut self) -> Option<Command> {
        self.read.command.take()
    }

    /// Stamps all that this read gives as having arrived now, and returns that time. Later calls in the same read
    /// change nothing. [`push`](Self::push) calls it, so only a source that has parsing to do first needs to.
    pub fn stamp_arrival(&mut self) -> f64 {
        *self.read.arrival_s.get_or_insert_with(|| self.clock.now_s())
    }

    /// Filters a reading and publishes it. One whose point is not a number, or is absurdly far off the screen,
    /// counts as unreadable.
    pub fn push(&mut self, reading: Reading) {
        let arrived_s = self.stamp_arrival();
        let reading = reading.for_eye(self.eye);
        if !(reading.point.x.abs() <= COORDINATE_MAX && reading.point.y.abs() <= COORDINATE_MAX) {
            return self.count_unreadable();
        }
        if reading.vendor_filtered {
            self.status.counters.vendor_filtered.fetch_add(1, Relaxed);
        }
        let captured_s = reading.captured_s.and_then(|monotonic_s| self.clock.captured_s(monotonic_s, arrived_s));
        let time_s = match reading.tracker_s.filter(|tracker_s| tracker_s.is_finite()) {
            Some(tracker_s) => self.connection.clock_map.map(Some(tracker_s), arrived_s),
            None => self.connection.clock_map.map(None, captured_s.unwrap_or(arrived_s)),
        };
        let filtered = {
            zr_profiling::zone!("gaze: filter");
            self.connection.filter.push(RawSample { time_s, point: reading.point, valid: reading.valid })
        };
        // A source's estimate of another machine's clock moves in steps, which must not turn time back.
        self.connection.last_captured_s = captured_s.unwrap_or(time_s).max(self.connection.last_captured_s);
        let stamps = Stamps {
            number: self.status.counters.samples.fetch_add(1, Relaxed) + 1,
            captured_s: self.connection.last_captured_s,
            capture_is_measured: captured_s.is_some(),
            arrived_s,
            ..Stamps::default()
        };
        self.publish(Sample { eyes: reading.eyes, each_eye: reading.each_eye, stamps, ..filtered });
        self.status.counters.missed.fetch_add(reading.missed, Relaxed);
        self.read.has_published = true;
    }

    /// Passes an event to the frame thread. One that finds no room counts as unreadable.
    pub fn report(&mut self, event: SourceEvent) {
        if matches!(event, SourceEvent::PointStarted { .. } | SourceEvent::PointDone) {
            self.connection.silent_from_s = Some(self.now_s() + CALIBRATION_TIMEOUT_S);
        }
        if self.events.push(event).is_err() {
            self.count_unreadable();
        }
    }

    /// Counts a message that the source could not make sense of.
    pub fn count_unreadable(&mut self) {
        self.count_loss(Loss::Unreadable);
    }

    /// Counts a message that the source does not pass on.
    pub fn count_loss(&mut self, loss: Loss) {
        self.status.counters.add_loss(loss);
    }

    /// Tells the user why there is no gaze. It stands until the next call, even if the source connects again.
    pub fn set_problem(&mut self, problem: Option<Problem>) {
        self.problem.write(problem);
    }

    /// The size of the monitor that gaze is measured on, for a device that counts in pixels.
    pub fn monitor_px(&self) -> [f32; 2] {
        self.geometry.monitor_px
    }

    /// The time on the tracker's [`Clock`], for a source's heartbeats and timers.
    pub fn now_s(&self) -> f64 {
        self.clock.now_s()
    }

    /// With a `delay`, this starts the thread that holds samples back.
    pub(crate) fn new(
        sender: Sender,
        geometry: Geometry,
        is_webcam: bool,
        clock: Clock,
        delay: Option<Arc<SharedDelay>>,
    ) -> io::Result<Self> {
        let Sender { publisher, status, requests, events, problem } = sender;
        let route = match delay {
            Some(delay) => Route::Delayed(DelayLine::start(delay, publisher, clock)?),
            None => Route::Direct(publisher),
        };
        let connection = Connection::new(new_filter(geometry, is_webcam));
        Ok(Self {
            route,
            status,
            requests,
            events,
            problem,
            geometry,
            is_webcam,
            eye: EyeChoice::Both,
            clock,
            connection,
            read: CurrentRead::default(),
            markers: Markers::default(),
        })
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.status.stop.load(Relaxed)
    }

    /// Tells the frame thread why the source has returned.
    pub(crate) fn report_disconnection(&mut self) {
        self.status.set_link(if self.connection.has_timed_out { Link::Silent } else { Link::Unreachable });
        self.wake();
    }

    /// Forgets the last connection and its commands, so that a calibration cannot start unseen on the next.
    /// Markers are kept.
    pub(crate) fn reset(&mut self) {
        while !self.requests.is_empty() {
            self.next_command();
        }
        self.markers.note_disconnection();
        self.connection = Connection::new(new_filter(self.geometry, self.is_webcam));
        self.read = CurrentRead::default();
    }

    fn finish_read(&mut self) {
        let arrival_s = self.stamp_arrival();
        let silent_from_s = self.connection.silent_from_s.get_or_insert(arrival_s);
        let silence_s = arrival_s - *silent_from_s;
        if self.read.has_published {
            *silent_from_s = silent_from_s.max(arrival_s);
            self.status.set_link(Link::Streaming);
            self.markers.note_read_with_samples();
            self.wake();
        } else if silence_s > RECONNECT_AFTER_S {
            self.connection.has_timed_out = true;
        } else if silence_s > SILENT_AFTER_S {
            self.status.set_link(Link::Silent);
        }
    }

    /// Takes requests up to the first command for the source. A marker must wait its turn.
    fn next_command(&mut self) -> Option<Command> {
        loop {
            match self.requests.pop().ok()? {
                Request::Command(Command::Mark(marker)) => self.markers.add(marker),
                Request::Command(command) => return Some(command),
                Request::SetGeometry(geometry) => {
                    self.geometry = geometry;
                    self.connection.filter = new_filter(geometry, self.is_webcam);
                }
                Request::SetEye(eye) => self.eye = eye,
            }
        }
    }

    fn publish(&mut self, sample: Sample) {
        match &mut self.route {
            Route::Direct(publisher) => publisher.publish(sample),
            Route::Delayed(line) => {
                if line.ring.push(sample).is_err() {
                    self.status.counters.overflowed.fetch_add(1, Relaxed);
                }
            }
        }
    }

    /// Wakes the frame thread now. Only a source that has more work to do before its next read needs to.
    pub fn wake(&self) {
        match &self.route {
            Route::Direct(publisher) => publisher.wake(),
            Route::Delayed(line) => line.thread.unpark(),
        }
    }
}

fn new_filter(geometry: Geometry, is_webcam: bool) -> Filter {
    if is_webcam { Filter::for_webcam(geometry) } else { Filter::new(geometry) }
}

impl Drop for Sink {
    /// A source that panics must not seem to go on streaming.
    fn drop(&mut self) {
        self.status.set_link(Link::Unreachable);
    }
}

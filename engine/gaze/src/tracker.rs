//! Starts the gaze thread, and gives the frame thread its view of a running source.

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;
use std::thread::{self, Thread};
use std::time::Duration;

use crate::delay::SharedDelay;
use crate::handoff::{self, Receiver, Request};
use crate::{AddedDelay, Clock, Command, Counts, Delay, GazeSource, Geometry, Link, Sample, Sink};
use crate::{DeviceName, EyeChoice, Problem, ScreenFraction, SourceEvent, SourceInfo, TrackedMonitor, host};

const RETRY_AFTER: Duration = Duration::from_millis(400);
/// Bounds the queue, since another program may calibrate the tracker while nothing here takes the events.
const CALIBRATION_EVENTS_MAX: usize = 64;

/// A running [`GazeSource`], as the frame thread sees it. No method blocks. Dropping it ends the gaze thread.
pub struct Tracker {
    info: SourceInfo,
    geometry: Geometry,
    eye: EyeChoice,
    monitor: Option<TrackedMonitor>,
    device_name: DeviceName,
    calibration_events: VecDeque<SourceEvent>,
    receiver: Receiver,
    delay: Option<Arc<SharedDelay>>,
    gaze_thread: Thread,
}

impl Tracker {
    /// Starts a thread that streams from `source`, and reconnects whenever it must.
    /// Each burst of samples unparks the calling thread.
    pub fn start(source: Box<dyn GazeSource>, geometry: Geometry, clock: Clock, delay: AddedDelay) -> io::Result<Self> {
        let info = source.info();
        let delay = SharedDelay::new(delay)?;
        let (sender, receiver) = handoff::pair(thread::current(), clock);
        let sink = Sink::new(sender, geometry, info.is_webcam, clock, delay.clone())?;
        let handle = thread::Builder::new().name("gaze".into()).spawn(move || run_gaze_thread(source, sink))?;
        Ok(Self {
            info,
            geometry,
            eye: EyeChoice::Both,
            monitor: None,
            device_name: DeviceName::default(),
            calibration_events: VecDeque::new(),
            receiver,
            delay,
            gaze_thread: handle.thread().clone(),
        })
    }

    /// What the source is, and what it can do.
    pub fn info(&self) -> &SourceInfo {
        &self.info
    }

    /// Applies to the samples that arrive from now on. It fails if the tracker was started with [`AddedDelay::NONE`].
    pub fn set_delay(&mut self, delay: Delay) -> io::Result<()> {
        match &self.delay {
            Some(shared) => shared.set(delay),
            None if delay == Delay::default() => Ok(()),
            None => Err(io::Error::other("the tracker was connected without an adjustable delay")),
        }
    }

    /// Puts a marker into the device's own data, if it takes markers. A GP3's protocol has no escapes, so anything
    /// but ASCII letters and digits becomes an underscore. It is cut at 64 characters. It waits until the device
    /// is connected, and until the marker before it has been in a sample.
    pub fn mark(&mut self, text: &str) {
        let mut marker = arrayvec::ArrayString::new();
        for letter in text.chars().take(marker.capacity()) {
            marker.push(if letter.is_ascii_alphanumeric() { letter } else { '_' });
        }
        self.send(Command::Mark(marker));
    }

    /// Tells a source that can learn where the user was very likely looking until `time_s`, as at a click.
    pub fn teach(&mut self, point: ScreenFraction, time_s: f64) {
        self.send(Command::Learn { point, time_s });
    }

    /// The filter works in degrees, so it must know how large the monitor looks.
    pub fn set_geometry(&mut self, geometry: Geometry) {
        let of_monitor = |it: &Geometry| (it.monitor_px, it.monitor_mm, it.distance_mm);
        if of_monitor(&geometry) != of_monitor(&self.geometry)
            && self.receiver.requests.push(Request::SetGeometry(geometry)).is_ok()
        {
            self.geometry = geometry;
        }
    }

    /// Applies to the samples that arrive from now on. Each still has both eyes in [`Sample::each_eye`].
    pub fn set_eye(&mut self, eye: EyeChoice) {
        if eye != self.eye && self.receiver.requests.push(Request::SetEye(eye)).is_ok() {
            self.eye = eye;
        }
    }

    pub fn eye(&self) -> EyeChoice {
        self.eye
    }

    /// What the device calls itself, if it has said.
    pub fn device_name(&mut self) -> Option<DeviceName> {
        self.receive_events();
        Some(self.device_name).filter(|name| !name.as_str().is_empty())
    }

    /// Why there is no gaze, if the source knows.
    pub fn problem(&mut self) -> Option<&Problem> {
        self.receiver.problem.read().as_ref()
    }

    /// The monitor that is being tracked, once the source has reported it.
    pub fn monitor(&mut self) -> Option<TrackedMonitor> {
        self.receive_events();
        self.monitor
    }

    /// Asks the source to track another monitor, if it can. It must be calibrated afterward.
    pub fn select_monitor(&mut self, position: [i32; 2], size_px: [u32; 2]) {
        self.send(Command::SelectMonitor { position, size_px });
    }

    pub(crate) fn next_calibration_event(&mut self) -> Option<SourceEvent> {
        self.receive_events();
        self.calibration_events.pop_front()
    }

    fn receive_events(&mut self) {
        for event in (0..self.receiver.events.slots()).map_while(|_| self.receiver.events.pop().ok()) {
            match event {
                SourceEvent::Monitor(monitor) => self.monitor = Some(monitor),
                SourceEvent::Named(name) => self.device_name = name,
                _ if self.calibration_events.len() < CALIBRATION_EVENTS_MAX => self.calibration_events.push_back(event),
                _ => {}
            }
        }
    }

    /// A command that finds no room is dropped, and what waits for its answer times out.
    pub(crate) fn send(&mut self, command: Command) {
        let _ = self.receiver.requests.push(Request::Command(command));
    }

    /// Every sample since the last call, oldest first.
    pub fn drain(&mut self) -> impl Iterator<Item = Sample> {
        self.receiver.drain()
    }

    /// The newest sample, even if the ring had no room for it.
    pub fn newest(&mut self) -> Option<Sample> {
        self.receiver.newest()
    }

    pub fn link(&self) -> Link {
        self.receiver.link()
    }

    pub fn counts(&self) -> Counts {
        self.receiver.counts()
    }
}

impl Drop for Tracker {
    fn drop(&mut self) {
        self.receiver.stop_sender();
        self.gaze_thread.unpark();
    }
}

fn run_gaze_thread(mut source: Box<dyn GazeSource>, mut sink: Sink) {
    zr_profiling::name_thread("gaze");
    if !source.info().is_webcam {
        host::raise_thread_priority();
    }
    while !sink.is_stopped() {
        // Every error has the same cure, which is to try again.
        let _ = source.stream(&mut sink);
        sink.report_disconnection();
        thread::park_timeout(RETRY_AFTER);
        sink.reset();
    }
}

//! A live tracker as the frame thread sees it.

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, Thread};

use crate::client::Client;
use crate::delay::Dial;
use crate::handoff::{self, Receiver};
use crate::protocol::{Command, News};
use crate::{Clock, Counts, Delay, Geometry, Link, Sample, TrackedMonitor, TrackerKind};

/// Another program may calibrate while nobody here is listening.
const NEWS_KEPT: usize = 64;

/// No method blocks. Dropping it tells the gaze thread to end.
pub struct Tracker {
    kind: TrackerKind,
    geometry: Geometry,
    monitor: Option<TrackedMonitor>,
    calibration_news: VecDeque<News>,
    receiver: Receiver,
    dial: Option<Arc<Dial>>,
    stop: Arc<AtomicBool>,
    gaze_thread: Thread,
}

impl Tracker {
    /// Starts a thread that connects to the server at `HOST:PORT`, and reconnects whenever
    /// it must. Each arrival of samples unparks the calling thread.
    pub fn connect(kind: TrackerKind, address: &str, geometry: Geometry, clock: Clock) -> io::Result<Self> {
        Self::connect_delayed(kind, address, geometry, clock, Delay::default())
    }

    /// The same, with each sample held back before it is published.
    pub fn connect_delayed(
        kind: TrackerKind,
        address: &str,
        geometry: Geometry,
        clock: Clock,
        delay: Delay,
    ) -> io::Result<Self> {
        let dial = (delay != Delay::default()).then(|| Dial::at(delay)).transpose()?;
        Self::start(kind, address, geometry, clock, dial)
    }

    /// The same, with a delay that starts at 0 and that [`set_delay`](Self::set_delay) changes.
    pub fn connect_adjustable(kind: TrackerKind, address: &str, geometry: Geometry, clock: Clock) -> io::Result<Self> {
        Self::start(kind, address, geometry, clock, Some(Arc::default()))
    }

    fn start(
        kind: TrackerKind,
        address: &str,
        geometry: Geometry,
        clock: Clock,
        dial: Option<Arc<Dial>>,
    ) -> io::Result<Self> {
        let (mut publisher, receiver) = handoff::pair(thread::current(), clock);
        if let Some(dial) = &dial {
            publisher = publisher.delayed(dial.clone(), clock)?;
        }
        let stop = Arc::<AtomicBool>::default();
        let client = Client::new(publisher, geometry, clock, stop.clone());
        let address = address.to_owned();
        let handle = thread::Builder::new().name("gaze".into()).spawn(move || client.run(kind, &address))?;
        Ok(Self {
            kind,
            geometry,
            monitor: None,
            calibration_news: VecDeque::new(),
            receiver,
            dial,
            stop,
            gaze_thread: handle.thread().clone(),
        })
    }

    pub fn kind(&self) -> TrackerKind {
        self.kind
    }

    /// For the samples that arrive from now on. A tracker that was connected with no delay can be given none.
    pub fn set_delay(&mut self, delay: Delay) -> io::Result<()> {
        match &self.dial {
            Some(dial) => dial.set(delay),
            None if delay == Delay::default() => Ok(()),
            None => Err(io::Error::other("the tracker was connected without an adjustable delay")),
        }
    }

    /// Puts a marker into a GP3's own data, where it stays until the next. The protocol has no escapes, so anything
    /// but ASCII letters and digits becomes an underscore. It is cut at 64 characters.
    pub fn mark(&mut self, text: &str) {
        let mut marker = arrayvec::ArrayString::new();
        let safe = text.chars().map(|letter| if letter.is_ascii_alphanumeric() { letter } else { '_' });
        safe.take(marker.capacity()).for_each(|letter| marker.push(letter));
        self.send(Command::Mark(marker));
    }

    /// The filter works in degrees, so it must know how large the monitor looks.
    pub fn set_geometry(&mut self, geometry: Geometry) {
        let view = |geometry: Geometry| (geometry.monitor_mm, geometry.distance_mm);
        if view(geometry) != view(self.geometry) && self.receiver.commands.push(Command::Geometry(geometry)).is_ok() {
            self.geometry = geometry;
        }
    }

    /// The monitor that the tracker watches, once it has said.
    pub fn monitor(&mut self) -> Option<TrackedMonitor> {
        self.sort_news();
        self.monitor
    }

    /// Asks a GP3 to track another monitor. It must be calibrated afterward.
    pub fn watch_monitor(&mut self, position: [i32; 2], size_px: [u32; 2]) {
        self.send(Command::Watch(position, size_px));
    }

    pub(crate) fn calibration_news(&mut self) -> Option<News> {
        self.sort_news();
        self.calibration_news.pop_front()
    }

    fn sort_news(&mut self) {
        for news in (0..self.receiver.news.slots()).map_while(|_| self.receiver.news.pop().ok()) {
            match news {
                News::Monitor(monitor) => self.monitor = Some(monitor),
                news if self.calibration_news.len() < NEWS_KEPT => self.calibration_news.push_back(news),
                _ => {}
            }
        }
    }

    /// A command that finds no room is dropped, and what waits for its answer times out.
    pub(crate) fn send(&mut self, command: Command) {
        let _ = self.receiver.commands.push(command);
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
        self.stop.store(true, Ordering::Relaxed);
        self.gaze_thread.unpark();
    }
}

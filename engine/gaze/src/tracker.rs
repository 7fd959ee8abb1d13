//! A live tracker as the frame thread sees it.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, Thread};

use crate::handoff::{self, Receiver};
use crate::opengaze::client;
use crate::{Clock, Counts, Geometry, Link, Sample};

/// No method blocks. Dropping it tells the gaze thread to end.
pub struct Tracker {
    receiver: Receiver,
    stop: Arc<AtomicBool>,
    gaze_thread: Thread,
}

impl Tracker {
    /// Starts a thread that connects to the Open Gaze server at `HOST:PORT`, and reconnects whenever
    /// it must. Each arrival of samples unparks the calling thread.
    pub fn connect(address: &str, geometry: Geometry, clock: Clock) -> io::Result<Self> {
        let (publisher, receiver) = handoff::pair(thread::current());
        let stop = Arc::<AtomicBool>::default();
        let client = client::Client::new(publisher, geometry, clock, stop.clone());
        let address = address.to_owned();
        let handle = thread::Builder::new().name("gaze".into()).spawn(move || client.run(&address))?;
        Ok(Self { receiver, stop, gaze_thread: handle.thread().clone() })
    }

    /// Every sample since the last call, oldest first.
    pub fn drain(&mut self) -> impl Iterator<Item = Sample> {
        self.receiver.drain()
    }

    pub fn has_samples(&self) -> bool {
        self.receiver.has_samples()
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

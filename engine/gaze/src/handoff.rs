//! From the gaze thread to the frame thread, with no lock and no allocation: a ring for every
//! sample, a slot for the newest, and a wake.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, AtomicU64, Ordering::Relaxed};
use std::thread::Thread;

use crate::delay::{DelayLine, Dial};
use crate::protocol::{Command, News};
use crate::{Clock, Sample};

/// Nearly seven seconds at 150 Hz.
pub(crate) const RING_SAMPLES: usize = 1024;

/// Commands and news are rare; a calibration sends about twenty in as many seconds.
const RING_MESSAGES: usize = 64;

/// How the connection to the tracker stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    /// The first attempt is still under way.
    Connecting,
    Streaming,
    /// Nothing listens at the address, or the connection was closed.
    Unreachable,
    /// Something accepted the connection but sends no gaze.
    Silent,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    pub samples: u64,
    /// Samples that found the ring full because frames had stalled.
    pub overflowed: u64,
    /// Messages that could not be read.
    pub unreadable: u64,
    /// Records that the tracker numbered but never sent.
    pub missed: u64,
    /// Samples that had only the vendor's filtered point (FPOG), which trails the eye.
    pub vendor_filtered: u64,
}

impl Counts {
    pub fn dropped(&self) -> u64 {
        self.overflowed.saturating_add(self.unreadable).saturating_add(self.missed)
    }
}

#[derive(Debug, Default)]
struct Shared {
    link: AtomicU8,
    samples: AtomicU64,
    overflowed: AtomicU64,
    unreadable: AtomicU64,
    missed: AtomicU64,
    vendor_filtered: AtomicU64,
}

/// The ring, the slot and the wake.
pub(crate) struct Outlet {
    ring: rtrb::Producer<Sample>,
    slot: triple_buffer::Input<Option<Sample>>,
    shared: Arc<Shared>,
    frame_thread: Thread,
    clock: Clock,
}

enum Route {
    Direct(Outlet),
    Delayed(DelayLine),
}

pub(crate) struct Publisher {
    route: Route,
    shared: Arc<Shared>,
    pub(crate) commands: rtrb::Consumer<Command>,
    pub(crate) news: rtrb::Producer<News>,
}

pub(crate) struct Receiver {
    ring: rtrb::Consumer<Sample>,
    slot: triple_buffer::Output<Option<Sample>>,
    shared: Arc<Shared>,
    pub(crate) commands: rtrb::Producer<Command>,
    pub(crate) news: rtrb::Consumer<News>,
}

pub(crate) fn pair(frame_thread: Thread, clock: Clock) -> (Publisher, Receiver) {
    let (producer, consumer) = rtrb::RingBuffer::new(RING_SAMPLES);
    let (input, output) = triple_buffer::triple_buffer(&None);
    let shared = Arc::<Shared>::default();
    let commands = rtrb::RingBuffer::new(RING_MESSAGES);
    let news = rtrb::RingBuffer::new(RING_MESSAGES);
    let receiver =
        Receiver { ring: consumer, slot: output, shared: shared.clone(), commands: commands.0, news: news.1 };
    let route = Route::Direct(Outlet { ring: producer, slot: input, shared: shared.clone(), frame_thread, clock });
    (Publisher { route, shared, commands: commands.1, news: news.0 }, receiver)
}

impl Outlet {
    pub(crate) fn publish(&mut self, mut sample: Sample) {
        sample.stamps.published_s = self.clock.now_s();
        // The slot comes first, so that the latch never finds an older sample than the ring gave.
        self.slot.write(Some(sample));
        if self.ring.push(sample).is_err() {
            self.shared.overflowed.fetch_add(1, Relaxed);
        }
    }

    pub(crate) fn wake(&self) {
        self.frame_thread.unpark();
    }
}

impl Publisher {
    pub(crate) fn delayed(self, dial: Arc<Dial>, clock: Clock) -> io::Result<Self> {
        let Route::Direct(outlet) = self.route else { return Ok(self) };
        Ok(Self { route: Route::Delayed(DelayLine::start(dial, outlet, clock)?), ..self })
    }

    pub(crate) fn publish(&mut self, mut sample: Sample) {
        sample.stamps.number = self.shared.samples.fetch_add(1, Relaxed) + 1;
        match &mut self.route {
            Route::Direct(outlet) => outlet.publish(sample),
            Route::Delayed(line) => {
                _ = self.shared.overflowed.fetch_add(line.ring.push(sample).is_err().into(), Relaxed)
            }
        }
    }

    /// Called once for a burst, so that the frame it starts has the burst's last sample.
    pub(crate) fn wake(&self) {
        match &self.route {
            Route::Direct(outlet) => outlet.wake(),
            Route::Delayed(line) => line.thread.unpark(),
        }
    }

    pub(crate) fn count_unreadable(&self) {
        self.shared.unreadable.fetch_add(1, Relaxed);
    }

    pub(crate) fn count_missed(&self, records: u64) {
        self.shared.missed.fetch_add(records, Relaxed);
    }

    pub(crate) fn count_vendor_filtered(&self) {
        self.shared.vendor_filtered.fetch_add(1, Relaxed);
    }

    pub(crate) fn set_link(&self, link: Link) {
        self.shared.link.store(link as u8, Relaxed);
    }
}

impl Receiver {
    /// Takes the samples that are waiting now, so a flood cannot hold the caller.
    pub(crate) fn drain(&mut self) -> impl Iterator<Item = Sample> {
        (0..self.ring.slots()).map_while(|_| self.ring.pop().ok())
    }

    pub(crate) fn newest(&mut self) -> Option<Sample> {
        *self.slot.read()
    }

    pub(crate) fn link(&self) -> Link {
        [Link::Connecting, Link::Streaming, Link::Unreachable, Link::Silent]
            [usize::from(self.shared.link.load(Relaxed))]
    }

    pub(crate) fn counts(&self) -> Counts {
        Counts {
            samples: self.shared.samples.load(Relaxed),
            overflowed: self.shared.overflowed.load(Relaxed),
            unreadable: self.shared.unreadable.load(Relaxed),
            missed: self.shared.missed.load(Relaxed),
            vendor_filtered: self.shared.vendor_filtered.load(Relaxed),
        }
    }
}

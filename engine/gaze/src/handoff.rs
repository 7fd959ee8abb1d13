//! The hand-off from the gaze thread to the frame thread, with no lock and no allocation: a ring for every
//! sample, a slot for the newest, and a wake. Two small rings beside them carry requests and events, and a second slot
//! holds the source's problem.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering::Relaxed};
use std::thread::Thread;

use crate::counts::Counters;
use crate::{Clock, Command, Counts, EyeChoice, Geometry, Problem, Sample, SourceEvent};

/// Two seconds at 2000 Hz.
pub(crate) const RING_SAMPLES: usize = 4096;

/// Requests and events are rare; a calibration sends about twenty in as many seconds.
const RING_MESSAGES: usize = 64;

/// The state of the connection to the source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    /// The first attempt is still under way.
    Connecting,
    Streaming,
    /// The source could not be opened, or was lost.
    Unreachable,
    /// The source is open but sends no gaze.
    Silent,
}

/// The counters and flags that both threads see.
#[derive(Debug, Default)]
pub(crate) struct Status {
    link: AtomicU8,
    /// Set by the frame thread to end the gaze thread.
    pub(crate) stop: AtomicBool,
    pub(crate) counters: Counters,
}

impl Status {
    pub(crate) fn set_link(&self, link: Link) {
        self.link.store(link as u8, Relaxed);
    }
}

/// A message from the frame thread to the gaze thread.
pub(crate) enum Request {
    SetGeometry(Geometry),
    SetEye(EyeChoice),
    Command(Command),
}

/// The gaze thread's end.
pub(crate) struct Sender {
    pub(crate) publisher: Publisher,
    pub(crate) status: Arc<Status>,
    pub(crate) requests: rtrb::Consumer<Request>,
    pub(crate) events: rtrb::Producer<SourceEvent>,
    pub(crate) problem: triple_buffer::Input<Option<Problem>>,
}

/// Writes the ring and the slot, and wakes the frame thread. Under added delay, the delaying thread owns it.
pub(crate) struct Publisher {
    ring: rtrb::Producer<Sample>,
    slot: triple_buffer::Input<Option<Sample>>,
    status: Arc<Status>,
    frame_thread: Thread,
    clock: Clock,
}

/// The frame thread's end.
pub(crate) struct Receiver {
    ring: rtrb::Consumer<Sample>,
    slot: triple_buffer::Output<Option<Sample>>,
    status: Arc<Status>,
    pub(crate) requests: rtrb::Producer<Request>,
    pub(crate) events: rtrb::Consumer<SourceEvent>,
    pub(crate) problem: triple_buffer::Output<Option<Problem>>,
}

pub(crate) fn pair(frame_thread: Thread, clock: Clock) -> (Sender, Receiver) {
    let (ring_in, ring_out) = rtrb::RingBuffer::new(RING_SAMPLES);
    let (slot_in, slot_out) = triple_buffer::triple_buffer(&None);
    let (requests_in, requests_out) = rtrb::RingBuffer::new(RING_MESSAGES);
    let (events_in, events_out) = rtrb::RingBuffer::new(RING_MESSAGES);
    let (problem_in, problem_out) = triple_buffer::triple_buffer(&None);
    let status = Arc::<Status>::default();
    let publisher = Publisher { ring: ring_in, slot: slot_in, status: status.clone(), frame_thread, clock };
    let sender =
        Sender { publisher, status: status.clone(), requests: requests_out, events: events_in, problem: problem_in };
    (
        sender,
        Receiver {
            ring: ring_out,
            slot: slot_out,
            status,
            requests: requests_in,
            events: events_out,
            problem: problem_out,
        },
    )
}

impl Publisher {
    pub(crate) fn publish(&mut self, mut sample: Sample) {
        sample.stamps.published_s = self.clock.now_s();
        // The slot comes first, so that the late latch never finds an older sample than the ring gave.
        self.slot.write(Some(sample));
        if self.ring.push(sample).is_err() {
            self.status.counters.overflowed.fetch_add(1, Relaxed);
        }
    }

    /// Called once for a burst, so that the frame it starts has the burst's last sample.
    pub(crate) fn wake(&self) {
        self.frame_thread.unpark();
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

    pub(crate) fn stop_sender(&self) {
        self.status.stop.store(true, Relaxed);
    }

    pub(crate) fn link(&self) -> Link {
        [Link::Connecting, Link::Streaming, Link::Unreachable, Link::Silent]
            [usize::from(self.status.link.load(Relaxed))]
    }

    pub(crate) fn counts(&self) -> Counts {
        self.status.counters.read()
    }
}

//! Added delay, as an experimental condition. A thread of its own holds each sample until it is due,
//! since a socket's timeout is too coarse for that and the gaze thread must go on stamping arrivals.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use rand::{RngExt, SeedableRng};

use crate::handoff::{Publisher, RING_SAMPLES};
use crate::{Clock, Sample, host};

/// How often an idle thread checks whether the gaze thread has ended.
const IDLE_TIMEOUT: Duration = Duration::from_millis(200);

/// Each sample is held for `fixed_ms`, and for a uniformly random part of `jitter_ms` more.
/// None overtakes another, so jitter beyond the time between samples adds more than half of itself.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Delay {
    pub fixed_ms: f64,
    pub jitter_ms: f64,
}

impl Delay {
    /// The limit of each field. The ring then has room even at 2000 Hz.
    pub const MAX_MS: f64 = 500.0;
}

/// Whether a tracker holds its samples back, and whether that can change while it runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AddedDelay {
    /// The delay for the whole run. With a delay of zero, samples go straight to the frame thread.
    Fixed(Delay),
    /// Starts at zero, and [`Tracker::set_delay`](crate::Tracker::set_delay) changes it.
    Adjustable,
}

impl AddedDelay {
    pub const NONE: Self = Self::Fixed(Delay { fixed_ms: 0.0, jitter_ms: 0.0 });
}

/// The delay in force, as the bits of two `f64`s. The frame thread sets it and the delaying thread reads it.
#[derive(Default)]
pub(crate) struct SharedDelay {
    fixed_ms: AtomicU64,
    jitter_ms: AtomicU64,
}

impl SharedDelay {
    /// Gives `None` if no sample will ever be held back.
    pub(crate) fn new(added: AddedDelay) -> io::Result<Option<Arc<Self>>> {
        let shared = Arc::<Self>::default();
        if let AddedDelay::Fixed(delay) = added {
            shared.set(delay)?;
        }
        Ok((added != AddedDelay::NONE).then_some(shared))
    }

    pub(crate) fn set(&self, delay: Delay) -> io::Result<()> {
        let allowed = 0.0..=Delay::MAX_MS;
        if !allowed.contains(&delay.fixed_ms) || !allowed.contains(&delay.jitter_ms) {
            let limit = format!("delay and jitter must each be from 0 to {} ms", Delay::MAX_MS);
            return Err(io::Error::new(io::ErrorKind::InvalidInput, limit));
        }
        self.fixed_ms.store(delay.fixed_ms.to_bits(), Relaxed);
        self.jitter_ms.store(delay.jitter_ms.to_bits(), Relaxed);
        Ok(())
    }

    fn get(&self) -> Delay {
        Delay {
            fixed_ms: f64::from_bits(self.fixed_ms.load(Relaxed)),
            jitter_ms: f64::from_bits(self.jitter_ms.load(Relaxed)),
        }
    }
}

/// Works out when each sample is due.
struct Schedule {
    delay: Delay,
    rng: rand_pcg::Pcg32,
    last_due_s: f64,
}

impl Schedule {
    fn new(delay: Delay) -> Self {
        Self { delay, rng: rand_pcg::Pcg32::seed_from_u64(1), last_due_s: 0.0 }
    }

    /// The sample's own time moves too. Otherwise an application that matches each sample with the frame shown at
    /// its time would undo the delay.
    fn postpone(&mut self, mut sample: Sample) -> Sample {
        let held_ms = self.delay.fixed_ms + self.delay.jitter_ms * self.rng.random::<f64>();
        self.last_due_s = self.last_due_s.max(sample.stamps.arrived_s + held_ms / 1e3);
        sample.stamps.added_delay_s = self.last_due_s - sample.stamps.arrived_s;
        sample.raw.time_s += self.delay.fixed_ms / 1e3;
        sample
    }
}

/// The gaze thread's handle on the delaying thread.
pub(crate) struct DelayLine {
    pub(crate) ring: rtrb::Producer<Sample>,
    pub(crate) thread: thread::Thread,
}

impl DelayLine {
    pub(crate) fn start(delay: Arc<SharedDelay>, mut publisher: Publisher, clock: Clock) -> io::Result<Self> {
        let (ring, mut held) = rtrb::RingBuffer::new(RING_SAMPLES);
        let handle = thread::Builder::new().name("gaze delay".into()).spawn(move || {
            zr_profiling::name_thread("gaze delay");
            host::raise_thread_priority();
            let mut schedule = Schedule::new(delay.get());
            while !held.is_abandoned() {
                let Ok(sample) = held.pop() else {
                    thread::park_timeout(IDLE_TIMEOUT);
                    continue;
                };
                schedule.delay = delay.get();
                let sample = schedule.postpone(sample);
                // Unlike parking, sleeping uses a high-resolution timer on Windows.
                thread::sleep(Duration::from_secs_f64((schedule.last_due_s - clock.now_s()).max(0.0)));
                publisher.publish(sample);
                publisher.wake();
            }
        })?;
        Ok(Self { ring, thread: handle.thread().clone() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn postponed(fixed_ms: f64, jitter_ms: f64) -> Vec<Sample> {
        let mut schedule = Schedule::new(Delay { fixed_ms, jitter_ms });
        let arriving = |index: u32| {
            let mut sample = Sample::default();
            sample.raw.time_s = f64::from(index) / 60.0;
            sample.stamps.arrived_s = f64::from(index) / 60.0;
            sample
        };
        (0..2000).map(|index| schedule.postpone(arriving(index))).collect()
    }

    #[test]
    fn jitter_is_spread_evenly_above_the_fixed_delay() {
        let samples = postponed(40.0, 10.0);
        let below = |ms: f64| samples.iter().filter(|sample| sample.stamps.added_delay_s * 1e3 < ms).count();
        assert_eq!((below(39.999), below(50.001)), (0, 2000));
        assert!((440..560).contains(&below(42.5)) && (940..1060).contains(&below(45.0)));
        assert_eq!(samples[0].raw.time_s, 0.04);
    }

    #[test]
    fn no_sample_overtakes_another() {
        let due_s = |sample: &Sample| sample.stamps.arrived_s + sample.stamps.added_delay_s;
        assert!(postponed(0.0, 200.0).windows(2).all(|pair| due_s(&pair[0]) <= due_s(&pair[1]) + 1e-12));
    }
}

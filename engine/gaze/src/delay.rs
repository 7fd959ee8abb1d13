//! Added delay, as an experimental condition. A thread of its own holds each sample until it is due,
//! since a socket's timeout is too coarse for that and the gaze thread must go on stamping arrivals.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use rand::{RngExt, SeedableRng};

use crate::handoff::{Outlet, RING_SAMPLES};
use crate::{Clock, Sample, host};

/// How often an idle thread looks up to see whether the gaze thread has ended.
const IDLE: Duration = Duration::from_millis(200);

/// Each sample is held for `fixed_ms`, and for a uniformly random part of `jitter_ms` more.
/// None overtakes another, so jitter beyond the time between samples adds more than half of itself.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Delay {
    pub fixed_ms: f64,
    pub jitter_ms: f64,
}

impl Delay {
    /// For each of the two. The ring then has room even at 1000 Hz.
    pub const MAX_MS: f64 = 500.0;
}

/// The delay in force, which the frame thread sets and the delaying thread reads.
#[derive(Default)]
pub(crate) struct Dial([AtomicU64; 2]);

impl Dial {
    pub(crate) fn at(delay: Delay) -> io::Result<Arc<Self>> {
        let dial = Arc::<Self>::default();
        dial.set(delay).map(|()| dial)
    }

    pub(crate) fn set(&self, delay: Delay) -> io::Result<()> {
        let parts = [delay.fixed_ms, delay.jitter_ms];
        if !parts.iter().all(|ms| (0.0..=Delay::MAX_MS).contains(ms)) {
            let limit = format!("delay and jitter must each be from 0 to {} ms", Delay::MAX_MS);
            return Err(io::Error::new(io::ErrorKind::InvalidInput, limit));
        }
        self.0.iter().zip(parts).for_each(|(part, ms)| part.store(ms.to_bits(), Relaxed));
        Ok(())
    }

    fn get(&self) -> Delay {
        let [fixed_ms, jitter_ms] = self.0.each_ref().map(|part| f64::from_bits(part.load(Relaxed)));
        Delay { fixed_ms, jitter_ms }
    }
}

struct Schedule {
    delay: Delay,
    rng: rand_pcg::Pcg32,
    last_due_s: f64,
}

impl Schedule {
    fn new(delay: Delay) -> Self {
        Self { delay, rng: rand_pcg::Pcg32::seed_from_u64(1), last_due_s: 0.0 }
    }

    /// The sample's own time moves too, or the rules would look back to the right picture and undo the delay.
    fn postpone(&mut self, mut sample: Sample) -> Sample {
        let held_ms = self.delay.fixed_ms + self.delay.jitter_ms * self.rng.random::<f64>();
        self.last_due_s = self.last_due_s.max(sample.stamps.arrived_s + held_ms / 1e3);
        sample.stamps.added_delay_s = self.last_due_s - sample.stamps.arrived_s;
        sample.raw.time_s += self.delay.fixed_ms / 1e3;
        sample
    }
}

/// The gaze thread's way in to the delaying thread.
pub(crate) struct DelayLine {
    pub(crate) ring: rtrb::Producer<Sample>,
    pub(crate) thread: thread::Thread,
}

impl DelayLine {
    pub(crate) fn start(dial: Arc<Dial>, mut outlet: Outlet, clock: Clock) -> io::Result<Self> {
        let (ring, mut held) = rtrb::RingBuffer::new(RING_SAMPLES);
        let handle = thread::Builder::new().name("gaze delay".into()).spawn(move || {
            zr_profiling::name_thread("gaze delay");
            host::raise_thread_priority();
            let mut schedule = Schedule::new(dial.get());
            while !held.is_abandoned() {
                let Ok(sample) = held.pop() else {
                    thread::park_timeout(IDLE);
                    continue;
                };
                schedule.delay = dial.get();
                let sample = schedule.postpone(sample);
                // Unlike parking, sleeping uses a high-resolution timer on Windows.
                thread::sleep(Duration::from_secs_f64((schedule.last_due_s - clock.now_s()).max(0.0)));
                outlet.publish(sample);
                outlet.wake();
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

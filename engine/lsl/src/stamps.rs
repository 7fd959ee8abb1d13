//! Gives each sample a time of its own, where a connector stamps a whole chunk alike.

/// After a longer time the stream was silent, and a chunk does not reach back over it.
const CHUNK_MAX_S: f64 = 0.25;

/// A chunk may be read in parts, so its length is taken to be that of the one before.
#[derive(Default)]
pub(crate) struct Stamps {
    before: Chunk,
    current: Chunk,
}

#[derive(Clone, Copy, Default)]
struct Chunk {
    stamp_s: f64,
    samples: f64,
}

impl Stamps {
    /// A chunk's samples are spread over the time since the chunk before, and its last keeps the stamp.
    pub(crate) fn time_of(&mut self, stamp_s: f64) -> f64 {
        if stamp_s != self.current.stamp_s {
            self.before = std::mem::replace(&mut self.current, Chunk { stamp_s, samples: 0.0 });
        }
        self.current.samples += 1.0;
        let span_s = stamp_s - self.before.stamp_s;
        if self.current.samples >= self.before.samples || !(0.0..CHUNK_MAX_S).contains(&span_s) {
            return stamp_s;
        }
        self.before.stamp_s + span_s * self.current.samples / self.before.samples
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chunks_are_spread_evenly_but_not_over_a_silence() {
        let mut stamps = Stamps::default();
        let times_s = [8.0, 8.0, 8.125, 8.125, 8.25, 8.25, 8.25, 9.0, 9.125].map(|stamp_s| stamps.time_of(stamp_s));
        assert_eq!(times_s, [8.0, 8.0, 8.0625, 8.125, 8.1875, 8.25, 8.25, 9.0, 9.125]);
    }
}

//! Holds markers back until a device can put them into its data.
//!
//! A GP3 repeats its latest marker in each record. So one that is set before it is connected is lost, and so is one that the
//! next replaces before a record has carried it.

use arrayvec::{ArrayString, ArrayVec};

type Marker = ArrayString<64>;

/// A read or two may bring records that were made before the marker arrived.
const READS_BETWEEN_MARKERS: u8 = 3;

#[derive(Default)]
pub(crate) struct Markers {
    waiting: ArrayVec<Marker, 16>,
    /// The one that the device was given last.
    current: Option<Marker>,
    /// How many reads have brought samples since then.
    reads: u8,
}

impl Markers {
    /// If there is no room, the oldest goes: no sample has come that it could have marked.
    pub(crate) fn add(&mut self, marker: Marker) {
        if self.waiting.is_full() {
            self.waiting.remove(0);
        }
        self.waiting.push(marker);
    }

    pub(crate) fn note_read_with_samples(&mut self) {
        self.reads = self.reads.saturating_add(1);
    }

    pub(crate) fn take_due(&mut self) -> Option<Marker> {
        if self.waiting.is_empty() || (self.current.is_some() && self.reads < READS_BETWEEN_MARKERS) {
            return None;
        }
        self.reads = 0;
        Some(*self.current.insert(self.waiting.remove(0)))
    }

    /// The device may have restarted, or never have got the last marker, so it is given again.
    pub(crate) fn note_disconnection(&mut self) {
        if let Some(marker) = self.current.take() {
            let _ = self.waiting.try_insert(0, marker);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What is given after each of so many reads with samples.
    fn given(markers: &mut Markers, reads: usize) -> String {
        let mut read = |_| {
            markers.note_read_with_samples();
            markers.take_due().map_or("-".into(), |marker| marker.to_string())
        };
        (0..reads).map(&mut read).collect()
    }

    #[test]
    fn each_marker_outlives_a_disconnection_and_is_carried_before_the_next() {
        let mut markers = Markers::default();
        for text in ["a", "b"] {
            markers.add(Marker::from(text).unwrap());
        }
        assert_eq!([markers.take_due().is_some(), markers.take_due().is_some()], [true, false]);
        markers.note_disconnection();
        assert_eq!(given(&mut markers, 6), "a--b--");
        markers.note_disconnection();
        assert_eq!(given(&mut markers, 5), "b----");
    }
}

//! How many samples a source has given, and how many were lost to each cause.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Totals since the tracker was started.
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
    /// Samples that arrived after a later one.
    pub out_of_order: u64,
    /// Samples that came faster than any tracker sends them.
    pub excess: u64,
}

/// Why a source lets a message go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Loss {
    Unreadable,
    OutOfOrder,
    Excess,
}

impl Counts {
    /// All that was lost, for whatever reason.
    pub fn dropped(&self) -> u64 {
        self.by_cause().iter().fold(0, |sum, (count, _)| sum.saturating_add(*count))
    }

    /// Like "3 unreadable, 1 out of order".
    pub fn describe_dropped(&self) -> String {
        let causes = self.by_cause().into_iter().filter(|(count, _)| *count > 0);
        causes.map(|(count, cause)| format!("{count} {cause}")).collect::<Vec<_>>().join(", ")
    }

    fn by_cause(&self) -> [(u64, &'static str); 5] {
        [
            (self.unreadable, "unreadable"),
            (self.missed, "never sent"),
            (self.out_of_order, "out of order"),
            (self.excess, "in a flood"),
            (self.overflowed, "arriving during a stall"),
        ]
    }
}

/// The same totals, as the gaze thread adds to them.
#[derive(Debug, Default)]
pub(crate) struct Counters {
    pub(crate) samples: AtomicU64,
    pub(crate) overflowed: AtomicU64,
    pub(crate) missed: AtomicU64,
    pub(crate) vendor_filtered: AtomicU64,
    unreadable: AtomicU64,
    out_of_order: AtomicU64,
    excess: AtomicU64,
}

impl Counters {
    pub(crate) fn add_loss(&self, loss: Loss) {
        let counter = match loss {
            Loss::Unreadable => &self.unreadable,
            Loss::OutOfOrder => &self.out_of_order,
            Loss::Excess => &self.excess,
        };
        counter.fetch_add(1, Relaxed);
    }

    pub(crate) fn read(&self) -> Counts {
        Counts {
            samples: self.samples.load(Relaxed),
            overflowed: self.overflowed.load(Relaxed),
            unreadable: self.unreadable.load(Relaxed),
            missed: self.missed.load(Relaxed),
            vendor_filtered: self.vendor_filtered.load(Relaxed),
            out_of_order: self.out_of_order.load(Relaxed),
            excess: self.excess.load(Relaxed),
        }
    }
}

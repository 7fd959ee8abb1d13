//! Sums dwell from the samples' own times, so that it is the same at any frame rate and any sample rate.

use arrayvec::ArrayVec;
use zr_gaze::Label;

use crate::tuning::Tuning;

/// No more targets than this share a look.
pub(crate) const LOOKS_MAX: usize = 3;
/// A sum of sample intervals can fall short of the dwell time by rounding alone.
const DWELL_TOLERANCE_S: f64 = 1e-6;

/// What a gaze sample did to a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event<Id> {
    /// The gaze has come to rest on it for the first time.
    FirstSeen(Id),
    /// The looks at this target have added up to the dwell time.
    DwellReached(Id),
}

pub(crate) type Events<Id> = ArrayVec<Event<Id>, { 2 * LOOKS_MAX }>;

/// How much one target has been looked at.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Dwell {
    pub seen: bool,
    /// The sum of all looks. It stands still while the gaze is elsewhere.
    pub seconds: f64,
}

/// An application's own table of targets.
pub trait Targets<Id> {
    /// Whether looks at this target count. It must be false once the target is gone, or has reached its dwell.
    fn awaits_dwell(&self, id: Id) -> bool;

    /// `None` for a target that is gone.
    fn dwell_mut(&mut self, id: Id) -> Option<&mut Dwell>;
}

/// An unbroken look at one target.
#[derive(Clone, Copy, Debug)]
struct Look<Id> {
    id: Id,
    seconds: f64,
}

/// The looks that are under way.
#[derive(Clone, Debug)]
pub(crate) struct Looks<Id> {
    current: ArrayVec<Look<Id>, LOOKS_MAX>,
    last_sample_s: f64,
}

impl<Id: Copy + PartialEq> Looks<Id> {
    pub(crate) fn new() -> Self {
        Self { current: ArrayVec::new(), last_sample_s: f64::NEG_INFINITY }
    }

    pub(crate) fn is_on(&self, id: Id) -> bool {
        self.current.iter().any(|look| look.id == id)
    }

    /// Takes a sample that is on the targets `hits`, and adds its interval to their dwell.
    pub(crate) fn follow(
        &mut self,
        hits: &[Id],
        label: Label,
        time_s: f64,
        tuning: &Tuning,
        targets: &mut impl Targets<Id>,
    ) -> Events<Id> {
        let elapsed_s = (time_s - self.last_sample_s).clamp(0.0, tuning.sample_gap_max_s);
        self.last_sample_s = time_s.max(self.last_sample_s);
        let before = self.current.take();
        let mut events = Events::new();
        for &id in hits {
            let ongoing = before.iter().find(|look| look.id == id);
            // A saccade may carry a look on, but passing over a target begins none.
            if ongoing.is_none() && label == Label::Saccade {
                continue;
            }
            let Some(dwell) = targets.dwell_mut(id) else { continue };
            let mut look = Look { id, seconds: 0.0 };
            if let Some(ongoing) = ongoing {
                look.seconds = ongoing.seconds + elapsed_s;
                dwell.seconds += elapsed_s;
            }
            self.current.push(look);
            if !std::mem::replace(&mut dwell.seen, true) {
                events.push(Event::FirstSeen(id));
            }
            if look.seconds >= tuning.look_min_s && dwell.seconds >= tuning.dwell_s - DWELL_TOLERANCE_S {
                events.push(Event::DwellReached(id));
            }
        }
        events
    }

    /// Takes back the dwell of looks so short that the closing lid may have made them.
    pub(crate) fn undo_short_looks(&self, tuning: &Tuning, targets: &mut impl Targets<Id>) {
        for look in self.current.iter().filter(|look| look.seconds < tuning.look_min_s) {
            if let Some(dwell) = targets.dwell_mut(look.id) {
                dwell.seconds -= look.seconds;
            }
        }
    }

    pub(crate) fn end(&mut self, id: Id) {
        self.current.retain(|look| look.id != id);
    }

    pub(crate) fn end_all(&mut self) {
        self.current.clear();
    }
}

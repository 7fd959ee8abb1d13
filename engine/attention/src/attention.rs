//! The one object that a small application needs: a resolver, with a table of targets of its own.

use zr_gaze::{Geometry, Label, WindowPx};

use crate::dwell::{Dwell, Event, Events, Targets};
use crate::outline::Outline;
use crate::resolver::Resolver;
use crate::tuning::{Accuracy, Tuning};

/// Follows the gaze over targets. `Id` is whatever the application tells its targets apart by.
///
/// It allocates when a target is first shown, and never for a sample.
#[derive(Clone, Debug)]
pub struct Attention<Id> {
    resolver: Resolver<Id>,
    targets: TargetList<Id>,
}

impl<Id: Copy + PartialEq> Attention<Id> {
    /// Starts with the default tuning, and takes the tracker's accuracy to be unmeasured.
    pub fn new(geometry: Geometry) -> Self {
        Self { resolver: Resolver::new(geometry, Tuning::default()), targets: TargetList(Vec::new()) }
    }

    pub fn tuning(&self) -> &Tuning {
        &self.resolver.tuning
    }

    pub fn tuning_mut(&mut self) -> &mut Tuning {
        &mut self.resolver.tuning
    }

    /// Call it when the window moves or changes size.
    pub fn set_geometry(&mut self, geometry: Geometry) {
        self.resolver.geometry = geometry;
    }

    /// Call it for a new gaze source or a new calibration. The learned drift is forgotten.
    pub fn set_accuracy(&mut self, accuracy: Accuracy) {
        self.resolver.set_accuracy(accuracy);
    }

    /// Takes the outlines of the frame that is shown from `time_s` on. A target that is left out keeps its dwell.
    pub fn show(&mut self, time_s: f64, outlines: impl IntoIterator<Item = Outline<Id>>) {
        self.resolver.show(time_s, outlines.into_iter().inspect(|outline| self.targets.add_if_new(outline.id)));
    }

    /// Takes a filtered sample, stamped with the time at which the eyes were there. Each of the two events comes
    /// once for a target, until it is [forgotten](Self::forget).
    pub fn sample(&mut self, point: WindowPx, label: Label, time_s: f64) -> impl Iterator<Item = Event<Id>> + use<Id> {
        let events: Events<Id> = self.resolver.sample(point, label, time_s, &mut self.targets).collect();
        for target in &mut self.targets.0 {
            target.is_finished |= events.contains(&Event::DwellReached(target.id));
        }
        events.into_iter()
    }

    /// How much a target has been looked at so far. One that is unknown has not been seen.
    pub fn dwell(&self, id: Id) -> Dwell {
        self.targets.find(id).map(|target| target.dwell).unwrap_or_default()
    }

    /// Drops all that is known of a target. If its id is shown again, it starts afresh.
    pub fn forget(&mut self, id: Id) {
        self.targets.0.retain(|target| target.id != id);
        self.resolver.forget(id);
    }

    /// The target, short of its dwell, that gaze at `point` would be on in the latest frame. It changes nothing,
    /// so it suits the late latch.
    pub fn pointed_at(&self, point: WindowPx) -> Option<Id> {
        self.resolver.pointed_at(point, f64::INFINITY, &self.targets)
    }

    /// A gaze point with the learned drift taken out, for drawing a marker.
    pub fn corrected(&self, point: WindowPx) -> WindowPx {
        self.resolver.corrected(point)
    }
}

#[derive(Clone, Debug)]
struct Target<Id> {
    id: Id,
    dwell: Dwell,
    is_finished: bool,
}

#[derive(Clone, Debug)]
struct TargetList<Id>(Vec<Target<Id>>);

impl<Id: Copy + PartialEq> TargetList<Id> {
    fn find(&self, id: Id) -> Option<&Target<Id>> {
        self.0.iter().find(|target| target.id == id)
    }

    fn add_if_new(&mut self, id: Id) {
        if self.find(id).is_none() {
            self.0.push(Target { id, dwell: Dwell::default(), is_finished: false });
        }
    }
}

impl<Id: Copy + PartialEq> Targets<Id> for TargetList<Id> {
    fn awaits_dwell(&self, id: Id) -> bool {
        self.find(id).is_some_and(|target| !target.is_finished)
    }

    fn dwell_mut(&mut self, id: Id) -> Option<&mut Dwell> {
        self.0.iter_mut().find(|target| target.id == id).map(|target| &mut target.dwell)
    }
}

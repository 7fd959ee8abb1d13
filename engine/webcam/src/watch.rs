//! What an application can see of a running webcam beside its gaze, and its switch for the camera.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};

use crate::{GazeMap, Mirror};

/// The source holds a lock only to exchange a pointer. A frame that is in play need not ask at all.
#[derive(Clone, Default)]
pub struct Watch(Arc<Shared>);

#[derive(Default)]
struct Shared {
    is_off: AtomicBool,
    wants_mirror: AtomicBool,
    mirror: Mutex<Option<Arc<Mirror>>>,
    map: Mutex<Option<Arc<GazeMap>>>,
}

impl Watch {
    /// A recent picture. They are made only while they are asked for, so the first call gives none.
    pub fn mirror(&self) -> Option<Arc<Mirror>> {
        self.0.wants_mirror.store(true, Relaxed);
        self.0.mirror.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// The map that is in use. There is none before a calibration.
    pub fn map(&self) -> Option<Arc<GazeMap>> {
        self.0.map.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Closes the camera and keeps it closed, or lets it be opened again. The calibration stays.
    pub fn set_off(&self, is_off: bool) {
        self.0.is_off.store(is_off, Relaxed);
    }

    pub fn is_off(&self) -> bool {
        self.0.is_off.load(Relaxed)
    }

    /// Whether the mirror has been asked for since the last call.
    pub(crate) fn take_wish_for_mirror(&self) -> bool {
        self.0.wants_mirror.swap(false, Relaxed)
    }

    pub(crate) fn set_mirror(&self, mirror: Option<Mirror>) {
        *self.0.mirror.lock().unwrap_or_else(PoisonError::into_inner) = mirror.map(Arc::new);
    }

    pub(crate) fn set_map(&self, map: Option<&GazeMap>) {
        *self.0.map.lock().unwrap_or_else(PoisonError::into_inner) = map.cloned().map(Arc::new);
    }
}

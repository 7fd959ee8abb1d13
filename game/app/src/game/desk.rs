//! The monitors and the window's place among them, and from those, the geometry of gaze.

use zr_gaze::{Geometry, TrackedMonitor};
use zr_platform::Monitor;

use crate::store::{Settings, Viewing};

const MM_PER_INCH: f32 = 25.4;
const USUAL_DIAGONAL_IN: f32 = 24.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Desk {
    pub monitors: Vec<Monitor>,
    /// The monitor that holds most of the window.
    pub window_on: usize,
    /// The client area's top left, on the desktop.
    pub window_at: [i32; 2],
    /// Of the window's monitor, if it tells.
    pub refresh_hz: Option<f64>,
    /// For a monitor that the settings do not name.
    pub viewing: Viewing,
}

impl Desk {
    /// A tracker may count in scaled pixels, so the nearest corner is taken, not only an equal one.
    pub fn find(&self, tracked: TrackedMonitor) -> Option<usize> {
        match tracked {
            TrackedMonitor::Index(index) => Some(index as usize).filter(|&index| index < self.monitors.len()),
            TrackedMonitor::At([x, y]) => (0..self.monitors.len()).min_by_key(|&index| {
                let [left, top] = self.monitors[index].position;
                u64::from(left.abs_diff(x)) + u64::from(top.abs_diff(y))
            }),
            _ => None,
        }
    }

    /// The monitor that gaze is a fraction of: the tracked one, or else the window's.
    pub fn watched(&self, tracked: Option<usize>) -> Option<&Monitor> {
        self.monitors.get(tracked.unwrap_or(self.window_on))
    }

    pub fn geometry(&self, tracked: Option<usize>, window_px: [u32; 2], settings: &Settings) -> Geometry {
        let window_px = window_px.map(|side| side as f32);
        let Some(monitor) = self.watched(tracked) else { return Geometry::full_screen(window_px) };
        let viewing = settings.gaze.monitors.get(&monitor.name).copied().unwrap_or(self.viewing);
        let monitor_px = monitor.size_px.map(|side| side as f32);
        let mm_per_px = diagonal_in(monitor, viewing) * MM_PER_INCH / monitor_px[0].hypot(monitor_px[1]);
        Geometry {
            monitor_px,
            monitor_mm: monitor_px.map(|side| side * mm_per_px),
            distance_mm: viewing.distance_cm * 10.0,
            window_origin_px: [0, 1].map(|axis| (self.window_at[axis] - monitor.position[axis]) as f32),
            window_px,
        }
    }
}

/// The player's word, else the monitor's, else a guess.
pub fn diagonal_in(monitor: &Monitor, viewing: Viewing) -> f32 {
    let stated = monitor.size_mm.map(|[width, height]| width.hypot(height) / MM_PER_INCH);
    viewing.diagonal_in.or(stated).unwrap_or(USUAL_DIAGONAL_IN)
}

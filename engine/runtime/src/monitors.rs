//! The monitors and the window's place among them, and from those, the geometry of gaze.

use serde::{Deserialize, Serialize};
use winit::monitor::MonitorHandle;
use zr_gaze::{Geometry, TrackedMonitor};
use zr_platform::Monitor;

const MM_PER_INCH: f32 = 25.4;
const USUAL_DIAGONAL_IN: f32 = 24.0;

/// What only the user can tell of a monitor.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Viewing {
    /// Absent to use the size that the monitor states.
    pub diagonal_in: Option<f32>,
    /// From the eyes to the screen.
    pub distance_cm: f32,
}

impl Default for Viewing {
    fn default() -> Self {
        Self { diagonal_in: None, distance_cm: 65.0 }
    }
}

impl Viewing {
    /// The user's figure, else the monitor's own, else a guess.
    pub fn diagonal_of(self, monitor: &Monitor) -> f32 {
        let stated = monitor.size_mm.map(|[width, height]| width.hypot(height) / MM_PER_INCH);
        self.diagonal_in.or(stated).unwrap_or(USUAL_DIAGONAL_IN)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MonitorLayout {
    pub monitors: Vec<Monitor>,
    /// The index of the monitor that holds most of the window.
    pub window_on: usize,
    /// The client area's top left, on the desktop.
    pub window_at: [i32; 2],
    /// The index of the monitor that the tracker says it watches.
    pub tracked: Option<usize>,
    /// Of the window's monitor, if it tells.
    pub refresh_hz: Option<f64>,
    /// For each monitor, what [`Monitor::device_name`] tells.
    pub device_names: Vec<Option<String>>,
}

impl MonitorLayout {
    /// For a display that does not tell its rate.
    pub const USUAL_REFRESH_HZ: f64 = 60.0;

    pub fn refresh_hz_or_usual(&self) -> f64 {
        self.refresh_hz.unwrap_or(Self::USUAL_REFRESH_HZ)
    }

    /// The monitor that gaze is a fraction of: the tracked one, or else the window's.
    pub fn gaze_monitor(&self) -> Option<&Monitor> {
        self.monitors.get(self.tracked.unwrap_or(self.window_on))
    }

    /// The name under which to keep settings for the [gaze monitor](Self::gaze_monitor): its device's, if that is known.
    pub fn gaze_monitor_key(&self) -> Option<&str> {
        let device_name = self.device_names.get(self.tracked.unwrap_or(self.window_on)).and_then(Option::as_deref);
        device_name.or(self.gaze_monitor().map(|monitor| monitor.name.as_str()))
    }

    pub fn tracker_watches_another_monitor(&self) -> bool {
        self.tracked.is_some_and(|tracked| tracked != self.window_on)
    }

    /// Where the window belongs. A chosen monitor that has been unplugged is passed over.
    pub fn chosen_or_tracked(&self, chosen: Option<usize>) -> Option<usize> {
        chosen.filter(|&index| index < self.monitors.len()).or(self.tracked)
    }

    pub(crate) fn geometry(&self, window_px: [u32; 2], viewing: Viewing) -> Geometry {
        let window_px = window_px.map(|side| side as f32);
        let Some(monitor) = self.gaze_monitor() else { return Geometry::full_screen(window_px) };
        let monitor_px = monitor.size_px.map(|side| side as f32);
        let mm_per_px = viewing.diagonal_of(monitor) * MM_PER_INCH / monitor_px[0].hypot(monitor_px[1]);
        Geometry {
            monitor_px,
            monitor_mm: monitor_px.map(|side| side * mm_per_px),
            distance_mm: viewing.distance_cm * 10.0,
            window_origin_px: [0, 1].map(|axis| (self.window_at[axis] - monitor.position[axis]) as f32),
            window_px,
        }
    }

    /// A tracker may count in scaled pixels, so the nearest corner is taken, not only an equal one.
    pub(crate) fn set_tracked(&mut self, tracked: Option<TrackedMonitor>) {
        self.tracked = match tracked {
            Some(TrackedMonitor::Index(index)) => Some(index as usize).filter(|&index| index < self.monitors.len()),
            Some(TrackedMonitor::At([x, y])) => (0..self.monitors.len()).min_by_key(|&index| {
                let [left, top] = self.monitors[index].position;
                u64::from(left.abs_diff(x)) + u64::from(top.abs_diff(y))
            }),
            _ => None,
        };
    }

    /// Takes the system's list, and returns the handle of each monitor that was kept.
    pub(crate) fn update(&mut self, handles: impl Iterator<Item = MonitorHandle>) -> Vec<MonitorHandle> {
        let handles: Vec<_> = Self::usable(handles).collect();
        let monitors: Vec<_> = handles.iter().map(|handle| Monitor::describe(handle, &self.monitors)).collect();
        if monitors != self.monitors {
            self.monitors = monitors;
            self.device_names = handles.iter().map(Monitor::device_name).collect();
        }
        handles
    }

    /// winit lists a placeholder of one pixel where it finds no monitor.
    pub(crate) fn usable(handles: impl Iterator<Item = MonitorHandle>) -> impl Iterator<Item = MonitorHandle> {
        handles.filter(|monitor| monitor.size().width > 1)
    }
}

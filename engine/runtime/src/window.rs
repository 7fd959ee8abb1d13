//! Keeps the window as the application wants it, and finds where it lies among the monitors.

use std::sync::Arc;

use anyhow::{Context, Result};
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Window};
use zr_platform::{IdleInhibitor, Monitor, MouseSteps, Visibility};

use crate::pointer::Pointer;
use crate::{Activity, Config, MonitorLayout, WINDOW_SIDE_PX};

/// A monitor can change under a window without any event.
const LOCATE_EVERY_S: f64 = 2.0;
/// A virtual screen may state a refresh rate of next to nothing.
const REFRESH_MIN_MILLIHERTZ: u32 = 10_000;

pub(crate) struct AppWindow {
    window: Arc<Window>,
    title: &'static str,
    placement: Placement,
    pointer: Pointer,
    idle: IdleInhibitor,
    size_px: [u32; 2],
    is_occluded: bool,
    visibility: Visibility,
    locate_at_s: f64,
}

/// What was last asked of the window system. The user may have moved or resized the window since.
#[derive(Clone, Copy, PartialEq)]
struct Placement {
    size_px: [u32; 2],
    full_screen: bool,
    monitor: Option<usize>,
}

impl AppWindow {
    pub(crate) fn open(event_loop: &ActiveEventLoop, config: &Config, layout: &mut MonitorLayout) -> Result<Self> {
        let side_min_px = *WINDOW_SIDE_PX.start();
        let mut attributes = Window::default_attributes()
            .with_title(config.title)
            .with_inner_size(PhysicalSize::<u32>::from(config.window_px))
            .with_min_inner_size(PhysicalSize::new(side_min_px, side_min_px))
            .with_fullscreen(config.full_screen.then_some(Fullscreen::Borderless(None)));
        // A window that is meant for a further monitor must not flash up on the first, where a participant may sit.
        let further = config.monitor.filter(|&index| index > 0).and_then(|index| layout.monitors.get(index));
        attributes.position = further.map(|monitor| centred_on(monitor, config.window_px).into());
        let window = Arc::new(event_loop.create_window(attributes).context("cannot open a window")?);
        let mut opened = Self {
            size_px: window.inner_size().into(),
            visibility: Visibility::watch(&window),
            idle: IdleInhibitor::open(&window),
            window,
            title: config.title,
            placement: Placement { size_px: config.window_px, full_screen: config.full_screen, monitor: None },
            pointer: Pointer::new(event_loop)?,
            is_occluded: false,
            locate_at_s: 0.0,
        };
        opened.locate(layout);
        Ok(opened)
    }

    /// The user may have moved or resized the window that this one replaces.
    pub(crate) fn take_place_of(&mut self, old: &Self) {
        if self.placement.full_screen {
            self.window.set_fullscreen(Some(Fullscreen::Borderless(old.window.current_monitor())));
        } else if let Ok(position) = old.window.outer_position() {
            self.window.set_outer_position(position);
            let _ = self.window.request_inner_size(old.window.inner_size());
        }
    }

    pub(crate) fn handle(&self) -> &Arc<Window> {
        &self.window
    }

    pub(crate) fn mouse(&mut self) -> &mut MouseSteps {
        &mut self.pointer.steps
    }

    /// Zero while nothing of the window can be seen.
    pub(crate) fn drawable_px(&mut self) -> [u32; 2] {
        if self.visibility.is_hidden() || self.is_occluded { [0; 2] } else { self.size_px }
    }

    pub(crate) fn handle_event(&mut self, event: &mut WindowEvent) {
        match *event {
            WindowEvent::Occluded(is_occluded) => self.is_occluded = is_occluded,
            WindowEvent::Resized(size) => {
                self.size_px = size.into();
                self.locate_at_s = 0.0;
            }
            WindowEvent::Moved(_) => self.locate_at_s = 0.0,
            // Sizes are physical pixels, which winit would scale on a move to a monitor of another density.
            WindowEvent::ScaleFactorChanged { ref mut inner_size_writer, .. } => {
                let _ = inner_size_writer.request_inner_size(self.size_px.into());
                self.locate_at_s = 0.0;
            }
            _ => {}
        }
    }

    /// Talks to the window system only about what has changed, since each call is a round trip.
    pub(crate) fn sync(&mut self, config: &Config, layout: &mut MonitorLayout, now_s: f64) {
        let monitor = layout.chosen_or_tracked(config.monitor);
        let placement = Placement { size_px: config.window_px, full_screen: config.full_screen, monitor };
        if self.placement != placement {
            self.place(placement, layout);
        }
        if self.title != config.title {
            self.title = config.title;
            self.window.set_title(self.title);
        }
        self.pointer.sync(&self.window, config.pointer, now_s);
        let is_watched = config.keeps_awake || config.activity != Activity::Idle;
        let is_in_view = !self.drawable_px().contains(&0);
        self.idle.keep_awake(is_watched && is_in_view, now_s);
        if now_s >= self.locate_at_s {
            self.locate_at_s = now_s + LOCATE_EVERY_S;
            self.locate(layout);
        }
    }

    fn place(&mut self, placement: Placement, layout: &MonitorLayout) {
        self.placement = placement;
        let elsewhere = placement.monitor.filter(|&index| index != layout.window_on);
        let monitor = elsewhere.and_then(|index| layout.monitors.get(index));
        if let Some(monitor) = monitor {
            self.window.set_outer_position(centred_on(monitor, placement.size_px));
        }
        let handle = elsewhere.and_then(|index| MonitorLayout::usable(self.window.available_monitors()).nth(index));
        self.window.set_fullscreen(placement.full_screen.then_some(Fullscreen::Borderless(handle)));
        if !placement.full_screen
            && let Some(size) = self.window.request_inner_size(PhysicalSize::<u32>::from(placement.size_px))
        {
            self.size_px = size.into();
        }
    }

    /// Wayland tells no window where it is, so there gaze is right only in full screen.
    fn locate(&mut self, layout: &mut MonitorLayout) {
        let handles = layout.update(self.window.available_monitors());
        let current = self.window.current_monitor();
        let corner = current.as_ref().map_or(PhysicalPosition::new(0, 0), |monitor| monitor.position());
        layout.window_on = handles.iter().position(|handle| Some(handle) == current.as_ref()).unwrap_or(0);
        layout.window_at = self.window.inner_position().unwrap_or(corner).into();
        self.pointer.steps.set_window(layout.window_at, self.size_px);
        let millihertz = current.and_then(|monitor| monitor.refresh_rate_millihertz());
        layout.refresh_hz =
            millihertz.filter(|&rate| rate > REFRESH_MIN_MILLIHERTZ).map(|rate| f64::from(rate) / 1000.0);
    }
}

fn centred_on(monitor: &Monitor, window_px: [u32; 2]) -> PhysicalPosition<i32> {
    let margin_px = |axis: usize| monitor.size_px[axis].saturating_sub(window_px[axis]) as i32 / 2;
    PhysicalPosition::new(monitor.position[0] + margin_px(0), monitor.position[1] + margin_px(1))
}

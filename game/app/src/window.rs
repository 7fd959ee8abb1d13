//! Keeps the window as the game wants it, and knows where it lies on its monitor.

use std::sync::Arc;

use anyhow::{Context, Result};
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::{CursorGrabMode, Fullscreen, Window};
use zr_gaze::Geometry;

use crate::game::Game;
use crate::store::limits;

/// A monitor can change under a window without any event.
const RELOCATE_EVERY_S: f64 = 2.0;

pub struct GameWindow {
    window: Arc<Window>,
    title: &'static str,
    /// The size last asked for, and whether in full screen.
    shape: ([u32; 2], bool),
    holds_pointer: bool,
    size_px: [u32; 2],
    occluded: bool,
    origin_px: [f32; 2],
    monitor_px: Option<[f32; 2]>,
    refresh_hz: Option<f64>,
    relocate_at_s: f64,
}

impl GameWindow {
    pub fn open(event_loop: &ActiveEventLoop, game: &Game) -> Result<Self> {
        let display = game.display();
        let attributes = Window::default_attributes()
            .with_title(game.title())
            .with_inner_size(PhysicalSize::<u32>::from(display.window))
            .with_min_inner_size(PhysicalSize::new(limits::WINDOW_PX.min, limits::WINDOW_PX.min))
            .with_fullscreen(display.full_screen.then_some(Fullscreen::Borderless(None)));
        let window = Arc::new(event_loop.create_window(attributes).context("cannot open a window")?);
        let mut opened = Self {
            size_px: window.inner_size().into(),
            window,
            title: game.title(),
            shape: (display.window, display.full_screen),
            holds_pointer: false,
            occluded: false,
            origin_px: [0.0; 2],
            monitor_px: None,
            refresh_hz: None,
            relocate_at_s: 0.0,
        };
        opened.locate();
        Ok(opened)
    }

    pub fn handle(&self) -> &Arc<Window> {
        &self.window
    }

    pub fn refresh_hz(&self) -> Option<f64> {
        self.refresh_hz
    }

    /// Zero while nothing of the window can be seen.
    pub fn drawable_px(&self) -> [u32; 2] {
        if self.occluded { [0; 2] } else { self.size_px }
    }

    pub fn geometry(&self, size_px: [u32; 2]) -> Geometry {
        let window_px = size_px.map(|side| side as f32);
        Geometry {
            window_origin_px: self.origin_px,
            window_px,
            ..Geometry::full_screen(self.monitor_px.unwrap_or(window_px))
        }
    }

    pub fn note(&mut self, event: &WindowEvent) {
        match *event {
            WindowEvent::Occluded(occluded) => self.occluded = occluded,
            WindowEvent::Resized(size) => (self.size_px, self.relocate_at_s) = (size.into(), 0.0),
            WindowEvent::Moved(_) | WindowEvent::ScaleFactorChanged { .. } => self.relocate_at_s = 0.0,
            _ => {}
        }
    }

    /// Talks to the window system only about what has changed, since each call is a round trip.
    pub fn follow(&mut self, game: &Game, now_s: f64) {
        let display = game.display();
        if self.shape != (display.window, display.full_screen) {
            self.shape = (display.window, display.full_screen);
            self.window.set_fullscreen(display.full_screen.then_some(Fullscreen::Borderless(None)));
            if !display.full_screen
                && let Some(size) = self.window.request_inner_size(PhysicalSize::<u32>::from(display.window))
            {
                self.size_px = size.into();
            }
        }
        if self.title != game.title() {
            self.title = game.title();
            self.window.set_title(self.title);
        }
        if self.holds_pointer != game.holds_pointer() {
            self.holds_pointer = game.holds_pointer();
            self.window.set_cursor_visible(!self.holds_pointer);
            // It keeps a wild shot from clicking on another window. Not every system can.
            let _ = self.window.set_cursor_grab(if self.holds_pointer {
                CursorGrabMode::Confined
            } else {
                CursorGrabMode::None
            });
        }
        if now_s >= self.relocate_at_s {
            self.relocate_at_s = now_s + RELOCATE_EVERY_S;
            self.locate();
        }
    }

    /// Wayland tells no window where it is, so there gaze is right only in full screen.
    fn locate(&mut self) {
        let monitor = self.window.current_monitor();
        let corner = monitor.as_ref().map_or(PhysicalPosition::new(0, 0), |monitor| monitor.position());
        let position = self.window.inner_position().unwrap_or(corner);
        self.origin_px = [(position.x - corner.x) as f32, (position.y - corner.y) as f32];
        self.monitor_px = monitor
            .as_ref()
            .map(|monitor| monitor.size().into())
            .filter(|size: &[f32; 2]| size[0] > 1.0 && size[1] > 1.0);
        let refresh_mhz = monitor.and_then(|monitor| monitor.refresh_rate_millihertz());
        self.refresh_hz = refresh_mhz.filter(|&rate| rate > 10_000).map(|rate| f64::from(rate) / 1000.0);
    }
}

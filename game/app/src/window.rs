//! Keeps the window as the game wants it, and knows where it lies on its monitor.

use std::sync::Arc;

use anyhow::{Context, Result};
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::{CursorGrabMode, Fullscreen, Window};
use zr_platform::{Monitor, Visibility};

use crate::game::{Desk, Game};
use crate::store::limits;

/// A monitor can change under a window without any event.
const RELOCATE_EVERY_S: f64 = 2.0;

pub struct GameWindow {
    window: Arc<Window>,
    title: &'static str,
    /// The size last asked for, whether in full screen, and on which monitor.
    shape: ([u32; 2], bool, Option<usize>),
    holds_pointer: bool,
    size_px: [u32; 2],
    occluded: bool,
    visibility: Visibility,
    relocate_at_s: f64,
}

impl GameWindow {
    pub fn open(event_loop: &ActiveEventLoop, game: &mut Game) -> Result<Self> {
        let display = game.display();
        let attributes = Window::default_attributes()
            .with_title(game.title())
            .with_inner_size(PhysicalSize::<u32>::from(display.window))
            .with_min_inner_size(PhysicalSize::new(limits::WINDOW_PX.min, limits::WINDOW_PX.min))
            .with_fullscreen(display.full_screen.then_some(Fullscreen::Borderless(None)));
        let window = Arc::new(event_loop.create_window(attributes).context("cannot open a window")?);
        let mut opened = Self {
            size_px: window.inner_size().into(),
            visibility: Visibility::watch(&window),
            window,
            title: game.title(),
            shape: (display.window, display.full_screen, None),
            holds_pointer: false,
            occluded: false,
            relocate_at_s: 0.0,
        };
        opened.locate(&mut game.desk);
        game.check_monitor_flag()?;
        opened.follow(game, 0.0);
        Ok(opened)
    }

    pub fn handle(&self) -> &Arc<Window> {
        &self.window
    }

    /// Zero while nothing of the window can be seen.
    pub fn drawable_px(&mut self) -> [u32; 2] {
        if self.visibility.is_put_away() || self.occluded { [0; 2] } else { self.size_px }
    }

    pub fn note(&mut self, event: &mut WindowEvent) {
        match *event {
            WindowEvent::Occluded(occluded) => self.occluded = occluded,
            WindowEvent::Resized(size) => {
                self.size_px = size.into();
                self.relocate_at_s = 0.0;
            }
            WindowEvent::Moved(_) => self.relocate_at_s = 0.0,
            // Sizes are physical pixels, which winit would scale on a move to a monitor of another density.
            WindowEvent::ScaleFactorChanged { ref mut inner_size_writer, .. } => {
                let _ = inner_size_writer.request_inner_size(self.size_px.into());
                self.relocate_at_s = 0.0;
            }
            _ => {}
        }
    }

    /// Talks to the window system only about what has changed, since each call is a round trip.
    pub fn follow(&mut self, game: &mut Game, now_s: f64) {
        let display = game.display();
        let shape = (display.window, display.full_screen, game.wanted_monitor());
        if std::mem::replace(&mut self.shape, shape) != shape {
            let elsewhere = shape
                .2
                .filter(|&index| index != game.desk.window_on)
                .and_then(|index| self.monitors().into_iter().nth(index));
            if let Some(monitor) = &elsewhere {
                let corner = monitor.position();
                let size = monitor.size();
                let margin = |side: u32, window: u32| side.saturating_sub(window) as i32 / 2;
                let x = corner.x + margin(size.width, display.window[0]);
                let y = corner.y + margin(size.height, display.window[1]);
                self.window.set_outer_position(PhysicalPosition::new(x, y));
            }
            self.window.set_fullscreen(display.full_screen.then_some(Fullscreen::Borderless(elsewhere)));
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
            let held = self.window.set_cursor_grab(if self.holds_pointer {
                CursorGrabMode::Confined
            } else {
                CursorGrabMode::None
            });
            if held.is_err() && game.turns_with_mouse() {
                let _ = self.window.set_cursor_grab(CursorGrabMode::Locked);
            }
        }
        if now_s >= self.relocate_at_s {
            self.relocate_at_s = now_s + RELOCATE_EVERY_S;
            self.locate(&mut game.desk);
        }
    }

    fn monitors(&self) -> Vec<winit::monitor::MonitorHandle> {
        self.window.available_monitors().filter(|monitor| monitor.size().width > 1).collect()
    }

    /// Wayland tells no window where it is, so there gaze is right only in full screen.
    fn locate(&mut self, desk: &mut Desk) {
        let handles = self.monitors();
        let monitor = self.window.current_monitor();
        let corner = monitor.as_ref().map_or(PhysicalPosition::new(0, 0), |monitor| monitor.position());
        desk.monitors = handles.iter().map(|handle| Monitor::describe(handle, &desk.monitors)).collect();
        desk.window_on = handles.iter().position(|handle| Some(handle) == monitor.as_ref()).unwrap_or(0);
        desk.window_at = self.window.inner_position().unwrap_or(corner).into();
        let refresh_mhz = monitor.and_then(|monitor| monitor.refresh_rate_millihertz());
        desk.refresh_hz = refresh_mhz.filter(|&rate| rate > 10_000).map(|rate| f64::from(rate) / 1000.0);
    }
}

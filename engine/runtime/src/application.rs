//! The callbacks that make an application.

use anyhow::Result;
use zr_gaze::WindowPx;
use zr_platform::{InputEvent, KeyboardLayout};
use zr_render::{AdapterClass, Content, Detail, DrawList, UiFrame};
use zr_shaders::Latch;

use crate::{Config, Context, flat};

const MARKER_RADIUS_PX: f32 = 16.0;

/// Only [`step`](Self::step) is required. In each frame the order is `input`, `step`, `latch`, `after_frame`, `predict`.
#[expect(unused_variables, reason = "the defaults ignore arguments that are named for implementors")]
pub trait Application {
    /// The models, which are uploaded whenever a graphics device is opened.
    fn content(&self) -> Content {
        flat::content()
    }

    /// The window and the pacing that the application wants now. It is asked several times a frame.
    fn config(&self, context: &Context) -> Config {
        Config::default()
    }

    /// How finely to draw on this class of graphics adapter.
    fn detail(&self, adapter: AdapterClass) -> Detail {
        Detail { antialiasing: adapter != AdapterClass::Software, shadows: false, render_scale: 1.0 }
    }

    fn input(&mut self, event: InputEvent, context: &mut Context) {}

    /// Advances to [`Context::now_s`], fills in the scene, and returns the text that lies over it.
    fn step(&mut self, context: &mut Context, list: &mut DrawList) -> Result<UiFrame>;

    /// The late latch: what to show for the newest gaze, which may have arrived since `step`. It is called just
    /// before the frame is submitted, and cannot change the application. `gaze` is `None` during a blink.
    fn latch(&self, gaze: Option<WindowPx>, context: &Context) -> Latch {
        let marker = |point: WindowPx| Latch {
            marker_px: [point.x, point.y],
            marker_radius_px: MARKER_RADIUS_PX,
            ..Latch::default()
        };
        gaze.map(marker).unwrap_or_default()
    }

    /// The place for work that the picture does not depend on, such as sound and files.
    fn after_frame(&mut self, context: &mut Context) -> Result<()> {
        Ok(())
    }

    /// Lists the scene that a frame at `then_s` will show if no more input comes, so that its scenery can be drawn
    /// before the next sample arrives. Returns false if it cannot tell.
    fn predict(&self, then_s: f64, context: &Context, list: &mut DrawList) -> bool {
        false
    }

    fn notify(&mut self, notice: Notice, context: &mut Context) -> Result<()> {
        Ok(())
    }

    /// Called once after the window has closed, even after an error.
    fn close(&mut self, context: &mut Context) -> Result<()> {
        Ok(())
    }
}

/// Something that happened to the window, the keyboard, the graphics device or the tracker.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notice {
    /// [`Context::monitors`] now tells where the window is.
    WindowOpened,
    /// Comes in place of each frame while nothing of the window can be seen.
    WindowHidden,
    /// [`Context::graphics`] has a new device or present mode.
    GraphicsChanged,
    /// The device has gone, and with it every texture of the application's text.
    GraphicsClosed,
    /// What is printed on the keys, for hints. It comes once the window is open, and whenever it changes.
    KeyboardChanged(KeyboardLayout),
    /// A tracker was found, lost or given up on. The new state has been printed to standard error.
    GazeChanged,
    /// The tracker has told why it gives no gaze. That has been printed to standard error.
    GazeProblem(zr_gaze::Problem),
    /// For the user. It has been printed to standard error.
    Hint(String),
    /// For the user. It has been printed to standard error.
    Warning(String),
}

//! The window system's event loop. It opens the window and the device, passes input on, and calls the frame.

use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context as _, Result, anyhow};
use glam::Vec2;
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;
use zr_platform::{InputEvent, KeyboardLayout, MouseSteps, Pads};
use zr_render::RenderError;

use crate::frame::FrameLoop;
use crate::surface::Surface;
use crate::window::AppWindow;
use crate::{Application, Host, Notice, ShaderFolder};

/// A device that fails again this soon is not going to recover.
const FAILS_AGAIN_WITHIN_S: f64 = 10.0;

/// Set by Ctrl-C or a request to terminate, so that the application still gets to close its files.
static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// The connection to the window system. A process can make only one.
pub struct Desktop(EventLoop<()>);

impl Desktop {
    pub fn connect() -> Result<Self> {
        EventLoop::new().map(Self).map_err(|_| anyhow!("there is no display to open a window on"))
    }

    /// Opens a window and runs frames in it until it is closed, the application quits, or something fails.
    pub fn run<A: Application>(self, host: &mut Host<A>, shaders: Option<ShaderFolder>) -> Result<()> {
        self.0.set_control_flow(ControlFlow::Poll);
        ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed)).context("cannot catch Ctrl-C")?;
        zr_platform::catch_console_close();
        if host.config().has_priority {
            zr_platform::reduce_wake_latency();
        }
        let pads = if host.config().reads_pads { Pads::open() } else { Pads::default() };
        if pads.any_connected() {
            host.input(InputEvent::PadConnected);
        }
        let mut handler = Handler {
            surface: None,
            window: None,
            host,
            frames: FrameLoop::new(pads),
            shaders,
            device_failed_s: f64::NEG_INFINITY,
            outcome: Ok(()),
            keyboard: KeyboardLayout::default(),
            closed: None,
        };
        let ended = self.0.run_app(&mut handler).context("the window system failed");
        let closed = handler.closed.unwrap_or_else(|| handler.host.close());
        handler.outcome.and(ended).and(closed)
    }
}

struct Handler<'a, A> {
    surface: Option<Surface>,
    window: Option<AppWindow>,
    host: &'a mut Host<A>,
    frames: FrameLoop,
    shaders: Option<ShaderFolder>,
    device_failed_s: f64,
    outcome: Result<()>,
    keyboard: KeyboardLayout,
    /// How closing the application went, once it has been closed.
    closed: Option<Result<()>>,
}

impl<A: Application> Handler<'_, A> {
    fn open_window(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        self.host.context.monitors.update(event_loop.available_monitors());
        let config = self.host.config();
        let window = self.window.insert(AppWindow::open(event_loop, &config, &mut self.host.context.monitors)?);
        self.host.notify(Notice::WindowOpened)?;
        window.sync(&config, &mut self.host.context.monitors, 0.0);
        self.keyboard = KeyboardLayout::of(window.handle());
        self.host.notify(Notice::KeyboardChanged(self.keyboard))
    }

    /// Opens a window in the old one's place.
    fn replace_window(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        let old = self.window.take();
        self.open_window(event_loop)?;
        if let (Some(old), Some(new)) = (old, &mut self.window) {
            new.take_place_of(&old);
        }
        Ok(())
    }

    fn step_mouse(&mut self, take: impl FnOnce(&mut MouseSteps) -> Option<Vec2>) {
        if let Some(step) = self.window.as_mut().and_then(|window| take(window.mouse())) {
            self.host.input(InputEvent::MouseMoved(step));
        }
    }

    fn run_frame(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        let Some(window) = &mut self.window else { return Ok(()) };
        let surface = match &mut self.surface {
            Some(surface) => surface,
            closed => closed.insert(Surface::open(window, self.host, self.shaders.clone())?),
        };
        match self.frames.run_frame(self.host, window, surface) {
            Ok(()) if surface.back_end == self.host.config().back_end => Ok(()),
            Ok(()) => self.close_device(event_loop),
            Err(error) if error.is::<RenderError>() => self.recover(error, event_loop),
            Err(error) => Err(error),
        }
    }

    fn recover(&mut self, error: anyhow::Error, event_loop: &ActiveEventLoop) -> Result<()> {
        let now_s = self.host.context.clock.now_s();
        if now_s - self.device_failed_s < FAILS_AGAIN_WITHIN_S {
            return Err(error);
        }
        self.device_failed_s = now_s;
        eprintln!("{error}\nOpening the graphics device again.");
        self.close_device(event_loop)
    }

    /// The next frame opens another.
    fn close_device(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        self.surface = None;
        self.host.context.graphics = None;
        self.host.context.latency.set_display_feedback(None);
        // Once DX12 has presented to a window, Windows shows nothing that another back end draws into it.
        if cfg!(windows) {
            self.replace_window(event_loop)?;
        }
        self.host.notify(Notice::GraphicsClosed)
    }
}

impl<A: Application> ApplicationHandler for Handler<'_, A> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.window.is_none() {
            self.outcome = self.open_window(event_loop);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, mut event: WindowEvent) {
        // A window that has been replaced still reports its end.
        let Some(window) = self.window.as_mut().filter(|window| window.handle().id() == id) else { return };
        window.handle_event(&mut event);
        match (&event, &mut self.surface) {
            (WindowEvent::CloseRequested | WindowEvent::Destroyed, _) => event_loop.exit(),
            (WindowEvent::RedrawRequested | WindowEvent::Resized(_), Some(surface)) => surface.target.invalidate(),
            (&WindowEvent::Focused(has_focus), _) => self.frames.pads.set_focus(has_focus),
            _ => {}
        }
        let keyboard = self.keyboard.after(&event);
        if keyboard != self.keyboard && self.outcome.is_ok() {
            self.keyboard = keyboard;
            self.outcome = self.host.notify(Notice::KeyboardChanged(keyboard));
        }
        for input in InputEvent::from_window(&event).into_iter().chain(InputEvent::typed(&event)) {
            self.step_mouse(|mouse| match input {
                InputEvent::Pointer(at_px) => mouse.pointer_moved(at_px),
                _ => mouse.flush(),
            });
            self.host.input(input);
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta: (x, y) } = event {
            self.step_mouse(|mouse| mouse.raw_motion(glam::dvec2(x, y).as_vec2()));
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.outcome.is_ok() && !event_loop.exiting() {
            self.step_mouse(MouseSteps::flush);
            self.outcome = self.run_frame(event_loop);
        }
        let is_interrupted = INTERRUPTED.load(Ordering::Relaxed) || zr_platform::console_is_closing();
        if self.outcome.is_err() || self.host.context.is_quitting || is_interrupted {
            event_loop.exit();
        }
    }

    /// The surface must go while the connection to the display still stands. The application is closed here because
    /// after Cmd-Q on macOS the process ends as soon as this returns.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.surface = None;
        self.window = None;
        self.closed.get_or_insert_with(|| self.host.close());
    }
}

//! The window and the order of a frame.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};
use zr_gaze::Clock;
use zr_platform::{InputEvent, Pacer, Pads, Speaker};
use zr_render::{AcquiredFrame, DrawList, RenderError, WindowTarget};

use crate::game::{Game, Launch};
use crate::store::Store;
use crate::window::GameWindow;
use crate::{scene, sound};

const NO_DISPLAY: &str = "there is no display to open a window on. These commands work without one: \
    simulate, screenshot, benchmark, head-motion, and the gaze commands";
/// How long to sleep while there is nothing to draw into.
const HIDDEN_NAP: Duration = Duration::from_millis(50);
/// A device that fails again this soon is not going to recover.
const FAILS_AGAIN_WITHIN_S: f64 = 10.0;

/// Set by Ctrl-C or a request to terminate, so that the log and the settings are still finished.
static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub fn run(launch: Launch) -> Result<()> {
    let event_loop = EventLoop::new().map_err(|_| anyhow!(NO_DISPLAY))?;
    event_loop.set_control_flow(ControlFlow::Poll);
    ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed)).context("cannot catch Ctrl-C")?;
    let clock = Clock::start();
    let (game, pads) = (Game::new(launch, Store::of_user(), clock)?, Pads::open());
    let mut shell = Shell {
        acquired: None,
        target: None,
        window: None,
        game,
        pads,
        speaker: sound::speaker(),
        pacer: Pacer::default(),
        list: DrawList::default(),
        clock,
        reopened_s: f64::NEG_INFINITY,
        outcome: Ok(()),
    };
    if shell.pads.any_connected() {
        shell.game.input(InputEvent::PadConnected);
    }
    let ended = event_loop.run_app(&mut shell).context("the window system failed");
    let closed = shell.game.close();
    shell.outcome.and(ended).and(closed)
}

struct Shell {
    acquired: Option<AcquiredFrame>,
    target: Option<WindowTarget<Window>>,
    window: Option<GameWindow>,
    game: Game,
    pads: Pads,
    speaker: Speaker,
    pacer: Pacer,
    list: DrawList,
    clock: Clock,
    reopened_s: f64,
    outcome: Result<()>,
}

impl Shell {
    /// A frame takes two calls. All of the waiting is in the first, and winit delivers input only between
    /// calls, so the second works from input that is as fresh as it can be.
    fn turn(&mut self) -> Result<()> {
        let Some(window) = &mut self.window else { return Ok(()) };
        let target = match &mut self.target {
            Some(target) => target,
            closed => closed.insert(open_target(window.handle(), &mut self.game)?),
        };

        let Some(frame) = self.acquired.take() else {
            let pacing = self.game.pacing(window.refresh_hz());
            // A gaze sample unparks this thread.
            while let Some(wait_s) = self.pacer.wait_s(self.clock.now_s(), self.game.has_gaze_waiting(), pacing) {
                zr_profiling::zone!("frame: park");
                std::thread::park_timeout(Duration::from_secs_f64(wait_s));
            }
            match target.acquire(window.drawable_px(), self.game.display().vsync) {
                Ok(Some(frame)) => self.acquired = Some(frame),
                Ok(None) => {
                    std::thread::sleep(HIDDEN_NAP);
                    self.game.idle(self.clock.now_s());
                    return self.tidy_up();
                }
                Err(error) => return self.reopen(error),
            }
            return Ok(());
        };

        while let Some(event) = self.pads.next_event() {
            self.game.input(event);
        }
        let ui = self.game.frame(self.clock.now_s(), frame.size_px(), &mut self.list)?;
        target.draw(frame, &self.list, ui, || self.game.latch());
        zr_profiling::frame_mark();

        target.set_detail(self.game.detail());
        self.tidy_up()
    }

    /// Whatever the picture does not depend on comes after it.
    fn tidy_up(&mut self) -> Result<()> {
        self.speaker.set_volume(self.game.volume());
        self.game.take_sounds().for_each(|play| self.speaker.play(play));
        if let Some(window) = &mut self.window {
            window.follow(&mut self.game, self.clock.now_s());
        }
        self.game.write_files()
    }

    fn reopen(&mut self, error: RenderError) -> Result<()> {
        let now_s = self.clock.now_s();
        if now_s - std::mem::replace(&mut self.reopened_s, now_s) < FAILS_AGAIN_WITHIN_S {
            return Err(error.into());
        }
        eprintln!("{error}\nOpening the graphics device again.");
        self.target = None;
        Ok(())
    }
}

fn open_target(window: &Arc<Window>, game: &mut Game) -> Result<WindowTarget<Window>> {
    let target =
        WindowTarget::open(window, window.inner_size().into(), &scene::content(), |gpu| game.detail_on(gpu.class()))?;
    game.use_adapter(target.gpu().class(), target.gpu().name());
    Ok(target)
}

impl ApplicationHandler for Shell {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.window.is_none() {
            self.outcome = GameWindow::open(event_loop, &mut self.game).map(|window| self.window = Some(window));
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if matches!(event, WindowEvent::CloseRequested | WindowEvent::Destroyed) {
            event_loop.exit();
        }
        if let Some(window) = &mut self.window {
            window.note(&event);
        }
        if let Some(input) = InputEvent::from_window(&event) {
            self.game.input(input);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.outcome.is_ok() && !event_loop.exiting() {
            self.outcome = self.turn();
        }
        if self.outcome.is_err() || self.game.wants_to_quit() || INTERRUPTED.load(Ordering::Relaxed) {
            event_loop.exit();
        }
    }

    /// The surface must go while the connection to the display still stands.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        (self.acquired, self.target, self.window) = (None, None, None);
    }
}

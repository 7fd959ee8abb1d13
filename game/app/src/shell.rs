//! The window and the order of a frame.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};
use zr_gaze::Clock;
use zr_platform::{InputEvent, Pacer, Pads, Speaker};
use zr_profiling::FrameStamps;
use zr_render::{AcquiredFrame, BackEnd, DeviceWishes, DrawList, RenderError, WindowTarget};

use crate::game::{Game, Granted, Launch};
use crate::shader_folder::ShaderFolder;
use crate::store::Store;
use crate::window::GameWindow;
use crate::{scene, sound};

const NO_DISPLAY: &str = "there is no display to open a window on. These commands work without one: \
    simulate, screenshot, bench, head-motion, report, export, replay --headless, study run --player, and the gaze and camera commands";
/// How long to sleep while there is nothing to draw into.
const HIDDEN_NAP: Duration = Duration::from_millis(50);
/// A longer time to draw the scenery was a stall, and tells nothing of the next.
const AHEAD_MAX_S: f64 = 0.03;
/// A device that fails again this soon is not going to recover.
const FAILS_AGAIN_WITHIN_S: f64 = 10.0;

/// Set by Ctrl-C or a request to terminate, so that the log and the settings are still finished.
static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Gives the game back once it has closed.
pub fn run(launch: Launch) -> Result<Game> {
    let shaders = launch.window.shaders.clone().map(ShaderFolder::open).transpose()?;
    run_on(display()?, launch, shaders)
}

pub fn display() -> Result<EventLoop<()>> {
    EventLoop::new().map_err(|_| anyhow!(NO_DISPLAY))
}

pub fn run_on(event_loop: EventLoop<()>, launch: Launch, shaders: Option<ShaderFolder>) -> Result<Game> {
    event_loop.set_control_flow(ControlFlow::Poll);
    ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed)).context("cannot catch Ctrl-C")?;
    zr_platform::ask_for_prompt_wakes();
    let clock = Clock::start();
    let store = if launch.study.is_some() { Store::new(None) } else { Store::of_user() };
    let game = Game::new(launch, store, clock)?;
    let pads = Pads::open();
    let mut shell = Shell {
        acquired: None,
        ahead: None,
        target: None,
        window: None,
        asked_back_end: game.timing().back_end,
        shaders,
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
    shell.outcome.and(ended).and(closed).map(|()| shell.game)
}

/// The scenery that is already in the acquired image.
#[derive(Clone, Copy)]
struct Ahead {
    /// The moment that it shows, which the rest of the frame must show too.
    for_s: f64,
    cost_s: f64,
}

struct Shell {
    acquired: Option<AcquiredFrame>,
    ahead: Option<Ahead>,
    target: Option<WindowTarget<Window>>,
    window: Option<GameWindow>,
    asked_back_end: Option<BackEnd>,
    shaders: Option<ShaderFolder>,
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
    /// All of the waiting is at the end. winit delivers input only between calls, so the frame at the start of
    /// the next one works from input that is as fresh as it can be.
    fn turn(&mut self) -> Result<()> {
        let Some(window) = &mut self.window else { return Ok(()) };
        let game = &mut self.game;
        let clock = self.clock;
        let back_end = self.asked_back_end;
        let target = match &mut self.target {
            Some(target) => target,
            closed => closed.insert(open_target(window.handle(), back_end, game)?),
        };

        let mut shown = None;
        let ahead = self.ahead.take();
        if let Some(image) = self.acquired.take() {
            zr_profiling::zone!("frame");
            let started_s = clock.now_s();
            let ahead_cost_s = ahead.map_or(0.0, |ahead| ahead.cost_s);
            while let Some(event) = self.pads.next_event() {
                game.input(event);
            }
            let ui = game.frame(ahead.map_or(started_s, |ahead| ahead.for_s), image.size_px(), &mut self.list)?;
            if !game.may_rest() {
                target.forget_picture();
            }
            if game.may_rest() && target.already_shows(&self.list, &ui) {
                self.acquired = Some(image);
            } else {
                let stamps = FrameStamps { ahead_cost_s, started_s, ..FrameStamps::default() };
                match target.draw(image, &self.list, ui, || game.latch(), stamps, || clock.now_s()) {
                    Ok(figures) => shown = Some(figures),
                    Err(error) => return self.reopen(error),
                }
                zr_profiling::frame_mark();
            }
        }
        // This comes straight after the present, since the pacer tells the display's beat from how long it takes.
        if self.acquired.is_none() {
            match target.acquire(window.drawable_px(), game.present_mode()) {
                Ok(image) => self.acquired = image,
                Err(error) => return self.reopen(error),
            }
        }
        let acquired_s = clock.now_s();
        if let Some((stats, stamps)) = shown {
            game.frame_shown(stamps, stats, &self.pacer);
            self.pacer.frame_drawn(stamps.started_s, stamps.drawn_s);
        }
        self.pacer.image_acquired(acquired_s, game.pacing());

        self.tidy_up()?;
        if let Err(error) = self.draw_ahead(ahead.map_or(0.0, |last| last.cost_s)) {
            return self.reopen(error);
        }
        self.wait();
        Ok(())
    }

    /// Scenery is most of a frame's cost and answers neither gaze nor aim, so it need not wait for them.
    fn draw_ahead(&mut self, usual_cost_s: f64) -> Result<(), RenderError> {
        let (Some(image), Some(target), began_s) = (&self.acquired, &mut self.target, self.clock.now_s()) else {
            return Ok(());
        };
        let for_s = self
            .pacer
            .expected_start_s(self.game.pacing())
            .map(|start_s| start_s.max(began_s + usual_cost_s.min(AHEAD_MAX_S)));
        if let Some(for_s) = for_s.filter(|&for_s| self.game.foresee(for_s, &mut self.list)) {
            target.draw_ahead(image, &self.list)?;
            self.ahead = Some(Ahead { for_s, cost_s: self.clock.now_s() - began_s });
        }
        Ok(())
    }

    /// Whatever the picture does not depend on comes after it.
    fn tidy_up(&mut self) -> Result<()> {
        zr_profiling::zone!("frame: tidy up");
        let (Some(window), Some(target), game) = (&mut self.window, &mut self.target, &mut self.game) else {
            return Ok(());
        };
        if game.granted_present_mode() != Some(target.present_mode()) {
            let gpu = target.gpu();
            let present_mode = target.present_mode();
            game.note_granted(Granted {
                adapter: gpu.name(),
                class: gpu.class(),
                back_end: gpu.back_end(),
                present_mode,
            });
        }
        game.take_sounds().for_each(|play| self.speaker.play(play));
        target.set_detail(game.detail());
        match self
            .shaders
            .as_mut()
            .and_then(|folder| folder.changed(self.clock.now_s()))
            .map(|it| target.set_shaders(it))
        {
            Some(Ok(())) => game.hint("Shaders loaded.".into()),
            Some(Err(error)) => game.warn(format!("The shaders stay as they were. {error}")),
            None => {}
        }
        self.speaker.set_volume(game.volume());
        window.follow(game, self.clock.now_s());
        if self.asked_back_end != game.timing().back_end {
            self.close_target();
        }
        self.game.write_files()
    }

    fn wait(&mut self) {
        zr_profiling::zone!("frame: wait");
        if self.acquired.is_none() {
            std::thread::sleep(HIDDEN_NAP);
            return self.game.idle(self.clock.now_s());
        }
        // A gaze sample unparks this thread.
        loop {
            let pacing = self.game.pacing();
            let Some(wait_s) = self.pacer.wait_s(self.clock.now_s(), pacing) else { return };
            std::thread::park_timeout(Duration::from_secs_f64(wait_s));
        }
    }

    fn close_target(&mut self) {
        self.acquired = None;
        self.target = None;
        self.asked_back_end = self.game.timing().back_end;
        self.game.forget_device();
        self.shaders.iter_mut().for_each(ShaderFolder::start_over);
    }

    fn reopen(&mut self, error: RenderError) -> Result<()> {
        let now_s = self.clock.now_s();
        if now_s - std::mem::replace(&mut self.reopened_s, now_s) < FAILS_AGAIN_WITHIN_S {
            return Err(error.into());
        }
        eprintln!("{error}\nOpening the graphics device again.");
        self.close_target();
        Ok(())
    }
}

fn open_target(window: &Arc<Window>, back_end: Option<BackEnd>, game: &Game) -> Result<WindowTarget<Window>> {
    let size_px = window.inner_size().into();
    let wishes = DeviceWishes { back_end, times_passes: false };
    Ok(WindowTarget::open(window, size_px, &scene::content(), wishes, |gpu| game.detail_on(gpu.class()))?)
}

impl ApplicationHandler for Shell {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.window.is_none() {
            self.outcome = GameWindow::open(event_loop, &mut self.game).map(|window| self.window = Some(window));
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, mut event: WindowEvent) {
        if matches!(event, WindowEvent::CloseRequested | WindowEvent::Destroyed) {
            event_loop.exit();
        }
        if let Some(window) = &mut self.window {
            window.note(&mut event);
        }
        if let (Some(target), WindowEvent::RedrawRequested | WindowEvent::Resized(_)) = (&mut self.target, &event) {
            target.forget_picture();
        }
        InputEvent::from_window(&event)
            .into_iter()
            .chain(InputEvent::typed(&event))
            .for_each(|input| self.game.input(input));
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (DeviceEvent::MouseMotion { delta: (x, y) }, true) = (event, self.game.turns_with_mouse()) {
            self.game.input(InputEvent::MouseMoved(glam::dvec2(x, y).as_vec2()));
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
        self.acquired = None;
        self.target = None;
        self.window = None;
    }
}

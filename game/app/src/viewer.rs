//! A plain window for what has no latency to keep: a replay, or the experimenter's view.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::{Window, WindowId};
use zr_platform::{InputEvent, Pads};
use zr_render::{
    AcquiredFrame, AdapterClass, BackEnd, Detail, DeviceWishes, DrawList, PresentMode, UiFrame, WindowTarget,
};
use zr_shaders::Latch;

pub struct Wishes {
    pub title: &'static str,
    /// It shrinks to fit its monitor.
    pub size_px: [u32; 2],
    /// From 1. Any number that names none means the last.
    pub monitor: Option<u32>,
    pub back_end: Option<BackEnd>,
    pub frames_per_s: f64,
    pub reads_pads: bool,
}

pub trait View {
    fn detail(&mut self, class: AdapterClass) -> Detail;
    fn input(&mut self, event: InputEvent, now_s: f64);
    /// `None` closes the window.
    fn frame(&mut self, now_s: f64, size_px: [u32; 2], list: &mut DrawList) -> Result<Option<(UiFrame, Latch)>>;
}

pub fn show(wishes: Wishes, view: impl View) -> Result<()> {
    let event_loop = crate::shell::display()?;
    let started = Instant::now();
    let pads = wishes.reads_pads.then(Pads::open);
    let list = DrawList::default();
    let mut viewer =
        Viewer { acquired: None, open: None, wishes, view, pads, list, started, due: started, outcome: Ok(()) };
    event_loop.run_app(&mut viewer).context("the window system failed")?;
    viewer.outcome
}

struct Viewer<V> {
    acquired: Option<AcquiredFrame>,
    open: Option<(WindowTarget<Window>, Arc<Window>)>,
    wishes: Wishes,
    view: V,
    pads: Option<Pads>,
    list: DrawList,
    started: Instant,
    due: Instant,
    outcome: Result<()>,
}

impl<V: View> Viewer<V> {
    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        let Wishes { title, size_px, monitor, back_end, .. } = self.wishes;
        let monitors: Vec<_> = event_loop.available_monitors().filter(|monitor| monitor.size().width > 1).collect();
        let chosen = monitor.and_then(|number| monitors.get((number as usize).wrapping_sub(1)).or(monitors.last()));
        let room = chosen.or(monitors.first()).map_or(size_px, |monitor| monitor.size().into());
        let scale = (0..2).map(|axis| room[axis] as f32 / size_px[axis] as f32).fold(1.0, f32::min);
        let size_px = size_px.map(|side| (side as f32 * scale).round().max(1.0) as u32);
        let mut attributes =
            Window::default_attributes().with_title(title).with_inner_size(PhysicalSize::<u32>::from(size_px));
        attributes.position = chosen.map(|monitor| monitor.position().into());
        let window = Arc::new(event_loop.create_window(attributes).context("cannot open a window")?);
        let wishes = DeviceWishes { back_end, times_passes: false };
        let plain = crate::scene::Quality::Low.detail(1.0);
        let mut target = WindowTarget::open(&window, size_px, &crate::scene::content(), wishes, |_| plain)?;
        target.set_detail(self.view.detail(target.gpu().class()));
        self.open = Some((target, window));
        Ok(())
    }

    /// Returns whether to go on.
    fn turn(&mut self) -> Result<bool> {
        let (Some((target, window)), now_s) = (&mut self.open, self.started.elapsed().as_secs_f64()) else {
            return Ok(true);
        };
        while let Some(event) = self.pads.as_mut().and_then(Pads::next_event) {
            self.view.input(event, now_s);
        }
        let acquire = || target.acquire(window.inner_size().into(), PresentMode::Fifo);
        let Some(image) = self.acquired.take().map_or_else(acquire, |image| Ok(Some(image)))? else { return Ok(true) };
        let Some((ui, latch)) = self.view.frame(now_s, image.size_px(), &mut self.list)? else { return Ok(false) };
        if target.already_shows(&self.list, &ui) {
            self.acquired = Some(image);
        } else {
            target.draw(image, &self.list, ui, || latch, Default::default(), || now_s)?;
        }
        Ok(true)
    }
}

impl<V: View> ApplicationHandler for Viewer<V> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.open.is_none() {
            self.outcome = self.open(event_loop);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match (&event, &mut self.open) {
            (WindowEvent::CloseRequested | WindowEvent::Destroyed, _) => event_loop.exit(),
            (WindowEvent::RedrawRequested | WindowEvent::Resized(_), Some((target, _))) => target.forget_picture(),
            _ => {}
        }
        let now_s = self.started.elapsed().as_secs_f64();
        InputEvent::from_window(&event)
            .into_iter()
            .chain(InputEvent::typed(&event))
            .for_each(|it| self.view.input(it, now_s));
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.outcome.is_ok() && !event_loop.exiting() && Instant::now() >= self.due {
            self.due = Instant::now() + Duration::from_secs_f64(self.wishes.frames_per_s.recip());
            self.outcome = self.turn().map(|goes_on| {
                if !goes_on {
                    event_loop.exit()
                }
            });
        }
        if self.outcome.is_err() {
            event_loop.exit();
        }
        event_loop.set_control_flow(ControlFlow::WaitUntil(self.due));
    }

    /// The surface must go while the connection to the display still stands.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.acquired = None;
        self.open = None;
    }
}

//! Targets that light up at first sight, and burst once they have been looked at for half a second.
//!
//!     cargo run --release -p zr-runtime --example dwell_targets -- --gaze pointer
//!
//! `docs/engine.md` walks through it.

use anyhow::Result;
use glam::Vec2;
use zr_attention::{Accuracy, Attention, Event, Outline, Rect};
use zr_gaze::{Geometry, WindowPx};
use zr_latency::FeedbackKind;
use zr_platform::{Button, InputEvent, KeyCode};
use zr_render::{DrawList, UiFrame};
use zr_runtime::{Application, Config, Context, Flags, GameClock, Notice, flat};
use zr_shaders::{Latch, Shape};

/// The targets' centres, in fractions of the window.
const PLACES: [[f32; 2]; 6] = [[0.2, 0.3], [0.5, 0.3], [0.8, 0.3], [0.2, 0.7], [0.5, 0.7], [0.8, 0.7]];
/// In fractions of the window's height.
const RADIUS: f32 = 0.09;
const BURST_S: f64 = 0.5;
const RETURNS_AFTER_S: f64 = 1.5;
const BACKGROUND: [u8; 3] = [20, 18, 38];
const UNSEEN: [u8; 3] = [90, 84, 124];
const SEEN: [u8; 3] = [255, 192, 88];

fn main() -> Result<()> {
    let flags = Flags::from_command_line();
    flags.run(DwellTargets::new(flags.window))
}

struct Target {
    /// From 1, since the late latch takes 0 to mean no target.
    id: u32,
    place: Vec2,
    burst_at_s: Option<f64>,
}

impl Target {
    /// Its area of interest: the square around it.
    fn rect(&self, geometry: &Geometry) -> Rect {
        let window_px = Vec2::from(geometry.window_px);
        let centre = self.place * window_px;
        let radius_px = RADIUS * window_px.y;
        Rect { min: centre - radius_px, max: centre + radius_px }
    }
}

struct DwellTargets {
    window_px: [u32; 2],
    clock: GameClock,
    attention: Attention<u32>,
    targets: Vec<Target>,
}

impl DwellTargets {
    fn new(window_px: [u32; 2]) -> Self {
        let targets = (1..).zip(PLACES).map(|(id, place)| Target { id, place: place.into(), burst_at_s: None });
        let attention = Attention::new(Geometry::default());
        Self { window_px, clock: GameClock::default(), attention, targets: targets.collect() }
    }

    /// Gives every sample since the last frame to attention, which says when a target is first seen and when it is done.
    fn follow_gaze(&mut self, context: &mut Context) -> Result<()> {
        for gaze in context.read_gaze(&self.clock)?.to_vec() {
            context.is_quitting |= gaze.is_last;
            for event in self.attention.sample(gaze.point, gaze.label, gaze.time_s) {
                let (kind, id) = match event {
                    Event::FirstSeen(id) => (FeedbackKind::FIRST_SIGHT, id),
                    Event::DwellReached(id) => {
                        self.targets[id as usize - 1].burst_at_s = Some(self.clock.game_s);
                        (FeedbackKind::DWELL, id)
                    }
                };
                // With --latency, this times the way from the sample to the frame that shows its effect.
                if let Some(sample) = gaze.sample {
                    context.latency.note_feedback(kind, id, sample.stamps);
                }
            }
        }
        Ok(())
    }

    fn draw(&self, geometry: &Geometry, list: &mut DrawList) {
        flat::begin(list, geometry.window_px, BACKGROUND);
        let radius_px = RADIUS * geometry.window_px[1];
        for target in &self.targets {
            let centre = target.rect(geometry).centre();
            let dwell = self.attention.dwell(target.id);
            if let Some(burst_at_s) = target.burst_at_s {
                let age = ((self.clock.game_s - burst_at_s) / BURST_S).min(1.0) as f32;
                let light = SEEN.map(|part| (f32::from(part) * (1.0 - age)) as u8);
                flat::glow(list, Shape::Ring, centre, radius_px * (1.0 + 1.5 * age), light);
                flat::glow(list, Shape::Star, centre, radius_px * (1.5 + age), light);
            } else if dwell.seen {
                // A ring closes in as the dwell adds up.
                let left = 1.0 - (dwell.seconds / self.attention.tuning().dwell_s) as f32;
                flat::disc(list, centre, radius_px, SEEN, target.id);
                flat::glow(list, Shape::Ring, centre, radius_px * (1.0 + 0.6 * left), SEEN);
            } else {
                flat::disc(list, centre, radius_px, UNSEEN, target.id);
            }
        }
    }
}

impl Application for DwellTargets {
    fn config(&self, _: &Context) -> Config {
        Config { title: "Dwell targets", window_px: self.window_px, ..Config::default() }
    }

    fn input(&mut self, event: InputEvent, context: &mut Context) {
        context.is_quitting |= event == InputEvent::Pressed(Button::Key(KeyCode::Escape));
    }

    fn step(&mut self, context: &mut Context, list: &mut DrawList) -> Result<UiFrame> {
        self.clock.advance(context.now_s, 1.0);
        self.attention.set_geometry(context.geometry);
        self.follow_gaze(context)?;

        let now_s = self.clock.game_s;
        for target in &mut self.targets {
            if target.burst_at_s.take_if(|at_s| now_s - *at_s > RETURNS_AFTER_S).is_some() {
                self.attention.forget(target.id);
            }
        }
        // Attention keeps the outlines of recent frames, and judges each sample against the one that was up then.
        let standing = self.targets.iter().filter(|target| target.burst_at_s.is_none());
        self.attention.show(now_s, standing.map(|target| Outline::new(target.id, target.rect(&context.geometry))));
        self.draw(&context.geometry, list);
        Ok(UiFrame::default())
    }

    /// Lights the target under the very newest gaze, which `step` may not have seen yet.
    fn latch(&self, gaze: Option<WindowPx>, _: &Context) -> Latch {
        let Some(gaze) = gaze else { return Latch::default() };
        let marker = self.attention.corrected(gaze);
        Latch {
            marker_px: [marker.x, marker.y],
            marker_radius_px: 10.0,
            tag: self.attention.pointed_at(gaze).unwrap_or(0),
            wireframe: 0.6,
            ..Latch::default()
        }
    }

    /// A tracker is less exact than the pointer, so targets then take looks from farther off.
    fn notify(&mut self, notice: Notice, context: &mut Context) -> Result<()> {
        if matches!(notice, Notice::WindowOpened | Notice::GazeChanged) {
            self.attention.set_accuracy(if context.gaze.is_pointer() { Accuracy::Exact } else { Accuracy::Unmeasured });
        }
        Ok(())
    }
}

#[test]
fn a_target_lights_at_once_bursts_after_half_a_second_and_comes_back() {
    let context = Context::new(&zr_runtime::GazeChoice::Pointer, zr_gaze::AddedDelay::NONE).unwrap();
    let mut host = zr_runtime::Host::new(DwellTargets::new([1000, 500]), context);
    host.input(InputEvent::Pointer(Some(Vec2::new(500.0, 150.0))));
    let mut list = DrawList::default();
    let mut discs_and_lit = |from: u32, to: u32| {
        for frame in from..to {
            host.step(f64::from(frame) / 100.0, [1000, 500], &mut list).unwrap();
        }
        (list.instances(0).len(), host.latch().tag)
    };
    assert_eq!(discs_and_lit(0, 2), (6, 2));
    assert_eq!(discs_and_lit(2, 49), (6, 2));
    assert_eq!(discs_and_lit(49, 54), (5, 0));
    assert_eq!(discs_and_lit(54, 210), (6, 2));
}

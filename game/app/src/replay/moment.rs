//! A recording at one moment, and its picture with the gaze drawn in.

use std::collections::VecDeque;

use anyhow::Result;
use glam::{Mat4, Vec2, vec3};
use zr_gaze::{Label, WindowPx};
use zr_lab::recording::{Playback, Recording};
use zr_render::DrawList;
use zr_rules::Input;
use zr_shaders::Latch;

use crate::scene::{self, Quality, Scene};
use crate::store::Settings;
use crate::ui::{Canvas, Hud, draw_gaze_trail};

const TRAIL_S: f64 = 0.5;

struct TrailPoint {
    time_s: f64,
    point: WindowPx,
    label: Label,
}

impl TrailPoint {
    fn seen(&self) -> Option<WindowPx> {
        (self.label != Label::Blink).then_some(self.point)
    }
}

/// The world at one moment of the recording, with all that its picture remembers.
pub struct Moment {
    playback: Playback,
    scene: Scene,
    hud: Hud,
    trail: VecDeque<TrailPoint>,
}

impl Moment {
    pub fn first(recording: &Recording) -> Result<Self> {
        let playback = Playback::start(recording)?;
        Ok(Self { playback, scene: Scene::default(), hud: Hud::default(), trail: VecDeque::new() })
    }

    /// Plays on to the first frame after `time_s`, or to the end.
    pub fn advance(&mut self, time_s: f64) -> Result<()> {
        let mut events = Vec::new();
        while self.playback.world().screen().time_s <= time_s {
            let Some(record) = self.playback.step(&mut |event| events.push(event))? else { break };
            for event in events.drain(..) {
                self.scene.listen(event, self.playback.world());
                self.hud.listen(event, self.playback.world());
            }
            if let Input::Gaze { point, label } = record.input {
                self.trail.retain(|sample| record.time_s - sample.time_s < TRAIL_S);
                self.trail.push_back(TrailPoint { time_s: record.time_s, point, label });
            }
        }
        Ok(())
    }

    pub fn time_s(&self) -> f64 {
        self.playback.world().screen().time_s
    }

    /// The recorded window keeps its shape, between black bars. This gives its scale, and the share that it fills.
    fn fit(&self, window_px: [f32; 2]) -> (f32, Vec2) {
        let recorded_px = Vec2::from(self.playback.world().geometry().window_px);
        let scale = (Vec2::from(window_px) / recorded_px).min_element();
        (scale, recorded_px * scale / Vec2::from(window_px))
    }

    pub fn draw_scene(&self, window_px: [f32; 2], quality: Quality, list: &mut DrawList) {
        let (_, filled) = self.fit(window_px);
        self.scene.draw(self.playback.world(), quality, list);
        list.view_projection = Mat4::from_scale(vec3(filled.x, filled.y, 1.0)) * list.view_projection;
    }

    /// The head-up display and the gaze.
    pub fn draw_overlay(&self, canvas: &Canvas, window_px: [f32; 2], settings: &Settings) {
        let world = self.playback.world();
        let (scale, filled) = self.fit(window_px);
        canvas.letterboxed(filled, scale, |canvas| {
            self.hud.draw_wounds(canvas, world);
            self.hud.draw(canvas, world, settings, false);
            let points = self.trail.iter().filter_map(TrailPoint::seen).map(|point| world.corrected(point));
            draw_gaze_trail(canvas, points, self.trail.back().map(|newest| newest.label));
        });
    }

    pub fn latch(&self) -> Latch {
        scene::latch(self.playback.world(), self.trail.back().and_then(TrailPoint::seen), false)
    }
}

//! A recording in a window, with pause, speed and seek.

use std::collections::VecDeque;

use anyhow::Result;
use glam::{Mat4, Vec2, vec3};
use zr_gaze::{Label, WindowPx};
use zr_lab::recording::{Playback, Recording};
use zr_platform::{Button, InputEvent, KeyCode};
use zr_render::{AdapterClass, Detail, DrawList, UiFrame};
use zr_rules::Input;
use zr_shaders::Latch;

use crate::cli::PictureArgs;
use crate::game::Controls;
use crate::scene::{self, Quality, Scene};
use crate::store::Settings;
use crate::ui::{Hud, Nav, Timeline, Ui};
use crate::viewer::{self, View, Wishes};

const SPEEDS: [f64; 7] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const JUMP_S: f64 = 5.0;
const TRAIL_S: f64 = 0.5;

pub fn watch(recording: Recording, picture: PictureArgs) -> Result<()> {
    let replayed = recording.replay(&mut |_| {})?;
    replayed.divergence.iter().for_each(|divergence| eprintln!("warning: {divergence}"));
    let size_px = picture.window.unwrap_or(recording.header().geometry.window_px.map(|side| side as u32));
    let wishes = Wishes {
        title: "Zombie Runner - replay",
        size_px,
        monitor: None,
        back_end: picture.backend,
        frames_per_s: 60.0,
        reads_pads: true,
    };
    viewer::show(wishes, Replay::new(recording, replayed.summary.seconds, picture)?)
}

/// The world at one moment of the recording, with all that its picture remembers.
struct Moment {
    playback: Playback,
    scene: Scene,
    hud: Hud,
    trail: VecDeque<(f64, WindowPx, Label)>,
}

impl Moment {
    fn first(recording: &Recording) -> Result<Self> {
        let (scene, hud, trail) = Default::default();
        Ok(Self { playback: Playback::start(recording)?, scene, hud, trail })
    }

    /// To the first frame after `time_s`, or to the end.
    fn advance(&mut self, time_s: f64) -> Result<()> {
        let mut events = Vec::new();
        while self.playback.world().screen().time_s <= time_s {
            let Some(record) = self.playback.step(&mut |event| events.push(event))? else { break };
            for event in events.drain(..) {
                self.scene.listen(event, self.playback.world());
                self.hud.listen(event, self.playback.world());
            }
            if let Input::Gaze { point, label } = record.input {
                self.trail.retain(|sample| record.time_s - sample.0 < TRAIL_S);
                self.trail.push_back((record.time_s, point, label));
            }
        }
        Ok(())
    }
}

struct Replay {
    recording: Recording,
    moment: Moment,
    timeline: Timeline,
    picture: PictureArgs,
    quality: Quality,
    controls: Controls,
    ui: Ui,
    last_frame_s: Option<f64>,
    /// Where `moment` was last brought.
    reached_s: f64,
}

impl Replay {
    fn new(recording: Recording, length_s: f64, picture: PictureArgs) -> Result<Self> {
        let timeline = Timeline::new(length_s, recording.header().is_simulated());
        let moment = Moment::first(&recording)?;
        let controls = Controls::default();
        let ui = Ui::new();
        Ok(Self {
            recording,
            moment,
            timeline,
            picture,
            quality: Quality::Low,
            controls,
            ui,
            last_frame_s: None,
            reached_s: 0.0,
        })
    }
}

impl View for Replay {
    fn detail(&mut self, class: AdapterClass) -> Detail {
        self.quality = self.picture.quality.unwrap_or(Quality::for_adapter(class));
        self.quality.detail(self.picture.render_scale.unwrap_or(1.0) as f32)
    }

    fn input(&mut self, event: InputEvent, now_s: f64) {
        self.controls.note(event, now_s);
        self.controls.queue_for_menu(event);
    }

    fn frame(&mut self, now_s: f64, size_px: [u32; 2], list: &mut DrawList) -> Result<Option<(UiFrame, Latch)>> {
        let input = self.controls.menu_input(now_s);
        let line = &mut self.timeline;
        let elapsed_s = now_s - self.last_frame_s.replace(now_s).unwrap_or(now_s);
        let speed = SPEEDS.iter().position(|&speed| speed == line.speed).unwrap_or(0);
        match (input.nav, input.pressed) {
            (Some(Nav::Back), _) => return Ok(None),
            (Some(Nav::Accept), _) if line.time_s >= line.length_s => {
                line.time_s = 0.0;
                line.is_paused = false;
            }
            (Some(Nav::Accept), _) => line.is_paused = !line.is_paused,
            (Some(Nav::Left), _) => line.time_s -= JUMP_S,
            (Some(Nav::Right), _) => line.time_s += JUMP_S,
            (Some(Nav::Up), _) => line.speed = SPEEDS[(speed + 1).min(SPEEDS.len() - 1)],
            (Some(Nav::Down), _) => line.speed = SPEEDS[speed.saturating_sub(1)],
            (_, Some(Button::Key(KeyCode::Home))) => line.time_s = 0.0,
            (_, Some(Button::Key(KeyCode::Period))) => {
                line.time_s = self.moment.playback.world().screen().time_s;
                line.is_paused = true;
            }
            _ if line.is_paused || line.is_grabbed => {}
            _ => line.time_s += elapsed_s * line.speed,
        }
        line.time_s = line.time_s.clamp(0.0, line.length_s);
        // The rules only run forward.
        if line.time_s < std::mem::replace(&mut self.reached_s, line.time_s) {
            self.moment = Moment::first(&self.recording)?;
        }
        self.moment.advance(line.time_s)?;

        let Moment { playback, scene, hud, trail } = &self.moment;
        let world = playback.world();
        let window_px = Vec2::from(size_px.map(|side| side as f32));
        let recorded_px = Vec2::from(world.geometry().window_px);
        let scale = (window_px / recorded_px).min_element();
        let filled = recorded_px * scale / window_px;
        scene.draw(world, self.quality, list);
        list.view_projection = Mat4::from_scale(vec3(filled.x, filled.y, 1.0)) * list.view_projection;
        let seen = |&&(_, _, label): &&(f64, WindowPx, Label)| label != Label::Blink;
        let ui = self.ui.frame(size_px, |pen| {
            pen.within(filled, scale, |pen| {
                hud.draw_wounds(pen, world);
                hud.draw(pen, world, &Settings::default(), false);
                let points = trail.iter().filter(seen).map(|sample| world.corrected(sample.1));
                crate::ui::draw_gaze_trail(pen, points, trail.back().map(|sample| sample.2));
            });
            line.draw(pen, &input);
        });
        Ok(Some((ui, scene::latch(world, trail.back().filter(seen).map(|sample| sample.1), false))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_pauses_changes_speed_and_seeks_both_ways_to_the_same_picture() {
        let recording = Recording::open("../lab/tests/stored/recording-1".as_ref()).unwrap();
        let mut replay = Replay::new(recording, 8.0, PictureArgs::default()).unwrap();
        let mut now_s = 0.0;
        let mut second_after = |key: KeyCode| {
            [InputEvent::Pressed, InputEvent::Released]
                .iter()
                .for_each(|event| replay.input(event(Button::Key(key)), now_s));
            let mut list = DrawList::default();
            for elapsed_s in [0.0, 1.0] {
                now_s += elapsed_s;
                replay.frame(now_s, [640, 360], &mut list).unwrap().unwrap().0.textures.clear();
            }
            (replay.timeline.time_s, list)
        };
        let shown = [KeyCode::ArrowUp, KeyCode::Space, KeyCode::ArrowRight, KeyCode::ArrowLeft].map(&mut second_after);
        assert_eq!(shown.each_ref().map(|it| it.0), [2.0, 2.0, 7.0, 2.0]);
        assert!(shown[0].1 == shown[3].1 && shown[0].1 != shown[2].1);
    }
}

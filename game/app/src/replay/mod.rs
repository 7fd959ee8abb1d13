//! A recording in a window, with pause, speed and seek.

mod moment;
mod video;

use anyhow::Result;
use zr_gaze::WindowPx;
use zr_lab::recording::Recording;
use zr_platform::{Button, InputEvent, KeyCode};
use zr_render::{AdapterClass, Content, Detail, DrawList, UiFrame};
use zr_runtime::{Application, Config, Context, Notice};
use zr_shaders::Latch;

pub use self::video::write_video;

use self::moment::Moment;
use crate::cli::PictureArgs;
use crate::controls::Controls;
use crate::scene;
use crate::settings::LayeredSettings;
use crate::ui::{MenuInput, Nav, Timeline, Ui};
use crate::window;

const FRAMES_PER_S: f64 = 60.0;
const SPEEDS: [f64; 7] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const JUMP_S: f64 = 5.0;

pub fn watch(recording: Recording, length_s: f64, picture: PictureArgs) -> Result<()> {
    window::run_without_gaze(Replay::new(recording, length_s, picture)?)
}

struct Replay {
    recording: Recording,
    moment: Moment,
    timeline: Timeline,
    settings: LayeredSettings,
    controls: Controls,
    ui: Ui,
    last_frame_s: Option<f64>,
    /// Where `moment` was last brought.
    reached_s: f64,
}

impl Replay {
    fn new(recording: Recording, length_s: f64, mut picture: PictureArgs) -> Result<Self> {
        picture.window.get_or_insert(recording.header().geometry.window_px.map(|side| side as u32));
        Ok(Self {
            moment: Moment::first(&recording)?,
            timeline: Timeline::new(length_s, recording.header().is_simulated()),
            recording,
            settings: LayeredSettings::of_picture(picture),
            controls: Controls::default(),
            ui: Ui::new(),
            last_frame_s: None,
            reached_s: 0.0,
        })
    }

    /// Moves along the timeline as the keys and the passing time say.
    fn seek(&mut self, input: MenuInput, elapsed_s: f64) -> Result<()> {
        let line = &mut self.timeline;
        let speed = SPEEDS.iter().position(|&speed| speed == line.speed).unwrap_or(0);
        match (input.nav, input.pressed) {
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
            (_, pressed) if input.typed == Some('.') || pressed == Some(Button::Key(KeyCode::Period)) => {
                line.time_s = self.moment.time_s();
                line.is_paused = true;
            }
            _ if line.is_paused || line.is_grabbed => {}
            _ => line.time_s += elapsed_s * line.speed,
        }
        line.time_s = line.time_s.clamp(0.0, line.length_s);
        // The rules only run forward.
        if line.time_s < self.reached_s {
            self.moment = Moment::first(&self.recording)?;
        }
        self.reached_s = line.time_s;
        self.moment.advance(line.time_s)
    }
}

impl Application for Replay {
    fn content(&self) -> Content {
        scene::content()
    }

    fn config(&self, context: &Context) -> Config {
        let settings = self.settings.effective();
        Config {
            title: "Zombie Runner - replay",
            back_end: settings.timing.back_end,
            frames_per_s_max: Some(FRAMES_PER_S),
            keeps_awake: !self.timeline.is_paused && self.timeline.time_s < self.timeline.length_s,
            ..window::plain_config(settings.display.window, None, &context.monitors)
        }
    }

    fn detail(&self, adapter: AdapterClass) -> Detail {
        self.settings.detail(adapter)
    }

    fn input(&mut self, event: InputEvent, context: &mut Context) {
        self.controls.note(event, context.now_s);
        self.controls.queue_for_menu(event);
    }

    fn step(&mut self, context: &mut Context, list: &mut DrawList) -> Result<UiFrame> {
        let input = self.controls.menu_input(context.now_s);
        context.is_quitting |= input.nav == Some(Nav::Back);
        let last_frame_s = self.last_frame_s.replace(context.now_s).unwrap_or(context.now_s);
        self.seek(input, context.now_s - last_frame_s)?;

        let window_px = context.geometry.window_px;
        self.moment.draw_scene(window_px, self.settings.quality(context.adapter_class()), list);
        Ok(self.ui.frame(window_px, |canvas| {
            self.moment.draw_overlay(canvas, window_px, self.settings.effective());
            self.timeline.draw(canvas, &input);
        }))
    }

    fn latch(&self, _: Option<WindowPx>, _: &Context) -> Latch {
        self.moment.latch()
    }

    fn notify(&mut self, notice: Notice, context: &mut Context) -> Result<()> {
        match notice {
            Notice::GraphicsClosed => self.ui.forget_textures(),
            Notice::KeyboardChanged(keyboard) => self.ui.keyboard = keyboard,
            Notice::WindowHidden => self.last_frame_s = Some(context.now_s),
            _ => {}
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use zr_gaze::AddedDelay;
    use zr_runtime::{GazeChoice, Host};

    use super::*;

    #[test]
    fn it_pauses_changes_speed_and_seeks_both_ways_to_the_same_picture() {
        let recording = Recording::open("../lab/tests/stored/recording-1".as_ref()).unwrap();
        let context = Context::new(&GazeChoice::Pointer, AddedDelay::NONE).unwrap();
        let mut host = Host::new(Replay::new(recording, 8.0, PictureArgs::default()).unwrap(), context);
        let mut now_s = 0.0;
        let mut second_after = |key: KeyCode| {
            host.input(InputEvent::Pressed(Button::Key(key)));
            host.input(InputEvent::Released(Button::Key(key)));
            let mut list = DrawList::default();
            for elapsed_s in [0.0, 1.0] {
                now_s += elapsed_s;
                host.step(now_s, [640, 360], &mut list).unwrap().textures.clear();
            }
            (host.app.timeline.time_s, list)
        };
        let shown = [KeyCode::ArrowUp, KeyCode::Space, KeyCode::ArrowRight, KeyCode::ArrowLeft].map(&mut second_after);
        assert_eq!(shown.each_ref().map(|it| it.0), [2.0, 2.0, 7.0, 2.0]);
        assert!(shown[0].1 == shown[3].1 && shown[0].1 != shown[2].1);
    }
}

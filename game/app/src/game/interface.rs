//! A frame's text: the page that is up and what is chosen on it, or else the head-up display.

use zr_assets::Sound;
use zr_render::UiFrame;

use super::{Game, Phase, Setup, Studying};
use crate::ui::{Facts, Nav, Page};
use crate::{scene, sound};

const DEAF_AFTER_ENDING_S: f64 = 0.7;

impl Game {
    pub(super) fn draw_ui(&mut self) -> UiFrame {
        zr_profiling::zone!("frame: text and menus");
        std::mem::take(&mut self.store.messages).into_iter().for_each(|message| self.warn(message));
        self.setup.take_if(|_| self.menus.page() != Some(Page::Setup));
        let size_px = self.geometry.window_px.map(|side| side as u32);
        if let Some(setup) = self.setup.as_ref().filter(|setup| setup.is_measuring()) {
            let frame = self.ui.frame(size_px, |pen| crate::ui::draw_targets(pen, setup, &self.geometry, self.now_s));
            let input = self.controls.menu_input(self.now_s);
            self.steer_setup(input);
            return frame;
        }
        let tracker = self.menus.page().and_then(|_| self.tracker_facts());
        let page = self.menus.page();
        let dropped = self.gaze.dropped();
        let display = self.display();
        let timing = self.timing();
        let granted = page.map(|_| self.describe_granted());
        let class = self.adapter_class();
        let camera = self.camera();
        let camera_objection = self.camera_objection();
        let run = self.run.as_ref().filter(|_| page != Some(Page::Head));
        let mut edited = granted.map(|granted| {
            let facts = Facts {
                scores: &self.scores,
                gaze: self.gaze.describe(),
                granted,
                adapter_quality: scene::Quality::for_adapter(class),
                tracker,
                monitors: &self.desk.monitors,
                watched_monitor: self.desk.watched(self.tracked_monitor),
                setup: self.setup.as_ref().map(|setup| (setup, &self.geometry)),
                run: run.map(|run| &run.world),
                is_best: self.is_best,
                has_pad: self.controls.has_pad,
                has_just_ended: self.now_s - self.ended_s < DEAF_AFTER_ENDING_S,
                saved_clearing: self.saved_game.setup.checkpoint.map(|checkpoint| checkpoint.clearing),
                camera_objection,
                teacher: Some(&self.teacher),
                study: self.study.as_ref().map(|study| study.facts(self.now_s)),
            };
            let mut settings = self.settings.clone();
            settings.display = display;
            settings.timing = timing;
            settings.camera.kind = camera;
            let mut input = self.controls.menu_input(self.now_s);
            // A late answer to the last colour change must not dismiss the result.
            let is_fresh =
                |setup: &Setup| matches!(setup.phase, Phase::Checked(_)) && self.now_s - setup.phase_began_s < 1.0;
            input.nav.take_if(|nav| *nav == Nav::Accept && self.setup.as_ref().is_some_and(is_fresh));
            (input, settings, facts)
        });
        let mut request = None;
        let frame = self.ui.frame(size_px, |pen| {
            if let Some(run) = run {
                run.hud.draw_wounds(pen, &run.world);
            }
            match (&mut edited, run, &self.hold) {
                (Some((input, settings, facts)), ..) => {
                    request = self.menus.draw(pen, input, settings, &mut self.expedition, facts)
                }
                (None, _, Some(hold)) => crate::ui::draw_hold(pen, hold, self.study.is_none()),
                (None, Some(run), None) if run.is_watched => {}
                (None, Some(run), None) => {
                    run.hud.draw(pen, &run.world, &self.settings, self.gaze.is_pointer() && !run.is_piloted());
                    if self.study.as_ref().is_some_and(Studying::is_practising) {
                        crate::ui::draw_practice_hint(pen);
                    }
                    if timing.overlay {
                        self.instruments.readings.draw(pen, &self.instruments.frames);
                    }
                }
                (None, None, None) => {}
            }
            self.notices.draw(pen, self.now_s, dropped);
        });
        if let Some((input, settings, _)) = edited {
            if input.nav.is_some() || request.is_some() {
                self.sounds.push(sound::plain(Sound::Click));
            }
            self.take_settings(settings);
        }
        if let Some(request) = request {
            self.obey(request);
        }
        frame
    }
}

//! One frame of the game: menus, then the run, then the picture.

use anyhow::Result;
use zr_render::{DrawList, UiFrame};
use zr_rules::{Mode, Options};

use super::{Game, Setup};
use crate::sound;
use crate::ui::Page;

impl Game {
    pub fn frame(&mut self, now_s: f64, size_px: [u32; 2], list: &mut DrawList) -> Result<UiFrame> {
        self.now_s = now_s;
        self.geometry = self.desk.geometry(self.tracked_monitor, size_px, &self.settings);
        // A recording names its source, and an expedition's camera may need a tracker, so they wait to learn if there is one.
        let needs_source = |mode| self.recordings.are_wanted() || mode == Mode::Expedition;
        if let Some(mode) = self.starting.take_if(|&mut mode| !(needs_source(mode) && self.gaze.is_undecided())) {
            self.start(mode)?;
        }
        if !self.may_rest() {
            self.stirred_s = now_s;
        }
        self.poll_gaze();
        self.follow_teacher();
        self.follow_study()?;
        self.step_run()?;
        if !self.is_playing() {
            self.break_off_timing();
        }
        self.show_sight()?;
        let is_blank = self.is_measuring() || (self.study.is_some() && self.run.is_none());
        if self.shows_backdrop() && !is_blank {
            self.step_backdrop();
        }
        let shown = self.run.as_ref().filter(|_| !self.shows_backdrop()).unwrap_or(&self.backdrop);
        if is_blank {
            list.clear();
        } else {
            shown.scene.draw(&shown.world, self.quality(), list);
        }
        Ok(self.draw_ui())
    }

    /// Lists what a frame at `then_s` will show if no more input comes, and changes nothing. The view runs on rails,
    /// so its scenery is nearly always right. Returns false, with no list, outside play, and in an expedition.
    pub fn foresee(&self, then_s: f64, list: &mut DrawList) -> bool {
        let Some(run) =
            self.run.as_ref().filter(|run| self.is_playing() && !run.is_over() && run.world.expedition().is_none())
        else {
            return false;
        };
        let Some(time_s) = run.clock.advanced_s(then_s, 1.0) else { return false };
        run.scene.foresee(&run.world, time_s, self.quality(), list);
        true
    }

    /// Stands in for a frame while the window is hidden.
    pub fn idle(&mut self, now_s: f64) {
        self.now_s = now_s;
        self.interrupt_setup();
        self.break_off_timing();
        self.poll_gaze();
        if let Some(run) = &mut self.run {
            run.pause();
        }
    }

    fn step_run(&mut self) -> Result<()> {
        let options = self.run_options();
        let device = self.gaze_device();
        let liveliness = self.liveliness();
        let Some(run) = &mut self.run else { return Ok(()) };
        let was_over = run.is_over();
        let first_event = self.events.len();
        let needs_gaze = run.world.config().switches().gaze && self.photodiode.is_none() && !was_over;
        self.hold = self.gaze.hold(self.now_s, self.settings.gaze.pause_without_eyes).filter(|_| needs_gaze);

        run.follow(self.geometry, options);
        run.follow_gaze(device, self.calibrations, self.gaze.is_streaming());
        if !was_over && (self.menus.page().is_some() || self.hold.is_some()) {
            run.pause();
        } else {
            if run.clock.is_paused() && run.takes_controls() {
                self.controls.resume(&self.settings, &mut |input| run.send(input));
            }
            run.clock.advance(self.now_s, if was_over { liveliness } else { 1.0 });
            if !run.is_piloted() {
                let pointer = self.controls.pointer_gaze(run.world.screen().crosshair, self.now_s);
                self.gaze.feed(run, pointer, &self.geometry)?;
            }
        }
        run.step(&mut self.events);
        for event in &self.events[first_event..] {
            zr_profiling::message!("{:?}", event.happening);
        }

        self.sounds.extend(self.events[first_event..].iter().filter_map(|&event| sound::of_event(event, &run.world)));
        sound::of_motion(&run.world, run.clock.game_s - run.clock.previous_s, &mut self.sounds);
        if run.is_over() && !was_over {
            self.run_ended();
        }
        Ok(())
    }

    /// Serves a latency measurement, which is of no use without gaze.
    fn show_sight(&mut self) -> Result<()> {
        let (Some(sight), Some(run)) = (&self.sight, &self.run) else { return Ok(()) };
        let waiting = run.world.screen().outlines.iter().filter(|outline| outline.in_range && !outline.noticed);
        let nearest = waiting.min_by(|a, b| a.distance_m.total_cmp(&b.distance_m));
        if let Ok(mut sight) = sight.try_lock() {
            *sight = nearest.map(|outline| self.geometry.to_screen(outline.rects[0].centre()));
        }
        let absence = self.gaze.hold(self.now_s, false).filter(|_| run.clock.game_s > super::WARM_UP_S + 2.0);
        let has_rows = self.instruments.measurements.as_ref().is_some_and(|all| !all.ways.is_empty());
        absence.filter(|_| !has_rows).map_or(Ok(()), |hold| Err(anyhow::anyhow!("no gaze to time. {}", hold.cause)))
    }

    /// A simulated player is measured under the standard rules.
    pub(super) fn run_options(&self) -> Options {
        if self.is_piloted() { Options::default() } else { self.settings.game }
    }

    pub(super) fn is_measuring(&self) -> bool {
        self.setup.as_ref().is_some_and(Setup::is_measuring)
    }

    fn shows_backdrop(&self) -> bool {
        self.run.is_none() || self.menus.page() == Some(Page::Head)
    }

    fn step_backdrop(&mut self) {
        let mut options = Options::default();
        let own = self.settings.game;
        options.head = own.head;
        options.weapon_sway = own.weapon_sway;
        options.calm = own.calm;
        options.feedback = own.feedback;
        options.pace = self.menus.backdrop_pace();
        if self.menus.page() == Some(Page::Head) {
            options.chances.thing = 0.0;
        }
        self.backdrop.follow(self.geometry, options);
        self.backdrop.clock.advance(self.now_s, self.liveliness());
        self.backdrop.step(&mut Vec::new());
    }
}

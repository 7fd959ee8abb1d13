//! What the experimenter is shown, and what their orders do to the participant's window.

use zr_lab::study::{Order, Prompt};
use zr_rules::Summary;

use super::{Game, Studying};
use crate::console::Status;
use crate::ui::Page;

impl Game {
    pub(super) fn hear_experimenter(&mut self) {
        let Some(study) = &mut self.study else { return };
        let Some(console) = &mut study.console else { return };
        match console.next_order() {
            Ok(None) => {}
            Ok(Some(order)) => self.carry_out(order),
            Err(()) => {
                eprintln!("The experimenter's window has closed. The study goes on.");
                study.console = None;
                self.carry_out(Order::Resume);
            }
        }
    }

    pub(in crate::game) fn carry_out(&mut self, order: Order) {
        let is_paused = self.study.as_ref().is_some_and(|study| study.session.is_paused());
        let is_in_play = self.run.as_ref().is_some_and(|run| !run.is_over());
        match order {
            Order::Note(_) => {}
            Order::Resume if !is_paused => return,
            // The participant goes on when they are ready.
            Order::Resume => self.menus.replace(if is_in_play { Page::Pause } else { Page::Study }),
            _ => {
                self.interrupt_setup();
                self.menus.replace(Page::Study);
            }
        }
        if order.ends_play() {
            if is_in_play {
                self.mark("stopped");
            }
            self.stop_run();
        }
        let Some(study) = &mut self.study else { return };
        let restarts_prompt = order.ends_play() || (order == Order::Resume && matches!(study.prompt, Prompt::Cue(_)));
        study.session.order(order);
        if restarts_prompt {
            study.played = None;
            study.move_on();
        }
    }

    pub(in crate::game) fn tell_experimenter(&mut self) {
        if !self.study.as_ref().and_then(|study| study.console.as_ref()).is_some_and(|it| it.wants_status(self.now_s)) {
            return;
        }
        let tracker = self.tracker_facts();
        let in_run = self.run.as_ref().and_then(|run| run.gaze).map(|gaze| gaze.0);
        let gaze = tracker.as_ref().map_or(in_run, |tracker| tracker.gaze);
        let Some(Studying { session, console: Some(console), prompt, .. }) = &mut self.study else { return };
        let [step, steps] = session.place();
        let window_px = self.geometry.window_px;
        let activity = match (&self.hold, &self.run, &prompt) {
            (Some(hold), ..) => hold.title.to_owned(),
            (_, Some(run), _) => {
                let Summary { seconds, noticed, kills, .. } = run.world.summary();
                let state = if self.menus.page().is_some() { "Paused" } else { "Playing" };
                format!("{state}: {seconds:.0} s, {noticed} noticed, {kills} killed")
            }
            (.., Prompt::Question { number, count, .. }) => format!("Question {number} of {count}"),
            (.., Prompt::Calibration { tries, .. }) => format!("Calibrating; tries so far: {tries}"),
            (.., Prompt::Finished) => "Finished".into(),
            _ => "Reading or choosing".into(),
        };
        let outlines = self.run.iter().flat_map(|run| &run.world.screen().outlines).filter(|outline| outline.in_range);
        let status = Status {
            participant: session.id().to_owned(),
            step: format!("Step {step} of {steps}: {}", session.describe_step()),
            activity,
            is_paused: session.is_paused(),
            tracking: self.gaze.health().unwrap_or_else(|| self.gaze.describe()),
            calibration: session.calibration(),
            has_tracker: tracker.is_some(),
            eyes: tracker.and_then(|tracker| tracker.eyes),
            window_px,
            gaze: gaze.map(|point| [point.x, point.y]),
            things: outlines.map(|it| ([it.rects[0].min, it.rects[0].max].map(Into::into), it.noticed)).collect(),
        };
        console.show(status, self.now_s);
    }
}

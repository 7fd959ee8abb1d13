//! The game's dealings with a live tracker outside a run: its monitor, its page, and set-up.

use zr_gaze::{Degrees, Link};
use zr_rules::GazeDevice;

use super::gaze_input::Live;
use super::{Game, Phase, Setup, Task};
use crate::store::Action;
use crate::ui::{MenuInput, Nav, Page, TrackerFacts};

impl Game {
    pub(super) fn poll_gaze(&mut self) {
        if self.gaze.poll(self.now_s) {
            let description = self.gaze.describe();
            eprintln!("{description}");
            if self.menus.page().is_none() && (self.gaze.is_streaming() || self.gaze.is_pointer()) {
                self.notices.hint(description, self.now_s);
            }
        }
        if let Some(warning) = self.gaze.tracker().and_then(Live::take_warning) {
            self.warn(warning);
        }
        let Some(live) = self.gaze.tracker() else { return };
        self.tracked_monitor = live.tracker.monitor().and_then(|tracked| self.desk.find(tracked));
        live.tracker.set_geometry(self.geometry);
        if self
            .setup
            .as_mut()
            .is_some_and(|setup| setup.update(&mut live.tracker, &live.samples, &self.geometry, self.now_s))
        {
            self.setup_ended();
        }
        self.ask_about_a_new_monitor();
    }

    /// No monitor knows how far away the player sits, so that is asked once for each.
    fn ask_about_a_new_monitor(&mut self) {
        let watched = self
            .desk
            .watched(self.tracked_monitor)
            .filter(|monitor| !self.settings.gaze.monitors.contains_key(&monitor.name));
        if let Some(monitor) = watched
            .filter(|_| self.gaze.is_streaming() && self.menus.page() == Some(Page::Main) && self.study.is_none())
        {
            self.settings.gaze.monitors.insert(monitor.name.clone(), Default::default());
            self.menus.open(Page::Tracker);
            self.notices.hint("A tracker! Check the screen's size and your distance from it.".into(), self.now_s);
        }
    }

    pub(super) fn gaze_device(&self) -> GazeDevice {
        if self.gaze.is_pointer() { GazeDevice::Pointer } else { GazeDevice::Tracker(self.measured_error()) }
    }

    /// It was measured in pixels, really, so it follows a later correction of the screen's size or distance.
    fn measured_error(&self) -> Option<Degrees> {
        self.accuracy.map(|(error, px_per_deg)| Degrees(error.0 * px_per_deg / self.geometry.length_px(Degrees(1.0))))
    }

    pub(super) fn interrupt_setup(&mut self) {
        if let (Some(setup), Some(live)) = (&mut self.setup, self.gaze.tracker()) {
            setup.interrupt(&mut live.tracker, self.now_s);
        }
    }

    pub(super) fn tracker_facts(&mut self) -> Option<TrackerFacts> {
        let in_use = self.gaze.is_tracker();
        let accuracy = self.measured_error();
        let live = self.gaze.tracker()?;
        let newest = live.tracker.newest().filter(|_| live.tracker.link() == Link::Streaming);
        Some(TrackerFacts {
            kind: live.tracker.kind(),
            address: live.address.clone(),
            link: live.tracker.link(),
            in_use,
            rate_hz: live.rate_hz,
            eyes: newest.map(|sample| sample.eyes.unwrap_or([sample.raw.valid; 2])),
            gaze: newest.filter(|sample| sample.raw.valid).map(|sample| self.geometry.to_window(sample.point)),
            accuracy,
            watches_another_monitor: self.tracked_monitor.is_some_and(|tracked| tracked != self.desk.window_on),
        })
    }

    pub(super) fn open_setup(&mut self, task: Task) {
        self.setup = Some(Setup::new(task));
        self.menus.open(Page::Setup);
        // A calibration is for the monitor that the player is sitting at.
        if let (Task::Calibrate { .. }, Some(live), Some(monitor)) =
            (task, self.gaze.tracker(), self.desk.watched(None))
            && self.tracked_monitor.is_some_and(|tracked| tracked != self.desk.window_on)
        {
            live.tracker.watch_monitor(monitor.position, monitor.size_px);
        }
    }

    pub(super) fn begin_setup(&mut self) {
        if let (Some(setup), Some(live)) = (&mut self.setup, self.gaze.tracker()) {
            setup.begin(&mut live.tracker, self.geometry, self.now_s);
            if matches!(setup.task, Task::Calibrate { .. }) {
                (self.accuracy, self.calibration, self.calibrations) = (None, None, self.calibrations + 1);
            }
        }
    }

    /// While targets are shown there is no menu: Back stops, and Accept or Fire answers a colour change.
    pub(super) fn steer_setup(&mut self, input: MenuInput) {
        let (Some(setup), Some(live)) = (&mut self.setup, self.gaze.tracker()) else { return };
        let fires =
            input.pressed.is_some_and(|button| self.settings.controls.bindings.of(Action::Fire).contains(&button));
        if input.nav == Some(Nav::Back) {
            setup.stop(&mut live.tracker, self.now_s);
            self.setup_ended();
        } else if fires || input.nav == Some(Nav::Accept) {
            setup.press(self.now_s);
        }
    }

    fn setup_ended(&mut self) {
        let (Some(setup), Some(live)) = (&self.setup, self.gaze.tracker()) else { return };
        self.results.extend(setup.json(&self.geometry, &live.address, live.rate_hz));
        self.menus.reset_cursor();
        if let Phase::Validated(report) = &setup.phase {
            self.calibration = Some(report.into());
            self.accuracy = report.error().map(|error| (error, self.geometry.length_px(Degrees(1.0))));
        }
    }
}

//! Tracker set-up: calibration, validation and the accuracy checks, from their instructions to their results.

use serde_json::{Value, json};
use zr_gaze::{Calibration, EyeChoice, Link, RawSample};
use zr_lab::recording::accuracy::{Check, EyeComparison, Validation, ValidationReport};
use zr_runtime::Context;
use zr_webcam::CALIBRATION_POINTS;

use crate::store::{Action, Settings};
use crate::ui::{Canvas, MenuInput, MenuView, Nav, Phase, Selection, SetupProgress, Task, Transition, pages};

/// A late answer to a check's last colour change must not dismiss its result.
const IGNORES_ACCEPT_FOR_S: f64 = 1.0;

pub struct SetupScreen {
    pub progress: SetupProgress,
    /// Whether a validation may end in the offer of another eye.
    pub offers_eyes: bool,
    eyes: EyeComparison,
    selection: Selection,
}

/// What a measurement that has ended leaves behind.
pub struct SetupResult<'a> {
    /// A line for standard output.
    pub json: Value,
    pub validation: Option<&'a ValidationReport>,
    pub progress: &'a SetupProgress,
    /// When the measurement began.
    pub began_s: f64,
}

impl SetupScreen {
    pub fn open(task: Task, context: &mut Context) -> Self {
        // A calibration is for the monitor that the player is sitting at.
        if matches!(task, Task::Calibrate { .. })
            && context.monitors.tracker_watches_another_monitor()
            && let Some(monitor) = context.monitors.monitors.get(context.monitors.window_on)
            && let Some(live) = context.gaze.connected_mut()
        {
            live.tracker.select_monitor(monitor.position, monitor.size_px);
        }
        let progress = SetupProgress {
            task,
            is_webcam: context.gaze.is_webcam(),
            phase: Phase::Instructions,
            phase_began_s: 0.0,
            residuals: None,
            better_eye: None,
        };
        Self { progress, offers_eyes: true, eyes: EyeComparison::default(), selection: Selection::default() }
    }

    fn enter(&mut self, phase: Phase, now_s: f64) {
        self.eyes = EyeComparison::default();
        self.progress.phase = phase;
        self.progress.phase_began_s = now_s;
    }

    pub fn validate(&mut self, now_s: f64) {
        self.enter(Phase::Validating(Validation::default()), now_s);
    }

    pub fn begin(&mut self, context: &mut Context) {
        let Some(live) = context.gaze.connected_mut() else { return };
        self.progress.residuals = None;
        let phase = match self.progress.task {
            Task::Calibrate { .. } if self.progress.is_webcam => {
                Phase::Calibrating(Calibration::start_on(&mut live.tracker, &CALIBRATION_POINTS, context.now_s))
            }
            Task::Calibrate { nine_points } => {
                Phase::Calibrating(Calibration::start(&mut live.tracker, nine_points, context.now_s))
            }
            Task::Validate => Phase::Validating(Validation::default()),
            Task::Corners => Phase::Checking(Box::new(Check::corners(context.geometry))),
            Task::MovingTarget => Phase::Checking(Box::new(Check::moving_target(context.geometry))),
        };
        self.enter(phase, context.now_s);
    }

    /// Takes this frame's samples. Returns the result, if the measurement has just ended with one.
    pub fn update(&mut self, eye: EyeChoice, context: &mut Context) -> Option<SetupResult<'_>> {
        let next = self.next_phase(context)?;
        let began_s = self.progress.phase_began_s;
        if let Phase::Validated(report) = &next {
            let better = self.eyes.better_than(eye, report, &context.geometry).filter(|_| self.offers_eyes);
            self.progress.better_eye = better.map(|(eye, report)| (eye, report.accuracy_deg));
        }
        self.enter(next, context.now_s);
        if self.progress.is_measuring() { None } else { self.finish(began_s, context) }
    }

    fn next_phase(&mut self, context: &mut Context) -> Option<Phase> {
        let live = context.gaze.connected_mut()?;
        let began_s = self.progress.phase_began_s;
        let elapsed_s = context.now_s - began_s;
        let samples = live.samples.iter().map(|sample| RawSample { time_s: sample.raw.time_s - began_s, ..sample.raw });
        let samples = samples.filter(|raw| raw.time_s >= 0.0);
        match &mut self.progress.phase {
            Phase::Calibrating(calibration) => Some(match calibration.update(&mut live.tracker, context.now_s)? {
                Ok(result) => {
                    // A webcam's fit has so many terms that its residuals say nothing.
                    self.progress.residuals = (!self.progress.is_webcam).then(|| result.residuals(&context.geometry));
                    Phase::Validating(Validation::default())
                }
                Err(error) => Phase::Failed(error.to_string()),
            }),
            Phase::Validating(_) | Phase::Checking(_) if live.tracker.link() != Link::Streaming => {
                Some(Phase::Failed("The tracker stopped sending gaze.".into()))
            }
            Phase::Validating(validation) => {
                for raw in samples {
                    validation.add(raw);
                }
                for sample in &live.samples {
                    self.eyes.add(sample.raw.time_s - began_s, sample.each_eye);
                }
                let report = if self.progress.is_webcam { Validation::report_for_webcam } else { Validation::report };
                Validation::target(elapsed_s).is_none().then(|| Phase::Validated(report(validation, &context.geometry)))
            }
            Phase::Checking(check) => {
                for raw in samples {
                    check.add(raw);
                }
                (elapsed_s >= check.seconds()).then(|| Phase::Checked(check.report(check.seconds())))
            }
            Phase::Instructions | Phase::Failed(_) | Phase::Validated(_) | Phase::Checked(_) => None,
        }
    }

    /// While targets are shown there is no menu: Back stops, and Accept or Fire answers a colour change.
    pub fn input(&mut self, input: MenuInput, settings: &Settings, context: &mut Context) -> Option<SetupResult<'_>> {
        if input.nav == Some(Nav::Back) {
            return self.stop(context);
        }
        let fires = input.pressed.is_some_and(|button| settings.is_bound(button, Action::Fire));
        if let Phase::Checking(check) = &mut self.progress.phase
            && (fires || input.nav == Some(Nav::Accept))
        {
            check.press(context.now_s - self.progress.phase_began_s);
        }
        None
    }

    /// A check that is stopped early reports what it has. Anything else goes back to its instructions.
    pub fn stop(&mut self, context: &mut Context) -> Option<SetupResult<'_>> {
        let began_s = self.progress.phase_began_s;
        self.cut_short(context);
        self.finish(began_s, context)
    }

    /// Whatever was measured while the player could not see the targets is worthless.
    pub fn interrupt(&mut self, context: &mut Context) {
        if self.progress.is_measuring() {
            self.cut_short(context);
            self.enter(Phase::Failed("The window was hidden or lost the focus.".into()), context.now_s);
        }
    }

    fn cut_short(&mut self, context: &mut Context) {
        let elapsed_s = context.now_s - self.progress.phase_began_s;
        match (std::mem::replace(&mut self.progress.phase, Phase::Instructions), context.gaze.connected_mut()) {
            (Phase::Calibrating(calibration), Some(live)) => calibration.cancel(&mut live.tracker),
            (Phase::Checking(check), _) => self.enter(Phase::Checked(check.report(elapsed_s)), context.now_s),
            _ => {}
        }
    }

    fn finish(&mut self, began_s: f64, context: &mut Context) -> Option<SetupResult<'_>> {
        self.selection = Selection::default();
        let live = context.gaze.connected_mut()?;
        let (measure, result, validation) = match (&self.progress.phase, self.progress.task) {
            (Phase::Validated(report), _) => ("validation", json!(report), Some(report)),
            (Phase::Checked(report), Task::Corners) => ("corners", json!(report), None),
            (Phase::Checked(report), _) => ("moving_target", json!(report), None),
            _ => return None,
        };
        let json = json!({
            "measure": measure,
            "version": 1,
            "unix_time_s": std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs(),
            "tracker": live.address(),
            "tracker_name": live.device_name.map(|name| name.to_string()),
            "rate_hz": live.rate_hz,
            "geometry": context.geometry,
            "calibration_residuals_deg": self.progress.residuals,
            "result": result,
        });
        Some(SetupResult { json, validation, progress: &self.progress, began_s })
    }

    /// Takes out of `input` what this screen must not react to yet.
    pub fn guard(&self, input: &mut MenuInput, now_s: f64) {
        let is_fresh = now_s - self.progress.phase_began_s < IGNORES_ACCEPT_FOR_S;
        if matches!(self.progress.phase, Phase::Checked(_)) && is_fresh && input.nav == Some(Nav::Accept) {
            input.nav = None;
        }
    }

    /// The instructions or the result. While it measures, the targets are drawn in its place.
    pub fn draw(&mut self, canvas: &Canvas, input: MenuInput, view: &MenuView) -> Option<Transition> {
        self.selection.draw(canvas, input, view.ground(), |menu| pages::setup(menu, &self.progress, view))
    }
}

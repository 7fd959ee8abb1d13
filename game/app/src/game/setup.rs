//! Calibration, validation and the accuracy checks, from their instructions to their results.

use zr_gaze::{Calibration, Degrees, Geometry, Link, RawSample, Sample, Tracker};
use zr_lab::accuracy::{Check, CheckReport, Validation, ValidationReport};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    Calibrate { nine_points: bool },
    Validate,
    Corners,
    MovingTarget,
}

pub enum Phase {
    Instructions,
    Calibrating(Calibration),
    Validating(Validation),
    Checking(Box<Check>),
    Failed(String),
    Validated(ValidationReport),
    Checked(CheckReport),
}

pub struct Setup {
    pub task: Task,
    pub phase: Phase,
    pub phase_began_s: f64,
    /// Of the left and the right eye, after a calibration.
    pub residuals: Option<[Option<Degrees>; 2]>,
}

impl Setup {
    pub fn new(task: Task) -> Self {
        Self { task, phase: Phase::Instructions, phase_began_s: 0.0, residuals: None }
    }

    pub fn is_measuring(&self) -> bool {
        matches!(self.phase, Phase::Calibrating(_) | Phase::Validating(_) | Phase::Checking(_))
    }

    fn enter(&mut self, phase: Phase, now_s: f64) {
        self.phase = phase;
        self.phase_began_s = now_s;
    }

    pub fn begin(&mut self, tracker: &mut Tracker, geometry: Geometry, now_s: f64) {
        self.residuals = None;
        let phase = match self.task {
            Task::Calibrate { nine_points } => Phase::Calibrating(Calibration::start(tracker, nine_points, now_s)),
            Task::Validate => Phase::Validating(Validation::default()),
            Task::Corners => Phase::Checking(Box::new(Check::corners(geometry))),
            Task::MovingTarget => Phase::Checking(Box::new(Check::moving_target(geometry))),
        };
        self.enter(phase, now_s);
    }

    /// Returns whether it has just come to an end.
    pub fn update(&mut self, tracker: &mut Tracker, samples: &[Sample], geometry: &Geometry, now_s: f64) -> bool {
        let began_s = self.phase_began_s;
        let elapsed_s = now_s - self.phase_began_s;
        let raw = samples
            .iter()
            .map(|sample| RawSample { time_s: sample.raw.time_s - began_s, ..sample.raw })
            .filter(|raw| raw.time_s >= 0.0);
        let next = match &mut self.phase {
            Phase::Calibrating(calibration) => calibration.update(tracker, now_s).map(|outcome| match outcome {
                Ok(result) => {
                    self.residuals = Some(result.residuals(geometry));
                    Phase::Validating(Validation::default())
                }
                Err(error) => Phase::Failed(error.to_string()),
            }),
            Phase::Validating(_) | Phase::Checking(_) if tracker.link() != Link::Streaming => {
                Some(Phase::Failed("The tracker stopped sending gaze.".into()))
            }
            Phase::Validating(validation) => {
                raw.for_each(|raw| validation.add(raw));
                Validation::target(elapsed_s).is_none().then(|| Phase::Validated(validation.report(geometry)))
            }
            Phase::Checking(check) => {
                raw.for_each(|raw| check.add(raw));
                (elapsed_s >= check.seconds()).then(|| Phase::Checked(check.report(check.seconds())))
            }
            _ => None,
        };
        next.is_some_and(|phase| {
            self.enter(phase, now_s);
            !self.is_measuring()
        })
    }

    pub fn press(&mut self, now_s: f64) {
        if let Phase::Checking(check) = &mut self.phase {
            check.press(now_s - self.phase_began_s);
        }
    }

    /// A check that is stopped early reports what it has; anything else goes back to its instructions.
    pub fn stop(&mut self, tracker: &mut Tracker, now_s: f64) {
        match std::mem::replace(&mut self.phase, Phase::Instructions) {
            Phase::Calibrating(calibration) => calibration.cancel(tracker),
            Phase::Checking(check) => self.enter(Phase::Checked(check.report(now_s - self.phase_began_s)), now_s),
            _ => {}
        }
    }

    /// Whatever was measured while the player could not see the targets is worthless.
    pub fn interrupt(&mut self, tracker: &mut Tracker, now_s: f64) {
        if self.is_measuring() {
            self.stop(tracker, now_s);
            self.enter(Phase::Failed("The window was hidden or lost the focus.".into()), now_s);
        }
    }

    /// The result, for standard output.
    pub fn json(&self, geometry: &Geometry, tracker: &str, rate_hz: f64) -> Option<serde_json::Value> {
        let (name, result) = match &self.phase {
            Phase::Validated(report) => ("validation", serde_json::to_value(report)),
            Phase::Checked(report) => {
                (if self.task == Task::Corners { "corners" } else { "moving_target" }, serde_json::to_value(report))
            }
            _ => return None,
        };
        Some(serde_json::json!({
            "measure": name,
            "version": 1,
            "unix_time_s": std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs(),
            "tracker": tracker,
            "rate_hz": rate_hz,
            "geometry": geometry,
            "calibration_residuals_deg": self.residuals,
            "result": result.ok()?,
        }))
    }
}

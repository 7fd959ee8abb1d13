//! The simulated tracker's calibration. It keeps a real one's pace and messages, and changes no gaze.

use crate::ScreenFraction;

/// PsychoPy offers up to 13.
const TARGETS_MAX: usize = 32;
/// How far from a target eyes are reported that look at it. PyGaze takes its threshold for saccades from this error.
const ERROR: ScreenFraction = ScreenFraction { x: 0.008, y: 0.014 };

struct Run {
    /// How many targets have been announced.
    started: usize,
    next_step_s: f64,
    /// Where the eyes were last seen since the last target was announced.
    gaze: Option<ScreenFraction>,
}

pub(super) struct Calibration {
    pub(super) travel_s: f64,
    pub(super) sampling_s: f64,
    targets: Vec<ScreenFraction>,
    /// Each target that has been sampled, and where the eyes were then.
    sampled: Vec<(ScreenFraction, Option<ScreenFraction>)>,
    run: Option<Run>,
}

impl Calibration {
    pub(super) const DEFAULT_TARGETS: [ScreenFraction; 5] = [
        ScreenFraction { x: 0.5, y: 0.5 },
        ScreenFraction { x: 0.85, y: 0.15 },
        ScreenFraction { x: 0.85, y: 0.85 },
        ScreenFraction { x: 0.15, y: 0.85 },
        ScreenFraction { x: 0.15, y: 0.15 },
    ];

    pub(super) fn new() -> Self {
        Self { travel_s: 0.5, sampling_s: 1.25, targets: Self::DEFAULT_TARGETS.into(), sampled: Vec::new(), run: None }
    }

    pub(super) fn set_targets(&mut self, targets: &[ScreenFraction]) {
        self.stop();
        self.targets = targets.into();
    }

    pub(super) fn add_target(&mut self, target: ScreenFraction) -> Option<()> {
        (self.targets.len() < TARGETS_MAX).then(|| self.targets.push(target))
    }

    pub(super) fn start(&mut self, time_s: f64) {
        self.sampled.clear();
        self.run = Some(Run { started: 0, next_step_s: time_s, gaze: None });
    }

    pub(super) fn stop(&mut self) {
        self.run = None;
    }

    pub(super) fn is_running(&self) -> bool {
        self.run.is_some()
    }

    pub(super) fn list(&self) -> String {
        let points = (1..).zip(&self.targets).map(|(n, at)| format!(r#" X{n}="{:.5}" Y{n}="{:.5}""#, at.x, at.y));
        format!(r#"PTS="{}"{}"#, self.targets.len(), points.collect::<String>())
    }

    pub(super) fn summary(&self, [width_px, height_px]: [f32; 2]) -> String {
        let errors_px = self.sampled.iter().filter_map(|&(target, gaze)| {
            gaze.map(|gaze| ((gaze.x - target.x) * width_px).hypot((gaze.y - target.y) * height_px))
        });
        let valid_points = errors_px.clone().count();
        let error_px = errors_px.fold(0.0, |sum, error_px| sum + error_px) / valid_points.max(1) as f32;
        format!(r#"AVE_ERROR="{error_px:.2}" VALID_POINTS="{valid_points}""#)
    }

    /// The messages that are due at this frame. The simulated eyes cannot see the targets. So a client that
    /// `is_sent_gaze` gets a result that agrees with that, and for any other the eyes are taken to have looked.
    pub(super) fn advance(&mut self, time_s: f64, seen: Option<ScreenFraction>, is_sent_gaze: bool) -> String {
        let due = self.run.take_if(|run| {
            run.gaze = seen.or(run.gaze);
            time_s >= run.next_step_s
        });
        let Some(Run { started, gaze, .. }) = due else { return String::new() };
        let mut messages = String::new();
        if started > 0 {
            let target = self.targets[started - 1];
            let near_target = ScreenFraction { x: target.x + ERROR.x, y: target.y + ERROR.y };
            self.sampled.push((target, gaze.map(|gaze| if is_sent_gaze { gaze } else { near_target })));
            messages = self.about_target("CALIB_RESULT_PT", started);
        }
        if started == self.targets.len() {
            return messages + &self.result();
        }
        let next_step_s = time_s + self.travel_s + self.sampling_s;
        self.run = Some(Run { started: started + 1, next_step_s, gaze: None });
        messages + &self.about_target("CALIB_START_PT", started + 1)
    }

    fn about_target(&self, id: &str, number: usize) -> String {
        let ScreenFraction { x, y } = self.targets[number - 1];
        format!("<CAL ID=\"{id}\" PT=\"{number}\" CALX=\"{x}\" CALY=\"{y}\" />\r\n")
    }

    fn result(&self) -> String {
        let points = (1..).zip(&self.sampled).map(|(n, (target, gaze))| {
            let ScreenFraction { x, y } = gaze.unwrap_or_default();
            let valid = u8::from(gaze.is_some());
            let eye = |eye: char| format!(r#"{eye}X{n}="{x:.5}" {eye}Y{n}="{y:.5}" {eye}V{n}="{valid}""#);
            format!(r#"CALX{n}="{}" CALY{n}="{}" {} {} "#, target.x, target.y, eye('L'), eye('R'))
        });
        format!("<CAL ID=\"CALIB_RESULT\" {}/>\r\n", points.collect::<String>())
    }
}

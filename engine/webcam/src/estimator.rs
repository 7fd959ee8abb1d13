//! From features to gaze. It carries out the commands that change the map: to calibrate, and to learn.

use std::collections::VecDeque;

use zr_gaze::{CalibratedPoint, CalibrationResult, Command, ScreenFraction, SourceEvent};

use crate::calibrator::{Calibrator, Step};
use crate::learner::Learner;
use crate::look::Look;
use crate::{Features, GazeMap, Watch};

/// The eyes are on a thing for about this long before it is clicked or shot.
const LOOK_S: f64 = 0.2;
const LOOK_PICTURES_MIN: usize = 2;
/// A lesson may come this long after its look, as at the end of a validation.
const MEMORY_S: f64 = 12.0;

pub(crate) struct Estimator {
    learner: Learner,
    calibrator: Option<Calibrator>,
    /// Of open eyes, each with the time at which its picture was taken.
    recent: VecDeque<(f64, Features)>,
    watch: Watch,
}

impl Estimator {
    pub(crate) fn new(stored: Option<GazeMap>, watch: Watch) -> Self {
        watch.set_map(stored.as_ref());
        Self { learner: Learner::from_stored(stored), calibrator: None, recent: VecDeque::new(), watch }
    }

    pub(crate) fn is_calibrated(&self) -> bool {
        self.learner.map().is_some()
    }

    pub(crate) fn gaze(&self, features: &Features) -> Option<ScreenFraction> {
        Some(self.learner.map()?.gaze(features))
    }

    pub(crate) fn obey(&mut self, command: Command) {
        match command {
            Command::Calibrate(points) => self.calibrator = Some(Calibrator::new(points)),
            Command::StopCalibrating => self.calibrator = None,
            Command::Learn { point, time_s } => self.learn(point, time_s),
            _ => {}
        }
    }

    fn learn(&mut self, point: ScreenFraction, time_s: f64) {
        zr_profiling::zone!("webcam: learn");
        let during = self.recent.iter().filter(|(taken_s, _)| (time_s - LOOK_S..=time_s).contains(taken_s));
        let pictures: Vec<_> = during.map(|(_, features)| features.clone()).collect();
        let is_enough = pictures.len() >= LOOK_PICTURES_MIN;
        if let Some(look) = Look::new(point, pictures).filter(|_| is_enough) {
            self.learner.learn(&look);
            self.watch.set_map(self.learner.map());
        }
    }

    /// Takes each picture, and gives the next event of a calibration. The old map stays unless that succeeds.
    pub(crate) fn add(&mut self, features: Option<Features>, taken_s: f64, now_s: f64) -> Option<SourceEvent> {
        let step = self.calibrator.as_mut().map(|calibrator| calibrator.add(features.as_ref(), taken_s, now_s));
        self.recent.extend(features.map(|features| (taken_s, features)));
        while self.recent.pop_front_if(|(taken_s, _)| now_s - *taken_s > MEMORY_S).is_some() {}
        let outcome = match step? {
            Step::Waiting => return None,
            Step::Started(number, point) => return Some(SourceEvent::PointStarted { number, point }),
            Step::Done(looks) => self.finish_calibration(&looks),
            Step::Incomplete => None,
        };
        self.calibrator = None;
        Some(outcome.map_or(SourceEvent::CalibrationIncomplete, SourceEvent::Calibrated))
    }

    fn finish_calibration(&mut self, looks: &[Look]) -> Option<CalibrationResult> {
        let learner = Learner::calibrated(looks);
        let map = learner.map()?;
        let result = CalibrationResult::new(looks.iter().map(|look| CalibratedPoint {
            target: look.point,
            eyes: [Some(look.mean(|picture| map.gaze(picture))); 2],
        }));
        self.watch.set_map(Some(map));
        self.learner = learner;
        Some(result)
    }
}

#[cfg(test)]
mod tests {
    use std::path::PathBuf;

    use glam::Vec2;

    use super::*;
    use crate::observer::Observer;
    use crate::{CALIBRATION_POINTS, Examples, FaceFinder, MODELS_VARIABLE, Models, Picture, SimulatedFace};

    const UNSEEN_POINTS: [[f32; 2]; 5] = [[0.2, 0.25], [0.8, 0.3], [0.5, 0.6], [0.75, 0.8], [0.15, 0.7]];

    /// A simulated face before a camera that takes ten pictures a second, on a clock of the test's own.
    struct Sitting {
        face: SimulatedFace,
        observer: Observer,
        estimator: Estimator,
        now_s: f64,
    }

    impl Sitting {
        fn new() -> Self {
            let folder = PathBuf::from(std::env::var_os(MODELS_VARIABLE).expect("scripts/test sets it"));
            let portrait = Picture::open(&folder.join("astronaut.png")).unwrap();
            let mut face = SimulatedFace::new(portrait, &mut FaceFinder::new(Models::read(&folder).unwrap())).unwrap();
            face.grain = 20;
            let observer = Observer::new(Models::read(&folder).unwrap());
            Self { face, observer, estimator: Estimator::new(None, Watch::default()), now_s: 0.0 }
        }

        fn look(&mut self, at: ScreenFraction) -> (Features, Option<SourceEvent>) {
            self.now_s += 0.099;
            let features = self.observer.see(&self.face.looking_at(at), self.now_s).1.unwrap();
            (features.clone(), self.estimator.add(Some(features), self.now_s, self.now_s))
        }

        /// The head sways a little. It gives the map that the last picture of each point would have made alone.
        fn calibrate(&mut self) -> GazeMap {
            self.estimator.obey(Command::Calibrate(&CALIBRATION_POINTS));
            let mut singles = Examples::default();
            let mut shown = None;
            while !self.estimator.is_calibrated() {
                self.face.head = 0.015 * Vec2::new(self.now_s.sin() as f32, (0.7 * self.now_s).cos() as f32);
                let (features, event) = self.look(shown.unwrap_or_default());
                assert_ne!(event, Some(SourceEvent::CalibrationIncomplete));
                if let (Some(point), Some(_)) = (shown, event) {
                    singles.add(&features, point, 1.0);
                }
                if let Some(SourceEvent::PointStarted { point, .. }) = event {
                    shown = Some(point);
                }
            }
            singles.fit().unwrap()
        }

        /// The mean error of each map on the same pictures, in widths of a 16:9 screen.
        fn errors<const N: usize>(&mut self, maps: [&GazeMap; N]) -> [f32; N] {
            let points = UNSEEN_POINTS.repeat(4).into_iter().map(|[x, y]| ScreenFraction { x, y });
            let looks: Vec<_> = points.map(|point| (point, self.look(point).0)).collect();
            maps.map(|map| {
                let gazes = looks.iter().map(|(point, features)| (point, map.gaze(features)));
                gazes.map(|(to, at)| (at.x - to.x).hypot(0.5625 * (at.y - to.y))).sum::<f32>() / looks.len() as f32
            })
        }
    }

    #[test]
    #[ignore = "it needs the models"]
    fn many_pictures_a_point_do_better_than_one_and_ten_clicks_make_up_for_a_moved_head() {
        let mut sitting = Sitting::new();
        let of_singles = sitting.calibrate();
        let calibrated = sitting.estimator.watch.map().unwrap();
        let [error, error_of_singles] = sitting.errors([&calibrated, &of_singles]);
        println!("Calibrated: {error:.3}. With one picture a point: {error_of_singles:.3}.");
        assert!(error < 0.06 && error < error_of_singles);

        sitting.face.head = Vec2::new(0.15, 0.12);
        for click in 0..10_u8 {
            let point = ScreenFraction { x: 0.3 + 0.04 * f32::from(click), y: 0.4 + 0.1 * f32::from(click % 3) };
            for _ in 0..4 {
                sitting.look(point);
            }
            sitting.estimator.obey(Command::Learn { point, time_s: sitting.now_s });
        }
        let taught = sitting.estimator.watch.map().unwrap();
        let [error, error_untaught] = sitting.errors([&taught, &calibrated]);
        println!("With the head moved, after ten clicks: {error:.3}. Without them: {error_untaught:.3}.");
        assert!(error < 0.5 * error_untaught);
    }
}

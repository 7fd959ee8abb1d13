//! A webcam as a source of gaze. Its work on each picture runs on the gaze thread.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use zr_gaze::{Command, DeviceName, GazeSource, Problem, Reading, Sink};
use zr_gaze::{SourceEvent, SourceInfo, SourceKind, monotonic_clock_s};

use crate::camera::{Capture, OpenCamera};
use crate::estimator::Estimator;
use crate::observer::Observer;
use crate::{Advice, Camera, CameraChoice, CameraFault, GazeMap, MODELS_VARIABLE, Models, Picture, Watch};

/// Its sources take the models from the folder that [`MODELS_VARIABLE`] names, or else from `models`.
pub const KIND: SourceKind = SourceKind {
    name: "webcam",
    usage: "webcam[:N|:FOLDER]",
    is_searched: false,
    open: |argument| {
        let models = std::env::var_os(MODELS_VARIABLE).unwrap_or("models".into());
        let setup = Setup { models: models.into(), ..Setup::default() };
        Ok(Box::new(Webcam::new(CameraChoice::parse(argument)?, setup)))
    },
};

const NOT_CALIBRATED: &str = "The webcam gives no gaze until it is calibrated.";
const OFF: &str = "The camera is off.";
const STARTING: &str = "The camera is starting.";
/// After this many broken frames in a row, none will ever be decoded.
const BROKEN_FRAMES_MAX: u32 = 30;

#[derive(Clone, Default)]
pub struct Setup {
    /// The folder of the two models. The camera is not opened until they are there.
    pub models: PathBuf,
    /// From an earlier calibration.
    pub map: Option<GazeMap>,
    pub watch: Watch,
}

pub struct Webcam {
    address: String,
    open_camera: OpenCamera,
    models: PathBuf,
    watch: Watch,
    estimator: Estimator,
    /// Present once the models have been read.
    observer: Option<Observer>,
    /// Of a camera that has yet to give a frame. It can take longer to open than a connection lasts.
    capture: Option<Capture>,
    has_had_pictures: bool,
    was_off: bool,
}

impl Webcam {
    /// Nothing is opened until the source is started.
    pub fn new(choice: CameraChoice, setup: Setup) -> Self {
        Self::with_camera(choice.to_string(), move || choice.open(), setup)
    }

    /// With a camera of the application's own. `open` is called again after each fault.
    pub fn with_camera(
        address: String,
        open: impl Fn() -> Result<Box<dyn Camera>, CameraFault> + Send + Sync + 'static,
        Setup { models, map, watch }: Setup,
    ) -> Self {
        Self {
            address,
            open_camera: Arc::new(open),
            models,
            estimator: Estimator::new(map, watch.clone()),
            watch,
            observer: None,
            capture: None,
            has_had_pictures: false,
            was_off: false,
        }
    }

    fn read(&mut self, observer: &mut Observer, capture: &Capture, sink: &mut Sink) -> Result<(), CameraFault> {
        let mut has_given_frames = false;
        let mut broken_frames = 0;
        while sink.keep_reading() {
            if self.watch.is_off() {
                return Ok(());
            }
            if let Some(command) = sink.take_command() {
                self.estimator.obey(command);
            }
            if let Some(name) = capture.take_name() {
                sink.report(SourceEvent::Named(DeviceName::new([name.as_str()])));
            }
            let Some(frame) = capture.newest(Sink::READ_TIMEOUT)? else { continue };
            has_given_frames = true;
            let captured_s = frame.captured_s;
            let taken_s = sink.stamp_arrival() - (monotonic_clock_s() - captured_s);
            if let Some(picture) = frame.decode()? {
                broken_frames = 0;
                self.take_picture(&picture, captured_s, taken_s, observer, sink);
            } else {
                sink.count_unreadable();
                broken_frames += 1;
            }
            if broken_frames == BROKEN_FRAMES_MAX {
                return Err(CameraFault::Other("its pictures cannot be decoded".into()));
            }
        }
        // Some systems tell of no fault when a camera is unplugged. Its frames just stop.
        if has_given_frames { Err(CameraFault::Unplugged) } else { Ok(()) }
    }

    /// `captured_s` is on the machine's clock, and `taken_s` is the same moment on the sink's.
    fn take_picture(
        &mut self,
        picture: &Picture,
        captured_s: f64,
        taken_s: f64,
        observer: &mut Observer,
        sink: &mut Sink,
    ) {
        self.has_had_pictures = true;
        let (face, features) = observer.see(picture, taken_s);
        let mut reading = Reading::new(features.as_ref().and_then(|features| self.estimator.gaze(features)));
        reading.captured_s = Some(captured_s);
        sink.push(reading);
        sink.wake();

        if let Some(event) = self.estimator.add(features, taken_s, sink.now_s()) {
            sink.report(event);
        }
        let advice = observer.advise(picture, face.as_ref(), sink.now_s(), &self.watch);
        let cause = match advice {
            Advice::NoFace | Advice::TooDark if face.is_none() => Some(advice.text()),
            _ if !self.estimator.is_calibrated() => Some(NOT_CALIBRATED),
            Advice::SecondFace => Some(advice.text()),
            _ => None,
        };
        sink.set_problem(cause.map(Problem::new));
    }

    /// A camera that has worked is waited for. One that never has needs the user.
    fn problem_of(&self, fault: &CameraFault) -> Problem {
        match fault {
            CameraFault::Missing | CameraFault::NoSuchNumber { .. } if self.has_had_pictures => {
                Problem::new(CameraFault::Unplugged.to_string())
            }
            _ if self.has_had_pictures && !matches!(fault, CameraFault::BadPictures(_)) => {
                Problem::new(fault.to_string())
            }
            _ => Problem::refusal(fault.to_string(), Vec::new()),
        }
    }
}

impl GazeSource for Webcam {
    fn info(&self) -> SourceInfo {
        let mut info = SourceInfo::new(KIND.name, &self.address);
        info.title = "Webcam";
        info.calibrates = true;
        info.is_webcam = true;
        info
    }

    fn stream(&mut self, sink: &mut Sink) -> io::Result<()> {
        // A calibration that the last connection left unfinished must not go on unseen.
        self.estimator.obey(Command::StopCalibrating);
        if self.watch.is_off() {
            self.capture = None;
            self.was_off = true;
            sink.set_problem(Some(Problem::new(OFF)));
            return Ok(());
        }
        if std::mem::take(&mut self.was_off) {
            sink.set_problem(Some(Problem::new(STARTING)));
        }
        let observer = self.observer.take().map_or_else(|| Models::read(&self.models).map(Observer::new), Ok);
        let mut observer = observer.map_err(|error| {
            sink.set_problem(Some(Problem::refusal(error.to_string(), Vec::new())));
            io::Error::other(error)
        })?;
        let capture = self.capture.take().map_or_else(|| Capture::start(self.open_camera.clone()), Ok)?;

        let outcome = self.read(&mut observer, &capture, sink);
        self.observer = Some(observer);
        match &outcome {
            Ok(()) if self.watch.is_off() => sink.set_problem(Some(Problem::new(OFF))),
            Ok(()) => self.capture = Some(capture),
            Err(fault) => sink.set_problem(Some(self.problem_of(fault))),
        }
        self.watch.set_mirror(None);
        outcome.map_err(io::Error::other)
    }
}

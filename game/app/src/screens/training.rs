//! The player's own camera: the runs that are kept for it, its training on a thread of its own, and its model.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::{fs, io};

use zr_lab::recording::{CAMERA_MODEL_FILE, read_camera_model, write_camera_model};
use zr_lab::training::{self, Progress, Trained};

use crate::ui::{Canvas, MenuInput, MenuView, Selection, TrainingStatus, Transition, pages};

const RUNS_FOLDER: &str = "camera-runs";
/// The limit on kept runs: about four hours of play, which is more than training gains from.
const MEGABYTES_MAX: u64 = 500;

/// The page from which the camera is trained. Training itself goes on after the page is left.
#[derive(Default)]
pub struct TrainingScreen {
    selection: Selection,
    /// Deleting the player's camera waits for a second press.
    is_confirming_delete: bool,
}

impl TrainingScreen {
    pub fn draw(
        &mut self,
        canvas: &Canvas,
        input: MenuInput,
        keeps_runs: &mut bool,
        view: &MenuView,
    ) -> Option<Transition> {
        let confirming = &mut self.is_confirming_delete;
        self.selection.draw(canvas, input, view.ground(), |menu| pages::training(menu, keeps_runs, confirming, view))
    }
}

/// A message from the training thread.
enum Message {
    Progress(Progress),
    Done(Box<Result<Trained, String>>),
}

#[derive(Default)]
pub struct CameraTrainer {
    pub status: TrainingStatus,
    /// The settings' folder, which also holds the kept runs and the model.
    folder: Option<PathBuf>,
    /// The training thread's messages. Present only during a training.
    messages: Option<Receiver<Message>>,
}

impl CameraTrainer {
    pub fn open(folder: Option<&Path>) -> Self {
        let mut trainer = Self { folder: folder.map(Path::to_owned), ..Self::default() };
        trainer.count_runs();
        if let Some(path) = trainer.path(CAMERA_MODEL_FILE).filter(|path| path.exists()) {
            match read_camera_model(&path) {
                Ok(model) => trainer.status.model = Some(Arc::new(model)),
                Err(fault) => trainer.status.damage = Some(format!("{fault}. The built-in model is used meanwhile.")),
            }
        }
        trainer
    }

    fn path(&self, name: &str) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(name))
    }

    fn kept_runs(&self) -> Vec<PathBuf> {
        self.path(RUNS_FOLDER).iter().flat_map(|runs| entries(runs)).filter(|path| path.is_dir()).collect()
    }

    pub fn count_runs(&mut self) {
        let runs = self.kept_runs();
        let bytes: u64 =
            runs.iter().flat_map(|run| entries(run)).filter_map(|file| Some(file.metadata().ok()?.len())).sum();
        self.status.runs = runs.len();
        self.status.megabytes = bytes.div_ceil(1_000_000);
    }

    /// Makes a new run's folder at once, so that no other window takes the same one.
    pub fn folder_for_a_run(&mut self) -> io::Result<PathBuf> {
        self.count_runs();
        if self.status.megabytes >= MEGABYTES_MAX {
            return Err(io::Error::other(format!("{MEGABYTES_MAX} MB are kept already, which is plenty")));
        }
        let runs = self.path(RUNS_FOLDER).ok_or(io::ErrorKind::NotFound)?;
        let folder =
            (1..).map(|number| runs.join(format!("run-{number:04}"))).find(|path| !path.exists()).unwrap_or_default();
        fs::create_dir_all(runs).and_then(|()| fs::create_dir(&folder)).map(|()| folder)
    }

    pub fn train(&mut self) {
        self.count_runs();
        if self.status.runs == 0 {
            self.status.outcome = Some(Err("No run has been kept yet.".into()));
            return;
        }
        let Some(folder) = self.folder.as_ref().filter(|_| self.messages.is_none()) else { return };
        let runs = folder.join(RUNS_FOLDER);
        let model = folder.join(CAMERA_MODEL_FILE);
        let (sender, messages) = mpsc::channel();
        let work = move || {
            let trained = training::train(&[runs], 1, &mut |progress| _ = sender.send(Message::Progress(progress)));
            let saved = trained
                .map_err(|fault| format!("No camera was trained: {}.", fault.cause()))
                .and_then(|it| save(&model, &it).map(|()| it));
            let _ = sender.send(Message::Done(Box::new(saved)));
        };
        // A thread that cannot start drops its sender, which `poll` reports.
        let _ = std::thread::Builder::new().name("camera training".into()).spawn(work);
        self.messages = Some(messages);
        self.status.progress = Some(Progress::default());
        self.status.outcome = None;
    }

    /// Returns whether a training has just succeeded.
    pub fn poll(&mut self) -> bool {
        let trained = loop {
            match self.messages.as_ref().map(Receiver::try_recv) {
                None | Some(Err(TryRecvError::Empty)) => return false,
                Some(Ok(Message::Progress(progress))) => self.status.progress = Some(progress),
                Some(Ok(Message::Done(trained))) => break *trained,
                Some(Err(TryRecvError::Disconnected)) => break Err("The training broke off.".into()),
            }
        };
        if let Ok(trained) = &trained {
            self.status.model = Some(trained.model.clone());
            self.status.damage = None;
        }
        self.messages = None;
        self.status.progress = None;
        self.status.outcome.insert(trained.map(|trained| trained.evaluation)).is_ok()
    }

    /// Deletes the kept runs, the model, and any that were set aside.
    pub fn delete_all(&mut self) {
        let runs = self.kept_runs().into_iter().try_for_each(fs::remove_dir_all);
        let is_model =
            |path: &PathBuf| path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(CAMERA_MODEL_FILE));
        let model =
            self.folder.iter().flat_map(|folder| entries(folder)).filter(is_model).try_for_each(fs::remove_file);
        *self = Self::open(self.folder.as_deref());
        self.status.outcome = runs.and(model).err().map(|error| Err(format!("Not all could be deleted: {error}.")));
    }
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// A file that cannot be read as a model may be a later release's, so it is kept.
fn save(path: &Path, Trained { model, evaluation }: &Trained) -> Result<(), String> {
    if evaluation.held_out_error_deg.gain() <= 0.0 {
        return Err("It foresaw your turns no better than a plain camera, so nothing was changed. Play some more, and train again.".into());
    }
    if path.exists() && read_camera_model(path).is_err() {
        crate::store::set_aside(path).map_err(|error| format!("{}: {error}.", path.display()))?;
    }
    write_camera_model(path, model).map_err(|fault| fault.to_string())
}

//! The player's own camera: the runs that are kept for it, its training on a thread of its own, and its model.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::{fs, io};

use zr_lab::camera::{self, Evaluation, Progress, Trained};
use zr_rules::expedition::CameraModel;

const RUNS: &str = "camera-runs";
/// About four hours, which is more than training gains from.
const MEGABYTES_MAX: u64 = 500;

enum News {
    Progress(Progress),
    Done(Box<Result<Trained, String>>),
}

#[derive(Default)]
pub struct Teacher {
    /// That of the settings.
    folder: Option<PathBuf>,
    news: Option<Receiver<News>>,
    pub model: Option<Arc<CameraModel>>,
    pub runs: usize,
    pub megabytes: u64,
    /// While it trains.
    pub progress: Option<Progress>,
    /// Why the saved model cannot be used.
    pub damage: Option<String>,
    /// Of this sitting's last training.
    pub outcome: Option<Result<Evaluation, String>>,
}

impl Teacher {
    pub fn open(folder: Option<&Path>) -> Self {
        let mut teacher = Self { folder: folder.map(Path::to_owned), ..Self::default() };
        teacher.count_runs();
        match teacher
            .path(camera::MODEL_FILE)
            .filter(|path| path.exists())
            .map(|path| camera::read_model(&path))
            .transpose()
        {
            Ok(model) => teacher.model = model.map(Arc::new),
            Err(fault) => teacher.damage = Some(format!("{fault}. The built-in model is used meanwhile.")),
        }
        teacher
    }

    fn path(&self, name: &str) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(name))
    }

    fn kept(&self) -> Vec<PathBuf> {
        self.path(RUNS).iter().flat_map(|runs| entries(runs)).filter(|path| path.is_dir()).collect()
    }

    pub fn count_runs(&mut self) {
        let runs = self.kept();
        let bytes: u64 =
            runs.iter().flat_map(|run| entries(run)).filter_map(|file| Some(file.metadata().ok()?.len())).sum();
        self.runs = runs.len();
        self.megabytes = bytes.div_ceil(1_000_000);
    }

    /// It is made at once, so that no other window takes it.
    pub fn folder_for_a_run(&mut self) -> io::Result<PathBuf> {
        self.count_runs();
        if self.megabytes >= MEGABYTES_MAX {
            return Err(io::Error::other(format!("{MEGABYTES_MAX} MB are kept already, which is plenty")));
        }
        let runs = self.path(RUNS).ok_or(io::ErrorKind::NotFound)?;
        let folder =
            (1..).map(|number| runs.join(format!("run-{number:04}"))).find(|path| !path.exists()).unwrap_or_default();
        fs::create_dir_all(runs).and_then(|()| fs::create_dir(&folder)).map(|()| folder)
    }

    pub fn train(&mut self) {
        self.count_runs();
        if self.runs == 0 {
            return self.outcome = Some(Err("No run has been kept yet.".into()));
        }
        let Some((runs, model)) = self.path(RUNS).zip(self.path(camera::MODEL_FILE)).filter(|_| self.news.is_none())
        else {
            return;
        };
        let (sender, news) = mpsc::channel();
        let work = move || {
            let trained = camera::train(&[runs], 1, &mut |progress| _ = sender.send(News::Progress(progress)));
            let saved = trained
                .map_err(|fault| format!("No camera was trained: {}.", fault.cause()))
                .and_then(|it| save(&model, &it).map(|()| it));
            let _ = sender.send(News::Done(Box::new(saved)));
        };
        // A thread that cannot start drops its sender, which `poll` reports.
        let _ = std::thread::Builder::new().name("camera training".into()).spawn(work);
        self.news = Some(news);
        self.progress = Some(Progress::default());
        self.outcome = None;
    }

    /// Returns whether a training has just ended.
    pub fn poll(&mut self) -> bool {
        let trained = loop {
            match self.news.as_ref().map(Receiver::try_recv) {
                None | Some(Err(TryRecvError::Empty)) => return false,
                Some(Ok(News::Progress(progress))) => self.progress = Some(progress),
                Some(Ok(News::Done(trained))) => break *trained,
                Some(Err(TryRecvError::Disconnected)) => break Err("The training broke off.".into()),
            }
        };
        if let Ok(trained) = &trained {
            self.model = Some(trained.model.clone());
            self.damage = None;
        }
        self.news = None;
        self.progress = None;
        self.outcome = Some(trained.map(|it| it.evaluation));
        true
    }

    /// Deletes the kept runs, the model, and any that were set aside.
    pub fn forget(&mut self) {
        let runs = self.kept().into_iter().try_for_each(fs::remove_dir_all);
        let is_model = |path: &PathBuf| {
            path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(camera::MODEL_FILE))
        };
        let model =
            self.folder.iter().flat_map(|folder| entries(folder)).filter(is_model).try_for_each(fs::remove_file);
        *self = Self::open(self.folder.as_deref());
        self.outcome = runs.and(model).err().map(|error| Err(format!("Not all could be deleted: {error}.")));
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
    if path.exists() && camera::read_model(path).is_err() {
        crate::store::set_aside(path).map_err(|error| format!("{}: {error}.", path.display()))?;
    }
    camera::write_model(path, model).map_err(|fault| fault.to_string())
}

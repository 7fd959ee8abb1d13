//! The two files that the webcam needs: whether they are there, and their download.

use std::path::PathBuf;

use zr_webcam::{Download, MODELS_ADDRESS, Models};

use crate::ui::ModelsView;

/// Names another server than Google's, such as a lab's own copy.
const SERVER_VARIABLE: &str = "ZOMBIE_RUNNER_MODELS_SERVER";

pub struct FaceModels {
    pub folder: PathBuf,
    /// Which files to put where, as the last check found it.
    problem: Option<String>,
    download: Option<Download>,
    /// Why the last download failed.
    failure: Option<String>,
}

impl FaceModels {
    pub fn in_folder(folder: PathBuf) -> Self {
        Self { folder, problem: None, download: None, failure: None }
    }

    pub fn check(&mut self) {
        self.problem = Models::check(&self.folder).err().map(|error| error.to_string());
    }

    pub fn problem(&self) -> Option<&str> {
        self.problem.as_deref()
    }

    pub fn download(&mut self) {
        let server = std::env::var(SERVER_VARIABLE).unwrap_or(MODELS_ADDRESS.into());
        match Download::start(&server, &self.folder) {
            Ok(download) => self.download = Some(download),
            Err(error) => self.failure = Some(error.to_string()),
        }
    }

    pub fn poll(&mut self) {
        let Some(outcome) = self.download.as_mut().and_then(Download::take_outcome) else { return };
        self.download = None;
        self.failure = outcome.err().map(|error| error.to_string());
        self.check();
        if let Some(failure) = &self.failure {
            eprintln!("The download failed: {failure}.\n{}", self.problem().unwrap_or_default());
        }
    }

    pub fn view(&self) -> ModelsView {
        match (&self.download, &self.problem, &self.failure) {
            (Some(download), ..) => ModelsView::Downloading(download.share_done()),
            (None, None, _) => ModelsView::Ready,
            (None, Some(_), None) => ModelsView::Missing,
            (None, Some(by_hand), Some(cause)) => ModelsView::Failed { cause: cause.clone(), by_hand: by_hand.clone() },
        }
    }
}

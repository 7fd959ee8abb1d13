//! Paths and names from earlier releases, kept so that programs written against them still compile.
//!
//! An enum is re-exported rather than aliased, because its variants cannot be imported through an alias.

#![allow(deprecated)]

use std::io::{self, Write};
use std::sync::Arc;

use zr_rules::expedition::{CameraModel, Edition};
use zr_rules::{Event, Happening};

use crate::files::Fault;
use crate::recording::{self, Recording, Replayed};
use crate::study::{ExperimenterCommand, Session};

#[deprecated(note = "use `analysis::Cohort`")]
pub type Cohort = crate::analysis::Cohort;
#[deprecated(note = "use `recording::Headless`")]
pub type Headless = crate::recording::Headless;
#[deprecated(note = "use `recording::SimulatedInput`")]
pub type Pilot = crate::recording::SimulatedInput;
#[deprecated(note = "use `recording::Workload`")]
pub type Workload = crate::recording::Workload;

#[deprecated(note = "use `recording::explain`")]
pub fn explain(happening: &Happening) -> Option<String> {
    recording::explain(happening)
}

#[deprecated(note = "use `recording::write_event`")]
pub fn write_event(out: &mut impl Write, event: Event) -> io::Result<()> {
    recording::write_event(out, event)
}

impl Recording {
    #[deprecated(note = "use `recording::replay`")]
    pub fn replay(&self, listener: &mut impl FnMut(Event)) -> Result<Replayed, Fault> {
        recording::replay(self, listener)
    }
}

impl Session {
    #[deprecated(note = "use `Session::command`")]
    pub fn order(&mut self, order: ExperimenterCommand) {
        self.command(order);
    }
}

impl crate::training::Trial {
    #[deprecated(note = "use `Trial::in_edition`")]
    pub fn of_each_camera(player: zr_players::PlayerKind, model: Option<Arc<CameraModel>>) -> Vec<Self> {
        Self::in_edition(Edition::First, player, model)
    }
}

/// The names that `study` still exports.
pub(crate) mod in_study {
    #[deprecated(note = "use `study::ExperimenterCommand`")]
    pub use crate::study::ExperimenterCommand as Order;

    #[deprecated(note = "use `analysis::AnswerTable`")]
    pub type AnswerTable = crate::analysis::AnswerTable;
    #[deprecated(note = "use `study::PlannedLife`")]
    pub type Bout = crate::study::PlannedLife;
    #[deprecated(note = "use `analysis::ComponentScore`")]
    pub type ComponentScore = crate::analysis::ComponentScore;
}

#[deprecated(note = "use the crate `zr_latency`")]
pub mod latency {
    pub use zr_latency::FeedbackKind;

    pub type Feedback = zr_latency::Feedback;
    pub type Ledger = zr_latency::Ledger;
    pub type Measurements = zr_latency::Measurements;
    pub type Report = zr_latency::Report;
    #[deprecated(note = "use `zr_latency::SampleTrace`")]
    pub type SampleWay = zr_latency::SampleTrace;
    pub type ShownFrame = zr_latency::ShownFrame;
    pub type Stage = zr_latency::Stage;
    pub const STAGES: [Stage; 6] = zr_latency::STAGES;
}

#[deprecated(note = "use `recording::accuracy`")]
pub mod accuracy {
    pub use crate::recording::accuracy::Verdict;

    pub type Check = crate::recording::accuracy::Check;
    pub type CheckReport = crate::recording::accuracy::CheckReport;
    pub type PointQuality = crate::recording::accuracy::PointQuality;
    pub type Rmse = crate::recording::accuracy::Rmse;
    pub type Validation = crate::recording::accuracy::Validation;
    pub type ValidationReport = crate::recording::accuracy::ValidationReport;
}

#[deprecated(note = "use `analysis::bids`")]
pub mod bids {
    use std::path::Path;

    use crate::analysis::{Cohort, bids};
    use crate::files::Fault;

    pub fn export(cohort: &mut Cohort, out: &Path, on_read: &mut impl FnMut()) -> Result<(), Fault> {
        bids::export(cohort, out, on_read)
    }
}

#[deprecated(note = "use `training`")]
pub mod camera {
    use std::path::{Path, PathBuf};

    use zr_rules::expedition::CameraModel;

    use crate::files::Fault;
    use crate::{recording, training};

    pub type Errors = training::Errors;
    pub type Evaluation = training::Evaluation;
    pub type Outcome = training::Outcome;
    pub type Progress = training::Progress;
    pub type Trained = training::Trained;
    pub type Trial = training::Trial;
    #[deprecated(note = "use `analysis::CameraFigures`")]
    pub type Figures = crate::analysis::CameraFigures;

    #[deprecated(note = "use `recording::CAMERA_MODEL_FILE`")]
    pub const MODEL_FILE: &str = recording::CAMERA_MODEL_FILE;

    #[deprecated(note = "use `recording::read_camera_model`")]
    pub fn read_model(path: &Path) -> Result<CameraModel, Fault> {
        recording::read_camera_model(path)
    }

    #[deprecated(note = "use `recording::write_camera_model`")]
    pub fn write_model(path: &Path, model: &CameraModel) -> Result<(), Fault> {
        recording::write_camera_model(path, model)
    }

    pub fn train(folders: &[PathBuf], seed: u64, on_progress: &mut impl FnMut(Progress)) -> Result<Trained, Fault> {
        training::train(folders, seed, on_progress)
    }

    pub fn record_simulated(folder: &Path, minutes: f64, on_progress: &mut impl FnMut(f64)) -> Result<(), Fault> {
        training::record_players(folder, super::Edition::First, minutes, on_progress)
    }
}

#[deprecated(note = "use `analysis::evaluation`")]
pub mod evaluation {
    use zr_rules::AttentionMethod;

    use crate::analysis::evaluation;

    pub type AttentionFigures = evaluation::AttentionFigures;
    pub type Share = evaluation::Share;

    pub fn attention(method: AttentionMethod, offset_deg: f32, runs: u64) -> AttentionFigures {
        evaluation::attention(method, offset_deg, runs)
    }

    pub fn error_after_a_minute(offset_deg: f32, runs: u64) -> Vec<f32> {
        evaluation::error_after_a_minute(offset_deg, runs)
    }
}

#[deprecated(note = "use `analysis::expeditions`")]
pub mod expeditions {
    pub type Batch = crate::analysis::expeditions::Batch;
}

#[deprecated(note = "use `analysis::report`")]
pub mod report {
    use std::path::Path;

    use crate::analysis::{AnswerTable, Cohort, report};
    use crate::files::Fault;

    pub fn write(
        cohort: &mut Cohort,
        on_paper: &[AnswerTable],
        out: &Path,
        on_read: &mut impl FnMut(),
    ) -> Result<(), Fault> {
        report::write(cohort, on_paper, out, on_read)
    }
}

#[deprecated(note = "use `analysis::settling`")]
pub mod settling {
    use zr_gaze::{Geometry, RawSample};

    pub type Settling = crate::analysis::settling::Settling;

    pub fn settling(best: &[RawSample], vendor: &[RawSample], geometry: Geometry) -> Settling {
        crate::analysis::settling::settling(best, vendor, geometry)
    }
}

//! `report` and `export`: the commands that read a study's recordings.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use indicatif::ProgressBar;
use zr_lab::analysis::{AnswerTable, Cohort, bids, report};
use zr_lab::files::Fault;
use zr_lab::study::{Questionnaire, Study};

use super::folder::Folder;
use crate::cli::ReportArgs;
use crate::store::Settings;

pub fn report(args: ReportArgs) -> Result<()> {
    // Each `--answers` gives a questionnaire, and then a table of answers to it.
    let read =
        |pair: &[PathBuf]| AnswerTable::read_with(&pair[1], Questionnaire::read(&pair[0])?, &args.columns.names());
    let paper_answers: Vec<_> = args.answers.chunks_exact(2).map(read).collect::<Result<_, _>>()?;
    let study = args.study.as_deref().map(Study::read::<Settings>).transpose()?;
    let mut extras = report::Extras::default();
    extras.answers = &paper_answers;
    extras.positions = args.positions;
    let out = Folder::claim(args.out, "report")?;
    process_cohort(&args.dirs, |cohort, mut on_read| {
        study.iter().try_for_each(|study| cohort.use_study(study))?;
        report::write_with(cohort, extras, &out.path, &mut on_read)
    })?;
    print(&out.path.join("report.html"))
}

pub fn export_bids(dirs: &[PathBuf], out: Option<PathBuf>) -> Result<()> {
    let out = Folder::claim(out, "bids")?;
    process_cohort(dirs, |cohort, mut on_read| bids::export(cohort, &out.path, &mut on_read))?;
    print(&out.path)
}

/// Finds the recordings in `dirs` and runs `work` on them, with a progress bar that its second argument advances.
fn process_cohort(
    dirs: &[PathBuf],
    work: impl FnOnce(&mut Cohort, &mut dyn FnMut()) -> Result<(), Fault>,
) -> Result<()> {
    let mut cohort = Cohort::find(dirs)?;
    eprintln!("Recordings to read: {}", cohort.recordings());
    let bar = ProgressBar::new(cohort.recordings() as u64);
    let outcome = work(&mut cohort, &mut || bar.inc(1));
    bar.finish_and_clear();
    for warning in cohort.warnings() {
        eprintln!("warning: {warning}");
    }
    Ok(outcome?)
}

fn print(path: &Path) -> Result<()> {
    Ok(writeln!(io::stdout(), "{}", path.display())?)
}

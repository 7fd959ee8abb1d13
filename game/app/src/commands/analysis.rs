//! `report` and `export`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use indicatif::ProgressBar;
use zr_lab::Cohort;
use zr_lab::files::Fault;
use zr_lab::study::{AnswerTable, Questionnaire};

use super::folder::Folder;
use crate::cli::ReportArgs;

pub fn report(args: ReportArgs) -> Result<()> {
    let read = |pair: &[PathBuf]| AnswerTable::read(&pair[1], Questionnaire::read(&pair[0])?);
    let on_paper: Vec<_> = args.answers.chunks_exact(2).map(read).collect::<Result<_, _>>()?;
    let out = Folder::claim(args.out, "report")?;
    work_through(&args.dirs, |cohort, mut on_read| zr_lab::report::write(cohort, &on_paper, &out.path, &mut on_read))?;
    print(&out.path.join("report.html"))
}

pub fn export_bids(dirs: &[PathBuf], out: Option<PathBuf>) -> Result<()> {
    let out = Folder::claim(out, "bids")?;
    work_through(dirs, |cohort, mut on_read| zr_lab::bids::export(cohort, &out.path, &mut on_read))?;
    print(&out.path)
}

fn work_through(dirs: &[PathBuf], work: impl FnOnce(&mut Cohort, &mut dyn FnMut()) -> Result<(), Fault>) -> Result<()> {
    let mut cohort = Cohort::find(dirs)?;
    eprintln!("Recordings to read: {}", cohort.recordings());
    let bar = ProgressBar::new(cohort.recordings() as u64);
    let outcome = work(&mut cohort, &mut || bar.inc(1));
    bar.finish_and_clear();
    cohort.warnings().iter().for_each(|warning| eprintln!("warning: {warning}"));
    Ok(outcome?)
}

fn print(path: &Path) -> Result<()> {
    Ok(writeln!(io::stdout(), "{}", path.display())?)
}

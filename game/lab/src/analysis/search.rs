//! Finds the folders of participants and recordings under some folder.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use crate::files::Fault;
use crate::recording::Recording;
use crate::study::{Participant, is_withdrawal_marker};

const DEPTH_MAX: usize = 8;

#[derive(Default)]
pub(super) struct Search {
    pub(super) participants: Vec<PathBuf>,
    /// Those that are in no participant's folder. Each is the first run of a sitting, and is followed by the others.
    pub(super) sittings: Vec<Vec<PathBuf>>,
    /// What may have held data, and could not be used.
    pub(super) faults: Vec<Fault>,
    /// Those of the faults' folders that were a participant's.
    pub(super) damaged_participants: Vec<PathBuf>,
    /// The names of the markers, which copies of a folder share.
    pub(super) withdrawals: BTreeSet<PathBuf>,
    /// Links can lead to a folder twice, or round in a circle.
    visited: BTreeSet<PathBuf>,
}

impl Search {
    pub(super) fn add(&mut self, folder: &Path) -> Result<(), Fault> {
        std::fs::read_dir(folder).map_err(|error| Fault::new(folder, error))?;
        let is_new = folder.canonicalize().is_ok_and(|real| !self.visited.contains(&real));
        let before = self.count();
        self.visit(folder, 0);
        if is_new && self.count() == before && !self.has_found_under(folder) {
            let remark = if self.withdrawals.is_empty() { "" } else { ", but only the mark of one who withdrew" };
            return Err(Fault::new(folder, format!("it holds no recording and no participant of a study{remark}")));
        }
        Ok(())
    }

    fn count(&self) -> usize {
        self.participants.len() + self.sittings.len() + self.faults.len()
    }

    /// It may have been found through a folder that was named earlier.
    fn has_found_under(&self, folder: &Path) -> bool {
        let real = folder.canonicalize().unwrap_or_default();
        let mut found = self.participants.iter().chain(self.sittings.iter().flatten());
        found.any(|path| path.canonicalize().is_ok_and(|path| path.starts_with(&real)))
    }

    fn visit(&mut self, folder: &Path, depth: usize) {
        if !self.visited.insert(folder.canonicalize().unwrap_or_else(|_| folder.to_owned())) {
            return;
        }
        if Participant::is_in(folder) {
            self.participants.push(folder.to_owned());
        } else if Participant::is_damaged_in(folder) {
            self.add_damaged(folder, "this participant's participant.json is missing");
        } else if is_emptied_participant(folder) {
            self.add_damaged(folder, "this participant's folder is empty");
        } else if Recording::is_in(folder) || Recording::is_damaged_in(folder) {
            let mut later = self.inner_folders(folder);
            later.retain(|run| Recording::is_in(run) || Recording::is_damaged_in(run));
            later.sort_by_key(|run| run.as_os_str().len());
            self.visited.extend(later.iter().filter_map(|run| run.canonicalize().ok()));
            self.sittings.push([vec![folder.to_owned()], later].concat());
        } else {
            let inner = self.inner_folders(folder);
            if depth == DEPTH_MAX && !inner.is_empty() {
                let cause = format!("the folders in it lie more than {DEPTH_MAX} deep; name it on the command line");
                return self.faults.push(Fault::new(folder, cause));
            }
            for path in inner {
                self.visit(&path, depth + 1);
            }
        }
    }

    fn add_damaged(&mut self, participant: &Path, cause: &str) {
        self.faults.push(Fault::new(participant, cause));
        self.damaged_participants.push(participant.to_owned());
    }

    fn inner_folders(&mut self, folder: &Path) -> Vec<PathBuf> {
        let listed = std::fs::read_dir(folder).and_then(|entries| entries.map(|it| Ok(it?.path())).collect());
        let mut paths: Vec<_> = listed.unwrap_or_else(|error: io::Error| {
            self.faults.push(Fault::new(folder, error));
            Vec::new()
        });
        paths.sort();
        paths.retain(|path| {
            if is_withdrawal_marker(path) {
                self.withdrawals.extend(path.file_name().map(PathBuf::from));
            }
            let metadata = path.metadata().map_err(|error| {
                let cause =
                    if path.is_symlink() { format!("this link leads nowhere: {error}") } else { error.to_string() };
                self.faults.push(Fault::new(path, cause));
            });
            metadata.is_ok_and(|metadata| metadata.is_dir())
        });
        paths
    }
}

fn is_emptied_participant(folder: &Path) -> bool {
    let is_named_so = folder.file_name().is_some_and(|name| name.to_string_lossy().starts_with("participant-"));
    is_named_so && std::fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none())
}

/// The name that the game gave a folder, without what a copy has added, such as " (2)".
pub(super) fn original_name(folder: &Path) -> String {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    name.chars().take_while(|letter| letter.is_ascii_alphanumeric() || "-_%".contains(*letter)).collect()
}

//! Deletes a participant who withdraws, and leaves a marker by which a report can count them.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::folder::{self, CONTENTS, DRAFT, LOCK, LOG, RECORD, RECORD_VERSION, RECORDINGS};
use crate::files::{self, Fault, name_key};
use crate::provenance;
use crate::recording::CAMERA_MODEL_FILE;

const MARKER_VERSION: u32 = 1;
const MARKER_PREFIX: &str = "withdrawn-";
const DEPTH_MAX: usize = 8;

/// What a withdrawal did.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Withdrawal {
    /// The participant's folders, and what links in them or to them led to.
    pub removed: Vec<PathBuf>,
    /// What lay in those folders but was not written by a study. It is still there.
    pub kept: Vec<PathBuf>,
    pub marker: PathBuf,
}

/// Who a record is of. Copies of one participant agree in it.
#[derive(PartialEq, Deserialize)]
struct Identity {
    id: String,
    enrolled_unix_s: f64,
}

/// One way to a folder of the participant's. The path may be a link.
struct Found {
    path: PathBuf,
    /// Absent if the record is missing or damaged.
    identity: Option<Identity>,
}

pub(crate) fn is_withdrawal_marker(path: &Path) -> bool {
    let name = path.file_name().and_then(|name| name.to_str());
    let code = name.and_then(|name| name.strip_prefix(MARKER_PREFIX)?.strip_suffix(".json"));
    code.is_some_and(|code| code.len() == 8 && code.chars().all(|digit| digit.is_ascii_hexdigit()))
}

/// Deletes every copy of the participant under `folders`. Nothing is deleted unless all of them can be told for sure.
pub fn withdraw(folders: &[PathBuf], id: &str) -> Result<Withdrawal, Fault> {
    let id = id.trim();
    let mut copies = Vec::new();
    let mut seen = BTreeSet::new();
    for folder in folders {
        fs::read_dir(folder).map_err(|error| Fault::new(folder, error))?;
        // `.` and `..` have no name and no parent, and a closing slash would hide a link.
        let named = if folder.file_name().is_some() { folder.components().collect() } else { real(folder)? };
        search(&named, id, 0, &mut seen, &mut copies)?;
    }
    let Some(first) = copies.first() else {
        let place = folders.first().map_or(Path::new("."), PathBuf::as_path);
        let elsewhere = if folders.len() > 1 { " here or in the other folders" } else { "" };
        return Err(Fault::new(place, format!("there is no participant {id:?}{elsewhere}; nothing was removed")));
    };
    check_one_person(&copies)?;
    for Found { path, .. } in &copies {
        if let Ok(lock) = File::open(path.join(LOCK)) {
            folder::take_lock(&lock, path).map_err(|fault| fault.with_cure("close it first. Nothing was removed"))?;
        }
    }

    let results = first.path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut withdrawal = Withdrawal { marker: unused_marker(&real(results)?), ..Withdrawal::default() };
    for folder in copies.iter().map(|copy| real(&copy.path)).collect::<Result<BTreeSet<_>, _>>()? {
        withdrawal.remove_folder(&folder)?;
    }
    for Found { path, .. } in copies.iter().filter(|copy| copy.path.is_symlink() && !copy.path.exists()) {
        remove_link(path).map_err(|error| undeletable(path, &error))?;
    }
    files::write_json(&withdrawal.marker, &serde_json::json!({ "version": MARKER_VERSION }))?;
    Ok(withdrawal)
}

fn real(path: &Path) -> Result<PathBuf, Fault> {
    path.canonicalize().map_err(|error| Fault::new(path, error))
}

/// It follows links. `seen` keeps it from going round in circles.
fn search(
    path: &Path,
    id: &str,
    depth: usize,
    seen: &mut BTreeSet<PathBuf>,
    copies: &mut Vec<Found>,
) -> Result<(), Fault> {
    let target = real(path)?;
    let identity: Option<Identity> = files::read_versioned(&path.join(RECORD), RECORD_VERSION).ok();
    let is_named = |path: &Path| path.file_name().is_some_and(|it| it.eq_ignore_ascii_case(folder::folder_name(id)));
    let holds_data = || [RECORD, LOG, RECORDINGS].iter().any(|name| path.join(name).exists());
    let is_theirs = match &identity {
        Some(identity) => name_key(&identity.id) == name_key(id),
        None => (is_named(path) || is_named(&target)) && holds_data(),
    };
    if is_theirs {
        copies.push(Found { path: path.to_owned(), identity });
    }
    if depth < DEPTH_MAX && seen.insert(target) {
        // A folder that cannot be read may hold a copy.
        let entries = fs::read_dir(path).map_err(|error| Fault::new(path, error).with_cure("nothing was removed"))?;
        let inner: BTreeSet<_> = entries.flatten().map(|entry| entry.path()).filter(|it| it.is_dir()).collect();
        inner.iter().try_for_each(|inner| search(inner, id, depth + 1, seen, copies))?;
    }
    Ok(())
}

/// Two labs may have given the same id to two people.
fn check_one_person(copies: &[Found]) -> Result<(), Fault> {
    let known: Vec<_> = copies.iter().filter(|copy| copy.identity.is_some()).collect();
    match known.windows(2).find(|pair| pair[0].identity != pair[1].identity) {
        Some([one, other]) => {
            let cause = format!("it has the same id as {}, but was enrolled at another time", one.path.display());
            let cure = "name only the folders of the one who withdraws. Nothing was removed";
            Err(Fault::new(&other.path, cause).with_cure(cure))
        }
        _ => Ok(()),
    }
}

/// Its name says nothing of the participant, and differs from those of other computers.
fn unused_marker(results: &Path) -> PathBuf {
    let code = files::checksum(&provenance::unix_s().to_string());
    let names = (0..).map(|more| results.join(format!("{MARKER_PREFIX}{:08x}.json", code.wrapping_add(more))));
    names.into_iter().find(|path| !path.exists()).unwrap_or_default()
}

impl Withdrawal {
    /// The record goes last, so that a withdrawal that was broken off can be repeated.
    fn remove_folder(&mut self, folder: &Path) -> Result<(), Fault> {
        self.removed.push(folder.to_owned());
        let recordings = folder.join(RECORDINGS);
        for name in folder::recordings_in(folder) {
            self.remove_with_target(&recordings.join(name))?;
        }
        if let Ok(target) = recordings.canonicalize() {
            self.remove_if_empty(&target)?;
            if recordings.is_symlink() {
                remove_link(&recordings).map_err(|error| undeletable(&recordings, &error))?;
                self.removed.push(target);
            }
        }
        // A model is the study's, so one that is only linked here may be others' too.
        for path in [CAMERA_MODEL_FILE, CONTENTS, DRAFT, LOCK].map(|name| folder.join(name)) {
            remove(&path)?;
        }
        [LOG, RECORD].iter().try_for_each(|name| self.remove_with_target(&folder.join(name)))?;
        self.remove_if_empty(folder)
    }

    fn remove_with_target(&mut self, path: &Path) -> Result<(), Fault> {
        if let Some(target) = path.canonicalize().ok().filter(|_| path.is_symlink()) {
            remove(&target)?;
            self.removed.push(target);
        }
        remove(path)
    }

    fn remove_if_empty(&mut self, folder: &Path) -> Result<(), Fault> {
        let entries = fs::read_dir(folder).map_err(|error| Fault::new(folder, error))?;
        let left: BTreeSet<_> = entries.flatten().map(|entry| entry.path()).collect();
        if left.is_empty() {
            fs::remove_dir(folder).map_err(|error| undeletable(folder, &error))?;
        }
        self.kept.extend(left);
        Ok(())
    }
}

/// It follows no links.
fn remove(path: &Path) -> Result<(), Fault> {
    let removed = match path {
        _ if path.is_symlink() => remove_link(path),
        _ if path.is_dir() => fs::remove_dir_all(path),
        _ => fs::remove_file(path),
    };
    removed.or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(undeletable(path, &error)) })
}

/// On Windows a link to a folder is removed as a folder is.
fn remove_link(path: &Path) -> io::Result<()> {
    fs::remove_file(path).or_else(|error| fs::remove_dir(path).map_err(|_| error))
}

fn undeletable(path: &Path, error: &io::Error) -> Fault {
    Fault::new(path, format!("cannot be deleted: {error}. Mend that, and give the same command again"))
}

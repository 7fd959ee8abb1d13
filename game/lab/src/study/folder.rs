//! The names in a participant's folder.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::path::Path;

use serde::Serialize;

use crate::files::{self, Fault};

/// The format version of [`RECORD`].
pub(super) const RECORD_VERSION: u32 = 1;
pub(super) const RECORD: &str = "participant.json";
pub(super) const LOG: &str = "log.jsonl";
pub(super) const CONTENTS: &str = "contents.json";
/// A file of its own, since Windows lets nobody read a locked one.
pub(super) const LOCK: &str = "lock";
pub(super) const RECORDINGS: &str = "recordings";
/// A file has this name until it is whole.
pub(super) const DRAFT: &str = "participant.draft";

/// A name that every system takes as one plain file name. No two texts share one.
pub(super) fn file_name(text: &str) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_".contains(&byte);
    text.bytes().map(|byte| if is_plain(byte) { char::from(byte).into() } else { format!("%{byte:02X}") }).collect()
}

pub(super) fn folder_name(id: &str) -> String {
    format!("participant-{}", file_name(id))
}

/// The name of a life's recording. Both numbers count from 1.
pub(super) fn recording_name(step: usize, life: usize) -> String {
    format!("step-{step:03}-{life:03}")
}

/// The names under [`RECORDINGS`] that begin as a life's does.
pub(super) fn recordings_in(folder: &Path) -> BTreeSet<String> {
    let entries = fs::read_dir(folder.join(RECORDINGS)).into_iter().flatten().flatten();
    let names = entries.filter(|entry| entry.path().is_dir()).filter_map(|entry| entry.file_name().into_string().ok());
    names.filter(|name| name.starts_with("step-")).collect()
}

/// Keeps other processes out for as long as `lock` stays open. A share that cannot lock goes without.
pub(super) fn take_lock(lock: &File, folder: &Path) -> Result<(), Fault> {
    match lock.try_lock() {
        Err(TryLockError::WouldBlock) => Err(Fault::new(folder, "this participant is open in another window")),
        _ => Ok(()),
    }
}

/// Writes a JSON file of the folder atomically.
pub(super) fn replace(folder: &Path, name: &str, value: &impl Serialize) -> Result<(), Fault> {
    files::replace_json(&folder.join(name), &folder.join(DRAFT), value)
}

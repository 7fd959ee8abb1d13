//! Who is in a results folder already, and so which folder and number a participant gets.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::file::Study;
use super::folder::{RECORD, RECORD_VERSION, file_name, folder_name};
use crate::files::{self, Fault, name_key};

const ID_BYTES_MAX: usize = 64;

/// Who takes part, and where the results go.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Enrolment {
    /// By default a folder named after the study.
    pub results: Option<PathBuf>,
    pub id: String,
    /// It decides the order of conditions. By default the number that the id ends in, or else the lowest free one.
    pub number: Option<u32>,
    pub simulated_player: Option<String>,
    /// The screen's diagonal in inches and its distance in centimetres. They hold for later sittings too.
    pub viewing: [Option<f32>; 2],
}

/// The ids and numbers in one results folder. Read it once to enrol many participants in a row.
pub struct Roster {
    results: PathBuf,
    /// By the keys of their ids.
    folders: BTreeMap<String, PathBuf>,
    /// The id that has each number.
    numbers: BTreeMap<u32, String>,
}

/// The part of a participant's record that a roster needs.
#[derive(Deserialize)]
struct Member {
    id: String,
    number: u32,
}

impl Roster {
    /// Reads the folder that `enrolment` would go into. It need not exist, and is not made.
    pub fn read(study: &Study, enrolment: &Enrolment) -> Result<Self, Fault> {
        let kind = if enrolment.simulated_player.is_some() { "pilot" } else { "results" };
        let results = enrolment.results.clone().unwrap_or_else(|| format!("{}-{kind}", file_name(study.name())).into());
        let entries = match fs::read_dir(&results) {
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(Fault::unwritable(&results, error)),
            entries => entries.into_iter().flatten().flatten(),
        };
        let mut roster = Self { results, folders: BTreeMap::new(), numbers: BTreeMap::new() };
        for folder in entries.map(|entry| entry.path()) {
            // Another's damaged file must not keep this participant waiting.
            if let Ok(Member { id, number }) = files::read_versioned(&folder.join(RECORD), RECORD_VERSION) {
                roster.add(&id, number, &folder);
            }
        }
        Ok(roster)
    }

    pub(super) fn add(&mut self, id: &str, number: u32, folder: &Path) {
        self.folders.insert(name_key(id), folder.to_owned());
        self.numbers.insert(number, id.to_owned());
    }

    pub(super) fn first_folder(&self) -> Option<&Path> {
        self.folders.values().next().map(PathBuf::as_path)
    }

    /// The folder that this id has, or would get.
    pub(super) fn folder_of(&self, id: &str) -> Result<PathBuf, Fault> {
        if id.is_empty() || id.len() > ID_BYTES_MAX || id.contains(char::is_control) {
            return Err(Fault::new(&self.results, format!("an id must be one line of 1 to {ID_BYTES_MAX} characters")));
        }
        Ok(self.folders.get(&name_key(id)).cloned().unwrap_or_else(|| self.results.join(folder_name(id))))
    }

    /// The number for a new participant who was given none.
    pub(super) fn number_for(&self, id: &str) -> Result<u32, Fault> {
        let ending = id[id.trim_end_matches(|it: char| it.is_ascii_digit()).len()..].parse().ok();
        let free = || (1..).find(|number| !self.numbers.contains_key(number));
        let number = ending.filter(|&number| number > 0).or_else(free).unwrap_or(1);
        let Some(other) = self.numbers.get(&number) else { return Ok(number) };
        let cure = "give that id to resume, or give the new participant a --number";
        Err(Fault::new(&self.folder_of(other)?, format!("{other:?} has the number {number} already; {cure}")))
    }
}

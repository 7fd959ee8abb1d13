//! Reads and writes the player's files: atomically, with a version, and never over one that cannot be read.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;
use zr_lab::files::{TomlFile, read_text};

pub trait Stored: Serialize + DeserializeOwned + Default {
    const FILE_NAME: &str;
    const VERSION: i64;

    /// The dotted key of a value that is not allowed, and why.
    fn fault(&self) -> Option<(String, String)> {
        None
    }
}

pub struct Store {
    /// Absent where the system knows no home folder.
    folder: Option<PathBuf>,
    /// Files that could be neither read nor set aside.
    untouchable: Vec<&'static str>,
    /// Messages for the player. Whoever shows them takes them.
    pub messages: Vec<String>,
}

enum Fault {
    Damaged(String),
    /// The file may well be sound: it is from a later release, or the system refuses to read it.
    NotOurs(String),
}

impl Store {
    pub fn of_user() -> Self {
        Self::new(
            directories::ProjectDirs::from("", "", "zombie-runner").map(|folders| folders.config_dir().to_owned()),
        )
    }

    pub fn new(folder: Option<PathBuf>) -> Self {
        Self { folder, untouchable: Vec::new(), messages: Vec::new() }
    }

    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// The defaults stand in for a file that is missing or unusable.
    pub fn load<T: Stored>(&mut self) -> T {
        let Some(folder) = self.folder.as_ref().filter(|_| !self.untouchable.contains(&T::FILE_NAME)) else {
            return T::default();
        };
        let path = folder.join(T::FILE_NAME);
        let (cause, set_aside) = match read(&path) {
            Ok(value) => return value,
            Err(Fault::Damaged(cause)) => (cause, set_aside(&path).ok()),
            Err(Fault::NotOurs(cause)) => (cause, None),
        };
        let outcome = set_aside.map_or_else(
            || {
                self.untouchable.push(T::FILE_NAME);
                "It is left as it is, and nothing will be saved to it.".to_owned()
            },
            |name| format!("It was kept as {name}, and a new one is started."),
        );
        self.messages.push(format!("{cause}. {outcome}"));
        T::default()
    }

    /// Reads a file again, since another window may have added to it. `None` if the file is not in use.
    pub fn reload<T: Stored>(&mut self) -> Option<T> {
        let value = self.load();
        (self.folder.is_some() && !self.untouchable.contains(&T::FILE_NAME)).then_some(value)
    }

    /// For a command with no window: what is wrong with the file is said on standard error.
    pub fn load_or_warn<T: Stored>(&mut self) -> T {
        let value = self.load();
        for message in self.messages.drain(..) {
            eprintln!("{message}");
        }
        value
    }

    pub fn save<T: Stored>(&mut self, value: &T) {
        if let Some(folder) = self.folder.as_ref().filter(|_| !self.untouchable.contains(&T::FILE_NAME))
            && let Err(error) = write(folder, value)
        {
            self.messages.push(format!("{} could not be saved: {error}", folder.join(T::FILE_NAME).display()));
        }
    }
}

fn read<T: Stored>(path: &Path) -> Result<T, Fault> {
    let file = match read_text(path, TomlFile::MEGABYTES_MAX) {
        Ok(text) => TomlFile::new(path, text),
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(T::default()),
        Err(error) => {
            let fault = if error.kind() == ErrorKind::InvalidData { Fault::Damaged } else { Fault::NotOurs };
            return Err(fault(format!("{}: {error}", path.display())));
        }
    };
    let damaged = |fault: zr_lab::files::Fault| Fault::Damaged(fault.to_string());
    if let Some(fault) = file.is_too_new(T::VERSION).map_err(damaged)? {
        return Err(Fault::NotOurs(fault.to_string()));
    }
    let value: T = file.parse().map_err(damaged)?;
    value.fault().map_or(Ok(value), |(key, cause)| Err(damaged(file.fault_of(&key, format!("{key} {cause}")))))
}

/// Returns the new name.
pub fn set_aside(path: &Path) -> io::Result<String> {
    let free = (1..).map(|number| path.with_added_extension(format!("damaged-{number}"))).find(|path| !path.exists());
    let free = free.ok_or(ErrorKind::AlreadyExists)?;
    fs::rename(path, &free)?;
    Ok(free.file_name().unwrap_or_default().display().to_string())
}

fn write<T: Stored>(folder: &Path, value: &T) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(toml::to_string(value).map_err(io::Error::other)?.as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(folder.join(T::FILE_NAME))?;
    Ok(())
}

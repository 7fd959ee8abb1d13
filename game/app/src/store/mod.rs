//! The player's own files: written atomically, versioned, and never overwritten when they cannot be read.

mod scores;
mod settings;

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use scores::{Score, Scores};
pub use settings::{Action, Display, Limit, Settings, Timing, Viewing, limits};

const FILE_BYTES_MAX: u64 = 1024 * 1024;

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
    /// For the player. Whoever shows them takes them.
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
        self.messages.push(format!("{}{cause}. {outcome}", path.display()));
        T::default()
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
    #[derive(Deserialize)]
    struct Versioned {
        version: i64,
    }

    let mut text = String::new();
    let decoded =
        File::open(path).map(|file| encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).build(file));
    match decoded.and_then(|file| file.take(FILE_BYTES_MAX + 1).read_to_string(&mut text)) {
        Ok(length) if length as u64 > FILE_BYTES_MAX => return Err(Fault::Damaged(": it is larger than 1 MB".into())),
        Ok(_) => {}
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(T::default()),
        Err(error) if error.kind() == ErrorKind::InvalidData => {
            return Err(Fault::Damaged(": it is not UTF-8 text".into()));
        }
        Err(error) => return Err(Fault::NotOurs(format!(": {error}"))),
    }
    let damaged = |offset: Option<usize>, cause: &str| {
        let line = offset
            .map(|offset| format!(", line {}", text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1));
        Fault::Damaged(format!("{}: {}", line.unwrap_or_default(), cause.trim().chars().take(200).collect::<String>()))
    };
    let unreadable = |error: toml::de::Error| damaged(error.span().map(|span| span.start), error.message());
    let Versioned { version } = toml::from_str(&text).map_err(unreadable)?;
    if version > T::VERSION {
        return Err(Fault::NotOurs(format!(": its format, version {version}, is from a later release")));
    }
    let value: T = toml::from_str(&text).map_err(unreadable)?;
    value.fault().map_or(Ok(value), |(key, cause)| Err(damaged(offset_of(&text, &key), &format!("{key} {cause}"))))
}

fn offset_of(text: &str, dotted_key: &str) -> Option<usize> {
    let root = toml::de::DeTable::parse(text).ok()?;
    let mut keys = dotted_key.split('.');
    let first = root.get_ref().get(keys.next()?)?;
    let value = keys.try_fold(first, |value, key| match key.parse::<usize>() {
        Ok(index) => value.get_ref().get(index),
        Err(_) => value.get_ref().get(key),
    });
    Some(value?.span().start)
}

/// Returns the new name.
fn set_aside(path: &Path) -> io::Result<String> {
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

#[cfg(test)]
mod tests;

//! Reading what users have saved or typed, and saying where it is wrong.

mod toml_file;

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Seek, SeekFrom, Take, Write};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

pub use toml_file::TomlFile;
pub(crate) use toml_file::{Node, take_key};

/// No line that this program writes comes near it.
const LINE_BYTES_MAX: u64 = 64 * 1024;
const JSON_MB_MAX: u64 = 32;
/// A parser may quote all of a long value.
const CAUSE_CHARS_MAX: usize = 700;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
#[error("{}{}: {cause}", path.display(), line.map(|line| format!(", line {line}")).unwrap_or_default())]
pub struct Fault {
    path: PathBuf,
    line: Option<u64>,
    cause: String,
}

impl Fault {
    pub(crate) fn new(path: &Path, cause: impl Display) -> Self {
        Self {
            path: path.to_owned(),
            line: None,
            cause: cause.to_string().trim().chars().take(CAUSE_CHARS_MAX).collect(),
        }
    }

    pub(crate) fn at(path: &Path, line: u64, cause: impl Display) -> Self {
        Self { line: Some(line), ..Self::new(path, cause) }
    }

    /// Without the place.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    pub(crate) fn with_cure(self, cure: &str) -> Self {
        Self { cause: format!("{}; {cure}", self.cause), ..self }
    }

    pub(crate) fn unwritable(path: &Path, error: io::Error) -> Self {
        let cure = match error.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => {
                " The disk is full: free some space, or choose another. What was written before is kept."
            }
            _ => "",
        };
        Self::new(path, format_args!("cannot be written: {error}.{cure}"))
    }
}

/// UTF-8, or UTF-16 with its byte order mark.
pub fn read_text(path: &Path, megabytes_max: u64) -> io::Result<String> {
    let file = File::open(path)?;
    let mut text = String::new();
    let decoded = encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).build(file);
    match decoded.take((megabytes_max << 20) + 1).read_to_string(&mut text) {
        Ok(length) if length as u64 > megabytes_max << 20 => {
            Err(io::Error::new(ErrorKind::InvalidData, format!("it is larger than {megabytes_max} MB")))
        }
        Err(error) if error.kind() == ErrorKind::InvalidData => {
            Err(io::Error::new(ErrorKind::InvalidData, "it is not UTF-8 text"))
        }
        read => read.map(|_| text),
    }
}

/// Fails if the file is there already.
pub(crate) fn write_new(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), Fault> {
    File::create_new(path).and_then(|mut file| file.write_all(bytes.as_ref())).map_err(|it| Fault::unwritable(path, it))
}

pub(crate) fn write_json(path: &Path, value: &impl Serialize) -> Result<(), Fault> {
    write_new(path, serde_json::to_string_pretty(value).map_err(|error| Fault::new(path, error))? + "\n")
}

/// Names that were typed alike but for letter case, Unicode form or a full stop share this key.
pub(crate) fn name_key(name: &str) -> String {
    name.nfkc().collect::<String>().trim().trim_end_matches('.').to_lowercase()
}

/// Keeps a spreadsheet from taking the text for a formula.
pub(crate) fn as_text_cell(text: &str) -> String {
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text.to_owned() }
}

pub(crate) fn later_release(version: impl Display) -> String {
    format!("its format, version {version}, is from a later release")
}

/// Reads a JSON object whose `version` is at most `newest`.
pub(crate) fn read_versioned<T: DeserializeOwned>(path: &Path, newest: u32) -> Result<T, Fault> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }

    let text = read_text(path, JSON_MB_MAX).map_err(|error| Fault::new(path, error))?;
    let Versioned { version } = serde_json::from_str(&text).map_err(|error| Fault::new(path, error))?;
    if version > newest {
        return Err(Fault::new(path, later_release(version)));
    }
    serde_json::from_str(&text).map_err(|error| Fault::new(path, error))
}

/// The file without a last line that a crash or a full disk cut short.
pub(crate) fn whole_lines(path: &Path) -> Result<Take<File>, Fault> {
    let open = || -> io::Result<_> {
        let mut file = File::open(path)?;
        let mut tail = Vec::new();
        let start = file.metadata()?.len().saturating_sub(LINE_BYTES_MAX);
        file.seek(SeekFrom::Start(start))?;
        file.read_to_end(&mut tail)?;
        file.rewind()?;
        Ok(file.take(start + tail.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last as u64 + 1)))
    };
    open().map_err(|error| Fault::new(path, error))
}

/// The values of a JSON Lines file, read one at a time.
pub(crate) struct JsonLines<T> {
    path: PathBuf,
    reader: BufReader<Take<File>>,
    bytes: Vec<u8>,
    line: u64,
    value: PhantomData<T>,
}

impl<T> JsonLines<T> {
    pub(crate) fn open(path: PathBuf) -> Result<Self, Fault> {
        Ok(Self { reader: BufReader::new(whole_lines(&path)?), path, bytes: Vec::new(), line: 0, value: PhantomData })
    }

    /// On the line last read.
    pub(crate) fn fault(&self, cause: impl Display) -> Fault {
        Fault::at(&self.path, self.line, cause)
    }
}

impl<T: DeserializeOwned> Iterator for JsonLines<T> {
    type Item = Result<T, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            self.bytes.clear();
            self.line += 1;
            match (&mut self.reader).take(LINE_BYTES_MAX).read_until(b'\n', &mut self.bytes) {
                Ok(0) => return None,
                Ok(_) if self.bytes.trim_ascii().is_empty() => {}
                Ok(_) => break,
                Err(error) => return Some(Err(self.fault(error))),
            }
        }
        let parsed = serde_json::from_slice(self.bytes.trim_ascii());
        Some(parsed.map_err(|error| self.fault(error.to_string().replace("line 1 ", ""))))
    }
}

/// Blind to white space, which an editor or git may change.
pub(crate) fn checksum(text: &str) -> u32 {
    let mut crc = flate2::Crc::new();
    text.split_whitespace().for_each(|word| crc.update(word.as_bytes()));
    crc.sum()
}

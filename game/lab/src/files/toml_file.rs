//! A TOML file that a person may have typed. Its faults name their lines, and names may be in any letter case.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use serde::de::{DeserializeOwned, IntoDeserializer};
use toml::Spanned;
use toml::de::{DeTable, DeValue};
use unicode_normalization::UnicodeNormalization;

use super::fault::{Fault, later_release};
use super::text::read_text;

/// Each costs one more reading of the value.
const RESPELLINGS_MAX: usize = 300;

/// A value, with its place in the text.
pub(crate) type Node<'a> = Spanned<DeValue<'a>>;

pub struct TomlFile {
    path: PathBuf,
    text: String,
}

impl TomlFile {
    pub const MEGABYTES_MAX: u64 = 1;

    pub fn new(path: &Path, text: String) -> Self {
        Self { path: path.to_owned(), text }
    }

    fn open(path: &Path) -> Result<Self, Fault> {
        // Some systems save an accent apart from its letter, and the font has only whole ones.
        Ok(Self::new(
            path,
            read_text(path, Self::MEGABYTES_MAX).map_err(|error| Fault::new(path, error))?.nfc().collect(),
        ))
    }

    /// The file at `name`, or else the one of that name among `shipped`.
    pub(crate) fn find(folder: &Path, name: &Path, shipped: &[(&str, &str)]) -> Result<Self, Fault> {
        let path = folder.join(name);
        match shipped.iter().find(|entry| name.as_os_str().eq_ignore_ascii_case(entry.0)) {
            Some((name, text)) if !path.is_file() => Ok(Self::new(Path::new(name), (*text).to_owned())),
            _ if path.exists() => Self::open(&path),
            _ => {
                let names: Vec<_> = shipped.iter().map(|entry| entry.0).collect();
                Err(Fault::new(&path, format!("there is no such file, and those built in are {}", names.join(", "))))
            }
        }
    }

    /// The file's name without its folder and ending.
    pub(crate) fn stem(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into()
    }

    /// Without its `version`, which must be at most `newest`.
    pub(crate) fn versioned_root(&self, newest: i64) -> Result<Node<'_>, Fault> {
        let mut root = self.is_too_new(newest)?.map_or_else(|| self.root(), Err)?;
        take_key(&mut root, "version");
        Ok(root)
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    fn root(&self) -> Result<Node<'_>, Fault> {
        let table = DeTable::parse(&self.text).map_err(|error| self.parser_fault(&error))?;
        Ok(Spanned::new(table.span(), DeValue::Table(table.into_inner())))
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Fault> {
        self.decode(&mut self.root()?)
    }

    /// The fault of a file whose `version` is above `newest`. It is an error if the file has no version.
    pub fn is_too_new(&self, newest: i64) -> Result<Option<Fault>, Fault> {
        let version = take_key(&mut self.root()?, "version");
        let mut version = version
            .ok_or_else(|| Fault::new(&self.path, format!("missing field `version`; begin with version = {newest}")))?;
        let version: i64 = self.decode(&mut version)?;
        Ok((version > newest).then(|| Fault::new(&self.path, later_release(version))))
    }

    /// It corrects the letter case of the names in `node`.
    pub(crate) fn decode<T: DeserializeOwned>(&self, node: &mut Node) -> Result<T, Fault> {
        let mut respelt = 0;
        loop {
            let error = match T::deserialize(node.clone().into_deserializer()) {
                Ok(value) => return Ok(value),
                Err(error) => error,
            };
            let name_at = error.span().filter(|_| error.message().starts_with("unknown ") && respelt < RESPELLINGS_MAX);
            if !name_at.is_some_and(|span| lower_case(node, span.start)) {
                return Err(self.parser_fault(&error));
            }
            respelt += 1;
        }
    }

    /// On the line of a dotted key, in which a number stands for a place in an array.
    pub fn fault_of(&self, key: &str, cause: impl Display) -> Fault {
        self.root().map_or_else(|fault| fault, |root| self.fault_under(&root, key, cause))
    }

    /// The same below `node`. A key that is not written out is blamed on the nearest that is.
    pub(crate) fn fault_under(&self, mut node: &Node, key: &str, cause: impl Display) -> Fault {
        for part in key.split('.') {
            let child = match node.get_ref() {
                DeValue::Table(table) => {
                    table.iter().find(|it| it.0.get_ref().eq_ignore_ascii_case(part)).map(|it| it.1)
                }
                array => part.parse::<usize>().ok().and_then(|index| array.get(index)),
            };
            let Some(child) = child else { break };
            node = child;
        }
        self.fault_at(node.span().start, cause)
    }

    pub(crate) fn fault_at(&self, offset: usize, cause: impl Display) -> Fault {
        Fault::at(&self.path, self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count() as u64 + 1, cause)
    }

    fn parser_fault(&self, error: &toml::de::Error) -> Fault {
        let cause = error.message();
        error.span().map_or_else(|| Fault::new(&self.path, cause), |span| self.fault_at(span.start, cause))
    }
}

/// Removes a key from a table, whatever its letter case.
pub(crate) fn take_key<'a>(node: &mut Node<'a>, name: &str) -> Option<Node<'a>> {
    let DeValue::Table(table) = node.get_mut() else { return None };
    let key = table.keys().find(|key| key.get_ref().eq_ignore_ascii_case(name))?.clone();
    table.remove(&key)
}

/// Lowers the key or string that starts at `offset`, and returns whether that changed it.
fn lower_case(node: &mut Node, offset: usize) -> bool {
    let starts_there = node.span().start == offset;
    let lowered = |text: &str| Some(text.trim().to_lowercase()).filter(|lower| lower != text);
    match node.get_mut() {
        DeValue::String(text) if starts_there => lowered(text).map(|lower| *text = lower.into()).is_some(),
        DeValue::Array(items) => items.iter_mut().any(|item| lower_case(item, offset)),
        DeValue::Table(table) => {
            let key = table.keys().find(|key| key.span().start == offset).cloned();
            let lower =
                key.as_ref().and_then(|key| lowered(key.get_ref())).filter(|lower| !table.contains_key(lower.as_str()));
            match key
                .zip(lower)
                .and_then(|(key, lower)| Some((Spanned::new(key.span(), lower.into()), table.remove(&key)?)))
            {
                Some((key, value)) => table.insert(key, value).is_none(),
                None => table.iter_mut().any(|(_, value)| lower_case(value, offset)),
            }
        }
        _ => false,
    }
}

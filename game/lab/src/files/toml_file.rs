//! A TOML file that a person may have typed. Its faults name their lines, and names may be in any letter case.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue};
use unicode_normalization::UnicodeNormalization;

use super::any_case::{self, Node, take_key};
use super::fault::{Fault, later_release};
use super::text::{name_key, read_text};
use super::typed_toml;

/// The text of a TOML file, and the path that its faults name.
pub struct TomlFile {
    path: PathBuf,
    text: String,
}

impl TomlFile {
    pub const MEGABYTES_MAX: u64 = 1;

    pub fn new(path: &Path, text: String) -> Self {
        Self { path: path.to_owned(), text: typed_toml::strict(&text) }
    }

    fn open(path: &Path) -> Result<Self, Fault> {
        let text = read_text(path, Self::MEGABYTES_MAX).map_err(|error| Fault::new(path, error))?;
        // Some systems save an accent apart from its letter, and the font has only composed characters.
        Ok(Self::new(path, text.nfc().collect()))
    }

    /// The file at `name`, or else the one of that name among `shipped`.
    pub(crate) fn find(folder: &Path, name: &Path, shipped: &[(&str, &str)]) -> Result<Self, Fault> {
        let path = folder.join(name);
        match shipped.iter().find(|entry| name_key(&name.to_string_lossy()) == entry.0) {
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

    /// The top table without its `version`, which must be at most `newest`.
    pub(crate) fn versioned_root(&self, newest: i64) -> Result<Node<'_>, Fault> {
        if let Some(fault) = self.is_too_new(newest)? {
            return Err(fault);
        }
        let mut root = self.root()?;
        take_key(&mut root, "version");
        Ok(root)
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    fn root(&self) -> Result<Node<'_>, Fault> {
        let table = DeTable::parse(&self.text)
            .map_err(|error| self.fault_near(error.span().map(|span| span.start), error.message()))?;
        Ok(Spanned::new(table.span(), DeValue::Table(table.into_inner())))
    }

    /// Reads the whole file as a `T`.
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

    /// Reads `node` as a `T`, and leaves the names in it spelt as `T` spells them.
    pub(crate) fn decode<T: DeserializeOwned>(&self, node: &mut Node) -> Result<T, Fault> {
        any_case::decode(node).map_err(|error| self.fault_near(error.offset, error.cause))
    }

    /// A fault on the line of a dotted key, in which a number stands for a place in an array.
    pub fn fault_of(&self, key: &str, cause: impl Display) -> Fault {
        self.root().map_or_else(|fault| fault, |root| self.fault_under(&root, key, cause))
    }

    /// The same for a key below `node`. A key that is not written out is blamed on the nearest that is.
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

    fn fault_near(&self, offset: Option<usize>, cause: impl Display) -> Fault {
        match offset {
            Some(offset) => self.fault_at(offset, cause),
            None => Fault::new(&self.path, cause),
        }
    }
}

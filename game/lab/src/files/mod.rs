//! Reads what users have saved or typed, and says where it is wrong.

mod any_case;
pub(crate) mod delimited;
mod fault;
mod json;
pub(crate) mod sheet;
mod text;
mod toml_file;
mod typed_toml;

pub use fault::Fault;
pub use text::read_text;
pub use toml_file::TomlFile;

pub(crate) use any_case::{Node, take_key};
pub(crate) use json::{JsonLines, read_versioned, replace_json, write_json};
pub(crate) use text::{as_text_cell, checksum, name_key, whole_lines, write_new};

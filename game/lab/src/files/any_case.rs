//! Reads parsed TOML into a type in one pass, taking the names of fields and variants in any letter case.
//!
//! Only the type knows which strings are such names and which are the user's own text, so this is a deserializer:
//! serde tells it where a struct or an enum is due, and it lowers the name there. Likewise, where a number or a truth
//! value is due, it takes one that was typed in quotation marks. `toml` reads all plain values.

use std::borrow::Cow;
use std::fmt::Display;
use std::marker::PhantomData;
use std::slice::IterMut;

use serde::de::value::MapAccessDeserializer;
use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, IntoDeserializer, Visitor};
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::text::name_key;

/// A value, with its place in the text.
pub(crate) type Node<'a> = Spanned<DeValue<'a>>;

type Names = &'static [&'static str];

#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub(super) struct Error {
    pub(super) cause: String,
    /// Where the innermost key or value at fault starts in the text.
    pub(super) offset: Option<usize>,
}

impl de::Error for Error {
    fn custom<T: Display>(cause: T) -> Self {
        Self { cause: cause.to_string(), offset: None }
    }
}

impl From<toml::de::Error> for Error {
    fn from(error: toml::de::Error) -> Self {
        Self { cause: error.message().into(), offset: error.span().map(|span| span.start) }
    }
}

/// The names are lowered in `node` itself, so that it can be stored or merged afterwards.
pub(super) fn decode<T: DeserializeOwned>(node: &mut Node) -> Result<T, Error> {
    read(PhantomData, node)
}

/// Removes a key from a table, whatever its letter case.
pub(crate) fn take_key<'a>(node: &mut Node<'a>, name: &str) -> Option<Node<'a>> {
    let DeValue::Table(table) = node.get_mut() else { return None };
    let key = table.keys().find(|key| key.get_ref().eq_ignore_ascii_case(name))?.clone();
    table.remove(&key)
}

fn read<'de, S: DeserializeSeed<'de>>(seed: S, node: &mut Node<'de>) -> Result<S::Value, Error> {
    let start = node.span().start;
    seed.deserialize(AnyCase(node)).map_err(|error| Error { offset: error.offset.or(Some(start)), ..error })
}

/// `None` if `name` is right as it is. Some variants have capitals, such as the key `KeyW`.
fn lowered(name: &str, known: Names) -> Option<String> {
    (!known.contains(&name)).then(|| name_key(name))
}

/// Does nothing and returns false if the table has the key `name` already.
fn rename<'de>(table: &mut DeTable<'de>, key: &Spanned<DeString<'de>>, name: &str) -> bool {
    let is_free = !table.contains_key(name);
    if is_free && let Some(value) = table.remove(key) {
        table.insert(Spanned::new(key.span(), name.to_owned().into()), value);
    }
    is_free
}

/// Of a key that is given twice, one spelling stays as typed and is then reported as unknown.
fn lower_keys(table: &mut DeTable, known: Names) {
    for key in table.keys().cloned().collect::<Vec<_>>() {
        if let Some(name) = lowered(key.get_ref(), known) {
            rename(table, &key, &name);
        }
    }
}

/// Reads each key as a value of its own, because the keys of a map may be the variants of an enum.
fn read_table<'de, T>(
    table: &mut DeTable<'de>,
    visit: impl FnOnce(Entries<'_, 'de>) -> Result<T, Error>,
) -> Result<T, Error> {
    let typed: Vec<_> = table.keys().cloned().collect();
    let mut keys: Vec<_> =
        typed.iter().map(|key| Node::new(key.span(), DeValue::String(key.get_ref().clone()))).collect();
    let values: Vec<_> = table.iter_mut().map(|(_, value)| value).collect();
    let value = visit(Entries { keys: keys.iter_mut(), values: values.into_iter() })?;
    for (typed, key) in typed.iter().zip(&keys) {
        let name = key.get_ref().as_str().unwrap_or_default();
        if name != typed.get_ref() && !rename(table, typed, name) {
            return Err(Error { cause: format!("`{name}` is given twice"), offset: Some(typed.span().start) });
        }
    }
    Ok(value)
}

/// Takes the quotation marks off a number or a truth value. Other text stays, and is then reported as text.
fn unquote(value: &mut DeValue) {
    // Only a string with escapes is not borrowed from the file's text.
    let DeValue::String(Cow::Borrowed(text)) = *value else { return };
    if let Ok(truth) = name_key(text).parse() {
        *value = DeValue::Boolean(truth);
    } else if let Ok(number @ (DeValue::Integer(_) | DeValue::Float(_))) =
        DeValue::parse(text.trim()).map(Spanned::into_inner)
    {
        *value = number;
    }
}

macro_rules! deserialize_unquoted {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            unquote(self.0.get_mut());
            self.deserialize_any(visitor)
        }
    )*};
}

struct AnyCase<'a, 'de>(&'a mut Node<'de>);

impl<'de> Deserializer<'de> for AnyCase<'_, 'de> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.0.get_mut() {
            DeValue::Array(items) => visitor.visit_seq(Items(items.iter_mut())),
            DeValue::Table(table) => read_table(table, |entries| visitor.visit_map(entries)),
            _ => Ok(self.0.clone().into_deserializer().deserialize_any(visitor)?),
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: Names,
        visitor: V,
    ) -> Result<V::Value, Error> {
        if let DeValue::Table(table) = self.0.get_mut() {
            lower_keys(table, fields);
        }
        self.deserialize_any(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: Names,
        visitor: V,
    ) -> Result<V::Value, Error> {
        match self.0.get_mut() {
            DeValue::String(text) => {
                if let Some(lower) = lowered(text, variants) {
                    *text = lower.into();
                }
            }
            // A variant with a value, as in `{ key = "Space" }`.
            DeValue::Table(table) if table.len() == 1 => {
                lower_keys(table, variants);
                return read_table(table, |entry| visitor.visit_enum(MapAccessDeserializer::new(entry)));
            }
            _ => {}
        }
        Ok(self.0.clone().into_deserializer().deserialize_enum(name, variants, visitor)?)
    }

    /// TOML has no unit value. A variant without a value may be given an empty table or array.
    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.0.get_ref() {
            DeValue::Table(table) if table.is_empty() => visitor.visit_unit(),
            DeValue::Array(items) if items.is_empty() => visitor.visit_unit(),
            _ => self.deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &'static str, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    deserialize_unquoted! {
        deserialize_bool deserialize_f32 deserialize_f64
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64
    }

    serde::forward_to_deserialize_any! {
        i128 u128 char str string bytes byte_buf unit_struct seq tuple tuple_struct map identifier ignored_any
    }
}

struct Items<'a, 'de>(IterMut<'a, Node<'de>>);

impl<'de> de::SeqAccess<'de> for Items<'_, 'de> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        self.0.next().map(|item| read(seed, item)).transpose()
    }
}

struct Entries<'a, 'de> {
    keys: IterMut<'a, Node<'de>>,
    values: std::vec::IntoIter<&'a mut Node<'de>>,
}

impl<'de> de::MapAccess<'de> for Entries<'_, 'de> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        self.keys.next().map(|key| read(seed, key)).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        read(seed, self.values.next().expect("serde asks for a value only after its key"))
    }
}

//! The macro that declares the tuning files' tables.

/// Declares tables whose fields are all public, and required unless marked `#[serde(default)]`.
macro_rules! tables {
    ($($name:ident { $($(#[$mark:meta])* $field:ident: $type:ty),* $(,)? })*) => {$(
        #[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        #[non_exhaustive]
        pub struct $name { $($(#[$mark])* pub $field: $type),* }
    )*};
}
pub(crate) use tables;

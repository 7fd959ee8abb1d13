//! The sources that come with this crate. To add one, give it a file here and a line in [`SOURCES`].

pub(crate) mod eyetribe;
pub(crate) mod gp3;
pub(crate) mod udp;

use crate::SourceKind;

/// Every kind of source that can be chosen by name, in the order in which they are listed and searched.
pub const SOURCES: &[SourceKind] = &[gp3::KIND, eyetribe::KIND, udp::KIND];

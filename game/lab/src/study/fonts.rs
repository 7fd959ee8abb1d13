//! Which texts can be shown to a participant, in the game's fonts and the study's own.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use skrifa::{FontRef, MetadataProvider};
use toml::de::DeValue;
use unicode_bidi::{BidiClass, bidi_class};

use crate::files::{Fault, Node, TomlFile};

const MEGABYTES_MAX: u64 = 64;
/// The keys of steps and questionnaires under which there is text for the participant.
const SHOWN_KEYS: [&str; 11] =
    ["title", "text", "question", "accept", "decline", "closing", "lead", "items", "scale", "labels", "choices"];

#[derive(Default)]
pub(super) struct Fonts {
    /// The bytes of the study's own font.
    pub(super) own: Option<Arc<[u8]>>,
}

impl Fonts {
    pub(super) fn with_own(path: &Path) -> Result<Self, Fault> {
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|file| file.take((MEGABYTES_MAX << 20) + 1).read_to_end(&mut bytes));
        read.map_err(|error| Fault::new(path, error))?;
        match objection_to_font(&bytes) {
            Some(cause) => Err(Fault::new(path, cause)),
            None => Ok(Self { own: Some(bytes.into()) }),
        }
    }

    /// Finds a text under `node` that cannot be shown.
    pub(super) fn check(&self, file: &TomlFile, node: &Node) -> Result<(), Fault> {
        match node.get_ref() {
            DeValue::String(text) => {
                self.objection_to_text(text).map_or(Ok(()), |cause| Err(file.fault_at(node.span().start, cause)))
            }
            DeValue::Array(items) => items.iter().try_for_each(|item| self.check(file, item)),
            DeValue::Table(table) => {
                let is_shown = |key: &str| SHOWN_KEYS.iter().any(|shown| shown.eq_ignore_ascii_case(key.trim()));
                table.iter().filter(|(key, _)| is_shown(key.get_ref())).try_for_each(|(_, it)| self.check(file, it))
            }
            _ => Ok(()),
        }
    }

    fn objection_to_text(&self, text: &str) -> Option<String> {
        let named = |letter: char| format!("{letter:?} (U+{:04X})", u32::from(letter));
        if let Some(letter) = text.chars().find(|&letter| runs_right_to_left(letter)) {
            return Some(format!("{} runs from right to left, and the game cannot lay out such text", named(letter)));
        }
        let fonts = [zr_assets::TEXT_FONT, zr_assets::FALLBACK_FONT].into_iter().chain(self.own.as_deref());
        let charmaps: Vec<_> = fonts.flat_map(|bytes| FontRef::from_index(bytes, 0)).map(|it| it.charmap()).collect();
        let has_glyph = |letter| charmaps.iter().any(|map| map.map(letter).is_some_and(|glyph| glyph.to_u32() != 0));
        let missing = named(text.chars().find(|&letter| !is_always_allowed(letter) && !has_glyph(letter))?);
        Some(match self.own {
            Some(_) => format!("the study's font and the game's have no {missing}"),
            None => format!("the game's fonts have no {missing}; name a font that has it, with font = \"FILE.ttf\""),
        })
    }
}

fn objection_to_font(bytes: &[u8]) -> Option<String> {
    if bytes.len() as u64 > MEGABYTES_MAX << 20 {
        return Some(format!("it is larger than {MEGABYTES_MAX} MB"));
    }
    let Ok(font) = FontRef::from_index(bytes, 0) else {
        return Some("it is not a TrueType or OpenType font (.ttf, .otf or .ttc)".into());
    };
    if font.table_directory().table_records().iter().any(|table| font.table_data(table.tag()).is_none()) {
        return Some("the font is cut short or damaged".into());
    }
    let has_letters = font.charmap().has_map() && font.outline_glyphs().format().is_some();
    (!has_letters).then(|| "the font has no outlines of Unicode letters".into())
}

fn runs_right_to_left(letter: char) -> bool {
    use BidiClass::{AL, R, RLE, RLI, RLO};
    matches!(bidi_class(letter), R | AL | RLE | RLI | RLO)
}

/// The Latin letters that a study could always hold, and the spaces and joiners that need no glyph.
fn is_always_allowed(letter: char) -> bool {
    let is_latin = matches!(letter, '\0'..='\u{17f}' | '\u{218}'..='\u{21b}' | '\u{1ea0}'..='\u{1ef9}');
    let is_mark = matches!(letter, '–' | '—' | '‘'..='„' | '•' | '…' | '€');
    let is_blank = matches!(letter, '\u{2009}' | '\u{200b}'..='\u{200e}' | '\u{202f}' | '\u{2060}' | '\u{feff}');
    is_latin || is_mark || is_blank
}

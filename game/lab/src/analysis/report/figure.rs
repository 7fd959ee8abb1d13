//! A plot with its caption, for the page and for an SVG file.

use std::path::Path;

use maud::{Markup, html};
use zr_charts::Svg;

use crate::files::{self, Fault};

pub(super) const FOLDER: &str = "figures";
const NAME_CHARS_MAX: usize = 60;
/// A wider one takes a row of the page to itself.
const NARROW_MAX: f64 = 500.0;

pub(super) struct Figure {
    pub(super) caption: String,
    pub(super) svg: Svg,
}

impl Figure {
    /// A caption may hold a user's text, so only its plain letters and digits go into the name.
    fn file_name(&self, number: usize) -> String {
        let caption: String = self.caption.chars().take(NAME_CHARS_MAX).collect::<String>().to_ascii_lowercase();
        let words = caption.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        format!("{number:02}{}.svg", words.map(|word| format!("-{word}")).collect::<String>())
    }

    /// Writes its file under `out`, and returns what the page shows of it.
    pub(super) fn save(&self, out: &Path, number: usize) -> Result<Markup, Fault> {
        let folder = out.join(FOLDER);
        let name = self.file_name(number);
        std::fs::create_dir_all(&folder).map_err(|error| Fault::unwritable(&folder, error))?;
        files::write_new(&folder.join(&name), self.svg.document())?;
        Ok(html! {
            figure.wide[self.svg.size[0] > NARROW_MAX] {
                (self.svg.inline())
                figcaption { (self.caption) " " a href={ (FOLDER) "/" (name) } { "SVG" } }
            }
        })
    }
}

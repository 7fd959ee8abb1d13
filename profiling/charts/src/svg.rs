//! A finished picture, for a page or for a file of its own.

use maud::{Markup, html};

/// An SVG picture. It carries its own type and background, so it looks the same wherever it is put.
pub struct Svg {
    pub size: [f64; 2],
    /// What a screen reader says.
    pub label: String,
    pub marks: Markup,
}

impl Svg {
    /// For a page.
    pub fn inline(&self) -> Markup {
        self.element(None)
    }

    /// The text of an SVG file.
    pub fn document(&self) -> String {
        let text = self.element(Some("http://www.w3.org/2000/svg")).into_string();
        // XML forbids these, and a user's text may hold them.
        text.replace(|letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'), " ") + "\n"
    }

    fn element(&self, namespace: Option<&str>) -> Markup {
        let [width, height] = self.size;
        html! {
            svg xmlns=[namespace] width=(width) height=(height) viewBox={ "0 0 " (width) " " (height) } role="img"
                aria-label=(self.label) font-family="Helvetica, Arial, sans-serif" font-size="13" {
                rect width=(width) height=(height) fill="#fff" {}
                (self.marks)
            }
        }
    }
}

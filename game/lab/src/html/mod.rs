//! Pages that need no other file, no script and no network.

mod bars;
mod chart;

use maud::{DOCTYPE, Markup, PreEscaped, html};

pub(crate) use bars::{COLORS, bars};
pub(crate) use chart::{Axis, Chart};

pub(crate) fn page(title: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) " - Zombie Runner" }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body { h1 { (title) } (body) }
        }
    };
    page.into_string()
}

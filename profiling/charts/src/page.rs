//! The frame and the style sheet of a page.

use maud::{DOCTYPE, Markup, PreEscaped, html};

/// A whole HTML document, with `title` as its heading. The name of the `product` follows that in the browser's tab.
pub fn page(title: &str, product: Option<&str>, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) @if let Some(product) = product { " - " (product) } }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body { h1 { (title) } (body) }
        }
    };
    page.into_string()
}

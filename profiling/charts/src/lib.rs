//! HTML pages and SVG charts that need no other file, no script and no network.
//!
//! Make a [`Chart`] from two [`Axis`] values, draw marks on it, and put the markup into a [`page`].

mod chart;
mod page;

pub use chart::{Axis, COLORS, Chart};
pub use page::page;

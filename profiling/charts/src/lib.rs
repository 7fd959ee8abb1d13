//! HTML pages and SVG charts that need no other file, no script and no network.
//!
//! Make a [`Chart`] from two [`Axis`] values, draw marks on it, and put the markup into a [`page`].

mod axis;
mod chart;
mod page;
mod svg;

pub use axis::Axis;
pub use chart::{COLORS, Chart};
pub use page::page;
pub use svg::Svg;

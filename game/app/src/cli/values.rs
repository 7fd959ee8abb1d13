//! Parsers of the flags' values.

use std::ops::RangeInclusive;
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use zr_gaze::ScreenFraction;

use crate::store::limits;

pub(super) fn named<T>() -> impl TypedValueParser<Value = T>
where
    T: strum::VariantNames + FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse())
}

pub(super) fn within(range: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        text.parse().ok().filter(|number| range.contains(number)).ok_or(format!(
            "expected a number from {} to {}",
            range.start(),
            range.end()
        ))
    }
}

pub(super) fn size(text: &str) -> Result<[u32; 2], String> {
    let min = limits::WINDOW_PX.min as u32;
    let max = limits::WINDOW_PX.max as u32;
    let side = |text: &str| text.trim().parse().ok().filter(|side| (min..=max).contains(side));
    let size = text.split_once(['x', 'X']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    size.ok_or(format!("expected a size like 1280x720, each side from {min} to {max}"))
}

pub(super) fn size_mm(text: &str) -> Result<[f32; 2], String> {
    let side = |text: &str| within(50.0..=10_000.0)(text.trim()).map(|side| side as f32);
    let (width, height) = text.split_once(['x', 'X']).ok_or("expected millimetres, like 531x299")?;
    Ok([side(width)?, side(height)?])
}

pub(super) fn point(text: &str) -> Result<ScreenFraction, String> {
    let part = |text: &str| within(-10.0..=10.0)(text.trim()).map(|number| number as f32);
    let (x, y) = text.split_once(',').ok_or("expected two numbers, like 0.5,0.5")?;
    Ok(ScreenFraction { x: part(x)?, y: part(y)? })
}

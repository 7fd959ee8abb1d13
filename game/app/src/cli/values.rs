//! Parsers of the flags' values.

use std::ops::RangeInclusive;
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use zr_gaze::ScreenFraction;
use zr_rules::expedition::Edition;

pub const HOUR_S: f64 = 3600.0;
pub(super) const DAY_S: f64 = 24.0 * HOUR_S;

/// How each kind of tracker is written after `--gaze`.
pub(super) fn tracker_usage() -> String {
    zr_runtime::GazeChoice::kinds().map(|kind| kind.usage).collect::<Vec<_>>().join(", ")
}

pub(super) fn named<T>() -> impl TypedValueParser<Value = T>
where
    T: strum::VariantNames + FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse())
}

pub(super) fn edition() -> impl TypedValueParser<Value = Edition> {
    clap::value_parser!(u8).try_map(Edition::try_from)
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

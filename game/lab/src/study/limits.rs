//! Checks that a value in a study file is within its limits.

use std::fmt::Display;
use std::ops::RangeInclusive;

/// As much as a page holds.
pub(super) const TEXT_CHARS: usize = 1200;

/// The dotted key of a value that is not allowed, and why.
pub(super) type InvalidValue = (String, String);

/// A table of a study file that has limits beyond those of its types.
pub(super) trait Limits: serde::de::DeserializeOwned {
    fn check(&self) -> Result<(), InvalidValue>;
}

pub(super) fn require(holds: bool, key: impl Display, cause: impl Display) -> Result<(), InvalidValue> {
    if holds { Ok(()) } else { Err((key.to_string(), cause.to_string())) }
}

pub(super) fn within<T: PartialOrd + Display>(
    key: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<(), InvalidValue> {
    require(range.contains(&value), key, format_args!("{key} must be from {} to {}", range.start(), range.end()))
}

/// Whether the participant's screen has room for the text. Each line break counts as a whole line.
pub(super) fn fits_screen(key: &str, text: &str, chars_max: usize) -> Result<(), InvalidValue> {
    const LINE_CHARS: usize = 85;
    let mut lengths = text.trim().lines().map(|line| line.chars().count()).rev();
    let last = lengths.next().unwrap_or(0);
    let taken = last + lengths.map(|length| length.max(1).next_multiple_of(LINE_CHARS)).sum::<usize>();
    require(taken <= chars_max, key, format_args!("this text is too long for the screen; {chars_max} characters fit"))
}

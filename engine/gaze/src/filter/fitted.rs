//! Reads the files of numbers that the `fit` example writes.

/// The numbers of a fitted file, which follow the colon on each line that is not a comment.
pub(super) fn fitted_rows(text: &str) -> impl Iterator<Item = impl Iterator<Item = f32>> {
    let rows = text.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(':'));
    rows.map(|(_, numbers)| {
        numbers.split_whitespace().map(|number| number.parse().expect("the embedded file is tested"))
    })
}

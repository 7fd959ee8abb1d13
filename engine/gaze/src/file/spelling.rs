//! The ways in which programs, and spreadsheets in other languages, spell a number or a name.

/// Marks that only ever stand between groups of three digits.
const GROUP_MARKS: [char; 5] = [' ', '\u{a0}', '\u{202f}', '\'', '’'];

/// Reads a finite number. One point or comma is its decimal mark. If it has both, the first groups its thousands.
/// The error completes a sentence about the text.
pub(super) fn number(text: &str) -> Result<f64, &'static str> {
    let number = match text.parse::<f64>() {
        Ok(number) => Some(number),
        Err(_) => respelled(&text.chars().map(plain).collect::<String>())?.parse().ok(),
    };
    number.filter(|number| number.is_finite()).ok_or("is not a number")
}

/// Reads a number that its writer gave no decimals, so that a point or a comma in it may well group thousands.
pub(super) fn whole_number(text: &str) -> Result<f64, &'static str> {
    for mark in [',', '.'] {
        match ungrouped(text, &[mark]) {
            Some(digits) if text.matches(mark).count() > 1 => return number(&digits),
            Some(_) if text.contains(mark) => {
                return Err("may have decimals or a thousands separator; save the table with no such separators");
            }
            _ => {}
        }
    }
    number(text)
}

/// What tools write in place of a value that they do not have.
pub(super) fn is_missing(text: &str) -> bool {
    ["", ".", "nan", "na", "n/a", "#n/a", "none", "null"].iter().any(|word| text.eq_ignore_ascii_case(word))
}

/// A name or a keyword in lower case, without what may stand between its words.
pub(super) fn key(text: &str) -> String {
    let is_filler = |letter: char| letter.is_whitespace() || "_.\"#\0\u{feff}".contains(letter);
    text.chars().map(plain).filter(|&letter| !is_filler(letter)).flat_map(char::to_lowercase).collect()
}

/// The ASCII form of a typographer's minus, or of a full-width character from an East Asian keyboard.
pub(super) fn plain(letter: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    match letter {
        '−' => '-',
        '！'..='～' => char::from((u32::from(letter) - FULL_WIDTH_OFFSET) as u8),
        _ => letter,
    }
}

fn respelled(text: &str) -> Result<String, &'static str> {
    let Some(at) = text.rfind([',', '.']) else {
        return Ok(ungrouped(text, &GROUP_MARKS).unwrap_or_else(|| text.into()));
    };
    let whole = &text[..at];
    let mark = char::from(text.as_bytes()[at]);
    // A German spreadsheet reads 712.77087 as 71277087, and saves that as 71.277.087.
    if whole.contains(mark) && ungrouped(text, &[mark]).is_some() {
        return Err("has lost its decimal mark to a spreadsheet that took it for a thousands separator; \
                    use the file as it was exported");
    }
    let digits = ungrouped(whole, &GROUP_MARKS).or_else(|| ungrouped(whole, &[if mark == ',' { '.' } else { ',' }]));
    Ok(format!("{}.{}", digits.as_deref().unwrap_or(whole), &text[at + 1..]))
}

/// The text without the marks, if they part its digits into thousands.
fn ungrouped(text: &str, marks: &[char]) -> Option<String> {
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let mut groups = text.strip_prefix('-').unwrap_or(text).split(marks);
    let first = groups.next()?;
    let starts_well = (1..=3).contains(&first.len()) && is_digits(first) && !first.starts_with('0');
    (starts_well && groups.all(|group| group.len() == 3 && is_digits(group))).then(|| text.replace(marks, ""))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn what_could_be_misread_is_refused() {
        for text in ["1,23.4", "12 34", "1.2.3", "0,5,1", "1e999", "inf", "NaN", "-", ",", ""] {
            assert_eq!(number(text), Err("is not a number"), "{text}");
        }
        assert!(number("71.277.087").unwrap_err().contains("lost its decimal mark"));
        assert!(whole_number("1,080").unwrap_err().contains("thousands separator"));
    }

    #[test]
    fn whole_numbers_may_be_grouped_or_have_been_given_decimals() {
        let read = ["1.234.567", "1,234,567", "1 234 567", "1234567,0", "1,234,567.00"].map(whole_number);
        assert_eq!(read, [Ok(1_234_567.0); 5]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn every_language_spells_the_same_number(
            groups in "[1-9][0-9]{0,2}(_[0-9]{3}){0,3}",
            decimals in "[0-9]{1,5}",
            minus in prop::sample::select(&["-", "−"][..]),
            marks in prop::sample::select(&[["", ","], [",", "."], [".", ","], ["\u{a0}", ","], ["'", "."]][..]),
        ) {
            let meant: f64 = format!("-{}.{decimals}", groups.replace('_', "")).parse().unwrap();
            let written = format!("{minus}{}{}{decimals}", groups.replace('_', marks[0]), marks[1]);
            prop_assert_eq!(number(&written), Ok(meant));
        }
    }
}

//! Turns TOML as people save it, after a word processor, a web page or a chat has had it, into strict TOML.
//!
//! Only what TOML forbids is changed, and nothing inside a string or a comment. Every line keeps its number.

use toml_parser::Source;

const DOUBLE_QUOTES: [char; 7] = ['"', '“', '”', '„', '«', '»', '＂'];
const SINGLE_QUOTES: [char; 4] = ['\'', '‘', '’', '‚'];
const ZERO_WIDTH: [char; 5] = ['\u{200b}', '\u{200e}', '\u{200f}', '\u{2060}', '\u{feff}'];

pub(super) fn strict(text: &str) -> String {
    let text = text.split("\r\n").map(|lines| lines.replace('\r', "\n")).collect::<Vec<_>>().join("\r\n");
    let mut strict = String::with_capacity(text.len());
    let mut rest = text.as_str();
    while let Some(first) = rest.chars().next() {
        let length = if first == '#' || is_plain_string(rest) {
            copy(&rest[..token_length(rest)], &mut strict)
        } else if DOUBLE_QUOTES.contains(&first) {
            requote(rest, &DOUBLE_QUOTES, &mut strict)
        } else if SINGLE_QUOTES.contains(&first) {
            requote(rest, &SINGLE_QUOTES, &mut strict)
        } else if rest.starts_with("```") {
            // A Markdown fence, with the name of its language.
            rest.len() - rest.trim_start_matches('`').trim_start_matches(char::is_alphabetic).len()
        } else if let Some(truth) = truth_value(rest).filter(|_| strict.trim_end().ends_with('=')) {
            copy(truth, &mut strict)
        } else {
            strict.extend(plain(first));
            first.len_utf8()
        };
        rest = &rest[length..];
    }
    strict
}

fn copy(text: &str, strict: &mut String) -> usize {
    strict.push_str(text);
    text.len()
}

fn token_length(text: &str) -> usize {
    Source::new(text).lex().next().map_or(text.len(), |token| token.span().end())
}

/// Whether the text begins with a string that has TOML's own quotation marks at both ends.
fn is_plain_string(text: &str) -> bool {
    let is_quoted = |quote| text.starts_with(quote) && text[1..token_length(text)].ends_with(quote);
    is_quoted('"') || is_quoted('\'')
}

fn truth_value(text: &str) -> Option<&'static str> {
    ["true", "false"].into_iter().find(|truth| text.get(..truth.len()).is_some_and(|it| it.eq_ignore_ascii_case(truth)))
}

/// The character that was meant, outside a string.
fn plain(typed: char) -> Option<char> {
    match typed {
        // East Asian keyboards type a wide twin of each ASCII character.
        '！'..='～' => char::from_u32(u32::from(typed) - u32::from('！') + u32::from('!')),
        '−' | '–' => Some('-'),
        _ if ZERO_WIDTH.contains(&typed) => None,
        _ if typed.is_whitespace() && !typed.is_ascii() => Some(' '),
        _ => Some(typed),
    }
}

/// Copies the string at the start of `text` with the first of `quotes` around it, and gives its length as typed. One
/// that is not closed is copied as it is, for the parser to report.
fn requote(text: &str, quotes: &[char], strict: &mut String) -> usize {
    let marks = if starts_with_marks(text, quotes, 3).is_some() { 3 } else { 1 };
    let inner = starts_with_marks(text, quotes, marks).unwrap_or_default();
    let mut is_in_quotation = false;
    for (at, letter) in inner.char_indices() {
        if letter == '\n' && marks == 1 {
            return copy(&text[..text.len() - inner.len() + at], strict);
        }
        let after = starts_with_marks(&inner[at..], quotes, marks);
        if let Some(after) = after.filter(|after| !is_in_quotation && may_follow_a_string(after)) {
            let quote = quotes[0].to_string().repeat(marks);
            strict.extend([&quote, &inner[..at], &quote]);
            return text.len() - after.len();
        }
        // Double marks inside a string come in pairs. Single ones may be apostrophes.
        is_in_quotation ^= marks == 1 && quotes == DOUBLE_QUOTES && after.is_some();
    }
    copy(text, strict)
}

/// What follows so many quotation marks, if the text begins with them.
fn starts_with_marks<'a>(text: &'a str, quotes: &[char], count: usize) -> Option<&'a str> {
    (0..count).try_fold(text, |text, _| text.strip_prefix(quotes))
}

fn may_follow_a_string(text: &str) -> bool {
    text.chars().filter_map(plain).find(|&it| it != ' ' && it != '\t').is_none_or(|next| "\r\n,]}#=.".contains(next))
}

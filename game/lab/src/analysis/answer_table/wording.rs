//! Finds a question in a column's heading, which may also hold a lead, a number or a translation.

use unicode_normalization::UnicodeNormalization;

/// Far more than any heading has. It keeps a file that is no table from taking long.
const CHARS_MAX: usize = 4000;
/// These part a heading, as in `Lead [question]` or `3. Question / translation`.
const PART_ENDS: [char; 17] = ['\n', '[', ']', '(', ')', '/', '|', '?', '!', '.', ':', ';', '–', '—', '。', '¿', '¡'];

/// A text as its words in lower case, so that punctuation and spacing do not count.
pub(super) struct Wording {
    words: Vec<String>,
    /// The index of each word that begins a part, and the number of words, in rising order.
    part_starts: Vec<usize>,
}

impl Wording {
    pub(super) fn new(text: &str) -> Self {
        let text = text.nfkc().take(CHARS_MAX).collect::<String>().to_lowercase().replace(" - ", "\n");
        let mut words = Vec::new();
        let mut part_starts = vec![0];
        for part in text.split(PART_ENDS) {
            words.extend(part.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()).map(str::to_owned));
            part_starts.push(words.len());
        }
        part_starts.dedup();
        Self { words, part_starts }
    }

    /// Its letters and digits alone.
    pub(super) fn squeezed(&self) -> String {
        self.words.concat()
    }

    /// The same without a number in front, as in `1. Participant`.
    pub(super) fn unnumbered(&self) -> String {
        let is_numbered = self.words.len() > 1 && self.number_at(0).is_some();
        self.words[usize::from(is_numbered)..].concat()
    }

    /// Where the question ends, and how many words it has, if it makes up whole parts of this heading. Thus "I felt
    /// good" is not found in "I felt good at it".
    pub(super) fn find(&self, question: &Self) -> Option<(usize, usize)> {
        let length = Some(question.words.len()).filter(|&length| length > 0)?;
        let is_here =
            |&&start: &&usize| self.words[start..].starts_with(&question.words) && self.is_edge(start + length);
        self.part_starts.iter().rev().find(is_here).map(|start| (start + length, length))
    }

    /// The last number that is a part by itself, since a lead may have a number too.
    pub(super) fn number(&self) -> Option<usize> {
        self.part_starts.iter().rev().find_map(|&start| self.number_at(start))
    }

    fn number_at(&self, start: usize) -> Option<usize> {
        self.words.get(start).filter(|_| self.is_edge(start + 1))?.trim_start_matches('q').parse().ok()
    }

    fn is_edge(&self, word: usize) -> bool {
        self.part_starts.binary_search(&word).is_ok()
    }
}

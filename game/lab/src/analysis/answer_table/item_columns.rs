//! Finds the column of each item: by its number, by its wording, or else by the order of the columns.

use super::header::{Header, Heading};
use super::points::{Points, is_missing, number};
use super::wording::Wording;
use crate::files::name_key;
use crate::files::sheet::{Record, column_name, listed, quoted};
use crate::study::Questionnaire;

/// So many answers of a column are enough to tell what it holds.
const SAMPLE_MAX: usize = 200;

/// For each item, the columns that claim to be it.
type Claims = Vec<Vec<usize>>;

pub(super) struct ItemColumns {
    /// Only the items that are on a scale must have one.
    pub(super) columns: Vec<Option<usize>>,
    pub(super) note: Option<String>,
}

pub(super) struct ItemSearch<'a> {
    pub(super) header: &'a Header<'a>,
    pub(super) questionnaire: &'a Questionnaire,
    pub(super) points: &'a [Points],
}

impl ItemSearch<'_> {
    pub(super) fn find(&self) -> Result<ItemColumns, String> {
        let title = &self.questionnaire.name;
        let count = self.points.len();
        let named = self.claims(|heading| bare_number(&heading.text));
        let worded = self.by_wording();
        let numbered = self.claims(|heading| heading.wording.number());
        let taken = |claims: &Claims, note| {
            Ok(ItemColumns { columns: claims[..count].iter().map(|it| it.first().copied()).collect(), note })
        };
        if self.misfit(&named).is_none() {
            return taken(&named, None);
        }
        let Some(unworded) = self.misfit(&worded) else { return taken(&worded, None) };
        let agrees = worded
            .iter()
            .zip(&numbered)
            .all(|(worded, numbered)| numbered.iter().all(|it| worded.is_empty() || worded.contains(it)));
        let has_names = named.iter().any(|columns| !columns.is_empty());
        if self.misfit(&numbered).is_none() && agrees {
            return taken(
                &numbered,
                Some(format!("the numbers in the headings were taken for those of {title}'s items")),
            );
        }
        if worded.iter().any(|columns| !columns.is_empty()) {
            return Err(self.misworded(unworded, &worded[unworded]));
        }
        match self.misfit(&named) {
            Some(item) if has_names => Err(self.misnamed(item, &named[item])),
            _ => self.in_order(),
        }
    }

    /// Whether the table seems to be about something else altogether, like a list of the participants' ages.
    pub(super) fn is_foreign(&self) -> bool {
        let has_claims = |claims: Claims| claims.iter().any(|columns| !columns.is_empty());
        let is_claimed = has_claims(self.by_wording()) || has_claims(self.claims(|it| bare_number(&it.text)));
        let scored = self.scored().count();
        !is_claimed && self.header.questions().count() != scored && 2 * self.holding_answers().len() < scored
    }

    fn scored(&self) -> impl Iterator<Item = usize> {
        (0..self.points.len()).filter(|&item| self.points[item].ends().is_some())
    }

    /// There is a place for one item too many, which gives away a longer questionnaire.
    fn claims(&self, number_of: impl Fn(&Heading) -> Option<usize>) -> Claims {
        let mut claims = vec![Vec::new(); self.points.len() + 1];
        for (column, heading) in self.header.questions() {
            if let Some(columns) = number_of(heading).and_then(|number| claims.get_mut(number.checked_sub(1)?)) {
                columns.push(column);
            }
        }
        claims
    }

    /// A lead stands before its question, so of the items in one heading the last counts, and then the longest.
    fn by_wording(&self) -> Claims {
        let questions: Vec<_> = self.questionnaire.items.iter().map(|item| Wording::new(&item.text)).collect();
        self.claims(|heading| {
            let found = (1..).zip(&questions).filter_map(|(number, it)| Some((heading.wording.find(it)?, number)));
            found.max().map(|it| it.1)
        })
    }

    /// The index of an item that has a column too many, or else of one that lacks its column.
    fn misfit(&self, claims: &Claims) -> Option<usize> {
        let crowded = (0..claims.len()).find(|&item| claims[item].len() > usize::from(item < self.points.len()));
        crowded.or_else(|| self.scored().find(|&item| claims[item].is_empty()))
    }

    fn misnamed(&self, item: usize, columns: &[usize]) -> String {
        let number = item + 1;
        let has = format!("{} has the items 1 to {}", self.questionnaire.name, self.points.len());
        match columns {
            [] => format!("no column is named {number}; {has}"),
            [_] => format!("a column is named {number}, but {has}; is it another questionnaire's table?"),
            _ => format!("two columns are named {number} ({}); remove or rename one", letters(columns)),
        }
    }

    fn misworded(&self, item: usize, columns: &[usize]) -> String {
        let text = &self.questionnaire.items[item].text;
        let what = format!("item {} of {}, {text:?}", item + 1, self.questionnaire.name);
        if columns.is_empty() {
            format!("no column is headed by {what}, though other items are there; word its heading as the item is")
        } else if self.questionnaire.items.iter().filter(|other| other.text == *text).count() > 1 {
            format!(
                "{what}, is worded like another, so head the columns {} with their items' numbers",
                letters(columns)
            )
        } else {
            format!("the columns {} are all headed by {what}; give each condition a row of its own", letters(columns))
        }
    }

    fn in_order(&self) -> Result<ItemColumns, String> {
        let title = &self.questionnaire.name;
        let scored: Vec<_> = self.scored().collect();
        let (filled, empty): (Vec<_>, Vec<_>) =
            self.header.questions().map(|it| it.0).partition(|&column| self.sample(column).next().is_some());
        let holding = self.holding_answers();
        let (items, found) = if filled.len() == self.points.len() {
            ((0..filled.len()).collect(), filled)
        } else if holding.len() == scored.len() && !scored.is_empty() {
            (scored, holding)
        } else {
            return Err(self.miscounted(&filled, &holding));
        };
        let first = found[0];
        let last = found[found.len() - 1];
        if let Some(&gap) = empty.iter().find(|column| (first..last).contains(column)) {
            return Err(format!(
                "the items of {title} can be told only by their order, but column {} among them is empty; delete it \
                 if it is no item, or else head the items' columns 1, 2 and so on",
                self.header.described(gap)
            ));
        }
        let mut columns = vec![None; self.points.len()];
        for (item, column) in items.into_iter().zip(found) {
            columns[item] = Some(column);
        }
        let note = format!(
            "no heading has the number or the wording of an item of {title}, so the columns from {} to {} were taken \
             for its items in order; check that the form asks them in that order",
            self.header.described(first),
            self.header.described(last)
        );
        Ok(ItemColumns { columns, note: Some(note) })
    }

    fn miscounted(&self, filled: &[usize], holding: &[usize]) -> String {
        let needed = self.scored().count();
        let mut cause = format!(
            "no heading has the number or the wording of an item of {}, and the columns cannot be taken in order: it \
             has {needed} items on a scale, but the columns that hold such answers are {}",
            self.questionnaire.name,
            holding.len()
        );
        if let [first, .., last] = holding {
            cause += &format!(", from {} to {}", self.header.described(*first), self.header.described(*last));
        }
        cause += "; head the items' columns 1, 2 and so on";
        let others: Vec<_> = filled.iter().filter(|column| !holding.contains(column)).collect();
        if holding.len() < needed
            && filled.len() >= needed
            && let Some(&&column) = others.get(others.len() / 2)
            && let Some(record) = self.sample(column).next()
            && let Some(Err(why)) = self.scored().next().map(|item| self.points[item].read(record.text(column)))
        {
            cause += &format!(
                ". Among the others, {} holds {}, {why}",
                record.cell_name(column),
                quoted(record.text(column))
            );
        }
        cause
    }

    /// The columns in which at least half of what is written could be an answer. One slip does not hide an item.
    fn holding_answers(&self) -> Vec<usize> {
        let mut scales: Vec<_> = self.points.iter().collect();
        scales.dedup();
        let holds_answers = |&column: &usize| {
            let is_answer = |record: &&Record| scales.iter().any(|points| points.is_plausible(record.text(column)));
            2 * self.sample(column).filter(is_answer).count() >= self.sample(column).count().max(1)
        };
        self.header.questions().map(|it| it.0).filter(holds_answers).collect()
    }

    /// The first rows that have something in this column.
    fn sample(&self, column: usize) -> impl Iterator<Item = &Record> {
        let top = self.header.body.iter().take(10 * SAMPLE_MAX);
        top.filter(move |record| !is_missing(record.text(column))).take(SAMPLE_MAX)
    }
}

/// The number of a heading like `7`, `Q7` or `item_7`. R puts an X before a number.
fn bare_number(heading: &str) -> Option<usize> {
    let heading = name_key(heading);
    let bare = ["item", "q", "x"].iter().find_map(|prefix| heading.strip_prefix(prefix)).unwrap_or(&heading);
    number(bare.trim_start_matches([' ', '_'])).filter(|number| number.fract() == 0.0).map(|number| number as usize)
}

fn letters(columns: &[usize]) -> String {
    listed(columns.iter().copied().map(column_name))
}

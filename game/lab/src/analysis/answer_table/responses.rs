//! Reads the rows below a header as participants' answers, and notes each that it leaves out or doubts.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

use super::header::{Header, HeaderSearch};
use super::item_columns::{ItemColumns, ItemSearch};
use super::points::{INTENSITIES, Points, is_missing, number};
use crate::files::sheet::{Record, Sheet, listed, quoted};
use crate::files::{Fault, name_key};
use crate::study::{Answer, Questionnaire};

/// The condition of a table that names none, and of a study's steps outside any block.
const NO_CONDITION: &str = "all";
const TOTALS: [&str; 7] = ["total", "totals", "grand total", "sum", "mean", "average", "median"];
/// These could be somebody's initials or name, unless a row of totals stands above.
const SPREADS: [&str; 8] = ["sd", "stdev", "se", "sem", "n", "count", "min", "max"];

pub(crate) struct Row {
    pub(crate) participant: String,
    pub(crate) condition: String,
    pub(crate) answers: Vec<Option<Answer>>,
}

/// Why a row gets a note.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
enum Remark {
    #[strum(to_string = "left out as Markdown")]
    Markdown,
    #[strum(to_string = "left out as totals")]
    Totals,
    #[strum(to_string = "left out as a preview or test of the form")]
    Preview,
    #[strum(to_string = "left out for having no answers")]
    Empty,
    #[strum(to_string = "unfinished, and scored as far as answered")]
    Unfinished,
}

/// What has been read of a file so far.
pub(super) struct Responses {
    pub(super) rows: Vec<Row>,
    pub(super) notes: Vec<String>,
    /// For each item.
    points: Vec<Points>,
    /// Where each participant's row for each condition stands.
    places: HashMap<(String, String), String>,
}

/// One header with the rows below it.
struct Table<'a> {
    sheet: &'a Sheet,
    header: &'a Header<'a>,
    item_columns: Vec<Option<usize>>,
}

impl Responses {
    pub(super) fn read(
        path: &Path,
        sheets: &[Sheet],
        search: &HeaderSearch,
        questionnaire: &Questionnaire,
    ) -> Result<Self, Fault> {
        let points = questionnaire.items.iter().map(Points::of).collect();
        let mut read = Self { rows: vec![], notes: vec![], points, places: HashMap::new() };
        let mut passed_over = Vec::new();
        for sheet in sheets.iter().filter(|sheet| !sheet.records.is_empty()) {
            passed_over.extend(read.add_sheet(sheet, search, questionnaire)?.map(|why| (sheet.records.len(), why)));
        }
        if read.rows.is_empty() {
            // The longest sheet is the likeliest to have been meant.
            let why = passed_over.into_iter().rev().max_by_key(|it| it.0).map(|it| it.1);
            let notes: String = read.notes.iter().map(|note| format!("\n{note}")).collect();
            return Err(why.unwrap_or_else(|| Fault::new(path, format!("it has no rows of answers{notes}"))));
        }
        spell_conditions_alike(&mut read.rows);
        let left_out = |(_, why): (usize, Fault)| format!("{}: left out {}", path.display(), why.cause());
        read.notes.extend(passed_over.into_iter().map(left_out));
        let mut seen = HashSet::new();
        read.notes.retain(|note| seen.insert(note.clone()));
        Ok(read)
    }

    /// Gives the reason if the sheet is no table of these answers. That is a fault only if no other sheet is one.
    fn add_sheet(
        &mut self,
        sheet: &Sheet,
        search: &HeaderSearch,
        questionnaire: &Questionnaire,
    ) -> Result<Option<Fault>, Fault> {
        if sheet.is_hidden {
            return Ok(Some(sheet.fault("it is hidden")));
        }
        let Some(index) = search.row_among(&sheet.records) else { return Ok(Some(search.not_found(sheet))) };
        let mut header = search.read(sheet, &sheet.records, index)?;
        let mut is_first = true;
        loop {
            if !header.body.is_empty() {
                let items = ItemSearch { header: &header, questionnaire, points: &self.points };
                let ItemColumns { columns, note } = match items.find().map_err(|it| sheet.fault_at(header.record, it)) {
                    Err(fault) if is_first && items.is_foreign() => return Ok(Some(fault)),
                    found => found?,
                };
                self.notes.extend(note.map(|note| sheet.fault(note).to_string()));
                self.add_table(&Table { sheet, header: &header, item_columns: columns })?;
            }
            if header.rest.is_empty() {
                return Ok(None);
            }
            header = search.read(sheet, header.rest, 0)?;
            is_first = false;
        }
    }

    fn add_table(&mut self, table: &Table) -> Result<(), Fault> {
        let Table { sheet, header, .. } = table;
        let finished = header.metadata("finished");
        let channel = header.metadata("distributionchannel");
        let mut remarks = BTreeMap::<Remark, Vec<u64>>::new();
        let mut kept = Vec::new();
        for record in header.body {
            let reads = |column: Option<usize>, words: [&str; 2]| {
                column.is_some_and(|column| words.iter().any(|word| record.text(column).eq_ignore_ascii_case(word)))
            };
            let left_out = table.left_out(record, remarks.contains_key(&Remark::Totals));
            let left_out = left_out.or(reads(channel, ["preview", "test"]).then_some(Remark::Preview));
            if let Some(remark) = left_out.or(reads(finished, ["0", "false"]).then_some(Remark::Unfinished)) {
                remarks.entry(remark).or_default().push(record.row);
            }
            if left_out.is_none() {
                self.add_row(table, record).map_err(|cause| sheet.fault_at(record, cause))?;
                kept.push(record);
            }
        }
        let mut notes = table.assumptions(&kept, &self.points);
        for (remark, rows) in remarks {
            let plural = if rows.len() == 1 { "" } else { "s" };
            notes.push(format!("{remark}: row{plural} {}", listed(rows.iter().map(u64::to_string))));
        }
        self.notes.extend(notes.into_iter().map(|note| sheet.fault(note).to_string()));
        Ok(())
    }

    fn add_row(&mut self, table: &Table, record: &Record) -> Result<(), String> {
        let row = table.row(record, &self.points)?;
        let key = (name_key(&row.participant), name_key(&row.condition));
        if let Some(first) = self.places.insert(key, table.sheet.place(record)) {
            let cure = match table.header.condition {
                Some(_) => "delete the one that does not count",
                None => "no heading starts with \"condition\", so add that column, or name it with --condition-column",
            };
            let Row { participant, condition, .. } = row;
            return Err(format!(
                "{} already has a row for {}, on {first}; {cure}",
                quoted(&participant),
                quoted(&condition)
            ));
        }
        self.rows.push(row);
        Ok(())
    }
}

/// Each condition gets its commonest spelling, or else the first, so that one slip does not rename it.
fn spell_conditions_alike(rows: &mut [Row]) {
    let mut counts = HashMap::<&str, usize>::new();
    for row in rows.iter() {
        *counts.entry(&row.condition).or_default() += 1;
    }
    let mut spellings = HashMap::<String, String>::new();
    for Row { condition, .. } in rows.iter() {
        let best = spellings.entry(name_key(condition)).or_insert_with(|| condition.clone());
        if counts[condition.as_str()] > counts[best.as_str()] {
            best.clone_from(condition);
        }
    }
    for row in rows {
        row.condition.clone_from(&spellings[&name_key(&row.condition)]);
    }
}

impl Table<'_> {
    fn left_out(&self, record: &Record, is_below_totals: bool) -> Option<Remark> {
        let first = record.filled().next().unwrap_or_default();
        let participant = record.text(self.header.participant);
        let label = name_key(if participant.is_empty() { first } else { participant });
        let label = label.trim_end_matches(':');
        let is_rule = first.contains("--") && record.cells.as_slice().chars().all(|it| it == '-' || it == ':');
        if first.starts_with("```") || is_rule {
            Some(Remark::Markdown)
        } else if TOTALS.contains(&label) || is_below_totals && SPREADS.contains(&label) {
            Some(Remark::Totals)
        } else {
            let is_empty = self.item_columns.iter().flatten().all(|&column| is_missing(record.text(column)));
            // A row that was saved with another separator is one cell, and its answers must not be lost.
            (is_empty && self.check_width(record).is_ok()).then_some(Remark::Empty)
        }
    }

    /// In a text file, a separator too many or too few moves answers into the wrong columns.
    fn check_width(&self, record: &Record) -> Result<(), &'static str> {
        if self.sheet.name.is_some() {
            Ok(())
        } else if record.cells.iter().skip(self.header.headings.len()).any(|cell| !cell.is_empty()) {
            Err("the row has more cells than the header")
        } else if self.item_columns.iter().flatten().any(|&column| column >= record.cells.len()) {
            Err("the row ends before its last item; a blank answer still needs its separator")
        } else {
            Ok(())
        }
    }

    fn row(&self, record: &Record, points: &[Points]) -> Result<Row, String> {
        self.check_width(record)?;
        let name = |column, what| match record.text(column) {
            "" => Err(format!("{} names no {what}", record.cell_name(column))),
            name => Ok(name.to_owned()),
        };
        let participant = name(self.header.participant, "participant")?;
        let condition = self.header.condition.map_or(Ok(NO_CONDITION.into()), |column| name(column, "condition"))?;
        let answer = |((number, points), column): ((usize, &Points), &Option<usize>)| {
            let Some(column) = *column else { return Ok(None) };
            points.read(record.text(column)).map_err(|why| {
                let cell = record.cell_name(column);
                let text = quoted(record.text(column));
                format!("{cell} (participant {}, item {number}) holds {text}, {why}", quoted(&participant))
            })
        };
        let answers = (1..).zip(points).zip(&self.item_columns).map(answer).collect::<Result<_, _>>()?;
        Ok(Row { participant, condition, answers })
    }

    /// What was taken for granted in reading these rows.
    fn assumptions(&self, records: &[&Record], points: &[Points]) -> Vec<String> {
        let cells = || {
            let items = points.iter().zip(&self.item_columns).filter_map(|(points, column)| Some((points, (*column)?)));
            items.flat_map(|(points, column)| records.iter().map(move |record| (points, record.text(column))))
        };
        let mut notes = Vec::new();
        if self.header.condition.is_none() {
            notes.push(format!(
                "no heading starts with \"condition\", so all rows are of one condition, {NO_CONDITION:?}; if a column \
                 does hold it, name that with --condition-column"
            ));
        }
        let is_label = |text: &str| !is_missing(text) && !text.contains(char::is_numeric);
        if cells().any(|(points, text)| points.has_usual_labels && is_label(text)) {
            notes.push(format!(
                "the questionnaire has no labels, so its points were taken to be: {}",
                INTENSITIES.join(", ")
            ));
        }
        let codes = cells().filter(|cell| self.header.is_qualtrics && cell.0.starts_below_codes());
        if codes.filter_map(|cell| number(cell.1)).reduce(f64::min).is_some_and(|least| least >= 1.0) {
            notes.push(
                "the scores may be too high: Qualtrics numbers its choices from 1, the questionnaire's scale starts \
                 lower, and no answer is below 1; export labels instead of values, or check the recoded values"
                    .into(),
            );
        }
        notes
    }
}

//! Finds a table's headings, and the columns that say whose answers a row holds and under which condition.

use super::wording::Wording;
use crate::files::Fault;
use crate::files::sheet::{HEADER_ROW_MAX, Record, Sheet, column_name, listed, quoted};
use crate::study::Questionnaire;

const HEADING_LINES_MAX: usize = 20;
const COLUMNS_MAX: usize = 16_384;
/// Columns that Google Forms and Qualtrics add. Some hold small numbers, which would pass for answers.
const METADATA: &str = "timestamp emailaddress username score totalscore startdate enddate status ipaddress progress \
    durationinseconds finished recordeddate responseid recipientlastname recipientfirstname recipientemail \
    externalreference locationlatitude locationlongitude distributionchannel userlanguage qrecaptchascore";

/// How the headings of two columns start. `None` stands for the words `participant` and `condition`.
#[derive(Clone, Debug, Default)]
pub struct ColumnNames {
    pub participant: Option<String>,
    pub condition: Option<String>,
}

pub(super) struct Heading {
    pub(super) text: String,
    pub(super) wording: Wording,
    /// The name that Qualtrics gives above the wording, such as `Q4_1`. In other tables it is the text again.
    id: String,
}

pub(super) struct Header<'a> {
    /// The first of its rows.
    pub(super) record: &'a Record,
    pub(super) headings: Vec<Heading>,
    pub(super) participant: usize,
    pub(super) condition: Option<usize>,
    pub(super) is_qualtrics: bool,
    /// The rows below it, down to where it is repeated.
    pub(super) body: &'a [Record],
    pub(super) rest: &'a [Record],
}

/// What a header is known by.
pub(super) struct HeaderSearch<'a> {
    names: &'a ColumnNames,
    /// The wording of each item that is on a scale.
    questions: Vec<Wording>,
}

impl<'a> HeaderSearch<'a> {
    pub(super) fn new(names: &'a ColumnNames, questionnaire: &Questionnaire) -> Self {
        let scored = questionnaire.items.iter().filter(|item| item.scale.is_some());
        Self { names, questions: scored.map(|item| Wording::new(&item.text)).collect() }
    }

    fn participant(&self) -> &str {
        self.names.participant.as_deref().unwrap_or("participant")
    }

    /// The first row that names the participant's column and has room for the items, which a title has not. If none
    /// has room it is the widest, so that the missing item can be named.
    pub(super) fn row_among(&self, records: &[Record]) -> Option<usize> {
        let start = squeezed(self.participant());
        let names_participant = |record: &Record| record.filled().take(COLUMNS_MAX).any(|cell| starts(cell, &start));
        let room = |record: &Record| record.filled().count().min(self.questions.len().max(1) + 1);
        let top = records.iter().take(HEADER_ROW_MAX).enumerate();
        top.rev().filter(|it| room(it.1) > 1 && names_participant(it.1)).max_by_key(|it| room(it.1)).map(|it| it.0)
    }

    /// The fault of a sheet in which no row is a header.
    pub(super) fn not_found(&self, sheet: &Sheet) -> Fault {
        let top = sheet.records.iter().take(HEADER_ROW_MAX);
        let Some(widest) = top.rev().max_by_key(|record| record.filled().count()) else {
            return sheet.fault("it is empty");
        };
        let cells = widest.filled().filter(|cell| !is_metadata(cell));
        sheet.fault(format!(
            "no row names the columns, for no heading starts with {:?}; say how the participants' column starts, with \
             --participant-column. Row {} has {}",
            self.participant(),
            widest.row,
            listed(cells.map(quoted))
        ))
    }

    /// Reads the header that the row at `index` is a part of.
    pub(super) fn read<'r>(&self, sheet: &Sheet, records: &'r [Record], index: usize) -> Result<Header<'r>, Fault> {
        let with_ids = [index.saturating_sub(1), index].into_iter().find(|&first| has_wording_below(&records[first..]));
        let first = with_ids.unwrap_or(index);
        let last = first + usize::from(with_ids.is_some());
        let record = &records[first];
        let width = record.cells.len().max(records[last].cells.len());
        if width > COLUMNS_MAX {
            return Err(sheet.fault_at(record, format!("the table has more than {COLUMNS_MAX} columns")));
        }
        let headings: Vec<_> = (0..width).map(|it| Heading::new(record.text(it), records[last].text(it))).collect();
        let column = |what, start: &Option<String>| {
            self.column(&headings, what, start.as_deref()).map_err(|cause| sheet.fault_at(record, cause))
        };
        let participant = column("participant", &self.names.participant)?.ok_or_else(|| self.not_found(sheet))?;
        let condition = column("condition", &self.names.condition)?;
        if condition == Some(participant) {
            let cause = format!("column {} cannot name both participant and condition", column_name(participant));
            return Err(sheet.fault_at(record, cause));
        }
        let has_import_ids = records.get(last + 1).is_some_and(is_import_ids);
        let below = &records[last + 1 + usize::from(has_import_ids)..];
        // Tables that were pasted one below another each bring their header.
        let is_repeat = |row: &Record| {
            let is_there = |column| row.filled().any(|cell| cell.eq_ignore_ascii_case(record.text(column)));
            is_there(participant) && condition.is_none_or(is_there)
        };
        let (body, rest) = below.split_at(below.iter().position(is_repeat).unwrap_or(below.len()));
        let is_qualtrics = with_ids.is_some() || has_import_ids || headings.iter().any(|it| it.is_named("responseid"));
        Ok(Header { record, headings, participant, condition, is_qualtrics, body, rest })
    }

    /// The one column whose heading is the `given` name or else starts with it. A name that was given must be there.
    fn column(&self, headings: &[Heading], what: &str, given: Option<&str>) -> Result<Option<usize>, String> {
        let name = given.unwrap_or(what);
        let start = squeezed(name);
        let is_item = |heading: &Heading| self.questions.iter().any(|it| heading.wording.find(it).is_some());
        let mut found: Vec<_> = (0..headings.len()).filter(|&column| headings[column].is_named(&start)).collect();
        if found.is_empty() {
            let fits = |it: &Heading| (starts(&it.id, &start) || starts(&it.text, &start)) && !is_item(it);
            found.extend((0..headings.len()).filter(|&column| fits(&headings[column])));
        }
        match found[..] {
            [] if given.is_some() => {
                let all = headings.iter().filter(|it| it.is_question()).map(|it| quoted(&it.text));
                Err(format!("no heading starts with {name:?}, as --{what}-column says; there are {}", listed(all)))
            }
            [] | [_] => Ok(found.pop()),
            _ => Err(format!(
                "the columns {} all start with {name:?}; rename the others, or give more of the right heading with \
                 --{what}-column",
                listed(found.iter().map(|&column| described(headings, column)))
            )),
        }
    }
}

impl Header<'_> {
    /// The columns that may hold an item.
    pub(super) fn questions(&self) -> impl Iterator<Item = (usize, &Heading)> {
        let is_taken = |column| column == self.participant || Some(column) == self.condition;
        self.headings.iter().enumerate().filter(move |(column, heading)| !is_taken(*column) && heading.is_question())
    }

    /// One of the columns that Qualtrics adds.
    pub(super) fn metadata(&self, name: &str) -> Option<usize> {
        self.headings.iter().position(|heading| self.is_qualtrics && heading.is_named(name))
    }

    pub(super) fn described(&self, column: usize) -> String {
        described(&self.headings, column)
    }
}

impl Heading {
    fn new(id: &str, text: &str) -> Self {
        let text = if text.is_empty() { id } else { text };
        Self { text: text.into(), wording: Wording::new(text), id: id.into() }
    }

    fn is_named(&self, name: &str) -> bool {
        !name.is_empty() && (squeezed(&self.id) == name || self.wording.unnumbered() == name)
    }

    /// Qualtrics repeats a question's wording above the text that was typed beside "Other", and above its display order.
    fn is_question(&self) -> bool {
        let is_extra = self.id.ends_with("_TEXT") || self.id.ends_with("_DO") || self.id.contains("_DO_");
        !(self.text.is_empty() || is_metadata(&self.id) || is_extra)
    }
}

fn described(headings: &[Heading], column: usize) -> String {
    format!("{} ({})", column_name(column), quoted(&headings[column].text))
}

fn squeezed(text: &str) -> String {
    Wording::new(text).squeezed()
}

/// Any line of a heading may start so, for it may be in two languages. "Participant 7" is somebody's name, though.
fn starts(heading: &str, start: &str) -> bool {
    let fits = |text: String| text.strip_prefix(start).is_some_and(|rest| rest.parse::<u64>().is_err());
    let mut lines = heading.lines().take(HEADING_LINES_MAX).chain([heading]).map(Wording::new);
    !start.is_empty() && lines.any(|line| fits(line.squeezed()) || fits(line.unnumbered()))
}

fn is_metadata(heading: &str) -> bool {
    let name = squeezed(heading);
    METADATA.split(' ').any(|known| known == name)
}

/// The third of Qualtrics's header rows, which only its text files have.
fn is_import_ids(record: &Record) -> bool {
    record.filled().any(|cell| cell.starts_with('{') && cell.contains("ImportId"))
}

/// Whether these rows begin with Qualtrics's ids and its wording, such as `StartDate` above `Start Date`.
fn has_wording_below(records: &[Record]) -> bool {
    let [ids, wording, below @ ..] = records else { return false };
    let is_pair = |(id, text): (&str, &str)| is_metadata(id) && squeezed(id) == squeezed(text);
    let has_ids_width = ids.filled().count() >= wording.filled().count();
    ids.cells.iter().zip(&wording.cells).take(COLUMNS_MAX).any(is_pair)
        || has_ids_width && below.first().is_some_and(is_import_ids)
}

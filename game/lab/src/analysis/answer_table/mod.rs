//! Answers that were given on paper and typed into a spreadsheet.

use std::collections::HashMap;
use std::io::ErrorKind;
use std::path::Path;

use csv::StringRecord;
use serde::Serialize;

use super::statistics::Description;
use crate::files::{Fault, name_key, read_text};
use crate::study::{Answer, Item, Questionnaire, Scale};

const MEGABYTES_MAX: u64 = 16;
const HEADER_LINE_MAX: usize = 100;
const MISSING: [&str; 6] = ["", "na", "n/a", "#n/a", "nan", "null"];

/// Each row holds one participant's answers under one condition.
pub struct AnswerTable {
    pub(crate) path: std::path::PathBuf,
    pub(crate) questionnaire: Questionnaire,
    pub(crate) rows: Vec<Row>,
}

pub(crate) struct Row {
    pub(crate) participant: String,
    pub(crate) condition: String,
    pub(crate) answers: Vec<Option<Answer>>,
}

/// A component's mean under one condition, over the participants who answered at least one of the component's items.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct ComponentScore {
    #[serde(skip)]
    pub condition: String,
    #[serde(skip)]
    pub component: String,
    pub n: usize,
    pub mean: Option<f64>,
    pub se: Option<f64>,
}

struct Columns {
    participant: usize,
    condition: usize,
    /// Only those that the key scores must be there.
    items: Vec<Option<usize>>,
    count: usize,
}

impl AnswerTable {
    pub fn read(path: &Path, questionnaire: Questionnaire) -> Result<Self, Fault> {
        let text = read_text(path, MEGABYTES_MAX).map_err(|error| {
            let cure = if error.kind() == ErrorKind::InvalidData { "; save the table as CSV UTF-8" } else { "" };
            Fault::new(path, format!("{error}{cure}"))
        })?;
        let text = text.replace("\r\n", "\n").replace('\r', "\n") + "\n";
        let no_header = "no row names the columns participant and condition; expected a table saved as CSV";
        let (lines_above, separator) = find_header(&text).ok_or_else(|| Fault::new(path, no_header))?;
        let table = text.splitn(lines_above + 1, '\n').last().unwrap_or_default();
        let mut reader = reader(table, separator);
        let mut record = StringRecord::new();
        let mut columns = None;
        let mut rows = Vec::new();
        let mut spellings = HashMap::new();
        let mut lines = HashMap::new();
        while reader.read_record(&mut record).map_err(|error| Fault::new(path, error))? {
            let line = lines_above as u64 + reader.position().line() - 1;
            let at_line = |cause| Fault::at(path, line, cause);
            let Some(columns) = columns.as_ref().filter(|_| !is_header(&record)) else {
                columns = Some(Columns::find(&record, &questionnaire).map_err(at_line)?);
                continue;
            };
            if record.iter().all(str::is_empty) {
                continue;
            }
            let mut row = columns.row(&record, &questionnaire, line).map_err(at_line)?;
            row.condition = spellings.entry(name_key(&row.condition)).or_insert(row.condition).clone();
            if let Some(first) = lines.insert((name_key(&row.participant), row.condition.clone()), line) {
                let Row { participant, condition, .. } = row;
                return Err(at_line(format!("{participant:?} already has a row for {condition:?}, on line {first}")));
            }
            rows.push(row);
        }
        if rows.is_empty() {
            return Err(Fault::new(path, "it has no rows of answers"));
        }
        Ok(Self { path: path.to_owned(), questionnaire, rows })
    }

    /// The scores by condition, then in the key's order.
    pub fn scores(&self) -> Vec<ComponentScore> {
        let mut by_condition = std::collections::BTreeMap::<_, Vec<_>>::new();
        for row in &self.rows {
            by_condition.entry(&row.condition).or_default().push(self.questionnaire.score(&row.answers));
        }
        let mut scores = Vec::new();
        for (condition, people) in by_condition {
            for (index, component) in self.questionnaire.components.iter().enumerate() {
                let values: Vec<_> = people.iter().filter_map(|person| person[index]).collect();
                let Description { n, mean, se, .. } = Description::of(&values);
                scores.push(ComponentScore {
                    condition: condition.clone(),
                    component: component.name.clone(),
                    n,
                    mean,
                    se,
                });
            }
        }
        scores
    }
}

fn reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true).trim(csv::Trim::All).from_reader(text.as_bytes())
}

fn is_header(record: &StringRecord) -> bool {
    ["participant", "condition"].iter().all(|name| record.iter().any(|cell| cell.eq_ignore_ascii_case(name)))
}

/// How many lines stand above the header, and its separator.
fn find_header(text: &str) -> Option<(usize, u8)> {
    text.lines().take(HEADER_LINE_MAX).enumerate().find_map(|(index, line)| {
        let splits = |&separator: &u8| reader(line, separator).records().flatten().any(|record| is_header(&record));
        Some((index, [b',', b';', b'\t', b'|'].into_iter().find(splits)?))
    })
}

/// A spreadsheet may show 3 as 3.0 or 3,00.
fn whole_number(text: &str) -> Option<i16> {
    let number: f64 = name_key(text).replace(',', ".").replace('−', "-").parse().ok()?;
    Some(number as i16).filter(|&whole| f64::from(whole) == number)
}

/// A column's name in a spreadsheet: A, B, ... Z, AA.
fn column_name(index: usize) -> String {
    let letter = char::from(b'A' + (index % 26) as u8);
    if index < 26 { letter.into() } else { format!("{}{letter}", column_name(index / 26 - 1)) }
}

impl Columns {
    fn find(header: &StringRecord, questionnaire: &Questionnaire) -> Result<Self, String> {
        let name = |cell: &str| {
            let cell = name_key(cell);
            // R puts an X before a number.
            let bare = ["item", "q", "x"].iter().find_map(|prefix| cell.strip_prefix(prefix)).unwrap_or(&cell);
            whole_number(bare.trim_start_matches([' ', '_'])).map_or(cell.clone(), |number| number.to_string())
        };
        let names: Vec<_> = header.iter().map(name).collect();
        let column = |wanted: &str| match names.iter().filter(|name| *name == wanted).count() {
            0 | 1 => Ok(names.iter().position(|name| name == wanted)),
            _ => Err(format!("two columns are named {wanted}; remove or rename one")),
        };
        let title = &questionnaire.name;
        let count = questionnaire.items.len();
        let has = format!("{title} has the items 1 to {count}");
        let needed = |wanted: &str| column(wanted)?.ok_or(format!("no column is named {wanted}; {has}"));
        if column(&(count + 1).to_string())?.is_some() {
            return Err(format!("a column is named {}, but {has}; is it another questionnaire's table?", count + 1));
        }
        let item = |(number, item): (usize, &Item)| match item.scale {
            Some(_) => needed(&number.to_string()).map(Some),
            None => column(&number.to_string()),
        };
        let items = (1..).zip(&questionnaire.items).map(item).collect::<Result<_, _>>()?;
        Ok(Self { participant: needed("participant")?, condition: needed("condition")?, items, count: header.len() })
    }

    fn row(&self, record: &StringRecord, questionnaire: &Questionnaire, line: u64) -> Result<Row, String> {
        if record.iter().skip(self.count).any(|cell| !cell.is_empty()) {
            return Err("the row has more cells than the header".into());
        }
        if self.items.iter().flatten().any(|&column| column >= record.len()) {
            return Err("the row ends before its last item; a blank answer still needs its separator".into());
        }
        let text = |column| record.get(column).unwrap_or_default();
        let cell = |column| format!("cell {}{line}", column_name(column));
        let name = |column, what| match text(column) {
            "" => Err(format!("{} names no {what}", cell(column))),
            name => Ok(name.to_owned()),
        };
        let participant = name(self.participant, "participant")?;
        let condition = name(self.condition, "condition")?;
        let answer = |((number, item), column): ((usize, &Item), &Option<usize>)| {
            let given = column.filter(|&column| !MISSING.contains(&text(column).to_lowercase().as_str()));
            let Some(column) = given else { return Ok(None) };
            let Some(Scale { from, to, .. }) = item.scale else { return Ok(Some(Answer::Text(text(column).into()))) };
            let point = whole_number(text(column)).filter(|point| (from..=to).contains(point)).ok_or_else(|| {
                let shown: String = text(column).chars().take(40).collect();
                format!("{} (participant {participant:?}, item {number}) holds {shown:?}, which is off the scale of {from} to {to}", cell(column))
            })?;
            Ok(Some(Answer::Number(point)))
        };
        let answers = (1..).zip(&questionnaire.items).zip(&self.items).map(answer).collect::<Result<_, String>>()?;
        Ok(Row { participant, condition, answers })
    }
}

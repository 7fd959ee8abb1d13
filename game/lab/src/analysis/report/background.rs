//! The section on single questions, such as age and experience: those that are in no component.

use super::measures::entry;
use super::plots::Grouped;
use super::section::{Section, distinct};
use super::sheets::Sheet;
use super::table::{Table, row};
use crate::analysis::design::Design;
use crate::files::name_key;
use crate::study::{Answer, Item};

const METHOD: &str = "How often each answer was given, in finished questionnaires, to the questions that are in no component. Sliders and typed numbers are put into bins. Other typed answers are counted if they are short, and are otherwise only in the table of every answer.";
const BINS_MAX: usize = 11;
/// Typed answers are counted only if most are this short.
const TYPED_CHARS_MAX: usize = 30;
const OTHER: &str = "(other)";

/// One question, and its answers with their conditions.
struct Question<'a> {
    questionnaire: &'a str,
    number: usize,
    item: &'a Item,
    answers: Vec<(&'a str, &'a Answer)>,
}

/// The names of a histogram's bins, and the bin of each answer.
struct Bins {
    names: Vec<String>,
    of_answers: Vec<usize>,
}

pub(super) fn section(sheets: &[Sheet], design: &Design) -> Section {
    let mut table = Table::new("answer-counts", "Counts", "questionnaire,item,question,condition,answer,n").folded();
    let mut figures = Vec::new();
    for question in questions(sheets) {
        let Some(bins) = Bins::of(question.item, &question.answers.iter().map(|it| it.1).collect::<Vec<_>>()) else {
            continue;
        };
        let conditions = design.conditions(question.answers.iter().map(|it| it.0));
        let count = |bin: usize, condition: usize| {
            question
                .answers
                .iter()
                .zip(&bins.of_answers)
                .filter(|(answer, own)| answer.0 == conditions[condition] && **own == bin)
                .count()
        };
        for (condition, name) in conditions.iter().enumerate() {
            for (bin, answer) in bins.names.iter().enumerate() {
                table.add(row![
                    question.questionnaire,
                    question.number,
                    &question.item.text,
                    name,
                    answer,
                    count(bin, condition)
                ]);
            }
        }
        let caption = format!("{} {}: {}", question.questionnaire, question.number, question.item.text);
        figures.extend(
            Grouped { caption, x_title: "", y_title: "answers", groups: &bins.names, series: &conditions }
                .histogram(count),
        );
    }
    Section { title: "Single questions", method: METHOD, figures, tables: vec![table], ..Section::default() }
}

fn questions<'a>(sheets: &'a [Sheet]) -> Vec<Question<'a>> {
    let mut questions = Vec::<Question>::new();
    for sheet in sheets.iter().filter(|sheet| sheet.is_finished) {
        let questionnaire = sheet.questionnaire;
        for ((number, item), answer) in (1..).zip(&questionnaire.items).zip(sheet.answers) {
            let is_scored = questionnaire.components.iter().any(|component| component.items.contains(&number));
            let Some(answer) = answer.as_ref().filter(|_| !is_scored) else { continue };
            let is_same =
                |it: &&mut Question| (it.questionnaire, it.number, it.item) == (&questionnaire.name, number, item);
            match questions.iter_mut().find(is_same) {
                Some(question) => question.answers.push((&sheet.condition, answer)),
                None => questions.push(Question {
                    questionnaire: &questionnaire.name,
                    number,
                    item,
                    answers: vec![(&sheet.condition, answer)],
                }),
            }
        }
    }
    questions
}

fn text(answer: &Answer) -> String {
    match answer {
        Answer::Number(number) => number.to_string(),
        Answer::Text(text) => text.trim().to_owned(),
    }
}

impl Bins {
    fn of(item: &Item, answers: &[&Answer]) -> Option<Self> {
        let options = item.options();
        let texts: Vec<_> = answers.iter().map(|answer| text(answer)).collect();
        if (1..=BINS_MAX).contains(&options.len()) {
            let names =
                options.iter().map(|option| option.0.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
            let bin = |given: &String| options.iter().position(|option| name_key(&text(&option.1)) == name_key(given));
            return Some(Self::with_other(names, texts.iter().map(bin).collect()));
        }
        let numbers: Vec<_> =
            texts.iter().map(|text| text.parse::<f64>().ok().filter(|number| number.abs() < 1e9)).collect();
        if 2 * numbers.iter().flatten().count() > numbers.len() {
            return Some(Self::of_numbers(&numbers));
        }
        let are_short = 2 * texts.iter().filter(|text| text.chars().count() <= TYPED_CHARS_MAX).count() > texts.len();
        are_short.then(|| Self::of_texts(&texts))
    }

    /// Answers that have no bin share a last one.
    fn with_other(mut names: Vec<String>, bins: Vec<Option<usize>>) -> Self {
        let other = names.len();
        names.extend(bins.contains(&None).then(|| OTHER.into()));
        Self { names, of_answers: bins.into_iter().map(|bin| bin.unwrap_or(other)).collect() }
    }

    fn of_numbers(numbers: &[Option<f64>]) -> Self {
        let wholes: Vec<_> = numbers.iter().map(|number| number.map(|number| number.floor() as i64)).collect();
        let low = wholes.iter().flatten().copied().min().unwrap_or(0);
        let high = wholes.iter().flatten().copied().max().unwrap_or(0);
        let mut widths = (0..10).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)));
        let width = widths.find(|&width| high.div_euclid(width) - low.div_euclid(width) < BINS_MAX as i64).unwrap_or(1);
        let first = low.div_euclid(width);
        let name = |bin: i64| {
            if width == 1 { bin.to_string() } else { format!("{}–{}", bin * width, (bin + 1) * width - 1) }
        };
        let bins = wholes.iter().map(|whole| whole.map(|whole| (whole.div_euclid(width) - first) as usize));
        Self::with_other((first..=high.div_euclid(width)).map(name).collect(), bins.collect())
    }

    /// The commonest, whatever their letter case.
    fn of_texts(texts: &[String]) -> Self {
        let keys: Vec<_> = texts.iter().map(|text| name_key(text)).collect();
        let mut counts = Vec::<(String, usize)>::new();
        for key in &keys {
            *entry(&mut counts, key) += 1;
        }
        counts.sort_by_key(|count| std::cmp::Reverse(count.1));
        let names = distinct(counts.iter().take(BINS_MAX - 1).map(|count| count.0.as_str()));
        let bins = keys.iter().map(|key| names.iter().position(|name| name == key)).collect();
        Self::with_other(names, bins)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn binned(typed: &[&str]) -> Option<(String, Vec<usize>)> {
        let answers: Vec<_> = typed.iter().map(|&text| Answer::Text(text.into())).collect();
        Bins::of(&Item::default(), &answers.iter().collect::<Vec<_>>())
            .map(|bins| (bins.names.join(" "), bins.of_answers))
    }

    #[test]
    fn typed_ages_get_round_bins_and_short_words_are_counted_in_any_case() {
        assert_eq!(
            binned(&["19", "44 ", "twenty", "20.5"]),
            Some(("15–19 20–24 25–29 30–34 35–39 40–44 (other)".into(), vec![0, 5, 6, 1]))
        );
        assert_eq!(binned(&["Nurse", "Student", "student."]), Some(("student nurse".into(), vec![1, 0, 0])));
        assert_eq!(binned(&["It was rather hard to see anything in the fog"]), None);
    }
}

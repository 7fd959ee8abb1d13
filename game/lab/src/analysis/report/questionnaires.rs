//! Components by condition, and every answer as it was given.

use maud::html;

use super::bars::bars;
use super::measures::{Measures, entry};
use super::section::{Section, distinct};
use super::table::{Cell, Table, row};
use crate::analysis::answer_table::AnswerTable;
use crate::analysis::cohort::Cohort;
use crate::analysis::statistics::Description;
use crate::files::{Fault, name_key};
use crate::study::{Answer, Questionnaire, Status, Task};

const METHOD: &str = "A participant's component is the mean of those of its items that they answered. Bars are means over participants, with one standard error. Only finished questionnaires are scored. One that is asked again under the same condition is numbered: #1, #2.";

/// One participant's answers to one questionnaire on one occasion.
pub(super) struct Sheet<'a> {
    participant: String,
    condition: String,
    step: Option<usize>,
    questionnaire: &'a Questionnaire,
    answers: &'a [Option<Answer>],
    is_finished: bool,
}

/// Also returns warnings about names on paper that the study does not know.
pub(super) fn sheets<'a>(
    cohort: &'a Cohort,
    on_paper: &'a [AnswerTable],
) -> Result<(Vec<Sheet<'a>>, Vec<String>), Fault> {
    let mut sheets = Vec::new();
    let mut warnings = Vec::new();
    for person in &cohort.people {
        let asked = (1..).zip(person.steps()).filter_map(|(place, (step, outcome))| match &step.task {
            Task::Questionnaire(questionnaire) => Some((place, step.condition_or_all(), questionnaire, outcome)),
            _ => None,
        });
        let asked: Vec<_> = asked.collect();
        for &(place, condition, questionnaire, outcome) in &asked {
            // Occasions are numbered, so that answers from before and after play are not averaged.
            let alike: Vec<_> = asked
                .iter()
                .filter(|it| (it.1, &it.2.name) == (condition, &questionnaire.name))
                .map(|it| it.0)
                .collect();
            let occasion = alike.partition_point(|&other| other <= place);
            let condition = if alike.len() > 1 { format!("{condition} #{occasion}") } else { condition.to_owned() };
            let participant = person.id.clone();
            let is_finished = outcome.status == Status::Done;
            sheets.push(Sheet {
                participant,
                condition,
                step: Some(place),
                questionnaire,
                answers: &outcome.answers,
                is_finished,
            });
        }
    }
    let mut ids: Vec<_> = cohort.people.iter().map(|person| person.id.clone()).collect();
    let mut conditions =
        distinct(cohort.people.iter().flat_map(|person| person.steps()).map(|step| step.0.condition_or_all()));
    for AnswerTable { path, questionnaire, rows } in on_paper {
        for row in rows {
            let mut spelt = |known: &mut Vec<String>, name: &String, what: &str| {
                let key = name_key(name);
                known.iter().find(|it| name_key(it) == key).cloned().unwrap_or_else(|| {
                    warnings
                        .push(format!("{} names the {what} {name:?}, which the results do not have.", path.display()));
                    known.push_mut(name.clone()).clone()
                })
            };
            let participant = spelt(&mut ids, &row.participant, "participant");
            let condition = spelt(&mut conditions, &row.condition, "condition");
            let key = (&participant, &condition, &questionnaire.name);
            if sheets.iter().any(|it| it.is_finished && (&it.participant, &it.condition, &it.questionnaire.name) == key)
            {
                return Err(Fault::new(
                    path,
                    format!("{participant:?} already has answers to {} for {condition:?}", questionnaire.name),
                ));
            }
            sheets.push(Sheet {
                participant,
                condition,
                step: None,
                questionnaire,
                answers: &row.answers,
                is_finished: true,
            });
        }
    }
    Ok((sheets, warnings))
}

pub(super) fn section(sheets: &[Sheet], measures: &mut Measures) -> Section {
    let mut answers =
        Table::new("answers", "Every answer", "participant,condition,step,finished,questionnaire,item,question,answer")
            .folded();
    let mut scored = Vec::<(String, (Vec<&str>, Vec<&str>))>::new();
    for Sheet { participant, condition, step, questionnaire, answers: given, is_finished } in sheets {
        for ((number, item), answer) in (1_u32..).zip(&questionnaire.items).zip(*given) {
            let answer = answer.clone().map(|answer| match answer {
                Answer::Number(point) => Cell::from(point),
                Answer::Text(text) => text.into(),
            });
            answers.add(row![
                participant,
                condition,
                *step,
                *is_finished,
                &questionnaire.name,
                number,
                &item.text,
                answer
            ]);
        }
        for (component, score) in
            questionnaire.components.iter().zip(questionnaire.score(given)).filter(|_| *is_finished)
        {
            measures.add(&format!("{}: {}", questionnaire.name, component.name), condition, participant, score);
            let (components, conditions) = entry(&mut scored, &questionnaire.name);
            components.push(&component.name);
            conditions.push(condition);
        }
    }
    let mut means = Table::new("components", "Components by condition", "questionnaire,component,condition,n,mean,se");
    let mut figures = Vec::new();
    for (name, (components, conditions)) in scored {
        let components = distinct(components);
        let conditions = distinct(conditions);
        let describe = |component: usize, condition: usize| {
            Description::of(&measures.values(&format!("{name}: {}", components[component]), &conditions[condition]))
        };
        for (component, condition) in
            (0..components.len()).flat_map(|it| (0..conditions.len()).map(move |other| (it, other)))
        {
            let it = describe(component, condition);
            means.add(row![&name, &components[component], &conditions[condition], it.n, it.mean, it.se]);
        }
        figures.push(bars(&name, &components, &conditions, describe));
    }
    let figures = html! { @for figure in figures { (figure) } };
    Section { title: "Questionnaires", method: METHOD, figures, tables: vec![means, answers] }
}

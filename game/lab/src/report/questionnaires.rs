//! Components by condition, and every answer as it was given.

use maud::html;

use super::measures::{Measures, entry};
use super::table::{Cell, Table, row};
use super::{Section, distinct};
use crate::Cohort;
use crate::files::name_key;
use crate::html::bars;
use crate::statistics::Description;
use crate::study::{Answer, AnswerTable, Questionnaire, Status, Task};

const METHOD: &str = "A participant's component is the mean of those of its items that they answered. Bars are means over participants, with one standard error. Only finished questionnaires are scored.";

struct Sheet<'a> {
    participant: String,
    condition: String,
    questionnaire: &'a Questionnaire,
    answers: &'a [Option<Answer>],
    is_finished: bool,
}

fn sheets<'a>(cohort: &'a Cohort, on_paper: &'a [AnswerTable]) -> Vec<Sheet<'a>> {
    let mut sheets = Vec::new();
    for person in &cohort.people {
        for (step, outcome) in person.steps() {
            if let Task::Questionnaire(questionnaire) = &step.task {
                let (participant, condition) = (person.id.clone(), step.condition_or_all().to_owned());
                let is_finished = outcome.status == Status::Done;
                sheets.push(Sheet { participant, condition, questionnaire, answers: &outcome.answers, is_finished });
            }
        }
    }
    for AnswerTable { questionnaire, rows } in on_paper {
        sheets.extend(rows.iter().map(|row| {
            let known = cohort.people.iter().find(|person| name_key(&person.id) == name_key(&row.participant));
            let participant = known.map_or(&row.participant, |person| &person.id).clone();
            Sheet {
                participant,
                condition: row.condition.clone(),
                questionnaire,
                answers: &row.answers,
                is_finished: true,
            }
        }));
    }
    sheets
}

pub(super) fn section(cohort: &Cohort, on_paper: &[AnswerTable], measures: &mut Measures) -> Section {
    let sheets = sheets(cohort, on_paper);
    let mut answers =
        Table::new("answers", "Every answer", "participant,condition,questionnaire,item,question,answer").folded();
    let mut scored = Vec::<(String, (Vec<&str>, Vec<&str>))>::new();
    for Sheet { participant, condition, questionnaire, answers: given, is_finished } in &sheets {
        for ((number, item), answer) in (1_u32..).zip(&questionnaire.items).zip(*given) {
            let answer = answer.clone().map(|answer| match answer {
                Answer::Number(point) => Cell::from(point),
                Answer::Text(text) => text.into(),
            });
            answers.add(row![participant, condition, &questionnaire.name, number, &item.text, answer]);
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
        let (components, conditions) = (distinct(components), distinct(conditions));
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

//! Components by condition, and every answer as it was given.

use super::measures::{Measures, entry};
use super::plots::Grouped;
use super::section::{Section, distinct};
use super::sheets::Sheet;
use super::table::{Cell, Table, row};
use crate::analysis::design::Design;
use crate::analysis::statistics::Description;
use crate::study::Answer;

const METHOD: &str = "A participant's component is the mean of those of its items that they answered. Bars are means over participants, with one standard error. A rating that is in no component is a measure of its own, if it is given under several conditions. Only finished questionnaires are scored. One that is asked again under the same condition is numbered: #1, #2.";

pub(super) fn section(sheets: &[Sheet], design: &Design, measures: &mut Measures) -> Section {
    let mut answers = Table::new(
        "answers",
        "Every answer",
        "participant,condition,step,finished,questionnaire,item,question,answer,went_back",
    )
    .folded();
    let mut scored = Vec::<(String, (Vec<&str>, Vec<&str>))>::new();
    for Sheet { participant, condition, step, questionnaire, answers: given, is_finished, outcome } in sheets {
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
                answer,
                outcome.map(|outcome| outcome.times_retracted(number as usize - 1))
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
    let single_items = add_single_ratings(sheets, measures);
    let mut means = Table::new("components", "Components by condition", "questionnaire,component,condition,n,mean,se");
    let mut figures = Vec::new();
    for (name, (components, conditions)) in scored {
        let components = distinct(components);
        let conditions = design.conditions(conditions);
        let describe = |component: usize, condition: usize| {
            Description::of(&measures.values(&format!("{name}: {}", components[component]), &conditions[condition]))
        };
        for (component, condition) in
            (0..components.len()).flat_map(|it| (0..conditions.len()).map(move |other| (it, other)))
        {
            let it = describe(component, condition);
            means.add(row![&name, &components[component], &conditions[condition], it.n, it.mean, it.se]);
        }
        let caption = format!("{name}, by component and condition");
        let plot = Grouped { caption, x_title: "", y_title: &name, groups: &components, series: &conditions };
        figures.extend(plot.bars(describe));
    }
    figures.extend(single_items.iter().filter_map(|measure| measures.figure(measure, design)));
    Section { title: "Questionnaires", method: METHOD, figures, tables: vec![means, answers], ..Section::default() }
}

/// Adds each rating that is in no component and is given under several conditions, and returns the measures' names.
fn add_single_ratings(sheets: &[Sheet], measures: &mut Measures) -> Vec<String> {
    let mut ratings = Measures::default();
    for Sheet { participant, condition, questionnaire, answers, .. } in sheets.iter().filter(|sheet| sheet.is_finished)
    {
        for (number, answer) in (1..).zip(*answers) {
            let is_scored = questionnaire.components.iter().any(|component| component.items.contains(&number));
            if let Some(Answer::Number(point)) = answer.as_ref().filter(|_| !is_scored) {
                ratings.add(
                    &format!("{}: item {number}", questionnaire.name),
                    condition,
                    participant,
                    Some((*point).into()),
                );
            }
        }
    }
    ratings.all.retain(|(_, conditions)| conditions.len() > 1);
    let names = ratings.all.iter().map(|(name, _)| name.clone()).collect();
    measures.append(ratings);
    names
}

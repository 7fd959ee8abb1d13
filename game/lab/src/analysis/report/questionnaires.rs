//! Components by condition, and every answer as it was given.

use super::measures::{Measures, entry};
use super::plots::Grouped;
use super::section::{Section, distinct};
use super::sheets::Sheet;
use super::table::{Cell, Table, row};
use crate::analysis::design::Design;
use crate::analysis::statistics::Description;
use crate::study::Answer;

const METHOD: &str = "A participant's component is the mean of those of its items that they answered. Bars are means over participants, with one standard error. Only finished questionnaires are scored. One that is asked again under the same condition is numbered: #1, #2.";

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
    Section { title: "Questionnaires", method: METHOD, figures, tables: vec![means, answers], ..Section::default() }
}

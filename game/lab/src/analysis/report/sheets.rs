//! Gathers the answers to questionnaires, from the study itself and from tables.

use super::section::distinct;
use crate::analysis::answer_table::AnswerTable;
use crate::analysis::cohort::Cohort;
use crate::files::{Fault, name_key};
use crate::study::{Answer, Outcome, Questionnaire, Status, Task};

/// One participant's answers to one questionnaire on one occasion.
pub(super) struct Sheet<'a> {
    pub(super) participant: String,
    pub(super) condition: String,
    pub(super) step: Option<usize>,
    pub(super) questionnaire: &'a Questionnaire,
    pub(super) answers: &'a [Option<Answer>],
    pub(super) is_finished: bool,
    /// Absent for answers that were given outside the game.
    pub(super) outcome: Option<&'a Outcome>,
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
                outcome: Some(outcome),
            });
        }
    }
    let mut ids: Vec<_> = cohort.everyone().map(|person| person.id.clone()).collect();
    let mut conditions =
        distinct(cohort.everyone().flat_map(|person| person.steps()).map(|step| step.0.condition_or_all()));
    // An unknown id may be that of somebody who withdrew, or a slip for one that is excluded.
    let admits_strangers = cohort.withdrawals == 0 && cohort.excluded.is_empty();
    for table @ AnswerTable { path, questionnaire, rows, .. } in on_paper {
        warnings.extend(table.notes().iter().cloned());
        for row in rows {
            let mut spelt = |known: &mut Vec<String>, name: &String, what: &str, counts: bool| {
                let key = name_key(name);
                known.iter().find(|it| name_key(it) == key).cloned().unwrap_or_else(|| {
                    let path = path.display();
                    let fate = if counts { "count all the same" } else { "are left out" };
                    warnings.push(format!(
                        "{path} names the {what} {name:?}, which the results do not have. Those answers {fate}."
                    ));
                    known.push_mut(name.clone()).clone()
                })
            };
            let participant = spelt(&mut ids, &row.participant, "participant", admits_strangers);
            let condition = spelt(&mut conditions, &row.condition, "condition", true);
            if !admits_strangers && cohort.people.iter().all(|person| person.id != participant) {
                continue;
            }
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
                outcome: None,
            });
        }
    }
    Ok((sheets, warnings))
}

//! The section on which of two runs people preferred.

use std::collections::BTreeMap;

use super::measures::{Measures, entry};
use super::plots::Grouped;
use super::section::{Section, distinct, ratio};
use super::table::{Table, row};
use crate::analysis::cohort::Cohort;
use crate::analysis::design::Design;
use crate::analysis::statistics::Description;
use crate::study::Task;

const PREFERENCES: &str = "A condition's share is how often it was chosen, over all of a participant's trials; with no preference the shares are equal. Bars are means over participants, with one standard error. A pair is consistent across orders if a condition is chosen as often when it comes first as when it comes second. A participant's consistency is the chance that a trial and one of the same pair in the other order got the same answer: guessing gives 0.5, and always choosing the first gives 0.";

struct Trial<'a> {
    participant: &'a str,
    shown: [String; 2],
    second: bool,
}

impl Trial<'_> {
    fn chosen(&self) -> &str {
        &self.shown[usize::from(self.second)]
    }
}

/// For each pair, with its names sorted: in each order, how often the first name was chosen and in how many trials.
fn tally<'a>(trials: impl Iterator<Item = &'a Trial<'a>>) -> BTreeMap<[&'a str; 2], [[u32; 2]; 2]> {
    let mut pairs = BTreeMap::<_, [[u32; 2]; 2]>::new();
    for trial in trials {
        let mut names = trial.shown.each_ref().map(String::as_str);
        let is_reversed = trial.shown[0] > trial.shown[1];
        names.sort_unstable();
        let [chosen, count] = &mut pairs.entry(names).or_default()[usize::from(is_reversed)];
        *chosen += u32::from(trial.chosen() == names[0]);
        *count += 1;
    }
    pairs
}

fn consistency<'a>(trials: impl Iterator<Item = &'a Trial<'a>>) -> Option<f64> {
    let mut alike = 0;
    let mut all = 0;
    for [[chosen, count], [chosen_reversed, count_reversed]] in tally(trials).into_values() {
        alike += chosen * chosen_reversed + (count - chosen) * (count_reversed - chosen_reversed);
        all += count * count_reversed;
    }
    ratio(alike, all)
}

pub(super) fn preferences(cohort: &Cohort, design: &Design, measures: &mut Measures) -> Section {
    let mut questions = Vec::<(String, Vec<Trial>)>::new();
    let mut each = Table::new("choices", "Every choice", "participant,step,question,first,second,chosen").folded();
    for person in &cohort.people {
        for (place, (step, outcome)) in (1_usize..).zip(person.steps()) {
            if let Task::Pair { question, sides, .. } = &step.task
                && let Some(choice) = outcome.choices.first()
            {
                let shown = sides.each_ref().map(|side| step.condition_with(&side.name));
                let trial = Trial { participant: &person.id, shown, second: choice.second };
                each.add(row![&person.id, place, question, &trial.shown[0], &trial.shown[1], trial.chosen()]);
                entry(&mut questions, question).push(trial);
            }
        }
    }
    let mut shares = Table::new("preferences", "Shares of all choices", "question,condition,n,share,se");
    let columns = "question,condition,against,chosen_when_first,trials_first,chosen_when_second,trials_second,difference_in_share";
    let mut orders = Table::new("order", "Each pair in both orders", columns);
    let mut people = Table::new(
        "consistency",
        "Each participant's consistency",
        "question,participant,trials,first_chosen_share,consistency",
    );
    let mut figures = Vec::new();
    for (question, trials) in &questions {
        let measure = if questions.len() == 1 { "preference share".into() } else { format!("share: {question}") };
        let mut conditions = distinct(trials.iter().flat_map(|trial| &trial.shown).map(String::as_str));
        conditions.sort();
        design.sort(&mut conditions, |condition| condition);
        for own in trials.chunk_by(|a, b| a.participant == b.participant) {
            let share =
                |of: &dyn Fn(&Trial) -> bool| ratio(own.iter().filter(|it| of(it)).count() as f64, own.len() as f64);
            for condition in conditions.iter().filter(|&it| own.iter().any(|trial| trial.shown.contains(it))) {
                measures.add(&measure, condition, own[0].participant, share(&|trial| trial.chosen() == condition));
            }
            people.add(row![
                question,
                own[0].participant,
                own.len(),
                share(&|trial| !trial.second),
                consistency(own.iter())
            ]);
        }
        let describe = |condition: usize, _| Description::of(&measures.values(&measure, &conditions[condition]));
        for (index, condition) in conditions.iter().enumerate() {
            let it = describe(index, 0);
            shares.add(row![question, condition, it.n, it.mean, it.se]);
        }
        let plot = Grouped {
            caption: question.clone(),
            x_title: "",
            y_title: "share of choices",
            groups: &conditions,
            series: &[],
        };
        figures.extend(plot.bars(describe));
        for ([name, other], [[first, firsts], [second, seconds]]) in tally(trials.iter()) {
            let difference = ratio(first, firsts).zip(ratio(second, seconds)).map(|(first, second)| first - second);
            orders.add(row![question, name, other, first, firsts, second, seconds, difference]);
        }
    }
    Section {
        title: "Preferences",
        method: PREFERENCES,
        figures,
        tables: vec![shares, orders, people, each],
        ..Section::default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn consistency_is_1_for_a_real_preference_and_0_for_a_position_bias() {
        let of = |trials: &[(&str, bool)]| {
            let trial = |&(pair, second): &(&str, bool)| Trial {
                participant: "",
                shown: [pair[..1].into(), pair[1..].into()],
                second,
            };
            consistency(trials.iter().map(trial).collect::<Vec<_>>().iter())
        };
        assert_eq!(of(&[("ab", false), ("ba", true), ("ac", true), ("ca", false)]), Some(1.0));
        assert_eq!(of(&[("ab", false), ("ba", false)]), Some(0.0));
        assert_eq!(of(&[("ab", false), ("ab", true), ("ba", false)]), Some(0.5));
        assert_eq!(of(&[("ab", false)]), None);
    }
}

//! Reads a participant's log against their plan. It leaves out what cannot be true, and names each such line.

use std::path::Path;

use serde::Deserialize;
use serde_json::Value;

use super::item::Answer;
use super::log::{Choice, Entry, LifeCounts, Line};
use super::progress::{Outcome, Progress};
use super::step::{Step, Task};
use crate::files::{Fault, JsonLines};

/// A life may outlast its run by a frame.
const OVERRUN_S: f64 = 1.0;
const LIFE_S_MAX: f64 = 86_400.0;

/// What every line has.
#[derive(Deserialize)]
struct Head {
    unix_s: f64,
    step: usize,
    entry: String,
}

/// A log that is not there is an empty one.
pub(super) fn read(path: &Path, steps: &[Step]) -> Result<Progress, Fault> {
    let mut progress = Progress::new(steps.len());
    if !path.exists() {
        return Ok(progress);
    }
    let mut lines = JsonLines::<Value>::open(path.to_owned())?;
    while let Some(json) = lines.next().transpose()? {
        let Head { unix_s, step: number, entry: kind } = Head::deserialize(&json).map_err(|it| lines.fault(it))?;
        if number != progress.step + 1 {
            return Err(lines.fault(format!("expected step {}; are lines missing?", progress.step + 1)));
        }
        let entry = Entry::deserialize(&json).map_err(|error| error.to_string());
        let current = steps.get(progress.step).zip(progress.outcomes.get_mut(progress.step));
        let (entry, damage) = match (current, kind.as_str()) {
            (Some((step, outcome)), "answered") => sound_answer(entry, step, outcome),
            (Some((step, outcome)), "played" | "chose" | "done") => sound_result(entry, step, outcome),
            _ => (entry.map_err(|cause| lines.fault(cause))?, None),
        };
        progress.damage.extend(damage.map(|cause| lines.fault(cause)));
        progress.apply(Line { unix_s, step: number, entry });
    }
    progress.outcomes.iter_mut().for_each(Outcome::drop_if_damaged);
    Ok(progress)
}

/// The entry that counts in a logged answer's place, and what was wrong with it.
fn sound_answer(entry: Result<Entry, String>, step: &Step, outcome: &Outcome) -> (Entry, Option<String>) {
    let due = outcome.answers.len() + 1;
    let asked = match &step.task {
        Task::Questionnaire(questionnaire) => questionnaire.items.get(due - 1).map(|item| (&questionnaire.name, item)),
        _ => None,
    };
    let Some((name, item)) = asked else {
        return (Entry::Unsound, Some("an answer where no question was asked is left out".into()));
    };
    let objection = |answer: &Answer| {
        let shown: String = answer.to_string().chars().take(40).collect();
        item.objection_to(answer).map(|objection| format!("is {shown:?}, which {objection}"))
    };
    let cause = match entry {
        Ok(Entry::Answered { item, .. }) if item != due => format!("is logged for item {item}"),
        Ok(Entry::Answered { answer: Some(answer), .. }) if let Some(cause) = objection(&answer) => cause,
        Ok(entry) => return (entry, None),
        Err(cause) => format!("cannot be read ({cause})"),
    };
    let damage = format!("the answer to item {due} of {name} {cause}; it counts as missing");
    (Entry::Answered { item: due, answer: None }, Some(damage))
}

/// The same for a life, a choice or a step's end. Trials and lives rest on those before, so the whole step goes.
fn sound_result(entry: Result<Entry, String>, step: &Step, outcome: &mut Outcome) -> (Entry, Option<String>) {
    let objection = match (&entry, &step.task) {
        _ if outcome.is_damaged => None,
        (Ok(Entry::Played(life)), _) => objection_to_life(life, step, outcome).map(String::from),
        (Ok(Entry::Chose(choice)), _) => objection_to_choice(choice, step, outcome).map(String::from),
        (Ok(_), _) if step.ends_on_continue() || step.is_fulfilled_by(outcome) => None,
        (Ok(_), Task::Questionnaire(questionnaire)) => {
            let lost = questionnaire.items.len() - outcome.answers.len();
            outcome.answers.resize(questionnaire.items.len(), None);
            return (Entry::Done, Some(format!("{} ends with {lost} of its answers not logged", questionnaire.name)));
        }
        (Ok(_), Task::Consent(_)) => return (Entry::Done, Some("the consent is not logged".into())),
        (Ok(_), _) => Some("the step ends before all of its play is logged".into()),
        (Err(cause), _) => Some(cause.clone()),
    };
    outcome.is_damaged |= objection.is_some();
    let entry = entry.ok().filter(|entry| objection.is_none() || matches!(entry, Entry::Done));
    let damage = objection.map(|cause| format!("{cause}; this step ({}) is left out", step.describe()));
    (entry.unwrap_or(Entry::Unsound), damage)
}

fn objection_to_life(life: &LifeCounts, step: &Step, outcome: &Outcome) -> Option<&'static str> {
    let longest_s = if let Task::Run { seconds, .. } = step.task { seconds + OVERRUN_S } else { LIFE_S_MAX };
    let objections = [
        (!step.has_play() || step.is_fulfilled_by(outcome), "a life was played where none was due"),
        (!(0.0..=longest_s).contains(&life.seconds), "a life cannot have lasted that long"),
        (life.kills > life.enemies, "a life has more kills than enemies"),
        (life.noticed > life.spawned, "a life has more things noticed than spawned"),
        (life.deaths > 1, "a life has more than one death"),
    ];
    objections.into_iter().find(|objection| objection.0).map(|objection| objection.1)
}

fn objection_to_choice(choice: &Choice, step: &Step, outcome: &Outcome) -> Option<&'static str> {
    if step.question().is_none() || outcome.side() != 2 {
        return Some("a choice does not follow the two runs of a trial");
    }
    let due = step.choice(outcome, choice.second);
    let has_due_delay = match (choice.delay_ms, due.delay_ms) {
        (Some(logged_ms), Some(due_ms)) => (logged_ms - due_ms).abs() < 1e-6,
        (logged_ms, due_ms) => logged_ms == due_ms,
    };
    (!has_due_delay || choice.right != due.right).then_some("a choice does not agree with the trial that was given")
}

//! What a step shows, given how far it has got.

use super::design::{Calibration, Consent, Page};
use super::messages::Prompt;
use super::phrases::Phrases;
use super::progress::Outcome;
use super::staircase::QUESTION;
use super::step::{Step, Task};
use crate::recording::CalibrationQuality;
use crate::recording::accuracy::Verdict;

/// After this many validations that gave no result, a participant may go on without one.
const VALIDATION_TRIES: usize = 3;

/// `quality` is that of a calibration which would do for a calibration step.
pub(super) fn of_step(
    step: &Step,
    outcome: &Outcome,
    quality: Option<CalibrationQuality>,
    phrases: &Phrases,
) -> Prompt {
    let own_or = |own: &str, english| if own.is_empty() { phrases.say(english) } else { own }.to_owned();
    if let Some(question) = step.question().filter(|_| outcome.side() > 1) {
        return Prompt::Choice { question: if question == QUESTION { phrases.say(QUESTION) } else { question }.into() };
    }
    match &step.task {
        Task::Instructions(Page { title, text }) => page(title, text, 0.0),
        Task::Consent(Consent { title, text, accept, decline }) => Prompt::Consent {
            title: title.clone(),
            text: text.trim().into(),
            accept: own_or(accept, "I agree to take part"),
            decline: own_or(decline, "I do not agree"),
        },
        Task::Practice(Page { title, text }) | Task::Run { page: Page { title, text }, .. } if !outcome.is_ready => {
            page(title, text, 0.0)
        }
        Task::Rest(rest) => {
            page(phrases.say("Rest"), &own_or(&rest.text, "Take a break, and look away from the screen."), rest.seconds)
        }
        Task::Calibration(calibration) => of_calibration(*calibration, outcome.calibration_tries, quality),
        Task::Validation(_) => {
            let tries = outcome.validations.len();
            let is_measured = outcome.validations.iter().any(Option::is_some);
            Prompt::Validation { tries, is_measured, may_go_on: is_measured || tries >= VALIDATION_TRIES }
        }
        Task::Questionnaire(questionnaire) => {
            let done = outcome.answers.len();
            Prompt::Question {
                earlier: outcome.retracted.get(&done).and_then(|answers| answers.last()?.clone()),
                lead: questionnaire.lead.clone(),
                item: questionnaire.items.get(done).cloned().unwrap_or_default(),
                number: done + 1,
                count: questionnaire.items.len(),
            }
        }
        Task::Practice(_) | Task::Run { .. } | Task::Pair { .. } | Task::Staircase(_) | Task::ConstantStimuli(_) => {
            match step.next_life(outcome).filter(|_| outcome.is_ready) {
                Some(life) => Prompt::Play(life.into()),
                None => Prompt::Cue(if outcome.side() == 0 { "First" } else { "Second" }),
            }
        }
    }
}

pub(super) fn of_calibration(calibration: Calibration, tries: usize, quality: Option<CalibrationQuality>) -> Prompt {
    let is_usable = is_usable(quality);
    let may_go_on = is_usable || tries >= calibration.tries;
    Prompt::Calibration { nine_points: calibration.points == 9, tries, may_go_on, is_usable }
}

pub(super) fn is_usable(quality: Option<CalibrationQuality>) -> bool {
    quality.is_some_and(|quality| quality.verdict != Verdict::Poor)
}

pub(super) fn welcome_back(phrases: &Phrases) -> Prompt {
    page(phrases.say("Welcome back"), phrases.say("The study goes on from where it stopped."), 0.0)
}

/// The end of the study for a participant who has declined at this step, or whom it has screened out.
pub(super) fn early_end(step: &Step, phrases: &Phrases) -> Prompt {
    let text = match &step.task {
        Task::Questionnaire(screening) => {
            screening.closing.as_deref().unwrap_or(phrases.say("This study needs nothing more from you."))
        }
        _ => phrases.say("You will not take part, and nothing has been stored."),
    };
    Prompt::EndedEarly { text: text.trim().into() }
}

fn page(title: &str, text: &str, wait_s: f64) -> Prompt {
    Prompt::Page { title: title.into(), text: text.trim().into(), wait_s }
}

//! What a study's participant reads and answers. Nothing here names a condition.

use egui::{Align2, vec2};
use zr_gaze::Link;
use zr_lab::study::{Prompt, Reply};
use zr_platform::{Button, KeyCode, PadButton};

use super::question::Draft;
use crate::store::Settings;
use crate::ui::canvas::{AMBER, BONE, Canvas, FADED, SLIME};
use crate::ui::menu::{Menu, MenuInput, TEXT_WIDTH};
use crate::ui::navigation::{Page, Request, Task, Transition};
use crate::ui::views::{MenuView, StudyView, TrackerView};

/// A finger still on the trigger must not answer.
const IGNORES_INPUT_AFTER_PLAY_S: f64 = 0.7;

pub fn study(menu: &mut Menu, draft: &mut Draft, study: &StudyView, view: &MenuView) -> Option<Transition> {
    if study.follows_play && study.shown_s < IGNORES_INPUT_AFTER_PLAY_S {
        menu.input = MenuInput::default();
    }
    let canvas = menu.canvas;
    let [step, steps] = study.place;
    let is_over = matches!(study.prompt, Prompt::Finished | Prompt::EndedEarly { .. });
    let done = if is_over { 1.0 } else { (step - 1) as f32 / steps as f32 };
    canvas.fill(
        canvas.screen.with_min_y(canvas.screen.bottom() - 5.0).with_max_x(canvas.screen.width() * done),
        SLIME.gamma_multiply(0.5),
    );
    if study.is_paused {
        page(menu, canvas.say("One moment"), canvas.say("The experimenter has paused the study."));
        return None;
    }
    if matches!(menu.input.pressed, Some(Button::Key(KeyCode::Escape) | Button::Pad(PadButton::Start))) {
        return Some(Transition::Open(Page::Pause));
    }
    prompt(menu, draft, study, view).map(Transition::Request)
}

fn prompt(menu: &mut Menu, draft: &mut Draft, study: &StudyView, view: &MenuView) -> Option<Request> {
    let canvas = menu.canvas;
    let tracker = view.tracker.as_ref();
    let reply = match study.prompt {
        Prompt::Page { title, text, wait_s } if study.shown_s < *wait_s => {
            let wait = canvas.say_with("You can go on in {seconds} s.", &[&(wait_s - study.shown_s).ceil()]);
            page(menu, title, &format!("{text}\n\n{wait}"));
            None
        }
        Prompt::Page { title, text, .. } => {
            page(menu, title, text);
            menu.button(canvas.say("Continue"), "").then_some(Reply::Continue)
        }
        Prompt::Consent { title, text, accept, decline } => {
            page(menu, title, text);
            let [accepts, declines] = [accept, decline].map(|label| menu.banded_button(label));
            (accepts || declines).then_some(Reply::Consent { is_given: accepts })
        }
        Prompt::Cue(name) => {
            canvas.title(canvas.screen.center(), Align2::CENTER_CENTER, canvas.say(name), 96.0, SLIME);
            None
        }
        Prompt::Question { lead, item, number, count, .. } => {
            menu.y = 20.0;
            let place = canvas.say_with("{number} of {count}", &[number, count]);
            menu.paragraph(format!("{place}    {lead}").trim(), 22.0, TEXT_WIDTH, FADED);
            menu.paragraph_within(&item.text, 30.0, [TEXT_WIDTH, 76.0]);
            draft.question(menu, item, *number > 1)
        }
        Prompt::Choice { question } => {
            menu.y = 200.0;
            menu.paragraph(question, 36.0, TEXT_WIDTH, BONE);
            draft.first_or_second(menu)
        }
        &Prompt::Calibration { nine_points, tries, may_go_on, is_usable } => {
            // A study stores no webcam's calibration, so none lasts from one sitting to the next.
            let may_go_on = may_go_on && view.webcam.as_ref().is_none_or(|webcam| webcam.is_calibrated);
            page(menu, canvas.say("Calibration"), canvas.say(calibration_advice(tries, may_go_on, is_usable)));
            let task = if tracker?.source.calibrates { Task::Calibrate { nine_points } } else { Task::Validate };
            let offer = if tries == 0 {
                ("Calibrate", Request::OpenSetup(task))
            } else {
                ("Calibrate again", Request::RepeatSetup(task))
            };
            return tracker_rows(menu, tracker?, may_go_on, Some(offer));
        }
        &Prompt::Validation { tries, is_measured, may_go_on } => {
            let due = "We will now measure how well the tracker follows your eyes.";
            page(menu, canvas.say("Validation"), canvas.say(if is_measured { "You may go on." } else { due }));
            let task = Task::Validate;
            let offer = if tries == 0 {
                ("Measure", Request::OpenSetup(task))
            } else {
                ("Measure again", Request::RepeatSetup(task))
            };
            return tracker_rows(menu, tracker?, may_go_on, (!is_measured).then_some(offer));
        }
        Prompt::Finished => return last_page(menu, canvas.say("That was the last step.")),
        Prompt::EndedEarly { text } => return last_page(menu, text),
        _ => None,
    };
    reply.map(Request::Reply)
}

/// It leaves room for two rows.
fn page(menu: &mut Menu, title: &str, text: &str) {
    menu.y = if text.chars().count() < 400 && text.lines().count() < 7 { 150.0 } else { 36.0 };
    menu.heading(title, 64.0, None);
    menu.paragraph_within(text, 26.0, [TEXT_WIDTH, 600.0 - menu.y]);
    menu.y += 14.0;
}

fn last_page(menu: &mut Menu, text: &str) -> Option<Request> {
    let canvas = menu.canvas;
    page(menu, canvas.say("Thank you"), text);
    menu.button(canvas.say("Close"), "").then_some(Request::Quit)
}

fn calibration_advice(tries: usize, may_go_on: bool, is_usable: bool) -> &'static str {
    match (tries, may_go_on) {
        (0, true) => "Go on only if the tracker has been running, and nobody else has used it, since you stopped.",
        (0, _) => "The tracker must now learn your eyes.",
        (_, true) if is_usable => "You may go on, or calibrate once more.",
        (_, true) => "The tracker has not learned your eyes well. Please tell the experimenter before you go on.",
        (_, false) => "That was not good enough to go on with. Please try again.",
    }
}

/// `offer` is the measurement that can be started, with its label in English.
fn tracker_rows(
    menu: &mut Menu,
    tracker: &TrackerView,
    may_go_on: bool,
    offer: Option<(&str, Request)>,
) -> Option<Request> {
    let canvas = menu.canvas;
    let goes_on = may_go_on && menu.button(canvas.say("Go on"), "");
    let started = offer.filter(|(label, _)| tracker.link == Link::Streaming && menu.button(canvas.say(label), ""));
    let state = match tracker.eyes {
        None => "Waiting for the tracker at {address}. Is its software running?",
        Some([true, true]) => "The tracker sees both eyes.",
        Some([false, false]) => "The tracker sees no eye.",
        Some(_) => "The tracker sees one eye.",
    };
    let state = canvas.say_with(state, &[&tracker.source.address]);
    menu.y += 24.0;
    match &tracker.problem {
        Some(problem) => menu.paragraph(canvas.say(&problem.cause), 22.0, TEXT_WIDTH, AMBER),
        None => menu.paragraph(&state, 22.0, TEXT_WIDTH, if tracker.eyes.is_some() { FADED } else { AMBER }),
    }
    goes_on.then_some(Request::Reply(Reply::Continue)).or(started.map(|(_, request)| request))
}

pub fn study_pause(menu: &mut Menu, settings: &Settings, view: &MenuView) -> Option<Transition> {
    let canvas = menu.canvas;
    menu.y = 150.0;
    menu.heading(canvas.say("Paused"), 84.0, None);
    let resumes = menu.button(canvas.say("Resume"), "") || super::front::unpauses(menu.input, settings);
    let is_practising = view.is_practice && view.run.is_some();
    let is_ready = is_practising && menu.button(canvas.say("End the practice"), canvas.say("Go on to the next step."));
    let stop_help = canvas.say("Closes the study. Next time it goes on from this step.");
    let stops = menu.button(canvas.say("Stop for now"), stop_help);
    if resumes && view.run.is_none() {
        return Some(Transition::Back);
    }
    let asked = [(is_ready, Request::EndPractice), (stops, Request::Quit), (resumes, Request::Resume)];
    asked.into_iter().find(|it| it.0).map(|it| Transition::Request(it.1))
}

pub fn draw_practice_hint(canvas: &Canvas) {
    let hint = canvas.say("Practice. When you feel ready, press Esc or Start.");
    canvas.text(canvas.screen.left_bottom() + vec2(26.0, -16.0), Align2::LEFT_BOTTOM, hint, 22.0, BONE);
}

//! What a study's participant reads and answers. Nothing here names a condition.

use egui::{Align2, pos2, vec2};
use zr_gaze::Link;
use zr_lab::study::{Answer, Item, Prompt, Reply};
use zr_platform::{Button, KeyCode, PadButton};

use crate::store::Settings;
use crate::ui::canvas::{AMBER, BONE, Canvas, FADED, SLIME};
use crate::ui::menu::{LEFT, Menu, MenuInput};
use crate::ui::navigation::{Page, Request, Task, Transition};
use crate::ui::text_entry::{Exit, TextEntry};
use crate::ui::views::{MenuView, StudyView, TrackerView};

const TEXT_WIDTH: f32 = 850.0;
/// A finger still on the trigger must not answer.
const IGNORES_INPUT_AFTER_PLAY_S: f64 = 0.7;

pub fn study(
    menu: &mut Menu,
    draft: &mut TextEntry,
    study: &StudyView,
    tracker: Option<&TrackerView>,
) -> Option<Transition> {
    let canvas = menu.canvas;
    if study.follows_play && study.shown_s < IGNORES_INPUT_AFTER_PLAY_S {
        menu.input = MenuInput::default();
    }
    if !study.is_paused
        && matches!(menu.input.pressed, Some(Button::Key(KeyCode::Escape) | Button::Pad(PadButton::Start)))
    {
        return Some(Transition::Open(Page::Pause));
    }
    let [step, steps] = study.place;
    let done = if matches!(study.prompt, Prompt::Finished) { 1.0 } else { (step - 1) as f32 / steps as f32 };
    canvas.fill(
        canvas.screen.with_min_y(canvas.screen.bottom() - 5.0).with_max_x(canvas.screen.width() * done),
        SLIME.gamma_multiply(0.5),
    );
    let reply = match study.prompt {
        _ if study.is_paused => page(menu, "One moment", "The experimenter has paused the study.", None),
        Prompt::Page { title, text, wait_s } if study.shown_s < *wait_s => {
            page(menu, title, &format!("{text}\n\nYou can go on in {:.0} s.", (wait_s - study.shown_s).ceil()), None)
        }
        Prompt::Page { title, text, .. } => page(menu, title, text, Some("Continue")),
        Prompt::Cue(name) => {
            canvas.title(canvas.screen.center(), Align2::CENTER_CENTER, name, 96.0, SLIME);
            None
        }
        Prompt::Question { lead, item, number, count, .. } => {
            menu.y = 20.0;
            menu.paragraph(format!("{number} of {count}    {lead}").trim(), 22.0, TEXT_WIDTH, FADED);
            menu.paragraph_within(&item.text, 30.0, [TEXT_WIDTH, 76.0]);
            question(menu, draft, item, *number > 1)
        }
        Prompt::Choice { question } => {
            menu.y = 200.0;
            menu.paragraph(question, 36.0, TEXT_WIDTH, BONE);
            let first = menu.button("The first", "");
            let second = menu.button("The second", "");
            (first || second).then_some(Reply::Choice { second })
        }
        &Prompt::Calibration { nine_points, tries, may_go_on, is_usable } => {
            let text = match (tries, may_go_on) {
                (0, true) => {
                    "Go on only if the tracker has been running, and nobody else has used it, since you stopped."
                }
                (0, _) => "The tracker must now learn your eyes.",
                (_, true) if is_usable => "You may go on, or calibrate once more.",
                (_, true) => {
                    "The tracker has not learned your eyes well. Please tell the experimenter before you go on."
                }
                (_, false) => "That was not good enough to go on with. Please try again.",
            };
            page(menu, "Calibration", text, None);
            return calibration(menu, tracker?, nine_points, tries, may_go_on);
        }
        Prompt::Finished => {
            return page(menu, "Thank you", "That was the last step.", Some("Close"))
                .map(|_| Transition::Request(Request::Quit));
        }
        _ => None,
    };
    reply.map(|reply| Transition::Request(Request::Reply(reply)))
}

fn page(menu: &mut Menu, title: &str, text: &str, button: Option<&str>) -> Option<Reply> {
    menu.y = if text.len() < 400 && text.lines().count() < 7 { 150.0 } else { 36.0 };
    menu.heading(title, 64.0, None);
    menu.paragraph_within(text, 26.0, [TEXT_WIDTH, 630.0 - menu.y]);
    menu.y += 14.0;
    button.filter(|label| menu.button(label, "")).map(|_| Reply::Continue)
}

fn question(menu: &mut Menu, draft: &mut TextEntry, item: &Item, has_previous: bool) -> Option<Reply> {
    if item.free_text {
        return match draft.draw(menu, TEXT_WIDTH)? {
            Exit::Back => has_previous.then_some(Reply::PreviousQuestion),
            Exit::Next if draft.text.trim().is_empty() => (!item.required).then_some(Reply::Answer(None)),
            Exit::Next => Some(Reply::Answer(Some(Answer::Text(draft.text.trim().to_owned())))),
        };
    }
    let mut reply = None;
    for (label, answer) in item.options() {
        reply = menu.button(&label, "").then_some(Reply::Answer(Some(answer))).or(reply);
    }
    menu.y += 14.0;
    let others = [
        (!item.required, "Leave unanswered", Reply::Answer(None)),
        (has_previous, "Previous question", Reply::PreviousQuestion),
    ];
    for (_, label, other) in others.into_iter().filter(|row| row.0) {
        reply = menu.button(label, "").then_some(other).or(reply);
    }
    reply
}

fn calibration(
    menu: &mut Menu,
    tracker: &TrackerView,
    nine_points: bool,
    tries: usize,
    may_go_on: bool,
) -> Option<Transition> {
    let goes_on = may_go_on && menu.button("Go on", "");
    let task = if tracker.source.calibrates { Task::Calibrate { nine_points } } else { Task::Validate };
    let starts =
        tracker.link == Link::Streaming && menu.button(if tries == 0 { "Calibrate" } else { "Calibrate again" }, "");
    let state = match tracker.eyes {
        None => format!("Waiting for the tracker at {}. Is its software running?", tracker.source.address),
        Some([true, true]) => "The tracker sees both eyes.".into(),
        Some([false, false]) => "The tracker sees no eye.".into(),
        Some(_) => "The tracker sees one eye.".into(),
    };
    menu.canvas.text(
        pos2(LEFT, menu.y + 24.0),
        Align2::LEFT_TOP,
        &state,
        22.0,
        if tracker.eyes.is_some() { FADED } else { AMBER },
    );
    goes_on
        .then_some(Request::Reply(Reply::Continue))
        .or(starts.then_some(Request::OpenSetup(task)))
        .map(Transition::Request)
}

pub fn study_pause(menu: &mut Menu, settings: &Settings, view: &MenuView) -> Option<Transition> {
    menu.y = 150.0;
    menu.heading("Paused", 84.0, None);
    let resumes = menu.button("Resume", "") || super::front::unpauses(menu.input, settings);
    let is_ready = view.is_practice && view.run.is_some() && menu.button("End the practice", "Go on to the next step.");
    let stops = menu.button("Stop for now", "Closes the study. Next time it goes on from this step.");
    if resumes && view.run.is_none() {
        return Some(Transition::Back);
    }
    let asked = [(is_ready, Request::EndPractice), (stops, Request::Quit), (resumes, Request::Resume)];
    asked.into_iter().find(|it| it.0).map(|it| Transition::Request(it.1))
}

pub fn draw_practice_hint(canvas: &Canvas) {
    let hint = "Practice. When you feel ready, press Esc or Start.";
    canvas.text(canvas.screen.left_bottom() + vec2(26.0, -16.0), Align2::LEFT_BOTTOM, hint, 22.0, BONE);
}

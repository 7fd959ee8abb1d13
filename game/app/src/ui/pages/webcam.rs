//! The webcam's pages: the offer at the first start, the download of its models, and the mirror.

use egui::{Rect, pos2, vec2};
use zr_gaze::Link;
use zr_lab::recording::accuracy::Verdict;

use crate::ui::canvas::{AMBER, BONE, FADED, SLIME};
use crate::ui::menu::{LEFT, Menu, Nav, TEXT_WIDTH, WIDTH};
use crate::ui::mirror::draw_mirror;
use crate::ui::navigation::{Request, Task, Transition, WebcamRequest};
use crate::ui::views::{MenuView, ModelsView, TrackerView, WebcamView};

const PRIVACY: &str = "The camera's pictures stay in this computer's memory. None is ever saved or sent.";
const ALLOW_HELP: &str = "Turns the camera on. Setting it up takes about a minute.";
const FORGET_HELP: &str = "Wipes the calibration, which is all that the webcam keeps of you.";
const MOUSE_HELP: &str = "The camera stays off. You can change your mind under Settings, Webcam.";

fn ask(is_chosen: bool, request: WebcamRequest) -> Option<Transition> {
    is_chosen.then_some(Transition::Request(Request::Webcam(request)))
}

pub fn webcam_offer(menu: &mut Menu) -> Option<Transition> {
    menu.y = 130.0;
    menu.heading("How will you look?", 72.0, None);
    let text = "In this game, what you look at matters. No eye tracker was found, but an ordinary webcam can follow \
        your eyes roughly. Or the mouse can point for them.";
    menu.paragraph(text, 24.0, WIDTH, BONE);
    menu.paragraph(PRIVACY, 22.0, WIDTH, FADED);
    menu.y += 12.0;
    // The mouse is first, so that no stray press turns a camera on.
    let declines = ask(menu.button("With the mouse", MOUSE_HELP), WebcamRequest::Decline);
    let allows = ask(menu.button("With the webcam", ALLOW_HELP), WebcamRequest::Allow);
    declines.or(allows).or((menu.input.nav == Some(Nav::Back)).then_some(Transition::Back))
}

pub fn webcam(menu: &mut Menu, learns: &mut bool, view: &MenuView) -> Option<Transition> {
    menu.heading("Webcam", 64.0, None);
    let (Some(webcam), Some(tracker)) = (&view.webcam, &view.tracker) else {
        menu.paragraph(
            "An ordinary webcam can follow your eyes, though less exactly than a tracker.",
            22.0,
            WIDTH,
            BONE,
        );
        menu.paragraph(PRIVACY, 22.0, WIDTH, FADED);
        let allows = ask(menu.button("Look with the webcam", ALLOW_HELP), WebcamRequest::Allow);
        let forgets = ask(menu.button("Forget my eyes", FORGET_HELP), WebcamRequest::Forget);
        return menu.back().then_some(Transition::Back).or(allows).or(forgets);
    };
    let step = match &webcam.models {
        ModelsView::Ready => camera(menu, learns, webcam, tracker),
        models => download(menu, models),
    };
    let declines = ask(menu.button("Use the mouse instead", MOUSE_HELP), WebcamRequest::Decline);
    menu.back().then_some(Transition::Back).or(step).or(declines)
}

fn download(menu: &mut Menu, models: &ModelsView) -> Option<Transition> {
    let label = match models {
        ModelsView::Downloading(share) => {
            let bar = Rect::from_min_size(pos2(LEFT, menu.y + 8.0), vec2(WIDTH, 10.0));
            menu.canvas.fill(bar, FADED.gamma_multiply(0.3));
            menu.canvas.fill(bar.with_max_x(LEFT + WIDTH * share), SLIME);
            menu.y += 34.0;
            // It stays a row, so that a second press does not reach the one below.
            menu.button(&format!("Downloading: {:.0}%", 100.0 * share), "");
            return None;
        }
        ModelsView::Failed { cause, by_hand } => {
            menu.paragraph(&format!("The download failed: {cause:.200}."), 22.0, TEXT_WIDTH, AMBER);
            menu.paragraph(
                "You can fetch the files another way. The game finds them by itself.",
                22.0,
                TEXT_WIDTH,
                BONE,
            );
            menu.paragraph_within(by_hand, 17.0, [TEXT_WIDTH, 230.0]);
            "Try again"
        }
        ModelsView::Missing | ModelsView::Ready => {
            let text = "To find your eyes, the game needs two files of Google's MediaPipe, 2.7 MB in all. They are \
                under the Apache License 2.0, and are downloaded once from Google's server.";
            menu.paragraph(text, 22.0, WIDTH, BONE);
            "Download them"
        }
    };
    ask(
        menu.button(label, "Google sees the request and your internet address, and nothing else."),
        WebcamRequest::Download,
    )
}

fn camera(menu: &mut Menu, learns: &mut bool, webcam: &WebcamView, tracker: &TrackerView) -> Option<Transition> {
    let is_streaming = tracker.link == Link::Streaming;
    let is_checked = webcam.verdict.is_some_and(|verdict| verdict != Verdict::Poor);
    let has_failed = webcam.verdict == Some(Verdict::Poor);
    let (state, color) = match &tracker.problem {
        Some(problem) if !is_streaming => (problem.cause.as_ref(), AMBER),
        None if tracker.link == Link::Silent => {
            ("The camera gives no pictures yet. Is the system asking for your consent?", AMBER)
        }
        None if !is_streaming => ("The camera is starting.", BONE),
        _ if !webcam.is_calibrated => ("Sit as you will when you play, and calibrate. It takes half a minute.", BONE),
        _ if has_failed => ("The last result was poor. See what the mirror says, and calibrate again.", AMBER),
        _ if is_checked => ("All is set. If looks are missed later, check again.", BONE),
        _ => ("Your calibration is still here. Sit as you did then, and a quick check will do.", BONE),
    };
    menu.paragraph(state, 22.0, WIDTH, color);
    menu.y += 10.0;
    if let Some(mirror) = webcam.mirror.as_ref().filter(|_| is_streaming) {
        draw_mirror(menu.canvas, mirror);
    }

    let setup = |task| Transition::Request(Request::OpenSetup(task));
    let request = |request| Transition::Request(Request::Webcam(request));
    let can_check = is_streaming && webcam.is_calibrated;
    let rows = [
        // This holds the first row's place, so that an early press does not choose another.
        (!is_streaming, "Waiting for the camera", "", None),
        (can_check && is_checked, "Done", "", Some(Transition::Back)),
        (can_check && !has_failed, "Quick check", "Ten seconds on five dots.", Some(setup(Task::Validate))),
        (is_streaming, "Calibrate", "Stare down twelve wisps.", Some(setup(Task::Calibrate { nine_points: true }))),
        (webcam.has_other_camera, "Try another camera", "", Some(request(WebcamRequest::NextCamera))),
        (webcam.is_calibrated, "Forget my eyes", FORGET_HELP, Some(request(WebcamRequest::Forget))),
    ];
    let mut step = None;
    for (_, label, help, transition) in rows.into_iter().filter(|row| row.0) {
        step = if menu.button(label, help) { transition } else { step };
    }
    menu.toggle("Keep learning", learns, "Learns from your clicks and shots, which makes up for a head that moves.");
    step
}

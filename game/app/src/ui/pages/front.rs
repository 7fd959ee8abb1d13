//! The pages around a run: main, modes, pause and best scores.

use std::time::SystemTime;

use egui::{Align2, pos2};
use zr_platform::{Button, PadButton};
use zr_rules::Mode;
use zr_rules::night::Reward;

use crate::store::{Action, NightKind, Nights, Settings};
use crate::ui::canvas::{AMBER, BONE, FADED};
use crate::ui::format::clock_text;
use crate::ui::menu::{LEFT, Menu, MenuInput, Nav, WIDTH};
use crate::ui::navigation::{Page, Request, Transition};
use crate::ui::views::MenuView;

pub const SCORED_MODES: [Mode; 6] =
    [Mode::Survival, Mode::Classic, Mode::GazePractice, Mode::NoGaze, Mode::NoEffects, Mode::Expedition];

const MODES: [(Mode, &str, Option<PadButton>, &str); 7] = [
    (
        Mode::Survival,
        "Survival",
        Some(PadButton::North),
        "Faster and stranger every minute. What you notice, you survive.",
    ),
    (Mode::Classic, "Classic", Some(PadButton::West), "One speed, one forest, and threats where you are not looking."),
    (Mode::GazePractice, "Gaze practice", Some(PadButton::LeftTrigger), "Only rocks and branches."),
    (Mode::AimPractice, "Aim practice", Some(PadButton::RightTrigger), "An empty path, to get the feel of the gun."),
    (Mode::NoGaze, "No gaze", Some(PadButton::LeftTrigger2), "Everything is noticed for you. Just shoot."),
    (Mode::NoEffects, "No effects", Some(PadButton::RightTrigger2), "Classic, with no sign of what you have noticed."),
    (Mode::Tutorial, "How to play", None, "Half a minute on looking and shooting in these modes."),
];

fn name(mode: Mode) -> String {
    MODES.iter().find(|entry| entry.0 == mode).map_or_else(|| format!("{mode:?}"), |entry| entry.1.into())
}

pub fn main(menu: &mut Menu, nights: &Nights, settings: &Settings, gaze: &str) -> Option<Transition> {
    menu.y = 70.0;
    menu.heading("Zombie Runner", 100.0, None);
    let daily = NightKind::daily(SystemTime::now());
    let has_harder = nights.setup(NightKind::Usual).has_unlocked(Reward::HarderNight);
    let kinds = [
        (true, "Night", NightKind::Usual, "From dusk to dawn in ten minutes. You fight with your eyes."),
        (true, "Daily night", daily, "The same night for everybody today, with nothing unlocked."),
        (has_harder, "Harder night", NightKind::Harder, "Faster threats, and double score."),
    ];
    let mut step = None;
    for (_, label, kind, help) in kinds.into_iter().filter(|row| row.0) {
        let best = nights.best(kind, !settings.game.has_standard_rules());
        if menu.button_with(label, &best.map(|score| format!("best {score}")).unwrap_or_default(), help) {
            step = Some(Transition::Request(Request::StartNight(kind)));
        }
    }
    for (label, help, transition) in [
        ("Missions and best nights", "", Transition::Open(Page::Missions)),
        ("More modes", "Survival, the expedition and the research modes.", Transition::Open(Page::Modes)),
        ("Eyes alone", "Play with no hands, or with one switch.", Transition::Open(Page::EyesOnly)),
        ("Settings", "", Transition::Open(Page::Settings)),
        ("Quit", "", Transition::Request(Request::Quit)),
    ] {
        step = menu.button(label, help).then_some(transition).or(step);
    }
    menu.canvas.text(menu.canvas.screen.right_top() + egui::vec2(-20.0, 14.0), Align2::RIGHT_TOP, gaze, 20.0, BONE);
    // The pad's shortcuts work from here too.
    let shortcut = MODES.iter().find(|row| row.2.is_some_and(|button| menu.input.pressed == Some(Button::Pad(button))));
    step.or(shortcut.map(|row| Transition::Request(Request::Start(row.0))))
}

pub fn modes(menu: &mut Menu, has_pad: bool) -> Option<Transition> {
    let mut step = None;
    menu.heading("More modes", 64.0, None);
    for (mode, label, button, help) in MODES {
        if menu.shortcut(label, button.filter(|_| has_pad).map(Button::Pad).as_slice(), help) {
            step = Some(Transition::Request(Request::Start(mode)));
        }
    }
    if menu.button("Expedition", "Walk freely through twenty clearings that adapt to you. It needs hands.") {
        step = Some(Transition::Open(Page::Expedition));
    }
    if menu.button("Best scores", "") {
        step = Some(Transition::Open(Page::Scores));
    }
    menu.back().then_some(Transition::Back).or(step)
}

pub fn pause(menu: &mut Menu, settings: &mut Settings, view: &MenuView) -> Option<Transition> {
    let in_tutorial = view.run.is_some_and(|world| world.config().switches().lessons);
    let uses_tracker = view.tracker.as_ref().is_some_and(|tracker| tracker.in_use);
    let switch = match &view.tracker {
        _ if uses_tracker => "Look with the pointer instead",
        Some(tracker) if tracker.source.is_webcam => "Look with the webcam again",
        _ => "Look with the tracker again",
    };
    let rows = [
        (true, "Resume", Transition::Request(Request::Resume)),
        (in_tutorial, "Skip the lessons", Transition::Request(Request::LeaveTutorial)),
        (true, "Restart", Transition::Request(Request::Restart)),
        // With the eyes alone, nothing could switch back.
        (
            view.tracker.is_some() && !(uses_tracker && settings.game.eyes_only.on),
            switch,
            Transition::Request(Request::SwitchGaze),
        ),
        (view.webcam.is_some(), "Check the webcam", Transition::Open(Page::Webcam)),
    ];
    let setup = view.run.filter(|world| world.expedition().is_some()).map(|world| world.config().expedition);
    menu.y = if setup.is_some() { 90.0 } else { 150.0 };
    menu.heading("Paused", 84.0, None);
    let mut step = None;
    for (_, label, transition) in rows.into_iter().filter(|row| row.0) {
        step = menu.button(label, "").then_some(transition).or(step);
    }
    if let Some(setup) = setup {
        super::controls::mouse_speed_row(menu, &mut settings.controls);
        if setup.lets_camera_change() {
            let mut camera = setup.camera;
            super::expedition::camera_row(menu, &mut camera, view);
            step = (camera != setup.camera).then_some(Transition::Request(Request::SwitchCamera(camera))).or(step);
        }
        step = menu.button("Expedition controls", "").then_some(Transition::Open(Page::ExpeditionControls)).or(step);
    }
    step = menu.button("Settings", "").then_some(Transition::Open(Page::Settings)).or(step);
    step = menu.button("Main menu", "").then_some(Transition::Request(Request::MainMenu)).or(step);
    if let Some(night) = view.run.and_then(|world| world.night()) {
        super::night::perks(menu.canvas, night);
    }
    menu.canvas.text(pos2(LEFT, menu.canvas.screen.bottom() - 20.0), Align2::LEFT_BOTTOM, &view.gaze, 20.0, FADED);
    step.or(unpauses(menu.input, settings).then_some(Transition::Request(Request::Resume)))
}

pub(super) fn unpauses(MenuInput { nav, pressed, .. }: MenuInput, settings: &Settings) -> bool {
    let is_pause = pressed.is_some_and(|button| settings.is_bound(button, Action::Pause));
    nav == Some(Nav::Back) || (nav.is_none() && is_pause)
}

pub fn scores(menu: &mut Menu, mode: &mut Mode, view: &MenuView) -> Option<Transition> {
    menu.heading("Best scores", 64.0, None);
    menu.choice("Mode", mode, &SCORED_MODES, name, "");
    let canvas = menu.canvas;
    let top = menu.y + 34.0;
    let best = view.scores.best(*mode);
    let line = |index: usize, cells: [String; 5], size, color| {
        for (cell, right) in cells.iter().zip([110.0, 215.0, 325.0, 415.0, WIDTH]) {
            canvas.text(pos2(LEFT + right, top + 38.0 * index as f32), Align2::RIGHT_CENTER, cell, size, color);
        }
    };
    let feat = if *mode == Mode::Expedition { "Clearings" } else { "Avoided" };
    line(0, ["Score", "Time", "Noticed", "Kills", feat].map(String::from), 22.0, FADED);
    for (index, run) in best.iter().enumerate() {
        let score = format!("{}{}", if run.own_rules { "* " } else { "" }, run.score);
        let cells = [
            score,
            clock_text(run.seconds.into()),
            run.noticed.to_string(),
            run.kills.to_string(),
            run.clearings.unwrap_or(run.avoided).to_string(),
        ];
        line(index + 1, cells, 26.0, if index == 0 { AMBER } else { BONE });
    }
    let footnote = match best.iter().any(|run| run.own_rules) {
        true => "* With changed rules",
        false if best.is_empty() => "No runs yet.",
        false => "",
    };
    menu.y = canvas
        .text(pos2(LEFT, top + 38.0 * best.len() as f32 + 30.0), Align2::LEFT_TOP, footnote, 20.0, FADED)
        .bottom()
        + 16.0;
    menu.back().then_some(Transition::Back)
}

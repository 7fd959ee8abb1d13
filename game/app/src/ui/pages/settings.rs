//! The settings' front page, and the display and game pages.

use strum::VariantArray;
use zr_rules::{Feedback, Options};

use crate::scene::Quality;
use crate::store::{Settings, limits};
use crate::ui::canvas::FADED;
use crate::ui::format::percent;
use crate::ui::menu::{LEFT, Menu};
use crate::ui::navigation::{Page, Transition};
use crate::ui::views::MenuView;

const WINDOWS: [[u32; 2]; 7] =
    [[640, 360], [960, 540], [1280, 720], [1366, 768], [1600, 900], [1920, 1080], [2560, 1440]];

pub fn settings(menu: &mut Menu) -> Option<Transition> {
    menu.y = 90.0;
    menu.heading("Settings", 84.0, None);
    let pages = [
        ("Display and sound", Page::Display),
        ("Game", Page::Game),
        ("Controls", Page::Controls),
        ("Head movement", Page::Head),
        ("Eye tracker", Page::Tracker),
        ("Timing", Page::Timing),
        ("Webcam", Page::Webcam),
        ("Comfort", Page::Comfort),
        ("Eyes alone", Page::EyesOnly),
    ];
    let opened = pages.map(|(label, page)| menu.button(label, "").then_some(Transition::Open(page)));
    menu.back().then_some(Transition::Back).or(opened.into_iter().flatten().next())
}

pub fn display(menu: &mut Menu, settings: &mut Settings, view: &MenuView) -> Option<Transition> {
    let display = &mut settings.display;
    menu.heading("Display and sound", 64.0, None);
    let size = |[width, height]: [u32; 2]| format!("{width} × {height}");
    menu.choice(
        "Resolution",
        &mut display.window,
        &WINDOWS,
        size,
        "The window's size. In full screen, lower the render scale instead.",
    );
    menu.toggle("Full screen", &mut display.full_screen, "Best with a tracker: larger things are easier to look at.");
    let monitors: Vec<_> = std::iter::once(None).chain((1..=view.layout.monitors.len() as u32).map(Some)).collect();
    let monitor = |number: Option<u32>| {
        let named = number.and_then(|number| {
            Some(format!("{number}: {:.14}", view.layout.monitors.get((number as usize).checked_sub(1)?)?.name))
        });
        named.unwrap_or("Automatic".into())
    };
    menu.choice("Monitor", &mut display.monitor, &monitors, monitor, "Automatic takes the one that a tracker watches.");
    let qualities = [None, Some(Quality::Low), Some(Quality::Medium), Some(Quality::High)];
    let quality =
        |quality: Option<Quality>| quality.map_or(format!("Automatic ({})", view.adapter_quality), |it| it.to_string());
    menu.choice(
        "Quality",
        &mut display.quality,
        &qualities,
        quality,
        "Medium smooths edges. High adds shadows and a denser forest.",
    );
    let help = "Lower it if the game stutters. Text stays sharp.";
    display.render_scale =
        menu.slider("Render scale", display.render_scale.into(), limits::RENDER_SCALE, percent, help) as f32;
    menu.toggle("Vertical sync", &mut display.vsync, "Off answers the gaze sooner, but the picture may tear.");
    menu.toggle("Battery saver", &mut display.battery_saver, "Draws 30 frames a second.");
    settings.volume = menu.slider("Volume", settings.volume.into(), limits::SHARE, percent, "") as f32;
    let bottom = egui::pos2(LEFT, menu.canvas.screen.bottom() - 20.0);
    menu.canvas.text(bottom, egui::Align2::LEFT_BOTTOM, &view.graphics, 20.0, FADED);
    menu.back().then_some(Transition::Back)
}

pub fn game(menu: &mut Menu, settings: &mut Settings) -> Option<Transition> {
    let game = &mut settings.game;
    menu.heading("Game", 64.0, None);
    game.dwell_s = menu.slider(
        "Dwell time",
        game.dwell_s,
        limits::DWELL_S,
        |s| format!("{s:.2} s"),
        "How long you must look at a thing, in all, to notice it.",
    );
    let help = "Full: wireframe, blue and a shock wave. Subtle: a faint tint.";
    menu.choice("Notice effects", &mut game.feedback, Feedback::VARIANTS, |style| style.to_string(), help);
    menu.toggle("Gaze marker", &mut settings.gaze.marker, "A ring where the game takes you to be looking.");
    menu.toggle("Calm picture", &mut game.calm, "Removes all shake, bob and flashes.");
    menu.toggle("Automatic avoidance", &mut game.avoid_all, "Dodges every obstacle, noticed or not.");
    game.pace = menu.slider("Running speed", game.pace, limits::PACE, percent, "");
    let chances = &mut game.chances;
    chances.thing =
        menu.slider("Spawn chance", chances.thing, limits::SHARE, percent, "That a stretch of path holds something.");
    chances.enemy =
        menu.slider("Enemy chance", chances.enemy, limits::SHARE, percent, "That it is an enemy, not an obstacle.");
    chances.runner = menu.slider("Runner chance", chances.runner, limits::SHARE, percent, "That an enemy runs.");
    if menu.button("Standard rules", "Puts back the dwell time, avoidance, speed, chances and attention method.") {
        let standard = Options::default();
        game.attention = standard.attention;
        game.dwell_s = standard.dwell_s;
        game.avoid_all = standard.avoid_all;
        game.pace = standard.pace;
        game.chances = standard.chances;
    }
    menu.back().then_some(Transition::Back)
}

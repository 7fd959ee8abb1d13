//! The page after a run, and the parts that night's own page shares with it.

use egui::{Align2, pos2};
use zr_platform::{Button, KeyCode};

use crate::store::{Action, Settings};
use crate::ui::canvas::{AMBER, BLOOD, BONE, FADED};
use crate::ui::format::clock_text;
use crate::ui::menu::{LEFT, Menu, MenuInput, Nav};
use crate::ui::navigation::{Request, Transition};
use crate::ui::views::MenuView;

/// A finger that is still firing must not skip the page after a run. The key that fires may also be one that accepts.
pub(super) fn ignore_the_trigger(menu: &mut Menu, settings: &Settings, view: &MenuView) {
    let space = Button::Key(KeyCode::Space);
    if view.has_just_ended || (menu.input.pressed == Some(space) && settings.is_bound(space, Action::Fire)) {
        menu.input = MenuInput::default();
    }
}

/// The last two rows of that page. `again` labels the first.
pub(super) fn again_or_leave(menu: &mut Menu, again: &str, settings: &Settings) -> Option<Transition> {
    let [again_key, menu_key] =
        [KeyCode::KeyR, KeyCode::KeyM].map(|key| Button::Key(menu.canvas.keyboard.key_labelled_as(key)));
    let help = |text| if settings.game.eyes_only.on { "" } else { text };
    let again = menu.shortcut(again, &[again_key], help("Enter, or A on a pad."));
    let leave =
        menu.shortcut("Main menu", &[menu_key], help("Esc, or B on a pad.")) || menu.input.nav == Some(Nav::Back);
    again.then_some(Request::Restart).or(leave.then_some(Request::MainMenu)).map(Transition::Request)
}

pub fn game_over(menu: &mut Menu, settings: &Settings, view: &MenuView) -> Option<Transition> {
    menu.y = 80.0;
    if let Some(world) = view.run {
        let summary = world.summary();
        ignore_the_trigger(menu, settings, view);
        let (title, color) = match summary.journey {
            _ if summary.deaths > 0 => ("You died", Some(BLOOD)),
            Some(journey) if journey.completed => ("You are through", None),
            _ => ("The run is over", Some(BLOOD)),
        };
        menu.heading(title, 96.0, color);
        let (feat, count) = summary
            .journey
            .map_or(("Obstacles avoided", summary.avoided), |it| ("Clearings in this life", it.clearings));
        let figures = [
            ("Time", clock_text(summary.seconds), BONE),
            ("Kills", summary.kills.to_string(), BONE),
            (feat, count.to_string(), BONE),
            (if view.is_best { "Score: your best yet!" } else { "Score" }, summary.score.to_string(), AMBER),
        ];
        for (label, figure, color) in figures {
            menu.canvas.text(
                pos2(LEFT, menu.y + 26.0),
                Align2::LEFT_CENTER,
                label,
                27.0,
                if color == AMBER && view.is_best { AMBER } else { FADED },
            );
            menu.canvas.title(pos2(LEFT + 400.0, menu.y + 26.0), Align2::RIGHT_CENTER, &figure, 42.0, color);
            menu.y += 52.0;
        }
    }
    menu.y += 30.0;
    let is_lost = view.run.and_then(|world| world.summary().journey).is_some_and(|journey| !journey.completed);
    again_or_leave(menu, if is_lost { "From the last gate" } else { "Run again" }, settings)
}

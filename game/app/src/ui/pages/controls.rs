//! The stick's feel, and rebinding.

use zr_platform::Stick;

use crate::store::{Action, Controls, Settings, limits};
use crate::ui::format::percent;
use crate::ui::menu::{Menu, MenuInput, Nav};
use crate::ui::navigation::Transition;

const ACTIONS: [(Action, &str); 6] = [
    (Action::Fire, "Fire"),
    (Action::Pause, "Pause"),
    (Action::AimUp, "Aim up"),
    (Action::AimDown, "Aim down"),
    (Action::AimLeft, "Aim left"),
    (Action::AimRight, "Aim right"),
];

const EXPEDITION_ACTIONS: [(Action, &str); 9] = [
    (Action::Forward, "Forward"),
    (Action::Backward, "Backward"),
    (Action::Left, "Left"),
    (Action::Right, "Right"),
    (Action::Sprint, "Sprint"),
    (Action::Jump, "Jump"),
    (Action::Crouch, "Crouch"),
    (Action::Reload, "Reload"),
    (Action::Swap, "Swap weapons"),
];

pub fn controls(menu: &mut Menu, settings: &mut Settings, rebinding: &mut Option<Action>) -> Option<Transition> {
    let controls = &mut settings.controls;
    take_press(menu, controls, rebinding);
    menu.heading("Controls", 64.0, None);
    menu.choice(
        "Aiming stick",
        &mut controls.aim_stick,
        &[Stick::Left, Stick::Right],
        |stick| format!("{stick:?}"),
        "",
    );
    let stick = &mut controls.stick;
    stick.sensitivity = menu.slider(
        "Sensitivity",
        stick.sensitivity.into(),
        limits::SENSITIVITY,
        |it| format!("{it:.1}"),
        "Of the stick and the aiming keys.",
    ) as f32;
    stick.dead_zone = menu.slider(
        "Dead zone",
        stick.dead_zone.into(),
        limits::DEAD_ZONE,
        percent,
        "Raise it if the crosshair drifts.",
    ) as f32;
    menu.toggle("Inverted aim", &mut stick.inverted, "Pushing the stick up aims down.");
    list(menu, &ACTIONS, controls, rebinding);
    if menu.button("Standard controls", "") {
        *controls = Default::default();
    }
    menu.back().then_some(Transition::Back)
}

pub fn expedition_controls(
    menu: &mut Menu,
    settings: &mut Settings,
    rebinding: &mut Option<Action>,
) -> Option<Transition> {
    let controls = &mut settings.controls;
    take_press(menu, controls, rebinding);
    menu.heading("Expedition controls", 64.0, None);
    mouse_speed_row(menu, controls);
    list(menu, &EXPEDITION_ACTIONS, controls, rebinding);
    menu.back().then_some(Transition::Back)
}

pub(super) fn mouse_speed_row(menu: &mut Menu, controls: &mut Controls) {
    let speed = controls.mouse_speed.unwrap_or(1.0).into();
    let changed = menu.slider("Mouse speed", speed, limits::SENSITIVITY, |it| format!("{it:.1}"), "");
    controls.mouse_speed = (changed != speed).then_some(changed as f32).or(controls.mouse_speed);
}

fn take_press(menu: &mut Menu, controls: &mut Controls, rebinding: &mut Option<Action>) {
    if let Some(action) = *rebinding {
        // The press is the answer, and must not work the menu as well.
        let MenuInput { pressed, nav, .. } = std::mem::take(&mut menu.input);
        if nav == Some(Nav::Back) || pressed.is_some_and(|button| controls.bindings.bind(action, button)) {
            *rebinding = None;
        }
    }
}

fn list(menu: &mut Menu, actions: &[(Action, &str)], controls: &Controls, rebinding: &mut Option<Action>) {
    for &(action, label) in actions {
        let shown = if *rebinding == Some(action) {
            "Press a free button (Esc or B cancels)".into()
        } else {
            menu.canvas.button_names(controls.bindings.of(action), "  /  ")
        };
        if menu.button_with(
            label,
            &shown,
            "Choose it, then press a key, a mouse button or a pad button. Esc always pauses.",
        ) {
            *rebinding = Some(action);
        }
    }
}

//! Starting an expedition, or going on with the saved one.

use strum::VariantArray;
use zr_rules::Mode;
use zr_rules::expedition::{CameraKind, Director, Setup};

use crate::ui::menu::Menu;
use crate::ui::menus::{Facts, Page, Request, Step};

pub fn expedition(menu: &mut Menu, setup: &mut Setup, camera: &mut CameraKind, facts: &Facts) -> Option<Step> {
    menu.y = 40.0;
    menu.heading("Expedition", 84.0, None);
    let go_on = facts.saved_clearing.is_some_and(|clearing| {
        menu.button_with("Go on", &format!("clearing {clearing}"), "From the last gate that you passed.")
    });
    let starts = menu.button_with(
        "New expedition",
        if facts.saved_clearing.is_some() { "replaces the saved one" } else { "" },
        "Twenty clearings. The game is saved at each gate.",
    );
    let help = facts.camera_objection.unwrap_or_else(|| describe(*camera, facts));
    let is_open = |kind: CameraKind| !kind.needs_tracker() || facts.camera_objection.is_none();
    menu.options("Camera", camera, CameraKind::VARIANTS, is_open, help);
    let help = match setup.director {
        Director::Random => "Enemies are chosen by chance.",
        Director::Choice => "Enemies are chosen by the weapon that you carry.",
        Director::Attention => "Enemies are placed by where you are slow to notice.",
        _ => "Enemies are chosen by how fast you kill each kind.",
    };
    menu.choice("Director", &mut setup.director, Director::VARIANTS, |director| format!("{director:?}"), help);
    menu.toggle("Adapt to me", &mut setup.adapt, "Helps a beginner, and challenges an expert.");
    menu.toggle("Variety", &mut setup.variety, "Avoids the enemies that you have just met.");
    menu.toggle("Practice first", &mut setup.practice, "A clearing in which nothing can hurt you.");
    let steps = [
        (go_on, Step::Ask(Request::GoOn)),
        (starts, Step::Ask(Request::Start(Mode::Expedition))),
        (menu.button("Teach the camera", "Train the learned camera on your own play."), Step::Open(Page::Teaching)),
        (menu.button("Controls", ""), Step::Open(Page::RoamingControls)),
        (menu.back(), Step::Back),
    ];
    steps.into_iter().find(|step| step.0).map(|step| step.1)
}

fn describe(camera: CameraKind, facts: &Facts) -> &'static str {
    match camera {
        CameraKind::Direct => "Whatever you look at swings to the middle. It makes some people dizzy.",
        CameraKind::Assisted => "A steady look to one side turns the view, and the mouse or the stick aims.",
        CameraKind::Learned if facts.teacher.is_some_and(|it| it.model.is_some()) => {
            "Assisted, at the pace that it has learned from you."
        }
        CameraKind::Learned => "Assisted, at a pace that it has learned from simulated players.",
        _ => "The mouse or the stick turns the view.",
    }
}

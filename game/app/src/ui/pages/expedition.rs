//! Starting an expedition, or going on with the saved one.

use strum::VariantArray;
use zr_rules::Mode;
use zr_rules::expedition::{CameraKind, Director, Edition, Setup};

use crate::ui::menu::Menu;
use crate::ui::navigation::{Page, Request, Transition};
use crate::ui::views::MenuView;

pub fn expedition(menu: &mut Menu, setup: &mut Setup, camera: &mut CameraKind, view: &MenuView) -> Option<Transition> {
    menu.y = 40.0;
    menu.heading("Expedition", 84.0, None);
    let go_on = view.saved.checkpoint.is_some_and(|gate| {
        menu.button_with(
            "Go on",
            &format!("clearing {}, edition {}", gate.clearing, view.saved.edition),
            "From the last gate that you passed.",
        )
    });
    let starts = menu.button_with(
        "New expedition",
        if view.saved.checkpoint.is_some() { "replaces the saved one" } else { "" },
        "Twenty clearings. The game is saved at each gate.",
    );
    camera_row(menu, camera, view);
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
    let help = "The first has straight paths, and its enemies stand ahead. It is kept for studies that began with it.";
    menu.choice("Edition", &mut setup.edition, Edition::VARIANTS, |edition| edition.to_string(), help);
    let steps = [
        (go_on, Transition::Request(Request::ContinueExpedition)),
        (starts, Transition::Request(Request::Start(Mode::Expedition))),
        (menu.button("Teach the camera", "Train the learned camera on your own play."), Transition::OpenTraining),
        (menu.button("Controls", ""), Transition::Open(Page::ExpeditionControls)),
        (menu.back(), Transition::Back),
    ];
    steps.into_iter().find(|step| step.0).map(|step| step.1)
}

pub(super) fn camera_row(menu: &mut Menu, camera: &mut CameraKind, view: &MenuView) {
    let help = view.camera_problem.unwrap_or_else(|| describe(*camera, view));
    let is_open = |kind: CameraKind| !kind.needs_tracker() || view.camera_problem.is_none();
    menu.options("Camera", camera, CameraKind::PLAYABLE, is_open, help);
}

fn describe(camera: CameraKind, view: &MenuView) -> &'static str {
    match camera {
        CameraKind::Direct => "Whatever you look at swings to the middle. It makes some people dizzy.",
        CameraKind::Assisted => "A steady look to one side turns the view, and the mouse or the stick aims.",
        CameraKind::Learned if view.training.model.is_some() => "Assisted, at the pace that it has learned from you.",
        CameraKind::Learned => "Assisted, at a pace that it has learned from simulated players.",
        _ => "The mouse or the stick turns the view.",
    }
}

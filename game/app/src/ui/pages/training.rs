//! Training the learned camera on the player's own runs.

use crate::ui::canvas::{AMBER, BONE, SLIME};
use crate::ui::menu::{Menu, WIDTH};
use crate::ui::navigation::{Request, Transition};
use crate::ui::views::{MenuView, TrainingStatus};

pub fn training(
    menu: &mut Menu,
    keeps_runs: &mut bool,
    is_confirming_delete: &mut bool,
    view: &MenuView,
) -> Option<Transition> {
    let status = view.training;
    menu.heading("Teach the camera", 64.0, None);
    let how = "Keep your runs, and play two or more expeditions with the tracker and the Manual camera: four minutes at least, and better thirty. Then train.";
    menu.paragraph(how, 22.0, WIDTH, BONE);
    if let Some(problem) = view.camera_problem {
        menu.paragraph(problem, 22.0, WIDTH, AMBER);
    }

    menu.toggle(
        "Keep my runs",
        keeps_runs,
        "Records your gaze and your play, on this computer only. A minute takes about 2 MB.",
    );
    let state = status.progress.map_or(format!("runs kept: {}, {} MB", status.runs, status.megabytes), |it| {
        format!("{:.0}% {}", 100.0 * it.share, it.stage)
    });
    let trains = menu.button_with("Train", &state, "It takes some seconds.");
    *is_confirming_delete ^=
        menu.button("Forget me", "Deletes the kept runs and your model, once no training is under way.");
    *is_confirming_delete &= status.progress.is_none();
    // A row of its own, which no double click reaches.
    let is_confirmed = *is_confirming_delete && menu.button("Yes, delete them", "This cannot be undone.");
    let leaves = menu.back();
    *is_confirming_delete &= !(is_confirmed || leaves);

    // Below the selected row's help.
    let rows_end = menu.y;
    menu.y += 84.0;
    outcome(menu, status);
    menu.y = rows_end;
    let asked = [
        (trains, Transition::Request(Request::TrainCamera)),
        (is_confirmed, Transition::Request(Request::DeleteCamera)),
        (leaves, Transition::Back),
    ];
    asked.into_iter().find(|step| step.0).map(|step| step.1)
}

fn outcome(menu: &mut Menu, status: &TrainingStatus) {
    let in_use = status
        .model
        .as_ref()
        .map_or("The learned camera has the built-in model, from simulated players.".into(), |model| {
            format!("The learned camera has your model, from {:.0} minutes of play.", model.origin.minutes)
        });
    menu.paragraph(
        status.damage.as_ref().unwrap_or(&in_use),
        22.0,
        WIDTH,
        if status.damage.is_some() { AMBER } else { SLIME },
    );
    match &status.outcome {
        Some(Ok(evaluation)) => {
            let errors = evaluation.held_out_error_deg;
            let left_out = if evaluation.warnings.is_empty() { "" } else { " Some runs were too short or damaged." };
            let text = format!(
                "On runs that it had not seen, it misjudged your next turn by {:.1}°. Direct did by {:.1}°, and a still camera by {:.1}°.{left_out}",
                errors.learned, errors.direct, errors.still
            );
            menu.paragraph(&text, 22.0, WIDTH, BONE);
        }
        Some(Err(cause)) => menu.paragraph(&format!("{cause:.230}"), 22.0, WIDTH, AMBER),
        None => {}
    }
}

//! Training the learned camera on the player's own runs.

use crate::game::Teacher;
use crate::ui::menu::{Menu, WIDTH};
use crate::ui::menus::{Facts, Request, Step};
use crate::ui::pen::{AMBER, BONE, SLIME};

pub fn teaching(menu: &mut Menu, keeps_runs: &mut bool, is_forgetting: &mut bool, facts: &Facts) -> Option<Step> {
    let teacher = facts.teacher?;
    menu.heading("Teach the camera", 64.0, None);
    let how = "Keep your runs, and play two or more expeditions with the tracker and the Manual camera: four minutes at least, and better thirty. Then train.";
    menu.say(how, 22.0, WIDTH, BONE);
    facts.camera_objection.into_iter().for_each(|objection| menu.say(objection, 22.0, WIDTH, AMBER));

    menu.toggle(
        "Keep my runs",
        keeps_runs,
        "Records your gaze and your play, on this computer only. A minute takes about 2 MB.",
    );
    let state = teacher.progress.map_or(format!("runs kept: {}, {} MB", teacher.runs, teacher.megabytes), |it| {
        format!("{:.0}% {}", 100.0 * it.share, it.stage)
    });
    let trains = menu.button_with("Train", &state, "It takes some seconds.");
    *is_forgetting ^= menu.button("Forget me", "Deletes the kept runs and your model, once no training is under way.");
    *is_forgetting &= teacher.progress.is_none();
    // A row of its own, which no double click reaches.
    let is_confirmed = *is_forgetting && menu.button("Yes, delete them", "This cannot be undone.");
    let leaves = menu.back();
    *is_forgetting &= !(is_confirmed || leaves);

    // Below the selected row's help.
    let rows_end = menu.y;
    menu.y += 84.0;
    outcome(menu, teacher);
    menu.y = rows_end;
    let asked = [
        (trains, Step::Ask(Request::TrainCamera)),
        (is_confirmed, Step::Ask(Request::ForgetCamera)),
        (leaves, Step::Back),
    ];
    asked.into_iter().find(|step| step.0).map(|step| step.1)
}

fn outcome(menu: &mut Menu, teacher: &Teacher) {
    let in_use = teacher
        .model
        .as_ref()
        .map_or("The learned camera has the built-in model, from simulated players.".into(), |model| {
            format!("The learned camera has your model, from {:.0} minutes of play.", model.origin.minutes)
        });
    menu.say(
        teacher.damage.as_ref().unwrap_or(&in_use),
        22.0,
        WIDTH,
        if teacher.damage.is_some() { AMBER } else { SLIME },
    );
    match &teacher.outcome {
        Some(Ok(evaluation)) => {
            let errors = evaluation.held_out_error_deg;
            let left_out = if evaluation.warnings.is_empty() { "" } else { " Some runs were too short or damaged." };
            let text = format!(
                "On runs that it had not seen, it misjudged your next turn by {:.1}°. Direct did by {:.1}°, and a still camera by {:.1}°.{left_out}",
                errors.learned, errors.direct, errors.still
            );
            menu.say(&text, 22.0, WIDTH, BONE);
        }
        Some(Err(cause)) => menu.say(&format!("{cause:.230}"), 22.0, WIDTH, AMBER),
        None => {}
    }
}

//! The tracker's page: how it is doing, how the player sits, and the way to set-up.

use egui::{Align2, Rect, Stroke, pos2, vec2};
use strum::VariantArray;
use zr_gaze::{EyeChoice, Link};
use zr_rules::AttentionMethod;

use crate::store::{Settings, limits};
use crate::ui::canvas::{AMBER, BONE, Canvas, FADED, NOTICED, SLIME, night};
use crate::ui::format::degrees_remark;
use crate::ui::menu::Menu;
use crate::ui::navigation::{Request, Task, Transition};
use crate::ui::views::MenuView;

const CHOICES_SHOWN: usize = 6;

pub fn tracker(menu: &mut Menu, settings: &mut Settings, view: &MenuView) -> Option<Transition> {
    menu.heading("Eye tracker", 64.0, None);
    let mut step = None;
    let problem = view.tracker.as_ref().and_then(|tracker| tracker.problem.as_ref());
    for device in problem.iter().flat_map(|problem| &problem.choices).take(CHOICES_SHOWN) {
        if menu.button(&format!("Use {device:.30}"), "Takes the gaze from this tracker until the game closes.") {
            step = Some(Transition::Request(Request::ChooseDevice(device.clone())));
        }
    }
    if let Some(monitor) = view.layout.gaze_monitor() {
        let before = settings.gaze.viewing(view.layout).unwrap_or_default();
        let mut viewing = before;
        let shown_in = f64::from(before.diagonal_of(monitor));
        let help = match monitor.size_mm {
            Some(_) => "Corner to corner. It starts as the monitor states it.",
            None => "Corner to corner. This monitor does not tell, so please do.",
        };
        let chosen_in = menu.slider("Screen size", shown_in, limits::DIAGONAL_IN, |it| format!("{it:.1} in"), help);
        viewing.diagonal_in = (chosen_in != shown_in).then_some(chosen_in as f32).or(viewing.diagonal_in);
        let help = "From your eyes to the screen. It is kept for each monitor.";
        viewing.distance_cm = menu.slider(
            "Viewing distance",
            viewing.distance_cm.into(),
            limits::DISTANCE_CM,
            |it| format!("{it:.0} cm"),
            help,
        ) as f32;
        if viewing != before {
            settings.gaze.set_viewing(view.layout, viewing);
        }
    }

    if let Some(tracker) = view.tracker.as_ref().filter(|tracker| tracker.link == Link::Streaming) {
        // The webcam is calibrated from its own page.
        let calibrates = tracker.source.calibrates && !tracker.source.is_webcam;
        let tasks = [
            (
                calibrates,
                "Calibrate with 5 points",
                Task::Calibrate { nine_points: false },
                "Twenty seconds, with the validation that follows.",
            ),
            (
                calibrates,
                "Calibrate with 9 points",
                Task::Calibrate { nine_points: true },
                "Slower, and better toward the edges.",
            ),
            (true, "Validate", Task::Validate, "Measures the accuracy, and fits the game's reach to it."),
            (true, "Check: four corners", Task::Corners, "Five seconds in each corner."),
            (true, "Check: moving target", Task::MovingTarget, "Three minutes, or until you stop it."),
        ];
        for (_, label, task, help) in tasks.into_iter().filter(|task| task.0) {
            step = menu.button(label, help).then_some(Transition::Request(Request::OpenSetup(task))).or(step);
        }
    }
    if view.webcam.is_none() {
        let help = "Learns the tracker's offset from what you look at during a run.";
        menu.toggle("Drift correction", &mut settings.game.drift_correction, help);
    }
    let help = "Angular allows for the tracker's error. Boxes is the plain baseline.";
    menu.choice(
        "Attention",
        &mut settings.game.attention,
        AttentionMethod::VARIANTS,
        |method| method.to_string(),
        help,
    );
    menu.toggle("Pause without eyes", &mut settings.gaze.pause_without_eyes, "Waits while the tracker cannot see you.");
    if view.tracker.as_ref().is_some_and(|tracker| tracker.tells_eyes_apart) {
        let help = "With a squint or one weak eye, choose the good one. A validation tells which that is.";
        menu.choice("Eye", &mut settings.gaze.eye, &EyeChoice::ALL, |eye| format!("{eye:?}"), help);
    }
    status(menu.canvas, view);
    menu.back().then_some(Transition::Back).or(step)
}

fn status(canvas: &Canvas, view: &MenuView) {
    let panel = Rect::from_min_size(canvas.screen.right_top() + vec2(-350.0, 36.0), vec2(324.0, 410.0));
    canvas.painter.rect_filled(panel, 8.0, night(0.85));
    let mut at = panel.min + vec2(18.0, 14.0);
    let mut line = |text: &str, color| {
        at.y = canvas.paragraph(at, Align2::LEFT_TOP, text, panel.width() - 36.0, color).bottom() + 5.0
    };
    let Some(tracker) = &view.tracker else {
        line(&view.gaze, BONE);
        return line(
            "A GP3 or an EyeTribe is found if the game is started with no --gaze. For others, give --gaze lsl or --gaze udp.",
            FADED,
        );
    };
    let name = tracker.name.as_ref().map_or(tracker.source.title, |name| name.as_str());
    line(&format!("{name:.60}"), BONE);
    line(&format!("At {:.30}", tracker.source.address), FADED);
    if let Some(problem) = &tracker.problem {
        return line(&problem.cause, AMBER);
    }
    match tracker.link {
        Link::Streaming => line(&format!("Connected, {:.0} samples a second", tracker.rate_hz), SLIME),
        Link::Connecting => line("Connecting", AMBER),
        Link::Silent => line("It answers, but sends no gaze", AMBER),
        Link::Unreachable => line("Nothing answers. Is its software running?", AMBER),
    }
    let accuracy = tracker
        .accuracy
        .map_or("Error not measured yet".into(), |accuracy| format!("Measured error {:.1}°", accuracy.0));
    line(&accuracy, FADED);
    if let Some(remark) = degrees_remark(view.assumed).filter(|_| tracker.accuracy.is_some()) {
        line(&remark, AMBER);
    }
    if tracker.watches_another_monitor {
        line("It watches another monitor. Calibrate to bring it here.", AMBER);
    }
    let Some(eyes) = tracker.eyes else { return };
    for (seen, side) in eyes.into_iter().zip([-1.0, 1.0]) {
        let middle = panel.center_bottom() + vec2(side * 62.0, -92.0);
        let color = if seen { SLIME } else { FADED };
        canvas.painter.add(egui::Shape::ellipse_stroke(
            middle,
            vec2(42.0, if seen { 24.0 } else { 2.0 }),
            Stroke::new(3.0, color),
        ));
        canvas.painter.circle_filled(middle, if seen { 13.0 } else { 0.0 }, color);
    }
    let text = match eyes {
        [true, true] if !tracker.tells_eyes_apart => "Your gaze is seen",
        [true, true] => "Both eyes are seen",
        [true, false] => "Only the left eye is seen",
        [false, true] => "Only the right eye is seen",
        [false, false] => "No eye is seen",
    };
    canvas.text(
        panel.center_bottom() - vec2(0.0, 18.0),
        Align2::CENTER_BOTTOM,
        text,
        24.0,
        if eyes == [true; 2] { SLIME } else { AMBER },
    );
    if let Some(gaze) = tracker.gaze {
        canvas.painter.circle_stroke(pos2(gaze.x, gaze.y) / canvas.pixels_per_point, 20.0, Stroke::new(2.5, NOTICED));
    }
}

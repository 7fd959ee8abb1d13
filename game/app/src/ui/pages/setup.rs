//! Set-up's instructions and results.

use egui::{Align2, Color32, Rect, Stroke, pos2, vec2};
use zr_gaze::{EyeChoice, Geometry, ScreenFraction};
use zr_lab::recording::accuracy::{CheckReport, Rmse, ValidationReport, Verdict};

use crate::ui::canvas::{AMBER, BLOOD, BONE, Canvas, FADED, NOTICED, SLIME, night};
use crate::ui::format::{degrees_remark, percent};
use crate::ui::menu::{LEFT, Menu, Nav, WIDTH};
use crate::ui::mirror::draw_mirror;
use crate::ui::navigation::{Request, Task, Transition};
use crate::ui::views::{MenuView, Phase, SetupProgress};

/// Blinks alone lose less than this share of the time.
const LOSS_WORTH_TELLING: f32 = 0.2;

pub fn setup(menu: &mut Menu, setup: &SetupProgress, view: &MenuView) -> Option<Transition> {
    let canvas = menu.canvas;
    let geometry = &view.geometry;
    let mut is_good = false;
    match &setup.phase {
        Phase::Validated(report) if setup.is_webcam => is_good = validated_webcam(menu, report, geometry),
        Phase::Validated(report) => is_good = validated(menu, report, setup, geometry),
        Phase::Checked(report) => {
            checked(menu, report);
            is_good = true;
        }
        Phase::Failed(cause) => {
            heading(menu, "That did not work", 64.0, BLOOD);
            paragraph(menu, cause, BONE);
        }
        _ => instructions(menu, setup),
    }
    let is_validated = matches!(setup.phase, Phase::Validated(_));
    if let Some(mirror) = view.webcam.as_ref().and_then(|webcam| webcam.mirror.as_ref()).filter(|_| !is_validated) {
        draw_mirror(canvas, mirror);
    }
    let shows_degrees = (is_validated && !setup.is_webcam) || matches!(setup.phase, Phase::Checked(_));
    if let Some(remark) = degrees_remark(view.assumed).filter(|_| shows_degrees) {
        paragraph(menu, &remark, AMBER);
    }
    // A study's own page decides whether that will do, and whether a validation may be repeated.
    let study_decides = view.is_study && is_validated;
    is_good |= study_decides;
    let is_final = study_decides && setup.task == Task::Validate;
    let can_start = fills_monitor(geometry);
    if !can_start {
        paragraph(menu, "This needs the whole of the tracked monitor, and the window does not fill it.", AMBER);
    }
    menu.y += 12.0;
    let offer = setup.better_eye.map(|(eye, _)| eye).filter(|_| can_start && is_validated);
    let chosen = offer.filter(|&eye| menu.button(canvas.say(eye_offer(eye).1), ""));
    let mut leaves = is_good && menu.button(canvas.say("Done"), "");
    let can_calibrate = view.tracker.as_ref().is_some_and(|tracker| tracker.source.calibrates);
    let was_quick_check = can_calibrate && is_validated && setup.task == Task::Validate && !view.is_study;
    let calibrates = was_quick_check && can_start && menu.button("Calibrate", "");
    let label = match (&setup.phase, setup.task) {
        (Phase::Instructions, _) => "Start",
        (_, Task::Calibrate { .. }) => "Calibrate again",
        _ => "Measure again",
    };
    let starts = can_start && !is_final && menu.button(canvas.say(label), "");
    leaves |= if is_good { menu.input.nav == Some(Nav::Back) } else { menu.back() };
    let request = chosen.map(Request::UseEye).or(starts.then_some(Request::BeginSetup));
    let request = request.or(calibrates.then_some(Request::CalibrateInstead));
    leaves.then_some(Transition::Back).or(request.map(Transition::Request))
}

/// The targets lie at fractions of the monitor, so all of it must be ours.
pub fn fills_monitor(geometry: &Geometry) -> bool {
    geometry.window_origin_px == [0.0; 2] && geometry.window_px == geometry.monitor_px
}

/// The advice, and its button.
fn eye_offer(eye: EyeChoice) -> (&'static str, &'static str) {
    match eye {
        EyeChoice::Both => ("Both eyes together are tracked better, to {accuracy}.", "Use both eyes"),
        EyeChoice::Left => ("Your left eye alone is tracked better, to {accuracy}.", "Use the left eye"),
        EyeChoice::Right => ("Your right eye alone is tracked better, to {accuracy}.", "Use the right eye"),
    }
}

/// Like the other helpers here, it takes English and shows the study's language.
fn heading(menu: &mut Menu, english: &str, size: f32, color: Color32) {
    let title = menu.canvas.say(english);
    menu.y = menu.canvas.title_within(pos2(LEFT, menu.y), Align2::LEFT_TOP, title, size, WIDTH, color).bottom() + 8.0;
}

fn paragraph(menu: &mut Menu, english: &str, color: Color32) {
    menu.paragraph(menu.canvas.say(english), 22.0, WIDTH - 30.0, color);
}

fn instructions(menu: &mut Menu, setup: &SetupProgress) {
    let (title, text) = match setup.task {
        Task::Calibrate { .. } if setup.is_webcam => (
            "Calibration",
            "Stare at the number in each wisp until it bursts. Let your head move as it likes. Five dots then measure how well it went.",
        ),
        Task::Calibrate { .. } => (
            "Calibration",
            "Follow the dot with your eyes, and look at its very middle. Five more dots then measure how well it went.",
        ),
        Task::Validate => ("Validation", "Look at the very middle of each of five dots."),
        Task::Corners => ("Four corners", "Look at the middle of the red square, in each corner in turn."),
        Task::MovingTarget => {
            ("Moving target", "Follow the bat with your eyes. Press Fire or Enter each time that it changes colour.")
        }
    };
    menu.y = 150.0;
    heading(menu, title, 84.0, SLIME);
    paragraph(menu, text, BONE);
    paragraph(menu, "Sit as you will when you play. Esc or B stops it.", FADED);
}

fn degrees(value: Option<f32>) -> String {
    value.map_or("none".into(), |value| format!("{value:.2}°"))
}

fn table(menu: &mut Menu, rows: impl IntoIterator<Item = [String; 4]>) {
    let canvas = menu.canvas;
    for (index, [name, cells @ ..]) in rows.into_iter().enumerate() {
        let color = if index == 0 { FADED } else { BONE };
        canvas.text_within(pos2(LEFT, menu.y), Align2::LEFT_TOP, canvas.say(&name), 23.0, 120.0, FADED);
        for (cell, right) in cells.iter().zip([235.0, 350.0, 460.0]) {
            canvas.text_within(pos2(LEFT + right, menu.y), Align2::RIGHT_TOP, canvas.say(cell), 23.0, 104.0, color);
        }
        menu.y += 31.0;
    }
    menu.y += 10.0;
}

fn validated(menu: &mut Menu, report: &ValidationReport, setup: &SetupProgress, geometry: &Geometry) -> bool {
    let (title, color, advice) = match report.verdict {
        Verdict::Good => ("Good", SLIME, "The tracker knows where you look. Go and play."),
        Verdict::Usable => ("Usable", AMBER, "The game will allow for the error, but calibrating again may do better."),
        Verdict::Poor => (
            "Poor",
            BLOOD,
            "Looks will be missed. Sit within the tracker's range, out of sunlight, and calibrate it anew.",
        ),
    };
    heading(menu, title, 72.0, color);
    let canvas = menu.canvas;
    let offer = setup.better_eye.map(|(eye, accuracy)| canvas.say_with(eye_offer(eye).0, &[&degrees(accuracy)]));
    paragraph(menu, offer.as_deref().unwrap_or(advice), BONE);
    let points = (1..).zip(&report.points).map(|(number, point)| {
        (canvas.say_with("Point {number}", &[&number]), point.accuracy_deg, point.precision_deg, point.loss)
    });
    let rows = points.chain([("Mean".into(), report.accuracy_deg, report.precision_deg, report.loss)]);
    let rows = rows
        .map(|(name, accuracy, precision, loss)| [name, degrees(accuracy), degrees(precision), percent(loss.into())]);
    table(menu, std::iter::once(["", "Accuracy", "Precision", "Data loss"].map(String::from)).chain(rows));
    if let Some([left, right]) =
        setup.residuals.map(|eyes| eyes.map(|eye| eye.map_or(canvas.say("not found").into(), |it| degrees(Some(it.0)))))
    {
        let fit = canvas.say_with("The tracker's own fit: left eye {left}, right eye {right}.", &[&left, &right]);
        paragraph(menu, &fit, FADED);
    }
    map(canvas, report, geometry);
    report.verdict == Verdict::Good
}

/// A player has no use for degrees. A study's log has them all the same.
fn validated_webcam(menu: &mut Menu, report: &ValidationReport, geometry: &Geometry) -> bool {
    let (title, color, advice) = match report.verdict {
        Verdict::Good => ("Good", SLIME, "That is good for a webcam. The game allows for the error."),
        Verdict::Usable => ("Usable", AMBER, "The game will allow for the error, but calibrating again may do better."),
        Verdict::Poor => {
            ("Poor", BLOOD, "Looks will be missed. Light your face from the front, sit near, and calibrate anew.")
        }
    };
    menu.y = 150.0;
    heading(menu, title, 84.0, color);
    let canvas = menu.canvas;
    if let Some(share) = report.accuracy_in_widths(geometry) {
        let miss = "On average, the webcam misses where you look by {share} of the screen's width.";
        paragraph(menu, &canvas.say_with(miss, &[&percent(share.into())]), BONE);
    }
    if report.loss > LOSS_WORTH_TELLING {
        let loss = "It could not see your eyes for {share} of the time.";
        paragraph(menu, &canvas.say_with(loss, &[&percent(report.loss.into())]), AMBER);
    }
    paragraph(menu, advice, BONE);
    map(canvas, report, geometry);
    report.verdict != Verdict::Poor
}

/// The monitor in small, with a line from each target to where the gaze was.
fn map(canvas: &Canvas, report: &ValidationReport, geometry: &Geometry) {
    let width = (canvas.screen.right() - LEFT - WIDTH - 40.0).min(640.0);
    let size = vec2(width, width * geometry.monitor_px[1] / geometry.monitor_px[0]);
    let frame = Rect::from_center_size(pos2(canvas.screen.right() - 26.0 - width / 2.0, 300.0), size);
    canvas.painter.rect(frame, 6.0, night(0.85), Stroke::new(1.5, FADED), egui::StrokeKind::Inside);
    let place = |point: ScreenFraction| frame.clamp(frame.lerp_inside(vec2(point.x, point.y)));
    for (number, point) in (1..).zip(&report.points) {
        let target = place(point.target);
        canvas.painter.circle_stroke(target, 7.0, Stroke::new(2.0, BONE));
        canvas.text(target - vec2(12.0, 0.0), Align2::RIGHT_CENTER, &format!("{number}"), 20.0, FADED);
        if let Some(gaze) = point.gaze.map(place) {
            canvas.painter.line_segment([target, gaze], Stroke::new(2.0, NOTICED));
            canvas.painter.circle_filled(gaze, 4.0, NOTICED);
        }
    }
}

fn checked(menu: &mut Menu, report: &CheckReport) {
    menu.heading("Your error", 72.0, None);
    paragraph(
        menu,
        &format!("The root mean square distance from the target's middle, over {:.0} seconds.", report.seconds),
        BONE,
    );
    let row = |name: String, rmse: Option<Rmse>| {
        [name, rmse.map_or("none".into(), |it| format!("{:.0}", it.px)), degrees(rmse.map(|it| it.deg)), String::new()]
    };
    let quarters = (1..).zip(report.quarters).map(|(number, rmse)| row(format!("Quarter {number}"), rmse));
    table(
        menu,
        [["", "Pixels", "Degrees", ""].map(String::from), row("Overall".into(), report.overall)]
            .into_iter()
            .chain(quarters),
    );
    let CheckReport { samples_used: used, samples_excluded: astray, samples_invalid: invalid, .. } = report;
    paragraph(
        menu,
        &format!("Samples: {used} used, {astray} left out as away from the target, {invalid} with no eyes."),
        FADED,
    );
    if report.colour_changes > 0 {
        let CheckReport { colour_changes: changes, colour_changes_answered: answered, false_presses, .. } = report;
        paragraph(
            menu,
            &format!("Colour changes answered: {answered} of {changes}. Presses with no change: {false_presses}."),
            FADED,
        );
    }
}

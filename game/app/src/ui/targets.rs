//! What set-up shows the eyes. Targets lie at fractions of the monitor, whatever the window's size.

use egui::{Align2, Color32, Pos2, Rect, Stroke, pos2, vec2};
use zr_gaze::{Calibration, Geometry, ScreenFraction};
use zr_lab::recording::accuracy::{Check, Validation};
use zr_webcam::Advice;

use super::canvas::{AMBER, BONE, Canvas, FADED, NOTICED};
use super::views::{Phase, SetupProgress, WebcamView};
use super::wisps::Wisp;

/// The background is about as bright as the game, since the pupil's size changes what a tracker reports.
const BACKGROUND: Color32 = Color32::from_rgb(0x3a, 0x34, 0x48);
const RED: Color32 = Color32::from_rgb(0xe8, 0x20, 0x20);

pub fn draw_targets(
    canvas: &Canvas,
    setup: &SetupProgress,
    webcam: Option<&WebcamView>,
    geometry: &Geometry,
    now_s: f64,
) {
    canvas.fill_shade(canvas.screen.expand(2.0), BACKGROUND);
    let place = |point: ScreenFraction| {
        let point = geometry.to_window(point);
        pos2(point.x, point.y) / canvas.pixels_per_point
    };
    let elapsed_s = now_s - setup.phase_began_s;
    let faceless = webcam.and_then(|it| it.mirror.as_ref()).filter(|it| it.face.is_none() && it.advice != Advice::Good);
    if let Some(mirror) = faceless {
        let at = canvas.screen.center_top() + vec2(0.0, 130.0);
        canvas.paragraph(at, Align2::CENTER_TOP, canvas.say(mirror.advice.text()), 820.0, AMBER);
    }
    match &setup.phase {
        Phase::Calibrating(Calibration { target: Some(target), points, .. }) => {
            let shown_s = now_s - target.since_s;
            // The dot arrives well before the tracker starts to sample.
            let travelled = (shown_s / (0.6 * Calibration::TRAVEL_S)).min(1.0) as f32;
            let at = place(target.from).lerp(place(target.point), travelled * travelled * (3.0 - 2.0 * travelled));
            if setup.is_webcam {
                let burst_at = (target.number > 1).then(|| place(target.from));
                let left = (points + 1).saturating_sub(target.number as usize);
                Wisp { at, burst_at, shown_s, left, is_unwatched: faceless.is_some() }.draw(canvas);
            } else {
                dot(canvas, at, (shown_s / (Calibration::TRAVEL_S + Calibration::SAMPLING_S)) as f32, AMBER);
            }
        }
        Phase::Validating(_) => {
            if let Some((point, progress)) = Validation::target(elapsed_s) {
                dot(canvas, place(point), progress, NOTICED);
            }
        }
        Phase::Checking(check) => {
            if let Some(point) = check.target(elapsed_s) {
                check_target(canvas, check, place(point), elapsed_s);
            }
        }
        _ => drop(canvas.text(
            canvas.screen.center(),
            Align2::CENTER_CENTER,
            canvas.say("Waiting for the tracker"),
            28.0,
            FADED,
        )),
    }
}

/// The ring closes in, which draws the eye to the middle.
fn dot(canvas: &Canvas, at: Pos2, progress: f32, color: Color32) {
    canvas.painter.circle_stroke(at, 11.0 + 22.0 * (1.0 - 1.6 * progress).max(0.0), Stroke::new(3.0, color));
    canvas.painter.circle_filled(at, 7.0, BONE);
    canvas.painter.circle_filled(at, 2.0, Color32::BLACK);
}

/// A bat that changes colour for the moving check, and a red square for the corners.
fn check_target(canvas: &Canvas, check: &Check, at: Pos2, elapsed_s: f64) {
    let half = vec2(check.size_px().x, check.size_px().y) / canvas.pixels_per_point / 2.0;
    if check.is_moving() {
        // The two colours differ in brightness too.
        let color =
            [Color32::from_rgb(0xff, 0xe8, 0x90), Color32::from_rgb(0x30, 0x80, 0xf0)][check.colour(elapsed_s) % 2];
        let parts: [&[(f32, f32)]; 3] = [
            &[(0.0, -0.55), (0.3, -0.3), (0.25, 0.5), (0.0, 1.0)],
            &[(0.2, -0.2), (0.65, -0.75), (1.0, 0.35), (0.2, 0.4)],
            &[(0.05, -0.4), (0.24, -1.0), (0.3, -0.3)],
        ];
        for (part, side) in parts.into_iter().flat_map(|part| [(part, -1.0), (part, 1.0)]) {
            canvas.polygon(part.iter().map(|&(x, y)| at + vec2(x * side, y) * half), color);
        }
        canvas.text(
            canvas.screen.left_top() + vec2(20.0, 12.0),
            Align2::LEFT_TOP,
            &check.answered().to_string(),
            30.0,
            FADED,
        );
    } else {
        canvas.fill(Rect::from_center_size(at, 2.0 * half), RED);
    }
    canvas.painter.circle_filled(at, 3.0, Color32::BLACK);
}

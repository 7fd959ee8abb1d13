//! The experimenter's page: the participant's gaze and step, and the commands that can be given.

use egui::{Align2, Rect, Stroke, StrokeKind, pos2, vec2};
use zr_lab::study::ExperimenterCommand;

use super::canvas::{AMBER, BLOOD, BONE, Canvas, FADED, NOTICED, SLIME, night};
use super::format::degrees_remark;
use super::menu::{Ground, LEFT, Menu, MenuInput, Selection, WIDTH};
use super::text_entry::TextEntry;
use super::views::ParticipantStatus;

const CONFIRM_WITHIN_S: f64 = 3.0;

#[derive(Default)]
pub struct ExperimenterPage {
    selection: Selection,
    note: TextEntry,
    last_note: String,
    unconfirmed: Option<Unconfirmed>,
}

/// A command that throws play away waits for a second press.
struct Unconfirmed {
    command: ExperimenterCommand,
    until_s: f64,
    /// The participant's step. The command is forgotten if they move on from it.
    step: String,
}

impl ExperimenterPage {
    /// Empties the field, and gives the note that was in it.
    pub fn take_note(&mut self) -> Option<ExperimenterCommand> {
        let text = std::mem::take(&mut self.note).text.trim().to_owned();
        self.last_note.clone_from(&text);
        (!text.is_empty()).then_some(ExperimenterCommand::Note(text))
    }

    pub fn draw(
        &mut self,
        canvas: &Canvas,
        mut input: MenuInput,
        status: &ParticipantStatus,
        now_s: f64,
    ) -> Option<ExperimenterCommand> {
        self.unconfirmed.take_if(|waiting| now_s > waiting.until_s || waiting.step != status.step);
        let has_text = !self.note.text.trim().is_empty();
        let enters = self.note.take_typing(&input);
        // While a note is being written, the keys belong to it.
        input.nav.take_if(|_| has_text || input.typed.is_some());

        let mut command = None;
        let (rows_top, field) = self.selection.draw(canvas, input, Ground::Plain, |menu| {
            let width = canvas.screen.width() - 2.0 * LEFT;
            menu.paragraph(&format!("Participant {}", status.participant), 34.0, width, SLIME);
            menu.paragraph(&status.step, 26.0, width, BONE);
            menu.paragraph(&status.activity, 24.0, width, FADED);
            menu.y += 14.0;
            let rows_top = menu.y;
            command = commands(menu, &mut self.unconfirmed, status, now_s);
            menu.y += 24.0;
            menu.paragraph("Type a note, and Enter logs it.", 22.0, WIDTH, FADED);
            (rows_top, Rect::from_min_size(pos2(LEFT, menu.y), vec2(WIDTH, 110.0)))
        });
        if enters && has_text {
            command = self.take_note();
        }
        self.note.draw_field(canvas, field);
        if !self.last_note.is_empty() {
            let state = if status.lacks_consent { "Held until consent" } else { "Logged" };
            let logged = format!("{state}: {:.100}", self.last_note);
            canvas.wrapped(field.left_bottom() + vec2(0.0, 10.0), &logged, 22.0, WIDTH, FADED);
        }
        let top_left = pos2(LEFT + WIDTH + 40.0, rows_top);
        tracking(canvas, Rect::from_min_max(top_left, pos2(canvas.screen.right() - 36.0, rows_top + 330.0)), status);
        command
    }
}

fn commands(
    menu: &mut Menu,
    unconfirmed: &mut Option<Unconfirmed>,
    status: &ParticipantStatus,
    now_s: f64,
) -> Option<ExperimenterCommand> {
    let rows = [
        if status.is_paused { ("Resume", ExperimenterCommand::Resume) } else { ("Pause", ExperimenterCommand::Pause) },
        ("Recalibrate", ExperimenterCommand::Recalibrate),
        ("Redo this step", ExperimenterCommand::Redo),
        ("Redo the step before", ExperimenterCommand::Back),
        ("Skip this step", ExperimenterCommand::Skip),
    ];
    let mut given = None;
    for (label, command) in
        rows.into_iter().filter(|(_, command)| status.has_tracker || *command != ExperimenterCommand::Recalibrate)
    {
        let is_waiting = unconfirmed.as_ref().is_some_and(|waiting| waiting.command == command);
        let aside = if is_waiting { "Once more to confirm" } else { "" };
        if !menu.button_if(!status.refused.contains(&command), label, aside) {
            continue;
        }
        if is_waiting || !command.ends_play() {
            *unconfirmed = None;
            given = Some(command);
        } else {
            *unconfirmed = Some(Unconfirmed { command, until_s: now_s + CONFIRM_WITHIN_S, step: status.step.clone() });
        }
    }
    given
}

/// The participant's window in small, and how well the tracker does.
fn tracking(canvas: &Canvas, room: Rect, status: &ParticipantStatus) {
    let window = egui::Vec2::from(status.window_px).max(vec2(1.0, 1.0));
    let scale = (room.size() / window).min_elem();
    let frame = Rect::from_min_size(room.min, window * scale);
    let place = |at_px: [f32; 2]| frame.clamp(frame.min + egui::Vec2::from(at_px) * scale);
    canvas.painter.rect(frame, 4.0, night(0.85), Stroke::new(1.5, FADED), StrokeKind::Inside);
    for &([min, max], is_noticed) in &status.things {
        let stroke = Stroke::new(2.0, if is_noticed { NOTICED } else { FADED });
        canvas.painter.rect_stroke(Rect::from_min_max(place(min), place(max)), 0.0, stroke, StrokeKind::Outside);
    }
    if let Some(gaze) = status.gaze {
        canvas.painter.circle_stroke(place(gaze), 11.0, Stroke::new(3.0, AMBER));
    }
    let calibration = match status.calibration.and_then(|it| Some((it.verdict, it.accuracy_deg?, it.precision_deg?))) {
        Some((verdict, accuracy, precision)) => {
            let remark = degrees_remark(status.assumed).unwrap_or_default();
            format!("{verdict:?}: accuracy {accuracy:.2}°, precision {precision:.2}°. {remark}")
        }
        None if status.has_tracker => "Not calibrated".into(),
        None => String::new(),
    };
    let text = format!("{}\n{calibration}", status.tracking);
    let below = canvas.wrapped(frame.left_bottom() + vec2(0.0, 12.0), &text, 22.0, room.width(), BONE).left_bottom();
    for ((name, is_seen), x) in
        ["Left eye", "Right eye"].into_iter().zip(status.eyes.into_iter().flatten()).zip([10.0, 150.0])
    {
        canvas.painter.circle_filled(below + vec2(x, 24.0), 9.0, if is_seen { SLIME } else { BLOOD });
        canvas.text(below + vec2(x + 18.0, 24.0), Align2::LEFT_CENTER, name, 22.0, BONE);
    }
}

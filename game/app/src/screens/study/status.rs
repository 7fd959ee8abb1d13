//! What the experimenter is told of the participant, in their window and on the terminal.

use zr_lab::recording::Assumed;
use zr_lab::study::{ExperimenterCommand, Prompt, Session};
use zr_rules::Summary;
use zr_runtime::Context;

use crate::screens::RunScreen;
use crate::ui::{ParticipantStatus, TrackerView};

/// What the participant is doing, in a line.
pub fn activity(prompt: &Prompt, screen: Option<&RunScreen>, is_covered: bool) -> String {
    match (screen, prompt) {
        (Some(RunScreen { gaze_loss: Some(loss), .. }), _) => loss.title.to_owned(),
        (Some(screen), _) => {
            let Summary { seconds, noticed, kills, .. } = screen.run.world.summary();
            let state = if is_covered { "Paused" } else { "Playing" };
            format!("{state}: {seconds:.0} s, {noticed} noticed, {kills} killed")
        }
        (None, Prompt::Question { number, count, .. }) => format!("Question {number} of {count}"),
        (None, Prompt::Calibration { tries, .. }) => format!("Calibrating; tries so far: {tries}"),
        (None, Prompt::Validation { .. }) => "Validating".into(),
        (None, Prompt::Consent { .. }) => "Deciding whether to take part".into(),
        (None, Prompt::EndedEarly { .. }) => "Has declined, or is not eligible".into(),
        (None, Prompt::Finished) => "Finished".into(),
        (None, _) => "Reading or choosing".into(),
    }
}

pub fn status(
    session: &Session,
    activity: String,
    screen: Option<&RunScreen>,
    tracker: Option<TrackerView>,
    assumed: Assumed,
    context: &Context,
) -> ParticipantStatus {
    let [step, steps] = session.place();
    let gaze = match &tracker {
        Some(tracker) => tracker.gaze,
        None => screen.and_then(|screen| screen.run.gaze).map(|(point, _)| point),
    };
    let outlines = screen.iter().flat_map(|screen| &screen.run.world.screen().outlines).filter(|it| it.in_range);
    let commands = [
        ExperimenterCommand::Recalibrate,
        ExperimenterCommand::Redo,
        ExperimenterCommand::Back,
        ExperimenterCommand::Skip,
    ];
    ParticipantStatus {
        participant: session.id().to_owned(),
        step: format!("Step {step} of {steps}: {}", session.describe_step()),
        activity,
        is_paused: session.is_paused(),
        lacks_consent: !session.is_stored(),
        refused: commands.into_iter().filter(|command| !session.allows(command)).collect(),
        assumed,
        tracking: context.gaze.health().unwrap_or_else(|| context.gaze.describe()),
        calibration: session.calibration(),
        has_tracker: tracker.is_some(),
        eyes: tracker.and_then(|tracker| tracker.eyes),
        window_px: context.geometry.window_px,
        gaze: gaze.map(|point| [point.x, point.y]),
        things: outlines.map(|it| ([it.rects[0].min, it.rects[0].max].map(Into::into), it.noticed)).collect(),
    }
}

/// Where a sitting that has closed leaves the participant.
pub fn farewell(session: &Session) -> String {
    let id = session.id();
    if !session.is_stored() {
        let notes: String =
            session.unstored_notes().map(|note| format!("\nYour note, which is not stored: {note}")).collect();
        return format!("Participant {id:?} has not consented, so nothing was stored.{notes}");
    }
    let outlook = match session.prompt() {
        Prompt::Finished => "has finished".into(),
        Prompt::EndedEarly { .. } => "is not eligible".into(),
        _ => format!("stopped at step {}. The same command resumes there", session.place()[0]),
    };
    format!("Participant {id:?} {outlook}. The results are in {}.", session.folder().display())
}

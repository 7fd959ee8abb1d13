//! How far each participant has got, and what the experimenter did.

use std::time::{Duration, UNIX_EPOCH};

use maud::html;

use super::section::{Section, distinct};
use super::table::{Table, row};
use crate::analysis::cohort::Cohort;
use crate::study::{Entry, Status};

fn utc(unix_s: f64) -> String {
    humantime::format_rfc3339_seconds(UNIX_EPOCH + Duration::from_secs((unix_s as u32).into())).to_string()
}

pub(super) fn progress(cohort: &Cohort) -> Section {
    let columns = "participant,number,began,state,steps_done,steps_skipped,steps,sittings,conditions,excluded";
    let mut table = Table::new("participants", "Progress", columns);
    let mut finished = 0;
    for (index, person) in cohort.everyone().enumerate() {
        let Some((participant, progress)) = &person.study else { continue };
        let count = |status| person.steps().filter(|(_, outcome)| outcome.status == status).count();
        let done = count(Status::Done);
        let skipped = count(Status::Skipped);
        let sittings = progress.lines.iter().filter(|line| matches!(line.entry, Entry::Opened { .. })).count();
        let conditions =
            distinct(participant.steps.iter().map(|step| step.condition.as_str()).filter(|it| !it.is_empty()));
        let conditions = (!conditions.is_empty()).then(|| conditions.join(", "));
        let has_finished = progress.is_finished() && !progress.is_screened_out;
        let state = match progress.is_screened_out {
            true => "screened out".into(),
            false if has_finished => "finished".into(),
            false => format!("at step {}", progress.step + 1),
        };
        let is_excluded = index >= cohort.people.len();
        let began = utc(participant.enrolled_unix_s);
        let steps = participant.steps.len();
        table.add(row![
            &person.id,
            participant.number,
            began,
            state,
            done,
            skipped,
            steps,
            sittings,
            conditions,
            is_excluded
        ]);
        finished += usize::from(has_finished);
    }
    let remarks = html! { @if !table.is_empty() { p.lead { (finished) " of " (cohort.everyone().count()) " participants have finished." } } };
    let method = "Every finished step counts, whether or not its participant has finished the study.";
    Section { title: "Participants", method, remarks, tables: vec![table], ..Section::default() }
}

pub(super) fn log(cohort: &Cohort) -> Section {
    let mut table = Table::new("interventions", "In order", "participant,time,step,what,note");
    for person in cohort.everyone() {
        for line in person.study.iter().flat_map(|study| &study.1.lines) {
            let (what, note) = match &line.entry {
                Entry::Note { text } => ("note", Some(text)),
                Entry::Interrupted { .. } => ("play broken off", None),
                Entry::Paused => ("paused", None),
                Entry::Resumed => ("resumed", None),
                Entry::Recalibrate => ("recalibration", None),
                Entry::Redo => ("redone", None),
                Entry::Back => ("back a step", None),
                Entry::Skipped => ("skipped", None),
                _ => continue,
            };
            table.add(row![&person.id, utc(line.unix_s), line.step, what, note]);
        }
    }
    let method = "Play that was broken off, redone or skipped keeps its recordings, and counts nowhere above.";
    Section { title: "Interruptions and notes", method, tables: vec![table], ..Section::default() }
}

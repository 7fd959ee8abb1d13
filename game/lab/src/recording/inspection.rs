//! Checks that a recording is whole, and gives its things and shots.

use serde::Deserialize;
use zr_rules::{Happening, Input};

use super::contents::{Contents, FileSum, wrong_length};
use super::event_log::is_logged;
use super::file_names::{CONTENTS, EVENT_LOG, EVENTS, FEEDBACK, FRAMES, GAZE, JOURNAL, LATENCY, SHOTS, THINGS};
use super::folder::Recording;
use super::observer::Observer;
use super::playback::Playback;
use super::shot_log::ShotRow;
use super::thing_log::ThingRow;
use crate::files::Fault;

/// A run's last frames may not have been timed, and have no rows then.
const END_LAG_MAX_S: f64 = 0.6;

/// A recording in which no damage was found.
#[derive(Default)]
pub(crate) struct Inspected {
    pub(crate) things: Vec<ThingRow>,
    pub(crate) shots: Vec<ShotRow>,
    /// The game was killed before the run ended.
    pub(crate) is_cut_short: bool,
    /// What is amiss, but leaves the data usable.
    pub(crate) caveat: Option<Fault>,
}

/// What a journal says that the tables should hold.
#[derive(Default)]
struct Expected {
    samples: u64,
    events: u64,
    feedback: u64,
    seconds: f64,
    has_summary: bool,
}

impl Inspected {
    pub(crate) fn of(recording: &Recording) -> Result<Self, Fault> {
        let Some(contents) = Contents::read(recording.folder())? else { return Self::by_replay(recording) };
        contents.check(recording.folder())?;
        let mut inspected = Self::default();
        recording.each_row(THINGS, |row| inspected.things.push(row))?;
        recording.each_row(SHOTS, |row| inspected.shots.push(row))?;
        Ok(inspected)
    }

    /// With no list of contents, the tables are held against the journal.
    fn by_replay(recording: &Recording) -> Result<Self, Fault> {
        let (observer, expected) = replay(recording)?;
        let folder = recording.folder();
        let lines = |name| FileSum::of(&folder.join(name)).map(|sum| sum.lines);
        let tables = [
            (EVENT_LOG, expected.events),
            (EVENTS, expected.events + 1),
            (GAZE, expected.samples + 1),
            (FEEDBACK, expected.feedback + 1),
        ];
        for (name, written) in tables {
            let found = lines(name)?;
            if found > written && !expected.has_summary && name == EVENT_LOG {
                let cause = format!("it ends before {name} does; restore it from a copy");
                return Err(Fault::new(&folder.join(JOURNAL), cause));
            } else if found != written && expected.has_summary {
                return Err(wrong_length(&folder.join(name), found, written));
            }
        }
        if expected.has_summary {
            check_end(recording, FRAMES, expected.seconds)?;
            check_end(recording, LATENCY, last_live_sample_s(recording)?)?;
        }

        let mut inspected = Self { is_cut_short: !expected.has_summary, ..Self::default() };
        let has_own_tables = folder.join(THINGS).exists();
        if inspected.is_cut_short {
            let cause = format!("it was cut short at {:.1} s, and counts as far as it goes", expected.seconds);
            inspected.caveat = Some(Fault::new(folder, cause));
        } else if has_own_tables {
            return Err(Fault::new(&folder.join(CONTENTS), "it is missing; restore it from a copy"));
        }
        // Only the recorder knew the true times.
        if has_own_tables {
            recording.each_row(THINGS, |row| inspected.things.push(row))?;
            recording.each_row(SHOTS, |row| inspected.shots.push(row))?;
        } else {
            inspected.things = observer.things.finished;
            inspected.shots = observer.shots.finished;
        }
        Ok(inspected)
    }
}

fn replay(recording: &Recording) -> Result<(Observer, Expected), Fault> {
    let delay_s = recording.header().gaze_delay_ms / 1e3;
    let mut playback = Playback::start(recording)?;
    let mut observer = Observer::default();
    let mut expected = Expected::default();
    let mut events = Vec::new();
    while let Some(record) = playback.step(&mut |event| events.push(event))? {
        let is_gaze = matches!(record.input, Input::Gaze { .. });
        let times = is_gaze.then(|| observer.clock.of_made_sample(record.time_s - delay_s, delay_s));
        observer.observe(record, &events, times, playback.world());
        expected.samples += u64::from(is_gaze);
        for event in events.drain(..).filter(is_logged) {
            expected.events += 1;
            expected.feedback +=
                u64::from(matches!(event.happening, Happening::Seen { .. }) || event.happening.noticed().is_some());
            expected.has_summary |= matches!(event.happening, Happening::Summary(_));
        }
    }
    observer.finish();
    expected.seconds = playback.world().summary().seconds;
    Ok((observer, expected))
}

/// The game time of the last sample that came from a live tracker, or 0.
fn last_live_sample_s(recording: &Recording) -> Result<f64, Fault> {
    #[derive(Deserialize)]
    struct Row {
        t_s: f64,
        sample: Option<u64>,
    }

    let mut last_s = 0.0;
    recording.each_row(GAZE, |Row { t_s, sample }| last_s = sample.map_or(last_s, |_| t_s))?;
    Ok(last_s)
}

/// For the tables whose length the journal does not tell.
fn check_end(recording: &Recording, table: &str, due_s: f64) -> Result<(), Fault> {
    #[derive(Deserialize)]
    struct Row {
        t_s: Option<f64>,
        present_s: Option<f64>,
    }

    let mut last_s = 0.0;
    recording.each_row(table, |row: Row| last_s = row.t_s.or(row.present_s).unwrap_or(last_s))?;
    if last_s + END_LAG_MAX_S < due_s {
        let cause = format!("it ends at {last_s:.1} s, but should go on to {due_s:.1} s; restore it from a copy");
        return Err(Fault::new(&recording.folder().join(table), cause));
    }
    Ok(())
}

//! Reads the event logs of one mode's lives, for the sections that need their every key.

use serde_json::Value;
use zr_rules::Mode;

use crate::analysis::cohort::Cohort;
use crate::analysis::person::Life;
use crate::files::{Fault, JsonLines};
use crate::recording::Recording;
use crate::recording::file_names::EVENT_LOG;

/// `None` for another mode.
fn events(life: &Life, mode: Mode) -> Result<Option<Vec<Value>>, Fault> {
    let is_wanted = Recording::open(&life.folder)?.header().mode == mode;
    is_wanted.then(|| JsonLines::open(life.folder.join(EVENT_LOG))?.collect()).transpose()
}

/// Gives `take` each life with its participant, its number and its events. What cannot be read is added to `faults`.
pub(super) fn each(
    cohort: &Cohort,
    mode: Mode,
    faults: &mut Vec<Fault>,
    mut take: impl FnMut(&str, &Life, u32, &[Value]),
) {
    for person in &cohort.people {
        // Practice is numbered apart from the other lives.
        let mut counts = [0_u32; 2];
        for life in &person.lives {
            let count = &mut counts[usize::from(life.is_practice)];
            // A life that is left out keeps its number.
            let read = if life.is_left_out { Ok(Some(Vec::new())) } else { events(life, mode) };
            let Some(events) = read.map_err(|fault| faults.push(fault)).unwrap_or(Some(Vec::new())) else { continue };
            *count += 1;
            take(&person.id, life, *count, &events);
        }
    }
}

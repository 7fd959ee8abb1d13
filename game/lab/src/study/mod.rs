//! Studies: a file of steps becomes a plan for each participant, and a [`Session`] walks it. There is no window
//! here: a session says what to show, and is told what came of it. `docs/study-files.md` describes the files.

mod answer_table;
mod bout;
mod design;
mod file;
mod log;
mod messages;
mod order;
mod participant;
mod pilot;
mod plan;
mod progress;
mod questionnaire;
mod session;
mod setting;
mod staircase;

pub use answer_table::{AnswerTable, ComponentScore};
pub use bout::Bout;
pub use file::{GazeKind, Mistakes, Study};
pub use messages::{Order, Prompt, Reply};
pub use participant::Enrolment;
pub use pilot::pilot;
pub use questionnaire::{Answer, Item, Questionnaire};
pub use session::Session;
pub use setting::HostSettings;

pub(crate) use log::{Entry, Figures};
pub(crate) use participant::Participant;
pub(crate) use plan::{Step, Task};
pub(crate) use progress::{Outcome, Progress, Status};

use std::fmt::Display;
use std::ops::RangeInclusive;

/// The dotted key of a value that is not allowed, and why.
type Objection = (String, String);

fn demand(holds: bool, key: impl Display, cause: impl Display) -> Result<(), Objection> {
    if holds { Ok(()) } else { Err((key.to_string(), cause.to_string())) }
}

fn within<T: PartialOrd + Display>(key: &str, value: T, range: RangeInclusive<T>) -> Result<(), Objection> {
    demand(range.contains(&value), key, format_args!("{key} must be from {} to {}", range.start(), range.end()))
}

/// What does not fit would run off the participant's screen. Each line break counts as a whole line.
fn fits(key: &str, text: &str, chars_max: usize) -> Result<(), Objection> {
    const LINE_CHARS: usize = 85;
    let is_in_font = |letter: &char| matches!(letter, '\0'..='\u{17f}' | '\u{218}'..='\u{21b}' | '\u{1ea0}'..='\u{1ef9}' | '–' | '—' | '‘'..='„' | '•' | '…' | '€');
    let foreign = text.chars().find(|letter| !is_in_font(letter));
    demand(foreign.is_none(), key, format_args!("the game's font has no {:?}", foreign.unwrap_or_default()))?;
    let mut lengths = text.trim().lines().map(|line| line.chars().count()).rev();
    let last = lengths.next().unwrap_or(0);
    let taken = last + lengths.map(|length| length.max(1).next_multiple_of(LINE_CHARS)).sum::<usize>();
    demand(taken <= chars_max, key, format_args!("this text is too long for the screen; {chars_max} characters fit"))
}

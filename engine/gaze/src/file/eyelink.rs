//! Reads the ASC text that SR Research's `edf2asc` makes of an EyeLink recording.
//!
//! A line that starts with a time is a sample. Any other starts with a keyword, such as `MSG` or `EFIX`. Each block of
//! samples lies between `START` and `END`, and opens with lines that say what its samples hold.

use std::io::{BufRead, Read};

use super::error::Fault;
use super::row::{
    ROW_BYTES_MAX, ROW_CUT_SHORT, ROW_TOO_LONG, Row, Screen, Text, mean_point, measured_pupil, with_eyes,
};
use super::spelling::{is_missing, number};
use crate::Eye;

/// What EyeLink's libraries give for a lost position. Some converters write it out, in place of a dot.
const MISSING_POSITIONS: [f64; 2] = [1e8, -32768.0];

const NO_SAMPLES: &str = "holds events such as fixations, but no samples; convert the EDF file again with samples \
                          (edf2asc without -e or -ns)";
const NO_SCREEN: &str = "the gaze is in pixels, and no GAZE_COORDS or DISPLAY_COORDS message gives the screen's size; \
                         convert the EDF file again with its messages, or add a first line such as \
                         \"MSG 0 DISPLAY_COORDS 0 0 1919 1079\"";
const NO_EYES: &str = "no START or SAMPLES line says which eyes were recorded; convert the EDF file again with its \
                       events (edf2asc without -s or -ne)";
const HEAD_REFERENCED: &str = "the samples are head-referenced angles (HREF), not points on the screen; convert the \
                               EDF file again with gaze positions (edf2asc -sg)";
const IN_THE_CAMERA: &str = "the samples are positions of the pupil in the camera, not points on the screen; convert \
                             the EDF file again with gaze positions (edf2asc -sg)";

pub(super) fn is_asc(head: &str) -> bool {
    head.lines().any(|line| match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["**", "CONVERTED", ..] | ["SFIX" | "EFIX", "L" | "R", ..] => true,
        ["MSG" | "START", time, _, ..] => number(time).is_ok(),
        // A file of bare samples is known by the dots that stand for the tracker's warnings.
        [time, _, _, _, .., "..." | "....."] => number(time).is_ok(),
        _ => false,
    })
}

pub(super) struct Asc {
    text: Text,
    bytes: Vec<u8>,
    line: u64,
    /// Until a sample is found, the file's end is a fault.
    awaits_sample: bool,
    recording: Recording,
}

impl Asc {
    pub(super) fn new(text: Text) -> Self {
        Self { text, bytes: Vec::new(), line: 0, awaits_sample: true, recording: Recording::default() }
    }

    fn read(&mut self) -> Result<Option<Row>, Fault> {
        loop {
            self.bytes.clear();
            self.line += 1;
            match self.text.by_ref().take(ROW_BYTES_MAX).read_until(b'\n', &mut self.bytes)? as u64 {
                0 if std::mem::take(&mut self.awaits_sample) => return Err(Fault::new(NO_SAMPLES)),
                0 => return Ok(None),
                ROW_BYTES_MAX => return Err(Fault::at(self.line, ROW_TOO_LONG)),
                _ => {}
            }
            let row = self.recording.push(&String::from_utf8_lossy(&self.bytes));
            if let Some(row) = row.map_err(|cause| Fault::at(self.line, cause))? {
                self.awaits_sample = false;
                return Ok(Some(Row { line: self.line, ..row }));
            }
        }
    }
}

impl Iterator for Asc {
    type Item = Result<Row, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}

/// What the lines so far say about the samples to come.
#[derive(Default)]
struct Recording {
    /// The tracker's own statement of its coordinates, which wins over the experiment's.
    gaze_coords: Option<Screen>,
    display_coords: Option<Screen>,
    /// Whether the left and the right eye are recorded.
    eyes: [bool; 2],
    /// What positions have been multiplied by.
    prescaler: Option<f64>,
    is_in_block: bool,
    /// A message may run over several lines, as the tables of a calibration do.
    is_in_message: bool,
}

impl Recording {
    fn push(&mut self, line: &str) -> Result<Option<Row>, String> {
        let words: Vec<&str> = line.split_whitespace().map(|word| word.trim_matches('"')).collect();
        let Some(&first) = words.first() else { return Ok(None) };
        if first.len() > 2 && first.bytes().all(|byte| byte.is_ascii_uppercase()) {
            self.is_in_message = first == "MSG";
            return self.keyword(&words).map(|()| None);
        }
        if first.starts_with(['*', '#', ';', '/', '>', '`']) {
            return Ok(None);
        }
        let starts_with_time = line.starts_with(|letter: char| letter.is_ascii_digit()) && number(first).is_ok();
        let has_values = words.len() >= 4 && words[1..4].iter().all(|word| is_missing(word) || number(word).is_ok());
        let is_sample = match (self.is_in_block, self.is_in_message) {
            (true, false) => true,
            (true, true) => starts_with_time && (has_values || line.contains('\t')),
            (false, _) => starts_with_time && has_values && line.contains('\t'),
        };
        self.is_in_message &= !is_sample;
        is_sample.then(|| self.sample(&words)).transpose()
    }

    fn keyword(&mut self, words: &[&str]) -> Result<(), String> {
        match words {
            ["MSG", message @ ..] => {
                self.gaze_coords = screen_after("GAZE_COORDS", message).or(self.gaze_coords);
                self.display_coords = screen_after("DISPLAY_COORDS", message).or(self.display_coords);
            }
            ["SAMPLES", "HREF", ..] => return Err(HEAD_REFERENCED.into()),
            ["SAMPLES", "PUPIL", ..] => return Err(IN_THE_CAMERA.into()),
            ["START" | "SAMPLES", ..] => {
                self.eyes = ["LEFT", "RIGHT"].map(|eye| words.contains(&eye));
                self.is_in_block = true;
            }
            ["END", ..] => self.is_in_block = false,
            ["PRESCALER", factor, ..] => self.prescaler = Some(value(factor, "the prescaler")?),
            _ => {}
        }
        Ok(())
    }

    /// After the time come x, y and the pupil of each eye. What follows those depends on the converter's options.
    fn sample(&self, words: &[&str]) -> Result<Row, String> {
        let time_s = value(words[0], "the time")? / 1e3;
        let screen = self.gaze_coords.or(self.display_coords).ok_or(NO_SCREEN)?;
        if self.eyes == [false; 2] {
            return Err(NO_EYES.into());
        }
        let optional = |word: &str, name| (!is_missing(word)).then(|| value(word, name)).transpose();
        let mut fields = words[1..].chunks(3);
        let mut each_eye = [Eye::default(); 2];
        for (eye, _) in each_eye.iter_mut().zip(self.eyes).filter(|&(_, is_recorded)| is_recorded) {
            let Some(&[x, y, pupil]) = fields.next() else { return Err(ROW_CUT_SHORT.into()) };
            let position = optional(x, "x")?.zip(optional(y, "y")?).filter(|(x, _)| !MISSING_POSITIONS.contains(x));
            let prescaler = self.prescaler.unwrap_or(1.0);
            eye.point = position.map(|(x, y)| screen.fraction([x / prescaler, y / prescaler])).transpose()?;
            eye.pupil_size = measured_pupil(optional(pupil, "the pupil")?);
        }
        Ok(Row { time_s, reading: with_eyes(mean_point(each_eye), each_eye), ..Row::default() })
    }
}

fn value(word: &str, name: &str) -> Result<f64, String> {
    number(word).map_err(|fault| format!("{:?} for {name} {fault}", word.chars().take(40).collect::<String>()))
}

/// Reads the left, top, right and bottom that follow `name` in a message.
fn screen_after(name: &str, message: &[&str]) -> Option<Screen> {
    let after = message.iter().skip_while(|word| !word.eq_ignore_ascii_case(name)).skip(1);
    let mut edges = after.filter(|&&word| word != "=").map(|word| number(word.trim_end_matches(',')).ok());
    let top_left = [edges.next()??, edges.next()??];
    let spans = [edges.next()?? - top_left[0], edges.next()?? - top_left[1]];
    // Programs differ in whether they give the last pixel or the one after it, but screens have even sizes.
    let size = spans.map(|span| if span.abs() % 2.0 == 1.0 { span + span.signum() } else { span });
    size.iter().all(|&side| side != 0.0).then_some(Screen { top_left, size })
}

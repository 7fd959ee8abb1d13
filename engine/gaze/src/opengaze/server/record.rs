//! The simulated tracker's records, which hold the groups of fields that the client has enabled.

use super::fixations::Fixations;
use crate::ScreenFraction;

const PUPIL_PX: f32 = 20.0;
const PUPIL_MM: f32 = 4.0;
const NO_MARKER: &str = "0";

/// What the groups' fields are made of.
struct Frame<'a> {
    count: u64,
    time_s: f64,
    tick: f64,
    point: ScreenFraction,
    /// The flag of every field about the eyes.
    valid: u8,
    fixations: &'a Fixations,
    marker: &'a str,
}

type Fields = fn(&Frame) -> String;

/// Each group's name and fields. The head holds still, and there is no mouse and no biometrics kit.
const GROUPS: [(&str, Fields); 18] = [
    ("COUNTER", |frame| format!(r#"CNT="{}""#, frame.count)),
    // The real TIME has the precision of an f32.
    ("TIME", |frame| format!(r#"TIME="{:.5}""#, frame.time_s as f32)),
    ("TIME_TICK", |frame| format!(r#"TIME_TICK="{:.0}""#, frame.tick)),
    ("POG_FIX", |frame| frame.fixations.fields()),
    ("POG_BEST", |frame| frame.gaze('B')),
    ("POG_LEFT", |frame| frame.gaze('L')),
    ("POG_RIGHT", |frame| frame.gaze('R')),
    ("PUPIL_LEFT", |frame| frame.pupil_in_camera('L', 0.35)),
    ("PUPIL_RIGHT", |frame| frame.pupil_in_camera('R', 0.65)),
    ("EYE_LEFT", |frame| frame.eye_in_space('L', -0.03)),
    ("EYE_RIGHT", |frame| frame.eye_in_space('R', 0.03)),
    ("PUPILMM", |Frame { valid, .. }| {
        format!(r#"LPMM="{PUPIL_MM}" LPMMV="{valid}" RPMM="{PUPIL_MM}" RPMMV="{valid}""#)
    }),
    ("CURSOR", |_| r#"CX="0.5" CY="0.5" CS="0""#.into()),
    ("DIAL", |_| r#"DIAL="0" DIALV="0""#.into()),
    ("GSR", |_| r#"GSR="0" GSRV="0""#.into()),
    ("HR", |_| r#"HR="0" HRV="0""#.into()),
    ("HR_PULSE", |_| r#"HRP="0""#.into()),
    ("USER_DATA", |frame| format!(r#"USER="{}""#, frame.marker)),
];

impl Frame<'_> {
    fn gaze(&self, eye: char) -> String {
        format!(r#"{eye}POGX="{:.5}" {eye}POGY="{:.5}" {eye}POGV="{}""#, self.point.x, self.point.y, self.valid)
    }

    fn pupil_in_camera(&self, eye: char, x: f32) -> String {
        format!(r#"{eye}PCX="{x}" {eye}PCY="0.5" {eye}PD="{PUPIL_PX}" {eye}PS="1" {eye}PV="{}""#, self.valid)
    }

    fn eye_in_space(&self, eye: char, x_m: f32) -> String {
        let pupil_m = PUPIL_MM / 1e3;
        let valid = self.valid;
        format!(r#"{eye}EYEX="{x_m}" {eye}EYEY="0" {eye}EYEZ="0.65" {eye}PUPILD="{pupil_m}" {eye}PUPILV="{valid}""#)
    }
}

#[derive(Default)]
pub(super) struct Records {
    pub(super) are_sent: bool,
    /// For each of [`GROUPS`].
    enabled: [bool; GROUPS.len()],
    /// Like Gazepoint Control, the server ticks on its machine's clock.
    tick_origin_s: f64,
    /// Like a GP3, the server repeats this while it sees no eye.
    last_point: ScreenFraction,
    fixations: Fixations,
    marker: Option<String>,
    marks_once: bool,
}

impl Records {
    pub(super) const TICKS_PER_SECOND: f64 = 1e7;

    pub(super) fn new(tick_origin_s: f64) -> Self {
        Self { tick_origin_s, ..Self::default() }
    }

    /// What a request such as `ENABLE_SEND_TIME` switches.
    pub(super) fn switch(&mut self, id: &str) -> Option<&mut bool> {
        match id.strip_prefix("ENABLE_SEND_")? {
            "DATA" => Some(&mut self.are_sent),
            name => Some(&mut self.enabled[GROUPS.iter().position(|group| group.0 == name)?]),
        }
    }

    /// Puts a text into every record from now on, or into the next one only.
    pub(super) fn mark(&mut self, text: String, once: bool) {
        self.marker = Some(text);
        self.marks_once = once;
    }

    pub(super) fn marker(&self) -> &str {
        self.marker.as_deref().unwrap_or(NO_MARKER)
    }

    /// A frame's record with its line end, or nothing if records are not being sent.
    pub(super) fn next(&mut self, count: u64, time_s: f64, seen: Option<ScreenFraction>) -> String {
        if !self.are_sent {
            return String::new();
        }
        self.last_point = seen.unwrap_or(self.last_point);
        self.fixations.push(time_s, seen);
        let frame = Frame {
            count,
            time_s,
            tick: (self.tick_origin_s + time_s) * Self::TICKS_PER_SECOND,
            point: self.last_point,
            valid: u8::from(seen.is_some()),
            fixations: &self.fixations,
            marker: self.marker(),
        };
        let groups = GROUPS.iter().zip(self.enabled).filter(|&(_, is_enabled)| is_enabled);
        let fields: String = groups.map(|((_, fields), _)| fields(&frame) + " ").collect();
        if self.marks_once {
            self.marker = None;
        }
        format!("<REC {fields}/>\r\n")
    }
}

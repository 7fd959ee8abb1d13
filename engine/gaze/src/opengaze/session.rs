//! The simulated tracker's replies and records for one client.

use std::collections::HashSet;

use super::FIELD_GROUPS;
use super::scanner::{Message, parse};
use crate::ScreenFraction;

const TICKS_PER_SECOND: f64 = 1e7;
const PUPIL_PX: f32 = 20.0;
const PUPIL_MM: f32 = 4.0;
const POINTS_MAX: usize = 9;

#[derive(Default)]
pub(super) struct Session {
    /// The origin of the ticks. Like Gazepoint Control, the session ticks on its machine's clock.
    tick_origin_s: f64,
    enabled: HashSet<&'static str>,
    point: ScreenFraction,
    marker: String,
    /// Each calibration point, and where the eyes were when it ended.
    points: Vec<(ScreenFraction, Option<ScreenFraction>)>,
    travel_s: f64,
    sampling_s: f64,
    /// How many points have been started, and when the next step is due.
    calibrating: Option<(usize, f64)>,
}

impl Session {
    pub(super) fn new(tick_origin_s: f64) -> Self {
        Self { tick_origin_s, ..Self::default() }
    }

    pub(super) fn answer(&mut self, request: Message, rate_hz: f64, time_s: f64) -> String {
        let id = String::from_utf8_lossy(request.value(b"ID").unwrap_or_default());
        let number =
            |name: &[u8]| request.value(name).and_then(parse::<f32>).filter(|number| number.is_finite()).unwrap_or(0.0);
        let on = number(b"STATE") == 1.0;
        let group = FIELD_GROUPS.into_iter().find(|&group| id.strip_prefix("ENABLE_SEND_") == Some(group));
        let mut values = String::new();
        match (&*id, group) {
            (_, Some(group)) => {
                if request.tag() == b"SET" {
                    _ = if on { self.enabled.insert(group) } else { self.enabled.remove(group) };
                }
                values = format!("STATE=\"{}\" ", u8::from(self.enabled.contains(group)));
            }
            ("TIME_TICK_FREQUENCY", _) => values = format!("FREQ=\"{TICKS_PER_SECOND}\" "),
            ("PRODUCT_ID", _) => values = format!("VALUE=\"SIMULATED\" RATE=\"{rate_hz}\" "),
            ("API_ID", _) => values = "VALUE=\"2.0\" ".into(),
            ("USER_DATA", _) => {
                self.marker = String::from_utf8_lossy(request.value(b"VALUE").unwrap_or_default()).into()
            }
            ("CALIBRATE_SHOW", _) => {}
            ("CALIBRATE_CLEAR", _) => {
                self.points = Vec::new();
                self.calibrating = None;
            }
            ("CALIBRATE_ADDPOINT", _) if self.points.len() < POINTS_MAX => {
                self.points.push((ScreenFraction { x: number(b"X"), y: number(b"Y") }, None));
            }
            ("CALIBRATE_DELAY", _) => self.travel_s = number(b"VALUE").into(),
            ("CALIBRATE_TIMEOUT", _) => self.sampling_s = number(b"VALUE").into(),
            ("CALIBRATE_START", _) => self.calibrating = on.then_some((0, time_s)),
            _ => return format!("<NACK ID=\"{id}\" />\r\n"),
        }
        format!("<ACK ID=\"{id}\" {values}/>\r\n")
    }

    /// The record and the calibration messages that are sent for one frame of the camera.
    pub(super) fn tick(&mut self, count: u64, time_s: f64, eyes: impl FnOnce() -> Option<ScreenFraction>) -> String {
        if !self.enabled.contains("DATA") {
            return self.calibrate(time_s, None);
        }
        let seen = eyes();
        self.point = seen.unwrap_or(self.point);
        let gaze = |eye: char| {
            format!(
                "{eye}POGX=\"{:.5}\" {eye}POGY=\"{:.5}\" {eye}POGV=\"{}\" ",
                self.point.x,
                self.point.y,
                u8::from(seen.is_some())
            )
        };
        let clocks = [
            format!("CNT=\"{count}\" "),
            format!("TIME=\"{:.5}\" ", time_s as f32),
            format!("TIME_TICK=\"{:.0}\" ", (self.tick_origin_s + time_s) * TICKS_PER_SECOND),
        ];
        let valid = u8::from(seen.is_some());
        let rest = [
            format!("LPD=\"{PUPIL_PX}\" LPV=\"{valid}\" "),
            format!("RPD=\"{PUPIL_PX}\" RPV=\"{valid}\" "),
            format!("LPMM=\"{PUPIL_MM}\" LPMMV=\"{valid}\" RPMM=\"{PUPIL_MM}\" RPMMV=\"{valid}\" "),
            format!("USER=\"{}\" ", self.marker),
        ];
        // These are in the order of `FIELD_GROUPS`.
        let fields = FIELD_GROUPS.iter().zip(clocks.into_iter().chain(['B', 'L', 'R'].map(gaze)).chain(rest));
        let fields: String =
            fields.filter(|(group, _)| self.enabled.contains(*group)).map(|(_, field)| field).collect();
        format!("<REC {fields}/>\r\n{}", self.calibrate(time_s, seen))
    }

    /// Steps through the points. The result reports where the eyes were, but later gaze is not corrected.
    fn calibrate(&mut self, time_s: f64, seen: Option<ScreenFraction>) -> String {
        let Some((started, _)) = self.calibrating.take_if(|&mut (_, due_s)| time_s >= due_s) else {
            return String::new();
        };
        let about = |id: &str, number: usize, at: ScreenFraction| {
            format!("<CAL ID=\"{id}\" PT=\"{number}\" CALX=\"{}\" CALY=\"{}\" />\r\n", at.x, at.y)
        };
        let mut text = String::new();
        if let Some((target, found)) = started.checked_sub(1).and_then(|last| self.points.get_mut(last)) {
            *found = seen;
            text = about("CALIB_RESULT_PT", started, *target);
        }
        if let Some(&(target, _)) = self.points.get(started) {
            self.calibrating = Some((started + 1, time_s + self.travel_s + self.sampling_s));
            return text + &about("CALIB_START_PT", started + 1, target);
        }
        let results = (1..).zip(&self.points).map(|(n, (target, found))| {
            let at = found.unwrap_or_default();
            let valid = u8::from(found.is_some());
            let eye = |side| format!("{side}X{n}=\"{}\" {side}Y{n}=\"{}\" {side}V{n}=\"{valid}\" ", at.x, at.y);
            format!("CALX{n}=\"{}\" CALY{n}=\"{}\" {}{}", target.x, target.y, eye('L'), eye('R'))
        });
        text + &format!("<CAL ID=\"CALIB_RESULT\" {}/>\r\n", results.collect::<String>())
    }
}

//! The simulated tracker's side of the talk with one client.

use super::calibration::Calibration;
use super::record::Records;
use crate::ScreenFraction;
use crate::opengaze::scanner::{Message, parse};

/// The product, its serial number and its maker. Recordings keep the name, so that it never passes for a real tracker.
const NAME: &str = "SIMULATED";
const SCREEN_ATTRIBUTES: [&str; 4] = ["X", "Y", "WIDTH", "HEIGHT"];

pub(super) struct Session {
    rate_hz: f64,
    records: Records,
    calibration: Calibration,
    /// The values of [`SCREEN_ATTRIBUTES`].
    screen: [f32; 4],
    /// There are no windows, but a client may ask what it has set.
    shows_calibration: bool,
    shows_tracker: bool,
}

impl Session {
    pub(super) fn new(rate_hz: f64, tick_origin_s: f64) -> Self {
        Self {
            rate_hz,
            records: Records::new(tick_origin_s),
            calibration: Calibration::new(),
            screen: [0.0, 0.0, 1920.0, 1080.0],
            shows_calibration: false,
            shows_tracker: false,
        }
    }

    pub(super) fn answer(&mut self, request: Message, time_s: f64) -> String {
        let id = String::from_utf8_lossy(request.value(b"ID").unwrap_or_default());
        let is_accepted = request.tag() != b"SET" || self.set(&id, request, time_s).is_some();
        match self.get(&id).filter(|_| is_accepted) {
            Some(values) => format!("<ACK ID=\"{id}\" {values} />\r\n"),
            None => format!("<NACK ID=\"{id}\" />\r\n"),
        }
    }

    /// The record and the calibration messages that are sent for one frame of the camera.
    pub(super) fn frame(&mut self, count: u64, time_s: f64, eyes: impl FnOnce() -> Option<ScreenFraction>) -> String {
        // A replayed file starts when its eyes are first asked for, so they are not asked for sooner.
        if !self.records.are_sent && !self.calibration.is_running() {
            return String::new();
        }
        let seen = eyes();
        self.records.next(count, time_s, seen) + &self.calibration.advance(time_s, seen, self.records.are_sent)
    }

    /// Gives `None` if the request lacks a value, or has one that cannot be used.
    fn set(&mut self, id: &str, request: Message, time_s: f64) -> Option<()> {
        let number = |name: &str| request.value(name.as_bytes()).and_then(parse::<f32>).filter(|it| it.is_finite());
        let seconds = number("VALUE").map(f64::from).filter(|&seconds| seconds >= 0.0);
        // The first manual's examples switch with VALUE.
        let is_on = number("STATE").or(number("VALUE")) == Some(1.0);
        match id {
            "USER_DATA" => {
                let text = String::from_utf8_lossy(request.value(b"VALUE").unwrap_or_default());
                self.records.mark(text.into(), number("DUR") == Some(1.0));
            }
            "SCREEN_SIZE" => {
                let [x, y, width, height] = SCREEN_ATTRIBUTES.map(number);
                self.screen = [x?, y?, width?, height?];
            }
            "TRACKER_DISPLAY" => self.shows_tracker = is_on,
            "CALIBRATE_SHOW" => self.shows_calibration = is_on,
            "CALIBRATE_CLEAR" => self.calibration.set_targets(&[]),
            "CALIBRATE_RESET" => self.calibration.set_targets(&Calibration::DEFAULT_TARGETS),
            "CALIBRATE_ADDPOINT" => self.calibration.add_target(ScreenFraction { x: number("X")?, y: number("Y")? })?,
            "CALIBRATE_DELAY" => self.calibration.travel_s = seconds?,
            "CALIBRATE_TIMEOUT" => self.calibration.sampling_s = seconds?,
            "CALIBRATE_START" if is_on => self.calibration.start(time_s),
            "CALIBRATE_START" => self.calibration.stop(),
            _ => {
                if let Some(switch) = self.records.switch(id) {
                    *switch = is_on;
                }
            }
        }
        Some(())
    }

    /// The attributes of an `ACK`, which are the same for `GET` and `SET`. PsychoPy cannot read a value with a blank.
    fn get(&mut self, id: &str) -> Option<String> {
        let state = |is_on: bool| format!("STATE=\"{}\"", u8::from(is_on));
        let [x, y, width, height] = self.screen;
        Some(match id {
            "PRODUCT_ID" => format!("VALUE=\"{NAME}\" BUS=\"NONE\" RATE=\"{}\"", self.rate_hz),
            "SERIAL_ID" | "COMPANY_ID" => format!("VALUE=\"{NAME}\""),
            "API_ID" => "VALUE=\"2.0\"".into(),
            "TIME_TICK_FREQUENCY" => format!("FREQ=\"{}\"", Records::TICKS_PER_SECOND),
            "CAMERA_SIZE" => "WIDTH=\"752\" HEIGHT=\"480\"".into(),
            "SCREEN_SIZE" => format!("X=\"{x}\" Y=\"{y}\" WIDTH=\"{width}\" HEIGHT=\"{height}\""),
            "USER_DATA" => format!("VALUE=\"{}\"", self.records.marker()),
            "TRACKER_DISPLAY" => state(self.shows_tracker),
            "CALIBRATE_SHOW" => state(self.shows_calibration),
            "CALIBRATE_CLEAR" | "CALIBRATE_RESET" | "CALIBRATE_ADDPOINT" => self.calibration.list(),
            "CALIBRATE_DELAY" => format!("VALUE=\"{:.3}\"", self.calibration.travel_s),
            "CALIBRATE_TIMEOUT" => format!("VALUE=\"{:.3}\"", self.calibration.sampling_s),
            "CALIBRATE_START" => state(self.calibration.is_running()),
            "CALIBRATE_RESULT_SUMMARY" => self.calibration.summary([width, height]),
            _ => state(*self.records.switch(id)?),
        })
    }
}

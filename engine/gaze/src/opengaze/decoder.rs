//! Turns Open Gaze messages into readings and events.

use super::scanner::{Message, parse};
use crate::messages::COORDINATE_MAX;
use crate::protocol::Decoded;
use crate::{
    CalibratedPoint, CalibrationResult, DeviceName, Eye, Reading, ScreenFraction, SourceEvent, TrackedMonitor,
};

const TICKS_PER_SECOND: std::ops::RangeInclusive<f64> = 1e5..=1e10;
/// What a server is asked in order to name its device.
pub(crate) const NAME_PARTS: [&str; 3] = ["COMPANY_ID", "PRODUCT_ID", "SERIAL_ID"];

#[derive(Debug, Default)]
pub(crate) struct Decoder {
    ticks_per_second: Option<f64>,
    first_tick: Option<i64>,
    last_count: Option<u32>,
    name_parts: [DeviceName; NAME_PARTS.len()],
}

impl Decoder {
    pub(crate) fn decode(&mut self, message: Message) -> Decoded {
        if message.tag() == b"REC" {
            return self.record(message);
        }
        let id = message.value(b"ID").unwrap_or_default();
        if let (b"ACK", Some(part)) = (message.tag(), NAME_PARTS.iter().position(|name| name.as_bytes() == id)) {
            self.name_parts[part] = DeviceName::new(message.value(b"VALUE").and_then(|it| str::from_utf8(it).ok()));
            let distinct = self.name_parts.chunk_by(PartialEq::eq).map(|alike| alike[0].as_str());
            return Decoded::Event(SourceEvent::Named(DeviceName::new(distinct)));
        }
        match (message.tag(), id) {
            (b"ACK", b"TIME_TICK_FREQUENCY") => {
                self.ticks_per_second = message.value(b"FREQ").and_then(tick_rate);
                Decoded::Other
            }
            (b"ACK", b"SCREEN_SIZE") | (b"UPDATE", _) => {
                let corner = message.value(b"X").and_then(parse).zip(message.value(b"Y").and_then(parse));
                corner.map_or(Decoded::Other, |(x, y)| Decoded::Event(SourceEvent::Monitor(TrackedMonitor::At([x, y]))))
            }
            (b"CAL", b"CALIB_START_PT") => {
                let number = message.value(b"PT").and_then(parse);
                match number.zip(point(message.value(b"CALX"), message.value(b"CALY"))) {
                    Some((number, point)) => Decoded::Event(SourceEvent::PointStarted { number, point }),
                    None => Decoded::Unreadable,
                }
            }
            (b"CAL", b"CALIB_RESULT_PT") => Decoded::Event(SourceEvent::PointDone),
            (b"CAL", b"CALIB_RESULT") => Decoded::Event(SourceEvent::Calibrated(calibration_result(message))),
            (b"NACK", b"CALIBRATE_START") => Decoded::Event(SourceEvent::CalibrationRefused),
            (b"ACK" | b"NACK" | b"CAL", _) => Decoded::Other,
            _ => Decoded::Unreadable,
        }
    }

    fn record(&mut self, message: Message) -> Decoded {
        let mut best = [None; 3];
        let mut fixation = [None; 3];
        let mut eyes = [EyeFields::default(); 2];
        let mut count = None::<u32>;
        let mut time_s = None::<f64>;
        let mut tick = None::<i64>;
        for (name, value) in message.attributes() {
            match name {
                b"BPOGX" => best[0] = Some(value),
                b"BPOGY" => best[1] = Some(value),
                b"BPOGV" => best[2] = Some(value),
                b"FPOGX" => fixation[0] = Some(value),
                b"FPOGY" => fixation[1] = Some(value),
                b"FPOGV" => fixation[2] = Some(value),
                [b'L', field @ ..] => eyes[0].set(field, value),
                [b'R', field @ ..] => eyes[1].set(field, value),
                b"CNT" => count = parse(value),
                b"TIME" => time_s = parse(value).filter(|time_s: &f64| time_s.abs() < 1e10),
                b"TIME_TICK" => tick = parse(value),
                _ => {}
            }
        }
        let missed = count.zip(self.last_count).map_or(0, |(count, last)| count.saturating_sub(last).saturating_sub(1));
        self.last_count = count;

        let vendor_filtered = best == [None; 3];
        let [x, y, flag] = if vendor_filtered { fixation } else { best };
        if [x, y, flag] == [None; 3] {
            return Decoded::Other;
        }
        let Some(point) = point(x, y) else { return Decoded::Unreadable };
        let Some(flag @ (b"0" | b"1")) = flag else { return Decoded::Unreadable };
        // TIME has the precision of an f32, which after hours is coarser than a frame.
        let tick_s = tick.zip(self.ticks_per_second).map(|(tick, rate)| {
            let first = *self.first_tick.get_or_insert(tick);
            tick.saturating_sub(first) as f64 / rate
        });
        Decoded::Reading(Reading {
            tracker_s: tick_s.or(time_s),
            captured_s: tick.zip(self.ticks_per_second).map(|(tick, rate)| tick as f64 / rate),
            point,
            valid: flag == b"1",
            eyes: eyes[0].is_seen.zip(eyes[1].is_seen).map(<[bool; 2]>::from),
            each_eye: eyes.map(EyeFields::eye),
            vendor_filtered,
            missed: missed.into(),
        })
    }
}

/// A record's fields for one eye. Their values go stale while their flags are 0.
#[derive(Clone, Copy, Default)]
struct EyeFields<'a> {
    point: [Option<&'a [u8]>; 2],
    is_seen: Option<bool>,
    pupil_mm: Option<f32>,
    pupil_mm_is_valid: bool,
    pupil_px: Option<f32>,
    pupil_px_is_valid: bool,
}

impl<'a> EyeFields<'a> {
    fn set(&mut self, field: &[u8], value: &'a [u8]) {
        match field {
            b"POGX" => self.point[0] = Some(value),
            b"POGY" => self.point[1] = Some(value),
            b"POGV" => self.is_seen = Some(value == b"1"),
            b"PMM" => self.pupil_mm = parse(value),
            b"PMMV" => self.pupil_mm_is_valid = value == b"1",
            b"PD" => self.pupil_px = parse(value),
            b"PV" => self.pupil_px_is_valid = value == b"1",
            _ => {}
        }
    }

    fn eye(self) -> Eye {
        let size = |size: Option<f32>, is_valid: bool| size.filter(|size| is_valid && size.is_normal());
        Eye {
            point: point(self.point[0], self.point[1]).filter(|_| self.is_seen == Some(true)),
            pupil_mm: size(self.pupil_mm, self.pupil_mm_is_valid),
            pupil_size: size(self.pupil_px, self.pupil_px_is_valid),
        }
    }
}

fn point(x: Option<&[u8]>, y: Option<&[u8]>) -> Option<ScreenFraction> {
    let coordinate = |value: Option<&[u8]>| parse(value?).filter(|value: &f32| value.abs() <= COORDINATE_MAX);
    Some(ScreenFraction { x: coordinate(x)?, y: coordinate(y)? })
}

fn calibration_result(message: Message) -> CalibrationResult {
    let points = (b'1'..=b'9').filter_map(|digit| {
        let value =
            |stem: &[u8]| message.attributes().find(|it| it.0.strip_suffix(&[digit]) == Some(stem)).map(|it| it.1);
        let eye =
            |side: u8| point(value(&[side, b'X']), value(&[side, b'Y'])).filter(|_| value(&[side, b'V']) == Some(b"1"));
        Some(CalibratedPoint { target: point(value(b"CALX"), value(b"CALY"))?, eyes: [eye(b'L'), eye(b'R')] })
    });
    CalibrationResult::new(points)
}

/// The vendor's manuals show a server that prints the bits of a double as an integer.
fn tick_rate(value: &[u8]) -> Option<f64> {
    let readings = [parse(value), parse(value).map(f64::from_bits)];
    readings.into_iter().flatten().find(|rate| TICKS_PER_SECOND.contains(rate))
}

#[cfg(test)]
mod tests {
    use super::super::scanner::{Scanned, Scanner};
    use super::*;

    fn decode(text: &str) -> Vec<Decoded> {
        let mut scanner = Scanner::new();
        let mut decoder = Decoder::default();
        let decode = |byte| match scanner.push(byte)? {
            Scanned::Message(message) => Some(decoder.decode(message)),
            Scanned::Unreadable => Some(Decoded::Unreadable),
        };
        text.bytes().filter_map(decode).collect()
    }

    fn last_reading(text: &str) -> Reading {
        match decode(text).pop() {
            Some(Decoded::Reading(reading)) => reading,
            other => panic!("{other:?}"),
        }
    }

    #[test]
    fn the_best_point_and_its_flag_win_over_the_fixation_point() {
        let reading = last_reading(r#"<REC FPOGX="0.1" FPOGY="0.1" FPOGV="1" BPOGX="-0.2" BPOGY="3.4" BPOGV="0" />"#);
        assert_eq!((reading.point, reading.valid), (ScreenFraction { x: -0.2, y: 3.4 }, false));
    }

    #[test]
    fn each_eyes_flag_and_the_tracked_monitor_are_read() {
        assert_eq!(
            last_reading(r#"<REC LPOGV="0" RPOGV="1" BPOGX="0" BPOGY="0" BPOGV="1" />"#).eyes,
            Some([false, true])
        );
        let answer = decode(r#"<ACK ID="SCREEN_SIZE" X="-1920" Y="0" WIDTH="1920" HEIGHT="1080" />"#);
        assert_eq!(answer, [Decoded::Event(SourceEvent::Monitor(TrackedMonitor::At([-1920, 0])))]);
    }

    #[test]
    fn the_name_is_made_of_the_parts_that_the_server_gives() {
        let mut answers = decode(
            r#"<ACK ID="SERIAL_ID" VALUE="4711" /><NACK ID="COMPANY_ID" /><ACK ID="PRODUCT_ID" VALUE="GP3HD" RATE="150" />"#,
        );
        assert_eq!(answers.pop(), Some(Decoded::Event(SourceEvent::Named(DeviceName::new(["GP3HD 4711"])))));
    }

    #[test]
    fn each_eyes_point_and_pupil_are_read_only_under_their_flags() {
        let [left, right] = last_reading(
            r#"<REC BPOGX="0" BPOGY="0" BPOGV="1" LPOGX="0.25" LPOGY="0.5" LPOGV="1" RPOGX="0.3" RPOGY="0.3" RPOGV="0" LPD="17.5" LPV="1" RPD="18" RPV="0" LPMM="3.5" LPMMV="0" RPMM="4.25" RPMMV="1" />"#,
        )
        .each_eye;
        assert_eq!(
            left,
            Eye { point: Some(ScreenFraction { x: 0.25, y: 0.5 }), pupil_mm: None, pupil_size: Some(17.5) }
        );
        assert_eq!(right, Eye { point: None, pupil_mm: Some(4.25), pupil_size: None });
    }

    #[test]
    fn ticks_time_the_samples_at_whatever_rate_the_server_states() {
        for (frequency, step) in
            [("10000000", 5_000_000_i64), ("1000000000", 500_000_000), ("4704405731611246592", 1_665_046)]
        {
            let record = |tick| format!(r#"<REC TIME="9" TIME_TICK="{tick}" BPOGX="0" BPOGY="0" BPOGV="1" />"#);
            let start = 1 << 60;
            let text = format!(
                r#"<ACK ID="TIME_TICK_FREQUENCY" FREQ="{frequency}" />{}{}"#,
                record(start),
                record(start + step)
            );
            assert!((last_reading(&text).tracker_s.unwrap() - 0.5).abs() < 1e-6, "{frequency}");
        }
    }

    #[test]
    fn without_a_tick_rate_time_is_used() {
        let reading = last_reading(r#"<REC TIME="9.5" TIME_TICK="77" BPOGX="0" BPOGY="0" BPOGV="1" />"#);
        assert_eq!(reading.tracker_s, Some(9.5));
    }

    #[test]
    fn a_gap_in_the_counter_is_counted_and_a_restart_is_not() {
        let record = |count| format!(r#"<REC CNT="{count}" BPOGX="0" BPOGY="0" BPOGV="1" />"#);
        assert_eq!(last_reading(&(record(40) + &record(44))).missed, 3);
        assert_eq!(last_reading(&(record(40) + &record(0))).missed, 0);
    }

    #[test]
    fn records_without_usable_gaze_give_no_sample() {
        assert_eq!(decode("<REC /><NACK />"), [Decoded::Other, Decoded::Other]);
        for x in ["NaN", "inf", "1e30", "0,5", ""] {
            assert_eq!(decode(&format!(r#"<REC BPOGX="{x}" BPOGY="0" BPOGV="1" />"#)), [Decoded::Unreadable], "{x}");
        }
        assert_eq!(decode(r#"<REC BPOGX="0.5" BPOGY="0.5" />"#), [Decoded::Unreadable]);
    }
}

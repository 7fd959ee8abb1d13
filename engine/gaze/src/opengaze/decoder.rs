//! Turns messages into readings.

use super::scanner::{Message, parse};
use crate::ScreenFraction;

/// Real trackers report points a few screens away at most. The limit keeps later arithmetic finite.
pub(crate) const COORDINATE_MAX: f32 = 1e3;
const TICKS_PER_SECOND: std::ops::RangeInclusive<f64> = 1e5..=1e10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Reading {
    /// On the tracker's clock, if the record has one.
    pub(crate) tracker_s: Option<f64>,
    pub(crate) point: ScreenFraction,
    pub(crate) valid: bool,
    /// The record has only the vendor's filtered point (FPOG), which trails the eye.
    pub(crate) vendor_filtered: bool,
    /// Records that the counter skipped before this one.
    pub(crate) missed: u64,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Decoded {
    Reading(Reading),
    /// An answer, an empty record, or anything else that holds no gaze.
    Other,
    Unreadable,
}

#[derive(Debug, Default)]
pub(crate) struct Decoder {
    ticks_per_second: Option<f64>,
    first_tick: Option<i64>,
    last_count: Option<u32>,
}

impl Decoder {
    pub(crate) fn decode(&mut self, message: Message) -> Decoded {
        match message.tag() {
            b"REC" => self.record(message),
            b"ACK" if message.value(b"ID") == Some(b"TIME_TICK_FREQUENCY") => {
                self.ticks_per_second = message.value(b"FREQ").and_then(tick_rate);
                Decoded::Other
            }
            b"ACK" | b"NACK" | b"CAL" | b"UPDATE" => Decoded::Other,
            _ => Decoded::Unreadable,
        }
    }

    fn record(&mut self, message: Message) -> Decoded {
        let (mut best, mut fixation) = ([None; 3], [None; 3]);
        let (mut count, mut time_s, mut tick) = (None::<u32>, None::<f64>, None::<i64>);
        for (name, value) in message.attributes() {
            match name {
                b"BPOGX" => best[0] = Some(value),
                b"BPOGY" => best[1] = Some(value),
                b"BPOGV" => best[2] = Some(value),
                b"FPOGX" => fixation[0] = Some(value),
                b"FPOGY" => fixation[1] = Some(value),
                b"FPOGV" => fixation[2] = Some(value),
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
        let coordinate = |value: Option<&[u8]>| parse(value?).filter(|value: &f32| value.abs() <= COORDINATE_MAX);
        let (Some(x), Some(y), Some(flag @ (b"0" | b"1"))) = (coordinate(x), coordinate(y), flag) else {
            return Decoded::Unreadable;
        };
        // TIME has the precision of an f32, which after hours is coarser than a frame.
        let tick_s = tick.zip(self.ticks_per_second).map(|(tick, rate)| {
            let first = *self.first_tick.get_or_insert(tick);
            tick.saturating_sub(first) as f64 / rate
        });
        Decoded::Reading(Reading {
            tracker_s: tick_s.or(time_s),
            point: ScreenFraction { x, y },
            valid: flag == b"1",
            vendor_filtered,
            missed: missed.into(),
        })
    }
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
        let (mut scanner, mut decoder) = (Scanner::new(), Decoder::default());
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

//! The source for an EyeTribe, whose server sends one JSON object a line, over TCP.

use std::ops::RangeInclusive;

use arrayvec::ArrayVec;
use serde::Deserialize;

use crate::messages::COORDINATE_MAX;
use crate::protocol::{Decoded, Protocol};
use crate::tcp::{TcpSource, check_address};
use crate::{Command, GazeSource, Reading, ScreenFraction, SourceEvent, SourceInfo, SourceKind, TrackedMonitor};

pub(crate) const KIND: SourceKind = SourceKind {
    name: "eyetribe",
    usage: "eyetribe[:HOST:PORT]",
    is_searched: true,
    open: |address| check_address(address.unwrap_or("127.0.0.1:6555")).map(source),
};

pub(crate) fn source(address: &str) -> Box<dyn GazeSource> {
    Box::new(TcpSource::<EyeTribe>::new(SourceInfo { title: "EyeTribe", ..SourceInfo::new(KIND.name, address) }))
}

/// A frame is about 600 bytes.
const LINE_BYTES_MAX: usize = 8192;
/// Servers ask for one every 250 ms or less often.
const HEARTBEAT_EVERY_S: f64 = 0.1;
const GAZE_ON_SCREEN: u32 = 0x1;
const FAILED_OR_LOST: u32 = 0x8 | 0x10;
/// The notices that the calibration, the display or the device's state has changed.
const CHANGED: RangeInclusive<u16> = 800..=802;

const ASK_SCREEN: &[u8] =
    b"{\"category\":\"tracker\",\"request\":\"get\",\"values\":[\"screenindex\",\"screenresw\",\"screenresh\"]}\n";
const ASK_STATE: &[u8] =
    b"{\"category\":\"tracker\",\"request\":\"get\",\"values\":[\"iscalibrated\",\"trackerstate\"]}\n";
const START: &[u8] = b"{\"category\":\"tracker\",\"request\":\"set\",\"values\":{\"push\":true,\"version\":1}}\n";
const HEARTBEAT: &[u8] = b"{\"category\":\"heartbeat\"}\n";

#[derive(Deserialize)]
struct Reply {
    statuscode: Option<u16>,
    values: Option<Values>,
}

#[derive(Deserialize)]
struct Values {
    frame: Option<Frame>,
    screenindex: Option<u32>,
    screenresw: Option<f32>,
    screenresh: Option<f32>,
    iscalibrated: Option<bool>,
    trackerstate: Option<u8>,
}

/// Even the unused objects are named, since skipping a nested one makes the JSON reader allocate.
#[derive(Deserialize)]
struct Frame {
    time: Option<f64>,
    state: u32,
    raw: Pixels,
    lefteye: Option<Eye>,
    righteye: Option<Eye>,
    #[serde(rename = "avg")]
    _smoothed: Option<Pixels>,
}

#[derive(Deserialize)]
struct Eye {
    raw: Pixels,
    psize: Option<f32>,
    #[serde(rename = "avg")]
    _smoothed: Option<Pixels>,
    #[serde(rename = "pcenter")]
    _pupil: Option<Pixels>,
}

#[derive(Deserialize)]
struct Pixels {
    x: f32,
    y: f32,
}

impl Pixels {
    /// Real servers send (0, 0) for no gaze, even with the state saying that there is some.
    fn is_measured(&self) -> bool {
        (self.x, self.y) != (0.0, 0.0)
    }
}

#[derive(Default)]
pub(crate) struct EyeTribe {
    line: ArrayVec<u8, LINE_BYTES_MAX>,
    screen_px: Option<[f32; 2]>,
    is_calibrated: Option<bool>,
    device_state: Option<u8>,
    has_asked: bool,
    heartbeat_at_s: Option<f64>,
}

impl EyeTribe {
    fn decode(&mut self, reply: Reply) -> Decoded {
        self.has_asked &= !reply.statuscode.is_some_and(|code| CHANGED.contains(&code));
        let Some(values) = reply.values else { return Decoded::Other };
        self.is_calibrated = values.iscalibrated.or(self.is_calibrated);
        self.device_state = values.trackerstate.or(self.device_state);
        if let Some(width @ 1.0..) = values.screenresw
            && let Some(height @ 1.0..) = values.screenresh
        {
            self.screen_px = Some([width, height]);
        }
        match (values.frame, self.screen_px, values.screenindex) {
            (Some(frame), Some(screen_px), _) => frame.decode(screen_px),
            (_, _, Some(index)) => Decoded::Event(SourceEvent::Monitor(TrackedMonitor::Index(index))),
            _ => Decoded::Other,
        }
    }
}

impl Frame {
    fn decode(self, [width, height]: [f32; 2]) -> Decoded {
        let fraction = |pixels: &Pixels| ScreenFraction { x: pixels.x / width, y: pixels.y / height };
        let point = fraction(&self.raw);
        if !(point.x.abs() <= COORDINATE_MAX && point.y.abs() <= COORDINATE_MAX) {
            return Decoded::Unreadable;
        }
        let eye = |eye: &Option<Eye>| match eye {
            Some(eye) if eye.raw.is_measured() => crate::Eye {
                point: Some(fraction(&eye.raw)),
                pupil_mm: None,
                pupil_size: eye.psize.filter(|size| size.is_normal()),
            },
            _ => crate::Eye::default(),
        };
        let is_tracking = self.state & (GAZE_ON_SCREEN | FAILED_OR_LOST) == GAZE_ON_SCREEN;
        Decoded::Reading(Reading {
            point,
            valid: is_tracking && self.raw.is_measured(),
            tracker_s: self.time.filter(|time_ms| time_ms.abs() < 1e15).map(|time_ms| time_ms / 1e3),
            each_eye: [eye(&self.lefteye), eye(&self.righteye)],
            eyes: self
                .lefteye
                .zip(self.righteye)
                .map(|(left, right)| [left.raw.is_measured(), right.raw.is_measured()]),
            ..Reading::default()
        })
    }
}

impl Protocol for EyeTribe {
    fn push(&mut self, byte: u8) -> Option<Decoded> {
        if byte != b'\n' {
            // What does not fit is lost, and the line then fails to parse.
            let _ = self.line.try_push(byte);
            return None;
        }
        let line = self.line.trim_ascii();
        let decoded = if line.is_empty() {
            None
        } else {
            Some(serde_json::from_slice(line).map_or(Decoded::Unreadable, |reply| self.decode(reply)))
        };
        self.line.clear();
        decoded
    }

    fn write_requests(&mut self, now_s: f64, _: Option<Command>, out: &mut Vec<u8>) {
        if !std::mem::replace(&mut self.has_asked, true) {
            out.extend(ASK_SCREEN);
            out.extend(ASK_STATE);
        }
        if self.heartbeat_at_s.is_none_or(|at_s| now_s >= at_s) {
            out.extend(if self.heartbeat_at_s.is_none() { START } else { HEARTBEAT });
            self.heartbeat_at_s = Some(now_s + HEARTBEAT_EVERY_S);
        }
    }

    fn problem(&self) -> Option<&'static str> {
        Some(match (self.device_state, self.is_calibrated) {
            (Some(1), _) => "The EyeTribe's server finds no device. Plug it in.",
            (Some(2), _) => "The EyeTribe has the wrong firmware. Update it with the EyeTribe's own program.",
            (Some(3), _) => "The EyeTribe is not on a USB 3 port. Plug it into one.",
            (Some(4), _) => "The EyeTribe's camera gives no pictures. Plug it in again.",
            (_, Some(false)) => "The EyeTribe is not calibrated. Calibrate it in its own program, EyeTribe UI.",
            _ => return None,
        })
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use proptest::prelude::*;

    use super::*;

    pub(crate) const SCREEN: &str = "{\"category\":\"tracker\",\"statuscode\":200,\"values\":{\"screenindex\":1,\"screenresw\":1920,\"screenresh\":1080}}\n";

    pub(crate) fn frame(time_ms: u64, state: u32, x: f32, y: f32) -> String {
        let point = format!(r#"{{"x":{x},"y":{y}}}"#);
        let eye = |raw: &str| format!(r#"{{"avg":{point},"pcenter":{{"x":0.4,"y":0.5}},"psize":21.5,"raw":{raw}}}"#);
        let left = eye(&point);
        let right = eye(r#"{"x":0.0,"y":0.0}"#);
        let frame = format!(
            r#"{{"avg":{{"x":5,"y":5}},"fix":false,"lefteye":{left},"raw":{point},"righteye":{right},"state":{state},"time":{time_ms},"timestamp":"2026-01-02 03:04:05.678"}}"#
        );
        format!("{{\"category\":\"tracker\",\"statuscode\":200,\"values\":{{\"frame\":{frame}}}}}\n")
    }

    fn last(protocol: &mut EyeTribe, bytes: impl AsRef<[u8]>) -> Option<Decoded> {
        bytes.as_ref().iter().filter_map(|&byte| protocol.push(byte)).last()
    }

    fn reading(text: String) -> Reading {
        match last(&mut EyeTribe::default(), SCREEN.to_owned() + &text) {
            Some(Decoded::Reading(reading)) => reading,
            other => panic!("{other:?}"),
        }
    }

    #[test]
    fn a_frame_gives_its_unsmoothed_point_as_a_fraction_with_its_sign() {
        let reading = reading(frame(2500, 7, 480.0, -270.0));
        assert_eq!((reading.point, reading.valid), (ScreenFraction { x: 0.25, y: -0.25 }, true));
        assert_eq!((reading.tracker_s, reading.eyes), (Some(2.5), Some([true, false])));
    }

    #[test]
    fn gaze_needs_the_state_bit_and_a_point_other_than_the_origin() {
        for (state, x) in [(7, 0.0), (4, 10.0), (8, 10.0), (16, 10.0)] {
            assert!(!reading(frame(0, state, x, 0.0)).valid, "{state}");
        }
    }

    #[test]
    fn it_sets_up_then_sends_heartbeats_and_asks_again_when_the_display_changes() {
        let mut protocol = EyeTribe::default();
        let sent = |protocol: &mut EyeTribe, now_s| {
            let mut out = Vec::new();
            protocol.write_requests(now_s, None, &mut out);
            out
        };
        assert_eq!(sent(&mut protocol, 0.0), [ASK_SCREEN, ASK_STATE, START].concat());
        assert_eq!(last(&mut protocol, SCREEN), Some(Decoded::Event(SourceEvent::Monitor(TrackedMonitor::Index(1)))));
        assert_eq!(sent(&mut protocol, 0.05), b"");
        assert_eq!(sent(&mut protocol, 0.2), HEARTBEAT);
        last(&mut protocol, "{\"category\":\"tracker\",\"statuscode\":801}\n");
        assert_eq!(sent(&mut protocol, 0.21), [ASK_SCREEN, ASK_STATE].concat());
    }

    #[test]
    fn it_says_that_it_is_not_calibrated_until_it_is() {
        let mut protocol = EyeTribe::default();
        let mut problem_after = |values: &str| {
            last(&mut protocol, format!("{{\"statuscode\":200,\"values\":{{{values}}}}}\n") + &frame(0, 4, 0.0, 0.0));
            protocol.problem().unwrap_or_default()
        };
        assert!(problem_after(r#""iscalibrated":false,"trackerstate":3"#).contains("USB 3"));
        assert!(problem_after(r#""trackerstate":0"#).contains("not calibrated"));
        assert_eq!(problem_after(r#""iscalibrated":true"#), "");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_damaged_line_costs_only_itself(at: prop::sample::Index, junk in prop::collection::vec(any::<u8>(), 0..9), repeats in 1..3000_usize) {
            let mut protocol = EyeTribe::default();
            let mut damaged = frame(1, 7, 9.0, 9.0).into_bytes();
            let at = at.index(damaged.len());
            damaged.splice(at..at, junk.repeat(repeats));
            last(&mut protocol, [SCREEN.as_bytes(), &damaged].concat());
            let next = last(&mut protocol, frame(2, 7, 960.0, 540.0));
            prop_assert!(matches!(next, Some(Decoded::Reading(reading)) if reading.point.x == 0.5), "{:?}", next);
        }
    }
}

//! The gaze thread against servers that the tests open on the loopback interface.

mod common;

use std::io::Write;
use std::net::{SocketAddr, TcpListener};

use common::{start, wait_until};
use zr_gaze::{
    AddedDelay, Clock, Delay, GazeSource, Geometry, Link, SOURCES, ScreenFraction, SimulatedTracker, Tracker,
};

const POINT: ScreenFraction = ScreenFraction { x: 0.25, y: 0.75 };

fn gp3(address: SocketAddr) -> Box<dyn GazeSource> {
    (SOURCES.iter().find(|kind| kind.name == "gp3").unwrap().open)(Some(&address.to_string())).unwrap()
}

fn connect(address: SocketAddr) -> Tracker {
    start(gp3(address))
}

#[test]
fn each_listed_source_has_its_kinds_name_and_checks_its_address() {
    let open = |name: &str, text| (SOURCES.iter().find(|kind| kind.name == name).unwrap().open)(text);
    for (name, address, calibrates) in [("gp3", "127.0.0.1:4242", true), ("eyetribe", "127.0.0.1:6555", false)] {
        let info = open(name, None).unwrap().info();
        assert_eq!((info.name, info.address.as_str(), info.calibrates), (name, address, calibrates));
        assert_eq!(open(name, Some("[::1]:9")).unwrap().info().address, "[::1]:9");
        for text in ["", "host", ":1", "host:0", "host:70000"] {
            assert!(open(name, Some(text)).is_err(), "{text}");
        }
    }
}

#[test]
#[expect(deprecated)]
fn the_released_constructor_still_connects() {
    use zr_gaze::TrackerKind;
    let server = SimulatedTracker::start(0, 60.0, |_| Some(POINT)).unwrap();
    let address = server.address().to_string();
    let connect = |kind| Tracker::connect(kind, &address, Geometry::default(), Clock::start()).unwrap();
    assert_eq!(connect(TrackerKind::EyeTribe).kind(), TrackerKind::EyeTribe);
    let tracker = connect(TrackerKind::Gp3);
    wait_until(|| tracker.link() == Link::Streaming);
    assert_eq!(tracker.kind(), TrackerKind::Gp3);
}

#[test]
fn samples_arrive_spaced_by_the_trackers_clock_at_60_and_150_hz() {
    for rate_hz in [60.0, 150.0] {
        let server = SimulatedTracker::start(0, rate_hz, |_| Some(POINT)).unwrap();
        let mut tracker = connect(server.address());
        wait_until(|| tracker.counts().samples >= 60);
        let samples: Vec<_> = tracker.drain().collect();
        let mut intervals: Vec<_> = samples.windows(2).map(|pair| pair[1].raw.time_s - pair[0].raw.time_s).collect();
        intervals.sort_by(f64::total_cmp);
        assert!((intervals[intervals.len() / 2] * rate_hz - 1.0).abs() < 0.01, "{intervals:?}");
        assert!(samples.iter().all(|sample| sample.raw.point == POINT && sample.raw.valid));
        assert_eq!((tracker.link(), tracker.counts().dropped()), (Link::Streaming, 0));
    }
}

#[test]
fn a_server_that_dies_is_reported_and_found_again() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut tracker = connect(listener.local_addr().unwrap());
    for x in [0.25, 0.75] {
        let (mut stream, _) = listener.accept().unwrap();
        write!(stream, "\r\n<REC BPOGX=\"{x}\" BPOGY=\"0.5\" BPOGV=\"1\" />\r\n\r\n").unwrap();
        wait_until(|| tracker.newest().is_some_and(|sample| sample.raw.point.x == x));
        drop(stream);
        wait_until(|| matches!(tracker.link(), Link::Unreachable | Link::Silent));
    }
}

#[test]
fn a_server_that_sends_only_garbage_is_silent_and_its_garbage_counted() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let tracker = connect(listener.local_addr().unwrap());
    let (mut stream, _) = listener.accept().unwrap();
    wait_until(|| {
        let _ = stream.write_all(b"\xff\x00 220 ready\r\n");
        tracker.link() == Link::Silent
    });
    assert_eq!(tracker.counts().samples, 0);
    assert!(tracker.counts().unreadable > 0);
}

#[test]
fn a_flood_is_taken_in_whole_while_no_frame_runs() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut tracker = connect(listener.local_addr().unwrap());
    let (mut stream, _) = listener.accept().unwrap();
    stream.write_all("<REC BPOGX=\"0\" BPOGY=\"0\" BPOGV=\"1\" />\r\n".repeat(100_000).as_bytes()).unwrap();
    wait_until(|| tracker.counts().samples == 100_000);
    let kept = tracker.drain().count() as u64;
    wait_until(|| kept + tracker.counts().overflowed == 100_000);
}

#[test]
fn samples_carry_their_stamps_and_none_is_published_before_its_added_delay_is_over() {
    let server = SimulatedTracker::start(0, 150.0, |_| Some(POINT)).unwrap();
    let connect =
        |delay| Tracker::start(gp3(server.address()), Geometry::default(), Clock::start(), AddedDelay::Fixed(delay));
    for delay in [Delay::default(), Delay { fixed_ms: 60.0, jitter_ms: 5.0 }] {
        let mut tracker = connect(delay).unwrap();
        let mut samples = Vec::new();
        wait_until(|| {
            samples.extend(tracker.drain());
            samples.len() > 30
        });
        for (number, stamps) in (1..).zip(samples.iter().map(|sample| sample.stamps)) {
            assert!(stamps.number == number && stamps.capture_is_measured && stamps.captured_s <= stamps.arrived_s);
            assert!(stamps.added_delay_s * 1e3 >= delay.fixed_ms - 1e-6);
            assert!(stamps.published_s >= stamps.arrived_s + stamps.added_delay_s - 1e-6);
        }
    }
    assert!([501.0, -1.0, f64::NAN].iter().all(|&fixed_ms| connect(Delay { fixed_ms, jitter_ms: 0.0 }).is_err()));
}

#[test]
fn a_marker_reaches_the_server_as_plain_text() {
    use std::io::BufRead;
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut tracker = connect(listener.local_addr().unwrap());
    let (stream, _) = listener.accept().unwrap();
    tracker.mark("p1\" />\r\n<SET é");
    let marker = std::io::BufReader::new(stream).lines().map(Result::unwrap).find(|line| line.contains("VALUE"));
    assert_eq!(marker.unwrap(), r#"<SET ID="USER_DATA" VALUE="p1_______SET__" />"#);
}

#[test]
fn an_adjustable_delay_changes_without_a_new_connection() {
    let server = SimulatedTracker::start(0, 60.0, |_| Some(POINT)).unwrap();
    let mut tracker =
        Tracker::start(gp3(server.address()), Geometry::default(), Clock::start(), AddedDelay::Adjustable).unwrap();
    for fixed_ms in [80.0, 0.0] {
        tracker.set_delay(Delay { fixed_ms, jitter_ms: 0.0 }).unwrap();
        wait_until(|| tracker.newest().is_some_and(|it| (it.stamps.added_delay_s * 1e3 - fixed_ms).abs() < 1e-3));
    }
    assert!(tracker.set_delay(Delay { fixed_ms: 501.0, jitter_ms: 0.0 }).is_err());
    assert!(connect(server.address()).set_delay(Delay { fixed_ms: 1.0, jitter_ms: 0.0 }).is_err());
}

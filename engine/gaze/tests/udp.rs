//! The UDP source, fed over the loopback interface.

mod common;

use std::net::UdpSocket;

use common::{start, wait_until};
use zr_gaze::{EyeChoice, Link, SOURCES, Tracker};

fn listen_on(port: u16) -> Tracker {
    let kind = SOURCES.iter().find(|kind| kind.name == "udp").unwrap();
    start((kind.open)(Some(&port.to_string())).unwrap())
}

/// A tracker that is listening, and a socket that sends to it.
fn connected() -> (Tracker, UdpSocket) {
    let sender = UdpSocket::bind("127.0.0.1:0").unwrap();
    let free = UdpSocket::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    sender.connect(free).unwrap();
    let mut tracker = listen_on(free.port());
    wait_for_problem(&mut tracker, "No gaze arrives");
    (tracker, sender)
}

#[track_caller]
fn wait_for_problem(tracker: &mut Tracker, words: &str) {
    wait_until(|| tracker.problem().is_some_and(|problem| problem.cause.contains(words)));
}

#[test]
fn garbage_and_late_samples_are_counted_and_cost_no_other_sample() {
    let (mut tracker, sender) = connected();
    for datagram in
        [&b"name,My tracker\n1.00,0.1,0.5"[..], b"\x00\xff", b"1.02,0.3,0.5\r\n", b"1.01,0.2,0.5", b"1.03,,"]
    {
        sender.send(datagram).unwrap();
    }
    wait_until(|| tracker.newest().is_some_and(|sample| !sample.raw.valid));
    let xs: Vec<_> = tracker.drain().filter(|it| it.raw.valid).map(|it| it.raw.point.x).collect();
    assert_eq!(xs, [0.1, 0.3]);
    assert_eq!(tracker.counts().describe_dropped(), "1 unreadable, 1 out of order");
    assert_eq!(tracker.device_name().unwrap().as_str(), "My tracker");
}

#[test]
fn a_flood_is_counted_and_gives_a_frame_no_more_than_a_burst() {
    let (mut tracker, sender) = connected();
    sender.send(",1,1\n".repeat(1800).as_bytes()).unwrap();
    wait_until(|| tracker.counts().samples + tracker.counts().excess == 1800);
    assert_eq!((tracker.drain().count(), tracker.counts().excess), (1000, 800));
}

#[test]
fn the_user_is_told_why_nothing_is_taken() {
    let (mut tracker, sender) = connected();
    wait_until(|| {
        sender.send(b"1,960,540").unwrap();
        tracker.problem().is_some_and(|problem| problem.cause.contains("pixels"))
    });
    wait_for_problem(&mut listen_on(sender.peer_addr().unwrap().port()), "cannot be opened");
    wait_until(|| {
        sender.send(b",0.5,0.5").unwrap();
        tracker.problem().is_none() && tracker.link() == Link::Streaming
    });
}

#[test]
fn the_chosen_eye_gives_the_point_and_both_are_still_handed_over() {
    let (mut tracker, sender) = connected();
    tracker.set_eye(EyeChoice::Right);
    wait_until(|| {
        sender.send(b",,,0.25,0.5,3,0.75,0.5,4").unwrap();
        tracker.newest().is_some_and(|sample| sample.raw.point.x == 0.75)
    });
    let eyes = tracker.newest().unwrap().each_eye.map(|eye| (eye.point.unwrap().x, eye.pupil_mm.unwrap()));
    assert_eq!(eyes, [(0.25, 3.0), (0.75, 4.0)]);
}

//! Faults that other people's gaze software has met, each against a mock on the loopback interface.
//! Those that need a window's picture, its place or the game's log are in the app's `known_faults`.

mod common;

use std::io::{BufRead, BufReader, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::time::Duration;

use common::{start, wait_until};
use zr_gaze::{
    Calibration, CalibrationError, CalibrationResult, Clock, Geometry, Link, SOURCES, ScreenFraction, SimulatedTracker,
    Tracker,
};

fn connect(name: &str, address: SocketAddr) -> Tracker {
    let kind = SOURCES.iter().find(|kind| kind.name == name).unwrap();
    start((kind.open)(Some(&address.to_string())).unwrap())
}

struct Mock {
    tracker: Tracker,
    stream: TcpStream,
    requests: std::io::Lines<BufReader<TcpStream>>,
    records: u64,
}

impl Mock {
    fn new(name: &str) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let tracker = connect(name, listener.local_addr().unwrap());
        let (stream, _) = listener.accept().unwrap();
        stream.set_nodelay(true).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
        Self { tracker, requests: BufReader::new(stream.try_clone().unwrap()).lines(), stream, records: 0 }
    }

    fn gp3() -> Self {
        let mut mock = Self::new("gp3");
        mock.read_until("ENABLE_SEND_DATA");
        mock
    }

    fn read_until(&mut self, part: &str) -> Vec<String> {
        self.requests.by_ref().map(Result::unwrap).take_while(|line| !line.contains(part)).collect()
    }

    fn send(&mut self, text: &str) {
        self.stream.write_all(text.as_bytes()).unwrap();
    }

    /// Sends `text`, and a record after it whose arrival shows that all of it has been read.
    fn deliver(&mut self, text: &str) {
        self.send(&format!("{text}\r\n{}", record(0.5, 0.5)));
        self.records += 1;
        wait_until(|| self.tracker.counts().samples >= self.records);
    }

    fn calibrate(&mut self) -> Calibration {
        let calibration = Calibration::start(&mut self.tracker, false, 0.0);
        let requests = self.read_until(r#"CALIBRATE_START" STATE="1""#);
        assert_eq!(requests.iter().filter(|line| line.contains("ADDPOINT")).count(), 5);
        calibration
    }

    fn update_after(
        &mut self,
        calibration: &mut Calibration,
        text: &str,
    ) -> Option<Result<CalibrationResult, CalibrationError>> {
        self.deliver(text);
        calibration.update(&mut self.tracker, 1.0)
    }
}

fn record(x: f32, y: f32) -> String {
    format!("<REC BPOGX=\"{x}\" BPOGY=\"{y}\" BPOGV=\"1\" />\r\n")
}

fn point_starts(number: u32) -> String {
    format!(r#"<CAL ID="CALIB_START_PT" PT="{number}" CALX="0.{number}" CALY="0.5" />"#)
}

/// Both eyes miss by a degree for each unit of `miss`.
fn result([left, right]: [u8; 2], miss: f32) -> String {
    let x = 0.5 + miss * 41.0 / 1920.0;
    let points = (1..=5).map(|n| format!(r#"CALX{n}="0.5" CALY{n}="0.5" LX{n}="{x}" LY{n}="0.5" LV{n}="{left}" RX{n}="{x}" RY{n}="0.5" RV{n}="{right}" "#));
    format!(r#"<CAL ID="CALIB_RESULT" {}/>"#, points.collect::<String>())
}

fn whole_degrees(outcome: Option<Result<CalibrationResult, CalibrationError>>) -> [Option<f32>; 2] {
    outcome.unwrap().unwrap().residuals(&Geometry::default()).map(|eye| eye.map(|residual| residual.0.round()))
}

const GOOD_SUMMARY: &str = r#"<ACK ID="CALIBRATE_RESULT_SUMMARY" AVE_ERROR="12.0" VALID_POINTS="5" />"#;

#[test]
fn attributes_that_run_together_are_read() {
    let mut mock = Mock::gp3();
    mock.deliver(r#"<ACK ID="USER_DATA" VALUE="m1"DUR="0" />"#);
    assert_eq!((mock.tracker.counts().samples, mock.tracker.counts().unreadable), (1, 0));
}

#[test]
fn messages_cut_between_reads_are_neither_joined_nor_lost() {
    let mut mock = Mock::gp3();
    let text = [0.1, 0.2, 0.3].map(|x| record(x, 0.5)).concat();
    for cut in 1..text.len() {
        mock.send(&text[..cut]);
        std::thread::sleep(Duration::from_millis(1));
        mock.send(&text[cut..]);
        wait_until(|| {
            mock.tracker.counts().samples == 3 * cut as u64 && mock.tracker.newest().unwrap().raw.point.x == 0.3
        });
        assert_eq!(mock.tracker.drain().map(|sample| sample.raw.point.x).collect::<Vec<_>>(), [0.1, 0.2, 0.3]);
    }
}

#[test]
fn a_read_with_no_message_is_passed_over_and_the_end_of_the_stream_is_a_disconnection() {
    let mut mock = Mock::gp3();
    mock.deliver("");
    mock.send("\r\n");
    std::thread::sleep(Duration::from_millis(20));
    mock.deliver("");
    mock.stream.shutdown(std::net::Shutdown::Both).unwrap();
    wait_until(|| mock.tracker.link() == Link::Unreachable);
    assert_eq!((mock.tracker.counts().samples, mock.tracker.counts().dropped()), (2, 0));
}

#[test]
fn a_server_that_says_nothing_holds_up_neither_set_up_nor_commands_nor_shutdown() {
    let mut mock = Mock::gp3();
    mock.calibrate();
    assert_eq!(mock.tracker.counts().samples, 0);
    drop(mock.tracker);
    assert!(mock.requests.all(|line| line.is_ok()), "the client hangs up by itself");
}

#[test]
fn a_calibration_with_one_eye_gives_that_eye_and_with_none_fails() {
    let mut mock = Mock::gp3();
    let mut calibration = mock.calibrate();
    assert_eq!(
        whole_degrees(mock.update_after(&mut calibration, &(point_starts(1) + &result([0, 1], 1.0)))),
        [None, Some(1.0)]
    );
    let mut calibration = mock.calibrate();
    assert_eq!(
        mock.update_after(&mut calibration, &(point_starts(1) + &result([0, 0], 0.0))),
        Some(Err(CalibrationError::NoEyes))
    );
}

#[test]
fn a_second_calibration_shows_every_target_and_uses_only_its_own_result() {
    let mut mock = Mock::gp3();
    for (announced, miss) in [(&[1, 2, 3, 4, 5][..], 1.0), (&[1, 1, 2, 3, 4, 5], 3.0)] {
        let mut calibration = mock.calibrate();
        assert_eq!((mock.update_after(&mut calibration, &result([1, 1], 9.0)), calibration.target), (None, None));
        for &number in announced {
            assert_eq!(mock.update_after(&mut calibration, &point_starts(number)), None);
            assert_eq!(calibration.target.unwrap().point, ScreenFraction { x: number as f32 / 10.0, y: 0.5 });
        }
        assert_eq!(whole_degrees(mock.update_after(&mut calibration, &result([1, 1], miss))), [Some(miss); 2]);
    }
}

#[test]
fn a_summary_that_comes_early_is_not_taken_for_the_result() {
    let mut mock = Mock::gp3();
    let mut calibration = mock.calibrate();
    assert_eq!(mock.update_after(&mut calibration, &(point_starts(5) + GOOD_SUMMARY)), None);
    assert_eq!(whole_degrees(mock.update_after(&mut calibration, &result([1, 1], 2.0))), [Some(2.0); 2]);
}

#[test]
fn an_old_calibration_is_never_shown_as_new() {
    let mut mock = Mock::gp3();
    let mut first = mock.calibrate();
    assert!(mock.update_after(&mut first, &(point_starts(1) + &result([1, 1], 0.0))).unwrap().is_ok());
    let mut second = mock.calibrate();
    assert_eq!(mock.update_after(&mut second, &(point_starts(1) + GOOD_SUMMARY)), None);
    assert_eq!(second.update(&mut mock.tracker, 10.0), Some(Err(CalibrationError::TimedOut)));
}

#[test]
fn a_refused_calibration_says_so() {
    let mut mock = Mock::gp3();
    let mut calibration = mock.calibrate();
    assert_eq!(
        mock.update_after(&mut calibration, r#"<NACK ID="CALIBRATE_START" />"#),
        Some(Err(CalibrationError::Refused))
    );
}

#[test]
fn negative_and_far_positions_keep_their_sign_through_the_filter() {
    let mut mock = Mock::gp3();
    mock.deliver(&(record(-0.2, -1.4) + &record(1.8, 3.4)));
    wait_until(|| mock.tracker.counts().samples == 3 && mock.tracker.newest().unwrap().raw.point.x == 0.5);
    let points: Vec<_> =
        mock.tracker.drain().map(|sample| [sample.point.x, sample.point.y].map(|part| (part * 10.0).round())).collect();
    assert_eq!(points[..2], [[-2.0, -14.0], [18.0, 34.0]]);
}

#[test]
fn the_simulated_tracker_can_be_calibrated() {
    let server = SimulatedTracker::start(0, 60.0, |_| Some(ScreenFraction { x: 0.5, y: 0.5 })).unwrap();
    let clock = Clock::start();
    let mut tracker = connect("gp3", server.address());
    wait_until(|| tracker.link() == Link::Streaming);
    let mut calibration = Calibration::start(&mut tracker, false, clock.now_s());
    let mut outcome = None;
    wait_until(|| {
        outcome = calibration.update(&mut tracker, clock.now_s());
        outcome.is_some()
    });
    // Eyes that stay in the middle miss each of the four corners by 18.7 degrees.
    assert_eq!(whole_degrees(outcome), [Some(15.0); 2]);
}

#[test]
fn an_eye_tribe_streams_and_names_its_monitor() {
    let mut mock = Mock::new("eyetribe");
    assert!(mock.read_until(r#""push":true"#)[0].contains("screenresw"));
    mock.send("{\"values\":{\"screenindex\":0,\"screenresw\":1000,\"screenresh\":500}}\n");
    mock.send("{\"values\":{\"frame\":{\"time\":1,\"state\":7,\"raw\":{\"x\":250,\"y\":375}}}}\n");
    mock.read_until("heartbeat");
    wait_until(|| mock.tracker.link() == Link::Streaming && mock.tracker.newest().is_some());
    assert_eq!(mock.tracker.newest().unwrap().raw.point, ScreenFraction { x: 0.25, y: 0.75 });
    assert_eq!(mock.tracker.monitor(), Some(zr_gaze::TrackedMonitor::Index(0)));
}

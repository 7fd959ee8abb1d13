//! The simulated tracker, asked what PyGaze and PsychoPy ask of a GP3.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use zr_gaze::{ScreenFraction, SimulatedTracker};

const POINT: Option<ScreenFraction> = Some(ScreenFraction { x: 0.25, y: 0.75 });

struct Client {
    stream: BufReader<TcpStream>,
    _server: SimulatedTracker,
}

impl Client {
    fn new(rate_hz: f64, gaze: Option<ScreenFraction>) -> Self {
        let server = SimulatedTracker::start(0, rate_hz, move |_| gaze).unwrap();
        let stream = TcpStream::connect(server.address()).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
        Self { stream: BufReader::new(stream), _server: server }
    }

    /// The next message that has this text.
    fn next(&mut self, text: &str) -> String {
        self.stream.by_ref().lines().map(Result::unwrap).find(|line| line.contains(text)).unwrap()
    }

    fn ask(&mut self, request: &str) -> String {
        self.stream.get_mut().write_all(format!("<{request} />\r\n").as_bytes()).unwrap();
        self.next("ACK ")
    }

    fn enable(&mut self, groups: &str) {
        for group in groups.split(' ') {
            let id = format!(r#"ID="ENABLE_SEND_{group}" STATE="1""#);
            assert_eq!(self.ask(&format!("SET {id}")), format!("<ACK {id} />"));
        }
    }
}

fn value<'a>(message: &'a str, name: &str) -> &'a str {
    message.split(&format!(" {name}=\"")).nth(1).expect(message).split('"').next().unwrap()
}

#[test]
fn it_calls_itself_simulated() {
    let mut client = Client::new(500.0, POINT);
    for id in ["PRODUCT_ID", "SERIAL_ID", "COMPANY_ID"] {
        assert_eq!(value(&client.ask(&format!(r#"SET ID="{id}" VALUE="GP3""#)), "VALUE"), "SIMULATED");
        assert_eq!(value(&client.ask(&format!(r#"GET ID="{id}""#)), "VALUE"), "SIMULATED");
    }
}

#[test]
fn a_record_has_the_fields_of_the_enabled_groups_and_no_others() {
    let cases = [
        ("POG_FIX", "FPOGX FPOGY FPOGS FPOGD FPOGID FPOGV"),
        ("CURSOR COUNTER", "CNT CX CY CS"),
        ("PUPIL_RIGHT EYE_LEFT", "RPCX RPCY RPD RPS RPV LEYEX LEYEY LEYEZ LPUPILD LPUPILV"),
        ("DIAL GSR HR HR_PULSE", "DIAL DIALV GSR GSRV HR HRV HRP"),
    ];
    for (groups, fields) in cases {
        let mut client = Client::new(500.0, POINT);
        client.enable(&format!("{groups} DATA"));
        let record = client.next("<REC");
        let names: Vec<_> = record.split(' ').filter_map(|field| Some(field.split_once('=')?.0)).collect();
        assert_eq!(names.join(" "), fields);
    }
}

#[test]
fn what_is_set_can_be_read_back_and_what_is_wrong_is_refused() {
    let mut client = Client::new(500.0, POINT);
    let screen = r#"ID="SCREEN_SIZE" X="-1280" Y="0" WIDTH="1280" HEIGHT="1024""#;
    client.ask(&format!("SET {screen}"));
    for request in [r#"SET ID="SCREEN_SIZE" X="5""#, r#"SET ID="CALIBRATE_DELAY" VALUE="-1""#, r#"GET ID="WEATHER""#] {
        assert!(client.ask(request).starts_with("<NACK"), "{request}");
    }
    assert_eq!(client.ask(r#"GET ID="SCREEN_SIZE""#), format!("<ACK {screen} />"));
    assert_eq!(value(&client.ask(r#"GET ID="CALIBRATE_ADDPOINT""#), "PTS"), "5");
    assert_eq!(value(&client.ask(r#"GET ID="CALIBRATE_CLEAR""#), "PTS"), "5");
    assert_eq!(value(&client.ask(r#"SET ID="CALIBRATE_CLEAR""#), "PTS"), "0");
    assert_eq!(value(&client.ask(r#"SET ID="CALIBRATE_RESET""#), "PTS"), "5");
}

#[test]
fn a_marker_stays_unless_it_is_for_one_record() {
    let mut client = Client::new(500.0, POINT);
    client.enable("USER_DATA DATA");
    for (duration, second) in [(0, "trial_1"), (1, "0")] {
        client.ask(&format!(r#"SET ID="USER_DATA" VALUE="trial_1" DUR="{duration}""#));
        assert_eq!(value(&client.next("<REC"), "USER"), "trial_1");
        assert_eq!(value(&client.next("<REC"), "USER"), second);
    }
}

#[test]
fn a_calibration_needs_no_records_and_is_valid_only_with_eyes() {
    for (gaze, x, flag, valid_points) in [(POINT, "0.13800", "1", "13"), (None, "0.00000", "0", "0")] {
        let mut client = Client::new(500.0, gaze);
        client.ask(r#"SET ID="CALIBRATE_DELAY" VALUE="0""#);
        client.ask(r#"SET ID="CALIBRATE_TIMEOUT" VALUE="0.005""#);
        client.ask(r#"SET ID="CALIBRATE_CLEAR""#);
        for number in 1..=13 {
            let list = client.ask(&format!(r#"SET ID="CALIBRATE_ADDPOINT" X="0.{number:02}" Y="0.5""#));
            assert_eq!(value(&list, "PTS"), number.to_string());
            assert_eq!(value(&list, &format!("X{number}")), format!("0.{number:02}000"));
        }
        client.ask(r#"SET ID="CALIBRATE_START" STATE="1""#);
        for number in 1..=13 {
            for id in ["CALIB_START_PT", "CALIB_RESULT_PT"] {
                assert!(client.next("<").starts_with(&format!(r#"<CAL ID="{id}" PT="{number}" "#)));
            }
        }
        let result = client.next("<");
        assert_eq!(["CALX13", "LX13", "RX13", "RV13"].map(|name| value(&result, name)), ["0.13", x, x, flag]);
        // PsychoPy stops the calibration before it asks how it went.
        client.ask(r#"SET ID="CALIBRATE_START" STATE="0""#);
        assert_eq!(value(&client.ask(r#"GET ID="CALIBRATE_RESULT_SUMMARY""#), "VALID_POINTS"), valid_points);
    }
}

#[test]
fn at_2000_hz_every_frame_is_sent_half_a_millisecond_after_the_last() {
    let mut client = Client::new(2000.0, POINT);
    client.enable("TIME_TICK DATA");
    let ticks: Vec<i64> = (0..200).map(|_| value(&client.next("<REC"), "TIME_TICK").parse().unwrap()).collect();
    assert!(ticks.windows(2).all(|pair| (pair[1] - pair[0] - 5000).abs() <= 1), "{ticks:?}");
}

//! Gaze files as users really save them.

mod saved_files;

use proptest::prelude::*;
use saved_files::{SEEDED, error_message, facts, readings, saved};
use zr_gaze::{Eye, FileFacts, GazeFile, RawSample, ScreenFraction};

const CLEAN: &str = "t_s,x,y,valid\n0,0.25,0.5,1\n0.0625,-0.5,1.5,1\n0.125,0,0,0\n";

fn samples(bytes: impl AsRef<[u8]>) -> Vec<RawSample> {
    GazeFile::open(saved(bytes).path()).unwrap().map(Result::unwrap).collect()
}

#[test]
fn a_plain_table_is_read() {
    let read: Vec<_> = samples(CLEAN).iter().map(|s| (s.time_s, s.point.x, s.point.y, s.valid)).collect();
    assert_eq!(read, [(0.0, 0.25, 0.5, true), (0.0625, -0.5, 1.5, true), (0.125, 0.0, 0.0, false)]);
}

#[test]
fn other_spellings_and_formats_give_the_same_samples() {
    let spellings = [
        CLEAN.replace(',', ";").replace('.', ","),
        CLEAN.replace(',', "\t").replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace("valid", "validity"),
        CLEAN.replace("t_s", "T S").replace('-', "−").replace("0.25", "０．２５"),
        CLEAN.replace("t_s", "TIME.2025.01.02.03.04.05.678."),
        format!("# {}", CLEAN.replace(',', "   ")),
        format!("```csv\n{CLEAN}# the end\nTotal,0.1875,-0.25,2\n```"),
        "time_ms,x,y\n0,0.25,0.5\n62.5,-0.5,1.5\n125,n/a,n/a\n".into(),
        "time,x,y\n[ms],-,-\n0,0.25,0.5\n62.5,-0.5,1.5\n125,0,0\n".into(),
        "ts;Time (s);x;y\n5;1.000,0;0,25;0,5\n6;1 000,0625;-0,5;1,5\n7;1,000.125;0;0\n".into(),
        "t_s,note,x,y\n0,\"two\nlines\",0.25,0.5\n0.0625,,-0.5,1.5\n0.125,,0,0\n".into(),
        "t_s,x,y\n0,0.25,0.5\n0.0625,-0.5,1.5\n0.125,0,0\n".into(),
        "t_s\tx\ty\tUSER\n0\t0.25\t0.5\t\"trial 1\n0.0625\t-0.5\t1.5\t\n0.125\t0\t0\t\n".into(),
        CLEAN.replace("0.125,0,0,0", "\u{feff}TIME(later),BPOGV,BPOGX,BPOGY\n0,0,0,0"),
        format!("\u{feff}{}", CLEAN.to_uppercase()),
        format!("Pilot study, day 1\n\n{}", CLEAN.replace('\n', "\n,,,\n\n")),
        "\"valid\", y ,x,t_s\nTRUE,0.5,0.25,7\n1.0,1.5,-0.5,7.0625\nfalse,,NaN,7.125".into(),
        "CNT,TIME(2025/01/02 03:04:05.678),FPOGX,FPOGY,FPOGV,BPOGX,BPOGY,BPOGV,\n\
         0,0,9,9,1,0.25,0.5,1,\n1,0.0625,9,9,1,-0.5,1.5,1,\n0,0,9,9,1,0,0,0,\n"
            .into(),
        r#"<REC /><REC TIME="2" BPOGX="0.25" BPOGY="0.5" BPOGV="1" /><ACK ID="X" />
           <REC TIME="2.0625" BPOGX="-0.5" BPOGY="1.5" BPOGV="1" /><REC TIME="2.125" BPOGX="0" BPOGY="0" BPOGV="0" />"#
            .into(),
    ];
    for text in spellings {
        assert_eq!(samples(&text), samples(CLEAN), "{text}");
    }
    let utf16: Vec<u8> = format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(samples(utf16), samples(CLEAN));
    assert_eq!(samples([b"Versuch f\xfcr Ren\xe9\n", CLEAN.as_bytes()].concat()), samples(CLEAN));
}

#[test]
fn the_facts_describe_the_file() {
    let facts = FileFacts::read(saved(CLEAN).path()).unwrap();
    assert_eq!((facts.samples, facts.rate_hz, facts.duration_s, facts.vendor_filtered), (3, 16.0, 0.125, false));
    assert_eq!(facts.valid_share, 2.0 / 3.0);
    let vendor = CLEAN.replace("t_s,x,y,valid", "TIME,FPOGX,FPOGY,FPOGV");
    assert!(FileFacts::read(saved(vendor).path()).unwrap().vendor_filtered);
}

#[test]
fn faults_name_the_line_and_the_cause() {
    for ending in ["\n", "\r\n", "\r"] {
        for last in ["", ending] {
            let text = ["title", "t_s,x,y,valid", "0,0,0,1", "", "0.1,left,0,1"].join(ending) + last;
            assert_eq!(error_message(&text), r#", line 5: "left" in column x is not a number"#);
        }
    }
    let cases = [
        ("t_s,x,y,valid\n0,0,0,maybe\n", r#", line 2: "maybe" in column valid is neither 0 nor 1"#),
        ("t_s,x,y,valid\n0,5,0,5,0,5,1\n", ", line 2: the row has more cells"),
        ("t_s,x,y,note\n0,0,0,\"a\n1,0,0,b\n2,0,0,c\n", ", line 2: a quote that opens here"),
        ("t_s,x,y,valid\n0,0,0,1\n0.1,0.5", ", line 3: the row is cut short"),
        ("t_s,x,y\n1000,1,1\n0,1,1\n1000.1,1,1\n", ", line 4: the row before this one has a time far"),
        ("t_s,x,y,x\n", ", line 1: two columns are named x"),
        ("t_s,x,y\n0,0,0\n1e9,0,0\n", ", line 3: the time is over 30 days"),
        ("", ": is empty"),
        ("name,age\n", ": no header names gaze columns"),
        ("PK\x03\x04", ": is a workbook or a ZIP archive; save the sheet as CSV"),
        ("frame,x,y\n", ", line 1: the header has no column of times"),
        ("t_s,x,y\nleft,up,down\n", r#", line 2: "left" in column t_s is not a number"#),
        ("t_s;x;y\n71.277.087;0;0\n", r#", line 2: "71.277.087" in column t_s has lost its decimal mark"#),
        ("t_s,x,y,note\n0,0,0,\"a\nb\"\n0.1,?,0,\n", r#", line 4: "?" in column x"#),
        ("t_s,x,y\n0.2,0,0\n0.1,0,0\n0,0,0\n", ": time does not advance in most rows"),
        ("t_s,x,y\n0,0,0\n0,0,0\n0,0,0\n1,0,0\n1,0,0\n", ": time does not advance in most rows"),
        ("t_s,x,y\n0,1,1\n0,1,1\n0.01,2,1\n0.01,2,1\n", ": most rows repeat the time and the point"),
        ("t_s,x,y,valid\n", ": holds fewer than two samples"),
        ("t_s,x,y\n0,0,0\n0.3,0,0\n0.7,0,0\n", ": has under 8 rows a second"),
        ("t_s,x,y\n0,960,540\n0.01,960,540\n", ": its points look like pixels"),
    ];
    for (text, start) in cases {
        assert!(error_message(text).starts_with(start), "{}", error_message(text));
    }
    assert!(error_message(&format!("t_s,x,y\n{}", "9".repeat(3_000_000))).contains("longer than 1 MB"));
}

#[test]
fn each_eye_and_its_pupil_are_read_under_their_flags() {
    let gazepoint = "TIME,BPOGX,BPOGY,BPOGV,LPOGX,LPOGY,LPOGV,RPOGX,RPOGY,RPOGV,LPD,LPV,RPD,RPV,LPUPILD,LPUPILV\n\
                     7,0.5,0.5,1,0.25,0.75,1,0.3,0.3,0,17.5,1,18,0,0.0045,1\n";
    let recording = "t_s,x,y,valid,left_x,left_y,left_pupil_mm,left_pupil_size,right_x,right_y\n\
                     7,0.5,0.5,1,0.25,0.75,4.5,17.5,,\n";
    for text in [gazepoint, recording] {
        let (_, reading) = readings(text)[0];
        let [left, right] = reading.each_eye;
        assert_eq!(left.point, Some(ScreenFraction { x: 0.25, y: 0.75 }));
        assert_eq!((left.pupil_mm, left.pupil_size, right), (Some(4.5), Some(17.5), Eye::default()));
        assert_eq!((reading.eyes, reading.tracker_s), (Some([true, false]), Some(7.0)));
    }
    assert_eq!(readings(CLEAN)[0].1.eyes, None);
}

#[test]
fn a_bad_pupil_is_told_and_costs_no_gaze() {
    let facts = facts("t_s,x,y,LPMM\n0,0.5,0.5,3.5\n0.01,0.5,0.5,4. Mai\n");
    assert_eq!(facts.valid_share, 1.0);
    assert!(facts.warnings[0].contains(r#", line 3: "4. Mai" in column LPMM is not a number"#), "{facts:?}");
}

#[test]
fn a_record_that_a_log_has_twice_is_one_sample() {
    let record = |count| format!(r#"<REC CNT="{count}" TIME="0.0{count}" BPOGX="0.5" BPOGY="0.5" BPOGV="1" />"#);
    let facts = facts(&[1, 2, 1, 2, 3, 3].map(record).join("\n"));
    assert_eq!((facts.samples, facts.rate_hz.round()), (3, 100.0));
}

/// A table of `seconds` at `rate_hz`, whose clock moves in ticks of `tick_s`, and which pauses for 3 s halfway.
fn coarsely_timed(rate_hz: f64, tick_s: f64, seconds: f64) -> (String, Vec<f64>) {
    let count = (rate_hz * seconds) as u32;
    let times_s: Vec<f64> = (0..count).map(|n| f64::from(n) / rate_hz + f64::from(3 * (2 * n / count))).collect();
    let rows = times_s.iter().map(|time_s| format!("{:.5},0.4,0.6\n", (time_s / tick_s).floor() * tick_s));
    (format!("t_s,x,y\n{}", rows.collect::<String>()), times_s)
}

#[test]
fn a_coarse_clock_gives_the_true_rate_and_times_that_advance() {
    for tick_s in [0.001, 0.01, 1.0 / 64.0] {
        for rate_hz in [30.0, 60.9, 90.0, 149.0, 600.0, 1200.0, 2000.0] {
            let (text, true_s) = coarsely_timed(rate_hz, tick_s, 10.0);
            let found_hz = facts(&text).rate_hz;
            assert!((found_hz / rate_hz - 1.0).abs() < 0.003, "{found_hz} for {rate_hz} Hz, ticks of {tick_s} s");
            let read = samples(&text);
            assert_eq!(read.len(), true_s.len());
            assert!(read.windows(2).all(|pair| pair[1].time_s - pair[0].time_s > 0.4 / rate_hz), "{rate_hz} {tick_s}");
            assert!(read.iter().zip(true_s).all(|(sample, true_s)| (sample.time_s - true_s).abs() < 1.01 * tick_s));
        }
    }
}

#[test]
fn samples_stamped_in_bursts_give_the_true_rate() {
    let rows = (0..1000).map(|n| format!("{},0.4,0.6\n", f64::from(n / 10) * 0.02 + f64::from(n % 10) * 1e-5));
    assert!((facts(&format!("t_s,x,y\n{}", rows.collect::<String>())).rate_hz - 500.0).abs() < 5.0);
}

#[test]
fn a_table_of_fixations_is_told_so_whatever_else_is_odd_in_it() {
    let table = |rows: &[(f64, u32)]| {
        let rows = rows.iter().map(|(time_s, number)| format!("{time_s},0.5,0.5,{number},1\n"));
        format!("TIME(2025/01/02 03:04:05.678),FPOGX,FPOGY,FPOGID,FPOGV\n{}", rows.collect::<String>())
    };
    let with_a_new_stimulus = table(&[(0.3, 1), (1.2, 2), (0.1, 1), (1.5, 2)]);
    let short_ones = table(&[(0.1, 1), (0.2, 2), (0.28, 3), (0.39, 4)]);
    let one_for_each_stimulus = table(&[(0.9, 1), (0.7, 1), (0.4, 1)]);
    let with_a_bad_cell = table(&[(0.3, 1), (0.6, 2)]) + "0.9,,,3,1\n";
    for text in [with_a_new_stimulus, short_ones, one_for_each_stimulus, with_a_bad_cell] {
        assert!(error_message(&text).starts_with(": holds fixations, not samples"), "{text}");
    }
    assert!(error_message("t_s,x,y\n0,0,0\n0.3,0,0\n0.7,0,0\n1.2,0,0\n0.1,0,0\n1.5,0,0\n").contains("fixations"));
    assert!(error_message("FPOGX,FPOGY,FPOGS,FPOGD\n0.5,0.5,0,0.3\n").contains("fixations, not samples"));
    assert_eq!(facts(&table(&[(0.0, 1), (0.02, 1), (0.04, 2), (0.06, 2)])).samples, 4);

    let only_one = tempfile::Builder::new().suffix("User 1_fixations.csv").tempfile().unwrap();
    std::fs::write(only_one.path(), table(&[(0.3, 1)])).unwrap();
    assert!(FileFacts::read(only_one.path()).unwrap_err().to_string().contains(": holds fixations, not samples"));
}

proptest! {
    #![proptest_config(SEEDED.clone())]

    #[test]
    fn whatever_is_read_is_finite_and_in_order(body in "([-0-9.e]{1,5},[0-9.naif]{1,3},0.5,[01]\n|[\",;\r\n]){0,12}") {
        let file = saved(format!("t_s,x,y,valid\n{body}"));
        let mut last_s = 0.0;
        for sample in GazeFile::open(file.path()).unwrap().map_while(Result::ok) {
            prop_assert!(sample.time_s >= last_s && sample.time_s.is_finite() && sample.point.x.is_finite());
            last_s = sample.time_s;
        }
    }
}

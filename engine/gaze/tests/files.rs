//! Gaze files as users really save them.

use proptest::prelude::*;
use zr_gaze::{FileFacts, GazeFile, RawSample};

const CLEAN: &str = "t_s,x,y,valid\n0,0.25,0.5,1\n0.0625,-0.5,1.5,1\n0.125,0,0,0\n";

fn saved(bytes: impl AsRef<[u8]>) -> tempfile::NamedTempFile {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(file.path(), bytes).unwrap();
    file
}

fn samples(bytes: impl AsRef<[u8]>) -> Vec<RawSample> {
    GazeFile::open(saved(bytes).path()).unwrap().map(Result::unwrap).collect()
}

fn error_message(text: &str) -> String {
    let file = saved(text);
    let message = FileFacts::read(file.path()).unwrap_err().to_string();
    message.strip_prefix(file.path().to_str().unwrap()).expect("the file is named first").to_owned()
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
        ("", ": no header names gaze columns"),
        ("t_s,x,y,valid\n", ": holds fewer than two samples"),
        ("t_s,x,y\n0,0,0\n0.3,0,0\n0.7,0,0\n", ": has under 8 rows a second"),
        ("t_s,x,y\n0,960,540\n0.01,960,540\n", ": its points look like pixels"),
    ];
    for (text, start) in cases {
        assert!(error_message(text).starts_with(start), "{}", error_message(text));
    }
    assert!(error_message(&format!("t_s,x,y\n{}", "9".repeat(3_000_000))).contains("longer than 1 MB"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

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

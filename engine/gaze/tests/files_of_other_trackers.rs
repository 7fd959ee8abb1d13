//! EyeLink, Tobii and EyeTribe files. The samples here are made up, in the layouts of real ones.

mod saved_files;

use proptest::prelude::*;
use saved_files::{SEEDED, error_message, facts, readings, saved};
use zr_gaze::{Eye, GazeFile};

/// Each sample's time in tenths of a millisecond, and its point if it is valid.
fn gaze(text: &str) -> Vec<(u64, Option<[f32; 2]>)> {
    let samples = readings(text).into_iter().map(|(raw, _)| raw);
    samples.map(|raw| ((raw.time_s * 1e4).round() as u64, raw.valid.then_some([raw.point.x, raw.point.y]))).collect()
}

fn eye(eye: Eye) -> (Option<[f32; 2]>, Option<f32>, Option<f32>) {
    (eye.point.map(|point| [point.x, point.y]), eye.pupil_mm, eye.pupil_size)
}

#[track_caller]
fn assert_says(text: &str, start: &str) {
    assert!(error_message(text).starts_with(start), "{}", error_message(text));
}

const ASC: &str = "\
** CONVERTED FROM p1.edf
MSG\t100 DISPLAY_COORDS 0 0 799 599
MSG\t110 !CAL Cal coeff:
   227.35 -1.5 153.47 -0.16 -0.22
MSG\t120 GAZE_COORDS 0.00 0.00 1599.00 999.00
START\t1000 \tLEFT\tRIGHT\tSAMPLES\tEVENTS
PRESCALER\t1
SAMPLES\tGAZE\tLEFT\tRIGHT\tRATE\t 500.00\tTRACKING\tCR\tFILTER\t2
1000\t  400.0\t  250.0\t 1200.0\t  800.0\t  750.0\t 1100.0\t.....
SFIX L   1002
MSG\t1001 a note that runs on
2 lines
1002\t   .\t   .\t    0.0\t  800.0\t  750.0\t 1100.0\t.C...
1004\t   .\t   .\t    0.0\t   .\t   .\t    0.0\t.C.C.
END\t1005 \tSAMPLES\tEVENTS
START\t4000 \tRIGHT\tSAMPLES\tEVENTS
SAMPLES\tGAZE\tRIGHT\tVEL\tRATE\t 500.00
4000\t -200.0\t  500.0\t  900.0\t  3.5\t  1.5\t...
END\t4001 \tSAMPLES\tEVENTS
";

#[test]
fn an_asc_file_gives_the_mean_of_the_eyes_that_are_seen_in_each_block() {
    let expected = [(0, Some([0.375, 0.5])), (20, Some([0.5, 0.75])), (40, None), (30_000, Some([-0.125, 0.5]))];
    assert_eq!(gaze(ASC), expected);
    assert_eq!(facts(ASC).rate_hz, 500.0);
    assert_eq!(gaze(&ASC.replace(".0", ",0").replace('\n', "\r\n")), expected);
    assert_eq!(gaze(&ASC.replace("   .\t", "100000000.0\t")), expected);

    let read = readings(ASC);
    assert_eq!(read[0].1.each_eye.map(eye)[0], (Some([0.25, 0.25]), None, Some(1200.0)));
    assert_eq!(read[3].1.each_eye.map(eye), [(None, None, None), (Some([-0.125, 0.5]), None, Some(900.0))]);
    assert_eq!(read[1].1.eyes, Some([false, true]));
}

#[test]
fn an_asc_files_screen_may_be_stated_in_several_ways() {
    let last_point = |message| gaze(&ASC.replace("GAZE_COORDS 0.00 0.00 1599.00 999.00", message))[3].1.unwrap();
    assert_eq!(last_point("-4 GAZE_COORDS = 0 0 1600 1000"), [-0.125, 0.5]);
    assert_eq!(last_point("GAZE_COORDS -800 1000 800 -1000"), [0.375, 0.25]);
    assert_eq!(last_point("TRIALID 1"), [-0.25, 500.0 / 600.0]);
}

#[test]
fn an_asc_file_that_cannot_be_used_says_why() {
    let lines = |is_kept: fn(&str) -> bool| ASC.split_inclusive('\n').filter(|line| is_kept(line)).collect::<String>();
    assert_says(&ASC.replace("_COORDS", ""), ", line 9: the gaze is in pixels, and no GAZE_COORDS");
    assert_says(&lines(|line| line.ends_with(".\n")), ", line 1: the gaze is in pixels, and no GAZE_COORDS");
    assert_says(&lines(|line| !line.starts_with('S')), ", line 7: no START or SAMPLES line says which eyes");
    assert_says(&lines(|line| !line.ends_with(".\n")), ": holds events such as fixations, but no samples");
    assert_says(&ASC.replace("\tGAZE\t", "\tHREF\t"), ", line 8: the samples are head-referenced");
    assert_says(&ASC.replace("\tGAZE\t", "\tPUPIL\t"), ", line 8: the samples are positions of the pupil");
    assert_says(&ASC.replace("400.0", "4O0.0"), r#", line 9: "4O0.0" for x is not a number"#);
    assert_says(&ASC.replace("\n1004", "\nl004"), r#", line 14: "l004" for the time is not a number"#);
    assert_says(&ASC[..ASC.find(" 1100.0").unwrap()], ", line 9: the row is cut short");
    assert_says(&format!("{ASC}{}", "9".repeat(2_000_000)), ", line 20: the row is longer than 1 MB");
    assert_says("SR_RESEARCH_1000FILE\n\0", ": is an EyeLink EDF file; convert it");
}

const EYETRIBE: &str = "\
timestamp\ttime\tfix\tstate\trawx\trawy\tavgx\tavgy\tLrawx\tLrawy\tLpsize\tRrawx\tRrawy\tRpsize
MSG\t2026-03-01 10:00:00.0\t\tdisplay resolution: 1600x1000
MSG\t2026-03-01 10:00:00.0\t\tdisplay size in cm: 40.0x25.0
2026-03-01 10:00:01.000\t5000000\tFalse\t7\t400.0\t500.0\t9.0\t9.0\t0.0\t0.0\t0.0\t400.0\t500.0\t21.5
MSG\t2026-03-01 10:00:01.10\t5000010\t\"a note
that runs on
2026-03-01 10:00:01.033\t5000033\tFalse\t8\t400.0\t500.0\t9.0\t9.0\t0.0\t0.0\t0.0\t0.0\t0.0\t0.0
2026-03-01 10:00:01.067\t5000067\tFalse\t7\t0.0\t0.0\t0.0\t0.0\t0.0\t0.0\t20.0\t0.0\t0.0\t21.0
";

#[test]
fn an_eyetribe_log_gives_raw_gaze_where_both_its_state_and_its_point_say_so() {
    assert_eq!(gaze(EYETRIBE), [(0, Some([0.25, 0.5])), (330, None), (670, None)]);
    assert_eq!(readings(EYETRIBE)[0].1.each_eye.map(eye), [(None, None, None), (Some([0.25, 0.5]), None, Some(21.5))]);
    assert_eq!(gaze(&EYETRIBE.replace('"', "").replace('\t', ";").replace('.', ",")), gaze(EYETRIBE));
}

#[test]
fn an_eyetribe_log_with_no_screen_says_what_to_add() {
    let bare = EYETRIBE.replace("display resolution", "resolved");
    let message = error_message(&bare);
    assert!(message.starts_with(", line 4: the gaze is in pixels"), "{message}");
    let line = message.split('"').nth(1).unwrap().replace("1920x1080", "1600x1000");
    assert_eq!(gaze(&bare.replacen('\n', &format!("\n{line}\n"), 1)), gaze(EYETRIBE));
}

/// Two participants on different screens, whose clocks overlap. Bars stand for tabs.
const PRO_LAB: &str = "\
Recording timestamp [ms]|Sensor|Participant name|Recording resolution height [px]|Recording resolution width [px]|\
Event|Gaze point X [MCS norm]|Gaze point Y [MCS norm]|Gaze point X [DACS px]|Gaze point Y [DACS px]|\
Gaze point left X [DACS mm]|Gaze point left X [DACS px]|Gaze point left Y [DACS px]|Pupil diameter left [mm]|\
Validity left|Validity right
0||A|1000|1600|RecordingStart||||||||||
200|Eye Tracker|A|1000|1600||0,9|0,9|400|500|99,5|200|250|3,125|Valid|Valid
205|Mouse|A|1000|1600|||||||||||
210|Eye Tracker|A|1000|1600||||||||||Invalid|Invalid
220|Eye Tracker|A|1000|1600||||800|750|||||Invalid|Valid
900|Eye Tracker|B|500|800||||400|500|||||Invalid|Valid
";

/// The export without the columns whose headings start with one of these.
fn pro_lab_without(headings: &[&str]) -> String {
    let header = PRO_LAB.lines().next().unwrap().split('|');
    let kept: Vec<bool> = header.map(|name| !headings.iter().any(|start| name.starts_with(start))).collect();
    let row = |line: &str| {
        line.split('|').zip(&kept).filter_map(|(cell, is_kept)| is_kept.then_some(cell)).collect::<Vec<_>>().join("\t")
    };
    PRO_LAB.lines().map(|line| row(line) + "\n").collect()
}

#[test]
fn a_pro_lab_export_gives_the_trackers_rows_of_each_recording_in_turn() {
    let export = pro_lab_without(&[]);
    let expected = [(0, Some([0.25, 0.5])), (100, None), (200, Some([0.5, 0.75])), (300, Some([0.5, 1.0]))];
    assert_eq!(gaze(&export), expected);
    assert_eq!(gaze(&pro_lab_without(&["Sensor"])), expected);
    assert_eq!(gaze(&export.replace("\tA\t", "\t\"A\tZ\"\t")), expected);
    assert_eq!(readings(&export)[0].1.each_eye.map(eye)[0], (Some([0.125, 0.25]), Some(3.125), None));
    assert!(facts(&export).warnings[0].ends_with("holds 2 recordings, which are read one after another"));
    assert_eq!(gaze(&pro_lab_without(&["Gaze point X"]))[0].1, Some([0.125, 0.25]));
}

#[test]
fn a_pro_lab_exports_unit_of_time_is_read_or_inferred() {
    let export = pro_lab_without(&[]);
    let in_microseconds = |line: &str| line.replacen('\t', if line.starts_with('R') { "\t" } else { "000\t" }, 1);
    let microseconds: String = export.split_inclusive('\n').map(in_microseconds).collect();
    for text in [export.replace(" [ms]", ""), microseconds.replace(" [ms]", ""), microseconds.replace("[ms]", "[μs]")]
    {
        assert_eq!(gaze(&text), gaze(&export), "{text}");
    }
    let older = export.replace(" [DACS px]", "").replace("[MCS norm]", "(MCSnorm)").replace("[DACS mm]", "(DACSmm)");
    let (header, rows) = export.split_once('\n').unwrap();
    let through_r = format!("{}\n{rows}", header.replace([' ', '[', ']'], "."));
    assert_eq!([gaze(&older), gaze(&through_r)], [gaze(&export), gaze(&export)]);
}

#[test]
fn a_pro_lab_export_that_cannot_be_used_says_why() {
    let export = pro_lab_without(&[]);
    assert_says(&pro_lab_without(&["Recording res"]), ", line 1: the gaze is in pixels, and no columns give");
    assert_says(&export.replace("DACS px", "DACS mm"), ", line 1: the export has no gaze in pixels");
    assert_says(&export.replace("Gaze point", "Fixation point"), ", line 1: the export holds fixations, not samples");
    assert_says(&export.replace("DACS px", "MCS px"), ", line 1: the gaze is from glasses");
    assert_says(&export.replace("\n205", "\n2o5"), r#", line 4: "2o5" in column Recording timestamp [ms] is not a"#);
    assert_says(&export.replace("1600", "1,600"), r#", line 3: "1,600" in column Recording resolution width [px] may"#);
}

proptest! {
    #![proptest_config(SEEDED.clone())]

    #[test]
    fn whatever_is_read_of_a_damaged_file_is_finite_and_in_order(
        text in prop::sample::select(&[ASC, EYETRIBE, PRO_LAB][..]),
        damage in prop::collection::vec((any::<prop::sample::Index>(), 0..4_usize, "[-0-9.,e\t\n\"|µ]{0,4}"), 1..4),
    ) {
        let mut bytes = text.as_bytes().to_vec();
        for (at, length, replacement) in damage {
            let at = at.index(bytes.len() - length);
            bytes.splice(at..at + length, replacement.bytes());
        }
        let file = saved(bytes);
        _ = zr_gaze::FileFacts::read(file.path());
        let mut last_s = 0.0;
        for sample in GazeFile::open(file.path()).into_iter().flatten().flatten() {
            prop_assert!(sample.time_s >= last_s && sample.time_s.is_finite());
            prop_assert!(sample.point.x.is_finite() && sample.point.y.is_finite());
            last_s = sample.time_s;
        }
    }
}

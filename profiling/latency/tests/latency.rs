//! Samples and frames with made-up stamps, whose latencies are known.

use zr_gaze::Stamps;
use zr_latency::{FeedbackKind, Ledger, Measurements, ShownFrame};
use zr_profiling::FrameStamps;

fn sample(number: u64, arrived_ms: f64) -> Stamps {
    let mut stamps = Stamps::default();
    stamps.number = number;
    stamps.arrived_s = arrived_ms / 1e3;
    stamps.captured_s = (arrived_ms - 5.0) / 1e3;
    stamps.published_s = (arrived_ms + 0.25) / 1e3;
    stamps
}

/// It latches 1 ms after its start, and is presented 9 ms after that.
fn frame(started_ms: f64, sample: u64, wireframe: u32) -> ShownFrame {
    let [started_s, latched_s, submitted_s, drawn_s, presented_s] =
        [0.0, 1.0, 1.5, 8.0, 10.0].map(|ms| (started_ms + ms) / 1e3);
    ShownFrame {
        stamps: FrameStamps { ahead_cost_s: 0.0, started_s, latched_s, submitted_s, drawn_s, presented_s },
        sample,
        wireframe,
    }
}

fn ledger(frames: &[ShownFrame]) -> Ledger {
    let mut ledger = Ledger::default();
    for &frame in frames {
        ledger.add(frame);
    }
    ledger
}

#[test]
fn a_sample_counts_to_the_first_frame_that_latched_it_or_a_newer_one() {
    let ledger = ledger(&[frame(100.0, 1, 0), frame(120.0, 2, 0), frame(140.0, 4, 0)]);
    let trace = |number, arrived_ms| {
        ledger
            .trace(sample(number, arrived_ms))
            .map(|trace| (trace.arrival_to_present_ms().round(), trace.is_superseded()))
    };
    assert_eq!(
        [trace(2, 120.0), trace(3, 125.0), trace(4, 139.0)],
        [Some((10.0, false)), Some((25.0, true)), Some((11.0, false))]
    );
    assert_eq!([trace(1, 3.0), trace(5, 150.0)], [None, None]);
}

#[test]
fn the_latch_can_show_a_wireframe_a_frame_early_but_never_the_blue() {
    let ledger = ledger(&[frame(100.0, 1, 7), frame(120.0, 2, 7), frame(140.0, 3, 0)]);
    let ms = |kind, id| ledger.feedback(kind, id, sample(2, 120.0)).unwrap().ms().round();
    assert_eq!(
        [ms(FeedbackKind::Wireframe, 7), ms(FeedbackKind::Wireframe, 8), ms(FeedbackKind::Blue, 7)],
        [10.0, 30.0, 30.0]
    );
}

#[test]
fn the_report_the_rows_and_the_page_hold_the_known_times() {
    let mut ledger = ledger(&[frame(0.0, 0, 0)]);
    let mut measured = Measurements::default();
    assert!(measured.report(Default::default()).is_none());
    for number in 1..=100 {
        let started_ms = 20.0 * number as f64;
        let waited_ms = if number > 90 { 8.0 } else { 0.0 };
        ledger.add(frame(started_ms, number, 0));
        measured.ways.extend(ledger.trace(sample(number, started_ms - waited_ms)));
    }
    let stretch = |first_ms: f64| [0.0, 20.0].map(|ms| frame(first_ms + ms, 0, 0).stamps).to_vec();
    measured.frames = vec![stretch(0.0), stretch(3000.0)];
    let conditions = [("adapter".to_owned(), "<script>".into())].into_iter().collect();
    let report = measured.report(conditions).unwrap();
    assert_eq!(report.arrival_to_present_ms.values(), [10.0, 18.0, 18.0, 18.0]);
    assert_eq!(report.frame_interval_ms.unwrap().max, 20.0);
    assert_eq!(report.stages.map(|stage| stage.p50), [5.0, 0.25, 0.75, 0.5, 6.5, 2.0]);
    assert!(report.to_string().lines().nth(1).unwrap().ends_with("estimated: a lower bound"));

    let mut rows = Vec::new();
    measured.write_samples(&mut rows).unwrap();
    let first = "1,0.015000,0.020000,0.020250,0.021000,0.021500,0.028000,0.030000,0,0.000,0,1";
    assert_eq!(String::from_utf8(rows).unwrap().lines().nth(1), Some(first));
    let page = measured.page(&report);
    assert!(page.contains("<b>10.0 ms</b>") && page.contains("&lt;script&gt;"));
    assert!(!["<script", "src=", "href="].iter().any(|outside| page.contains(outside)));
}

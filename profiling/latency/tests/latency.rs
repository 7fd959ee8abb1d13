//! Samples and frames with made-up stamps, whose latencies are known.

use zr_gaze::Stamps;
use zr_latency::{DisplayQueue, DisplayStamp, FeedbackKind, Ledger, Measurements, ShownFrame};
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
    let first = "1,0.015000,0.020000,0.020250,0.021000,0.021500,0.028000,0.030000,0,0.000,0,1,,";
    assert_eq!(String::from_utf8(rows).unwrap().lines().nth(1), Some(first));
    let page = measured.page(&report);
    assert!(page.contains("<b>10.0 ms</b>") && page.contains("&lt;script&gt;"));
    assert!(!["<script", "src=", "href="].iter().any(|outside| page.contains(outside)));
}

fn shown_at(at_s: f64) -> Option<DisplayStamp> {
    Some(DisplayStamp { at_s, is_measured: true })
}

/// Each frame's present, and its time of display.
fn settled(queue: &mut DisplayQueue) -> Vec<(f64, Option<f64>)> {
    queue.take_settled().map(|frame| (frame.presented_s, frame.display.map(|stamp| stamp.at_s))).collect()
}

#[test]
fn a_replaced_frame_is_displayed_with_the_next_that_is_shown_unless_one_was_left_out_between() {
    let mut queue = DisplayQueue::default();
    (1..=6).for_each(|presented_s| queue.add(presented_s.into()));
    queue.tell(0.5, shown_at(0.9));
    queue.tell(1.0, None);
    assert_eq!(settled(&mut queue), []);
    queue.tell(2.0, shown_at(2.5));
    assert_eq!(settled(&mut queue), [(1.0, Some(2.5)), (2.0, Some(2.5))]);
    queue.tell(3.0, None);
    queue.tell(5.0, shown_at(5.5));
    assert_eq!(settled(&mut queue), [(3.0, None), (4.0, None), (5.0, Some(5.5))]);
    queue.tell(6.0, None);
    // This frame was not timed, as the first of a menu is not.
    queue.tell(7.0, shown_at(7.5));
    assert_eq!(settled(&mut queue), [(6.0, Some(7.5))]);
}

#[test]
fn frames_do_not_pile_up_under_a_system_that_tells_nothing_or_shows_nothing() {
    for (replaces, waiting_max) in [(false, 6), (true, 256)] {
        let mut queue = DisplayQueue::default();
        for presented_s in (0..1000).map(f64::from) {
            queue.add(presented_s);
            if replaces {
                queue.tell(presented_s, None);
            }
        }
        let expected: Vec<_> = (0..1000 - waiting_max).map(|frame| (f64::from(frame), None)).collect();
        assert_eq!(settled(&mut queue), expected);
    }
}

#[test]
fn frames_that_come_much_faster_than_the_refresh_still_get_their_time_of_display() {
    let mut queue = DisplayQueue::default();
    (0..30).for_each(|ms| queue.add(f64::from(ms) / 1e3));
    queue.tell(0.0, shown_at(0.025));
    assert_eq!(settled(&mut queue), [(0.0, Some(0.025))]);
}

#[test]
fn the_time_of_display_is_called_measured_only_if_the_system_told_it() {
    // Two samples are each presented 10 ms after they arrive. The system may tell of the first, 5 ms later.
    let measure = |is_measured: Option<bool>, refresh_hz| {
        let frames = [frame(0.0, 0, 0), frame(20.0, 1, 7), frame(40.0, 2, 0)];
        let ledger = ledger(&frames);
        let mut measured = Measurements::default();
        measured.refresh_hz = refresh_hz;
        measured.ways.extend([sample(1, 20.0), sample(2, 40.0)].into_iter().filter_map(|it| ledger.trace(it)));
        measured.feedback.extend(ledger.feedback(FeedbackKind::Wireframe, 7, sample(1, 20.0)));
        let mut queue = DisplayQueue::default();
        queue.add(frames[1].stamps.presented_s);
        if let Some(is_measured) = is_measured {
            queue.tell(frames[1].stamps.presented_s, Some(DisplayStamp { at_s: 0.035, is_measured }));
        }
        queue.take_settled().for_each(|frame| measured.displays.add(frame));
        measured
    };
    for (is_measured, refresh_hz, ms, n, basis, cells) in [
        (Some(true), Some(50.0), 15.0, 1, "measured", ",0.035000,1"),
        (Some(false), Some(50.0), 15.0, 1, "estimated: the first refresh", ",0.035000,0"),
        (None, Some(50.0), 20.0, 2, "estimated: present plus half a refresh", ",,"),
        (None, None, 10.0, 2, "estimated: present itself", ",,"),
    ] {
        let measured = measure(is_measured, refresh_hz);
        let report = measured.report(Default::default()).unwrap();
        let json = serde_json::to_value(&report).unwrap();
        assert_eq!(json["display_is_measured"], is_measured == Some(true));
        assert_eq!(json["arrival_to_display_ms"]["p99"], ms);
        assert_eq!(json["arrival_to_display_ms"]["n"], n);
        assert_eq!(json["arrival_to_wireframe_display_ms"]["p50"], ms);
        assert!(json["display_basis"].as_str().unwrap().starts_with(basis));
        assert!(report.to_string().lines().any(|line| line.starts_with("arrival to display") && line.contains(basis)));
        assert!(measured.page(&report).contains(&format!("That is {basis}")));

        let mut rows = Vec::new();
        measured.write_samples(&mut rows).unwrap();
        measured.write_feedback(&mut rows).unwrap();
        let rows: Vec<_> = str::from_utf8(&rows).unwrap().lines().collect();
        assert!(rows[1].ends_with(cells) && rows[2].ends_with(",,") && rows[4].ends_with(cells), "{rows:?}");
    }
}

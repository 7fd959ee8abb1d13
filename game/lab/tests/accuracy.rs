//! The measures of a tracker, on gaze whose errors are known.

use zr_gaze::{Geometry, RawSample, ScreenFraction};
use zr_lab::recording::accuracy::{Check, Validation, ValidationReport, Verdict};

/// `right_px` to the right of `target`, or not valid.
fn sample(index: u32, target: ScreenFraction, right_px: Option<f32>) -> RawSample {
    let point = ScreenFraction { x: target.x + right_px.unwrap_or(900.0) / 1920.0, ..target };
    RawSample { time_s: time_s(index), point, valid: right_px.is_some() }
}

fn time_s(index: u32) -> f64 {
    (f64::from(index) + 0.5) / 60.0
}

fn validated(right_px: impl Fn(u32) -> Option<f32>) -> ValidationReport {
    let mut validation = Validation::default();
    for index in 0..600 {
        // The eye takes half a second to get to each point.
        let right_px = if index % 120 < 30 { Some(500.0) } else { right_px(index) };
        validation.add(sample(index, Validation::target(time_s(index)).unwrap().0, right_px));
    }
    assert_eq!(Validation::target(10.0), None);
    validation.report(&Geometry::default())
}

#[test]
fn validation_separates_accuracy_precision_and_loss() {
    let report = validated(|index| (index % 12 >= 2).then_some(if index % 2 == 0 { 20.5 } else { 41.0 }));
    for point in &report.points {
        let figures = [point.accuracy_deg.unwrap(), point.precision_deg.unwrap(), point.loss];
        assert_eq!(figures.map(|figure| (figure * 100.0).round()), [75.0, 50.0, 17.0]);
    }
    assert_eq!(report.verdict, Verdict::Good);
}

#[test]
fn the_verdict_falls_with_the_offset_and_with_one_bad_or_missing_point() {
    assert_eq!(validated(|_| Some(60.0)).verdict, Verdict::Usable);
    assert_eq!(validated(|_| Some(100.0)).verdict, Verdict::Poor);
    assert_eq!(validated(|index| Some(if index < 120 { 180.0 } else { 0.0 })).verdict, Verdict::Poor);
    assert_eq!(validated(|index| (index >= 120).then_some(0.0)).verdict, Verdict::Poor);
    let nothing = Validation::default().report(&Geometry::default());
    assert_eq!((nothing.accuracy_deg, nothing.loss, nothing.verdict), (None, 1.0, Verdict::Poor));
}

#[test]
fn a_webcam_is_judged_by_its_share_of_any_screen_and_a_parked_gaze_is_poor() {
    let laptop = Geometry { monitor_mm: [310.0, 174.0], distance_mm: 500.0, ..Geometry::default() };
    for geometry in [Geometry::default(), laptop] {
        let judged = |gaze: &dyn Fn(ScreenFraction) -> ScreenFraction| {
            let mut validation = Validation::default();
            for index in 0..600 {
                validation.add(sample(index, gaze(Validation::target(time_s(index)).unwrap().0), Some(0.0)));
            }
            let report = validation.report_for_webcam(&geometry);
            (report.verdict, (100.0 * report.accuracy_in_widths(&geometry).unwrap()).round())
        };
        for (off, verdict) in [(7.0, Verdict::Good), (12.0, Verdict::Usable), (16.0, Verdict::Poor)] {
            assert_eq!(judged(&|target| ScreenFraction { x: target.x + off / 100.0, ..target }), (verdict, off));
        }
        assert_eq!(judged(&|_| ScreenFraction { x: 0.5, y: 0.5 }), (Verdict::Poor, 19.0));
    }
}

#[test]
fn the_corners_leave_out_the_way_there_and_keep_what_comes_after() {
    let mut check = Check::corners(Geometry::default());
    assert_eq!(check.target(0.0), Some(ScreenFraction { x: 50.0 / 1920.0, y: 50.0 / 1080.0 }));
    assert_eq!(check.target(12.0), Some(ScreenFraction { x: 1870.0 / 1920.0, y: 1030.0 / 1080.0 }));
    for index in 0..1200 {
        let right_px = match (index / 300, index % 300) {
            (_, ..20) | (3, 160..) => 400.0,
            (corner, _) => [10.0, 20.0, 41.0, 0.0][corner as usize],
        };
        check.add(sample(index, check.target(time_s(index)).unwrap(), Some(right_px)));
    }
    let report = check.report(20.0);
    assert_eq!(report.quarters.map(|quarter| quarter.unwrap().px.round()), [10.0, 20.0, 41.0, 283.0]);
    assert!((report.quarters[2].unwrap().deg - 1.0).abs() < 0.01);
    assert_eq!((report.samples_used, report.samples_excluded), (1120, 80));
}

#[test]
fn the_moving_target_leaves_out_gaze_astray_and_scores_the_colour_task() {
    let mut check = Check::moving_target(Geometry::default());
    for index in 0..10_800 {
        let target = check.target(time_s(index)).unwrap();
        assert!((0.03..0.97).contains(&target.x) && (0.04..0.96).contains(&target.y));
        check.add(sample(index, target, [Some(30.0), Some(40.0), Some(262.0), None][index as usize % 4]));
        if check.colour(time_s(index) - 0.5) > check.answered() && time_s(index) < 90.0 {
            check.press(time_s(index));
        }
    }
    check.press(0.1);
    let report = check.report(180.0);
    assert_eq!(report.overall.unwrap().px.round(), 35.0);
    assert_eq!((report.samples_used, report.samples_excluded, report.samples_invalid), (5400, 2700, 2700));
    assert_eq!((report.colour_changes_answered, report.false_presses), (check.colour(89.5), 1));
    assert!(report.colour_changes > report.colour_changes_answered + 10);
    assert_eq!(Check::moving_target(Geometry::default()).report(1.0).overall, None);
}

#[test]
fn jitter_spoils_the_verdict_and_widens_the_error_even_with_no_offset() {
    let report = validated(|index| Some(if index % 2 == 0 { -82.0 } else { 82.0 }));
    assert_eq!((report.verdict, report.error().unwrap().0.round()), (Verdict::Poor, 2.0));
}

#[test]
fn samples_that_never_arrive_are_data_loss() {
    let mut validation = Validation::default();
    for index in (0..600).filter(|index| (60..67).contains(&(index % 120))) {
        validation.add(sample(index, Validation::target(time_s(index)).unwrap().0, Some(0.0)));
    }
    let report = validation.report(&Geometry::default());
    assert_eq!((report.verdict, (report.loss * 100.0).round()), (Verdict::Poor, 92.0));
}

//! Attention and drift correction, against simulated players.

use zr_lab::analysis::evaluation::{WebcamTrial, attention, error_after_a_minute, webcam_attention};
use zr_rules::AttentionMethod;

#[test]
fn at_one_degree_looks_are_noticed_and_things_far_from_the_eye_are_not() {
    let figures = attention(AttentionMethod::Angular, 1.0, 12);
    assert!(figures.looked_at.of > 300 && figures.looked_at.percent() >= 97.0, "{figures:?}");
    assert!(figures.never_near.of > 20 && figures.never_near.percent() < 2.0, "{figures:?}");
}

#[test]
fn at_two_degrees_it_notices_more_looks_than_the_boxes() {
    let [angular, boxes] =
        [AttentionMethod::Angular, AttentionMethod::Boxes].map(|method| attention(method, 2.0, 6).looked_at.percent());
    assert!(angular > boxes + 10.0, "{angular} against {boxes}");
}

#[test]
fn a_drift_is_learned_within_a_minute_and_a_true_tracker_is_left_nearly_alone() {
    let mean = |offset_deg| error_after_a_minute(offset_deg, 30).iter().sum::<f32>() / 30.0;
    assert!(mean(2.0) < 0.7 && mean(0.0) < 0.2, "{} and {}", mean(2.0), mean(0.0));
}

#[test]
fn a_webcams_looks_are_found_more_often_than_if_it_were_taken_for_a_tracker() {
    let [as_webcam, as_tracker] =
        [WebcamTrial::AsWebcam, WebcamTrial::AsTracker].map(|trial| webcam_attention(trial, 3));
    assert!(as_webcam.looked_at.percent() > 98.0, "{as_webcam:?}");
    assert!(as_tracker.looked_at.percent() < as_webcam.looked_at.percent() - 2.0, "{as_tracker:?}");
}

use zr_rules::{HeadMotion, Wave};

use super::*;

const CORNER: WindowPx = WindowPx { x: 5.0, y: 5.0 };

#[test]
fn dwell_is_half_a_second_at_every_frame_rate_and_tracker_rate() {
    for frames_per_s in [20.0, 60.0, 144.0] {
        for rate_hz in [60.0, 150.0] {
            let (mut run, id) = Run::facing(Kind::Walker, |_| {});
            let (start_s, mut samples) = (run.time_s(), 0.0);
            for frame_s in (1..frames_per_s as u32).map(|frame| f64::from(frame) / frames_per_s) {
                while samples / rate_hz <= frame_s {
                    run.send_at(start_s + samples / rate_hz, fixation(run.middle(id)));
                    samples += 1.0;
                }
                run.send_at(start_s + frame_s, Input::Frame);
            }
            let dwell_s = run.when(Happening::Noticed { id }).unwrap() - run.when(Happening::Seen { id }).unwrap();
            assert!((dwell_s - 0.5).abs() < 1e-6, "{dwell_s} at {frames_per_s} frames and {rate_hz} Hz");
        }
    }
}

#[test]
fn the_timer_pauses_while_the_gaze_is_elsewhere() {
    let (mut run, id) = Run::facing(Kind::Rock, |_| {});
    run.gaze(19, |run| run.middle(id));
    run.gaze(40, |_| CORNER);
    run.gaze(12, |run| run.middle(id));
    assert!(run.had(Happening::Seen { id }) && !run.had(Happening::Noticed { id }));
    run.gaze(1, |run| run.middle(id));
    assert!(run.had(Happening::Noticed { id }));
}

#[test]
fn a_blink_or_a_gap_in_the_samples_is_not_a_look() {
    let (mut run, id) = Run::facing(Kind::Rock, |_| {});
    for _ in 0..40 {
        run.send(Input::Gaze { point: run.middle(id), label: Label::Blink });
        run.frame();
    }
    assert!(!run.had(Happening::Seen { id }));
    run.gaze(1, |run| run.middle(id));
    run.wait(1.0);
    run.gaze(1, |run| run.middle(id));
    assert_eq!(run.world.thing(id).unwrap().dwell_s, 0.1);
}

#[test]
fn what_the_fog_hides_cannot_be_noticed() {
    let mut run = Run::new(endless(Mode::Classic, 1));
    let mut looks = 0;
    for _ in 0..3600 {
        let far =
            run.world.screen().outlines.iter().find(|outline| outline.distance_m > 28.5).map(|outline| outline.id);
        if let Some(id) = far {
            run.send(fixation(run.middle(id)));
            assert!(!run.had(Happening::Seen { id }));
            looks += 1;
        }
        run.frame();
    }
    assert!(looks > 1000);
}

#[test]
fn gaze_outside_the_window_is_on_nothing_even_where_the_outline_reaches() {
    let (mut run, id) = Run::facing(Kind::Tree, |_| {});
    while run.outline(id).unwrap().rects[0].min.y > -50.0 {
        run.frame();
    }
    let x = run.middle(id).x;
    assert_eq!(run.world.pointed_at(WindowPx { x, y: 10.0 }), Some(id));
    assert_eq!(run.world.pointed_at(WindowPx { x, y: -10.0 }), None);
}

#[test]
fn late_samples_are_resolved_against_the_picture_of_their_time_however_the_head_swings() {
    let swing = HeadMotion([Wave { amplitude: 4.0, frequency_hz: 4.0, phase: 0.0 }; 6]);
    let (mut run, id) = Run::facing(Kind::Walker, |config| config.options.head = swing);
    let mut on_the_way = std::collections::VecDeque::new();
    for _ in 0..38 {
        on_the_way.push_back((run.time_s(), fixation(run.middle(id))));
        run.frame();
        if on_the_way.len() > 7 {
            let (time_s, sample) = on_the_way.pop_front().unwrap();
            run.send_at(time_s, sample);
        }
    }
    assert!(run.had(Happening::Noticed { id }));
}

#[test]
fn asking_what_is_pointed_at_changes_nothing() {
    let (run, id) = Run::facing(Kind::Rock, |_| {});
    assert_eq!(run.world.pointed_at(run.middle(id)), Some(id));
    assert_eq!(run.world.pointed_at(CORNER), None);
    assert!(!run.world.thing(id).unwrap().seen);
}

#[test]
fn the_dwell_time_can_be_changed() {
    let (mut run, id) = Run::facing(Kind::Rock, |config| config.options.dwell_s = 0.2);
    run.gaze(12, |run| run.middle(id));
    assert!(!run.had(Happening::Noticed { id }));
    run.gaze(1, |run| run.middle(id));
    assert!(run.had(Happening::Noticed { id }));
}

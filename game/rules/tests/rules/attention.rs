use zr_gaze::Degrees;
use zr_rules::{AttentionMethod, GazeDevice, HeadMotion, Wave};

use super::*;

const CORNER: WindowPx = WindowPx { x: 5.0, y: 5.0 };

#[test]
fn dwell_is_half_a_second_at_every_frame_rate_and_tracker_rate() {
    for frames_per_s in [20.0, 60.0, 144.0] {
        for rate_hz in [60.0, 150.0] {
            let (mut run, id) = Run::facing(Kind::Walker, |_| {});
            let start_s = run.time_s();
            let mut samples = 0.0;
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

/// This many degrees to the right of the thing's outline, on the reference screen.
fn beside(run: &Run, id: ThingId, deg: f32) -> WindowPx {
    WindowPx { x: run.outline(id).unwrap().rects[0].max.x + 41.0 * deg, ..run.middle(id) }
}

#[test]
fn the_reach_of_a_look_grows_with_the_measured_error_and_that_of_the_boxes_does_not() {
    let reach_deg = |method, device| {
        let (mut run, id) = Run::facing(Kind::Rock, |config| config.options.attention = method);
        run.send(Input::Device(device));
        (0..150)
            .take_while(|&tenths| run.world.pointed_at(beside(&run, id, tenths as f32 / 10.0 + 0.05)).is_some())
            .count()
    };
    let devices = [
        GazeDevice::Pointer,
        GazeDevice::Tracker(None),
        GazeDevice::Tracker(Some(Degrees(1.5))),
        GazeDevice::Tracker(Some(Degrees(9.0))),
        GazeDevice::Webcam(Some(Degrees(3.0))),
        GazeDevice::Webcam(None),
        GazeDevice::Webcam(Some(Degrees(9.0))),
    ];
    assert_eq!(devices.map(|device| reach_deg(AttentionMethod::Angular, device)), [10, 17, 28, 35, 43, 56, 84]);
    assert_eq!(devices.map(|device| reach_deg(AttentionMethod::Boxes, device)), [10; 7]);
}

#[test]
fn a_look_holds_on_further_out_than_it_begins() {
    let (mut run, id) = Run::facing(Kind::Rock, |config| config.options.calm = true);
    run.gaze(5, |run| beside(run, id, 2.0));
    assert!(!run.had(Happening::Seen { id }));
    run.gaze(1, |run| beside(run, id, 1.0));
    run.gaze(31, |run| beside(run, id, 2.0));
    assert!(run.had(Happening::Noticed { id }));
}

#[test]
fn gaze_that_moves_with_a_thing_is_on_it_where_still_gaze_is_not() {
    let seen = |follows: bool| {
        let (mut run, id) = Run::facing(Kind::Tree, |config| config.options.calm = true);
        run.wait(2.0);
        let outside = |run: &Run| {
            let trunk = run.outline(id).unwrap().rects[0];
            let is_left = run.middle(id).x < 960.0;
            WindowPx { x: if is_left { trunk.min.x - 82.0 } else { trunk.max.x + 82.0 }, y: 440.0 }
        };
        // The still gaze waits where the following one will end.
        let (mut ahead, _) = Run::facing(Kind::Tree, |config| config.options.calm = true);
        ahead.wait(2.0 + 17.0 / 60.0);
        run.gaze(18, |run| if follows { outside(run) } else { outside(&ahead) });
        run.had(Happening::Seen { id })
    };
    assert_eq!([true, false].map(seen), [true, false]);
}

#[test]
fn what_a_nearer_thing_hides_is_never_looked_at() {
    let mut config = endless(Mode::Classic, 1);
    config.options.chances = Chances { thing: 1.0, enemy: 1.0, runner: 0.0 };
    let mut run = Run::new(config);
    let mut hidden = 0;
    for _ in 0..1800 {
        run.frame();
        for outline in run.world.screen().outlines.iter().filter(|outline| outline.hidden && outline.in_range) {
            assert_ne!(run.world.pointed_at(outline.rects[0].centre()), Some(outline.id));
            hidden += 1;
        }
    }
    assert!(hidden > 100);
}

#[test]
fn a_saccade_across_a_thing_does_not_see_it() {
    let (mut run, id) = Run::facing(Kind::Rock, |_| {});
    run.send(Input::Gaze { point: run.middle(id), label: Label::Saccade });
    assert!(!run.had(Happening::Seen { id }));
}

#[test]
fn the_jump_before_a_blink_completes_no_notice_and_adds_no_dwell() {
    let (mut run, id) = Run::facing(Kind::Rock, |_| {});
    run.gaze(30, |run| run.middle(id));
    run.gaze(10, |_| CORNER);
    let before_s = run.world.thing(id).unwrap().dwell_s;
    run.gaze(4, |run| run.middle(id));
    run.send(Input::Gaze { point: run.middle(id), label: Label::Blink });
    assert!(!run.had(Happening::Noticed { id }));
    assert!((run.world.thing(id).unwrap().dwell_s - before_s).abs() < 1e-9);
}

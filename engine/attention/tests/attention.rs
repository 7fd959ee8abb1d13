//! Attention, used as a small application uses it.

use glam::{Vec2, vec2};
use proptest::prelude::*;
use zr_attention::{Accuracy, Attention, Dwell, Event, OUTLINES_MAX, Outline, Rect};
use zr_gaze::{Geometry, Label, WindowPx};

const LEFT: Vec2 = vec2(400.0, 500.0);
const RIGHT: Vec2 = vec2(1400.0, 500.0);

fn square(id: usize, centre: Vec2) -> Outline<usize> {
    Outline::new(id, Rect { min: centre - 20.0, max: centre + 20.0 })
}

fn px(point: Vec2) -> WindowPx {
    WindowPx { x: point.x, y: point.y }
}

/// Target 0 on the left and target 1 on the right, with gaze at 100 Hz.
struct TwoTargets {
    attention: Attention<usize>,
    time_s: f64,
}

impl TwoTargets {
    fn new() -> Self {
        let mut attention = Attention::new(Geometry::default());
        attention.show(0.0, [square(0, LEFT), square(1, RIGHT)]);
        Self { attention, time_s: 0.0 }
    }

    fn gaze(&mut self, point: Vec2, label: Label, samples: u32) -> Vec<Event<usize>> {
        let mut events = Vec::new();
        for _ in 0..samples {
            self.time_s += 0.01;
            events.extend(self.attention.sample(px(point), label, self.time_s));
        }
        events
    }

    fn fixate(&mut self, point: Vec2, samples: u32) -> Vec<Event<usize>> {
        self.gaze(point, Label::Fixation, samples)
    }
}

#[test]
fn dwell_adds_up_over_separate_looks_and_is_reached_once() {
    let mut scene = TwoTargets::new();
    assert_eq!(scene.fixate(LEFT, 31), [Event::FirstSeen(0)]);
    assert_eq!(scene.fixate(RIGHT, 10), [Event::FirstSeen(1)]);
    assert!((scene.attention.dwell(0).seconds - 0.3).abs() < 1e-9);
    assert_eq!(scene.fixate(LEFT, 20), []);
    assert_eq!(scene.fixate(LEFT, 1), [Event::DwellReached(0)]);
    assert_eq!(scene.fixate(LEFT, 100), []);
}

#[test]
fn a_saccade_begins_no_look_and_a_blink_undoes_a_short_one() {
    let mut scene = TwoTargets::new();
    assert_eq!(scene.gaze(LEFT, Label::Saccade, 3), []);
    scene.fixate(LEFT, 5);
    assert!(scene.attention.dwell(0).seconds > 0.0);
    scene.gaze(LEFT, Label::Blink, 1);
    assert_eq!(scene.attention.dwell(0).seconds, 0.0);
}

#[test]
fn a_forgotten_target_starts_afresh_and_no_late_sample_finds_its_old_place() {
    let mut scene = TwoTargets::new();
    scene.fixate(LEFT, 60);
    scene.attention.forget(0);
    scene.attention.show(scene.time_s + 0.05, [square(0, RIGHT)]);
    assert_eq!(scene.fixate(LEFT, 10), []);
    assert_eq!(scene.attention.dwell(0), Dwell::default());
    assert_eq!(scene.fixate(RIGHT, 60), [Event::FirstSeen(0), Event::DwellReached(0)]);
}

#[test]
fn a_sample_is_resolved_against_the_frame_of_its_time_and_the_late_latch_against_the_newest() {
    let mut scene = TwoTargets::new();
    scene.attention.show(1.0, [square(0, RIGHT), square(1, LEFT)]);
    assert_eq!(scene.attention.pointed_at(px(LEFT)), Some(1));
    assert_eq!(scene.fixate(LEFT, 1), [Event::FirstSeen(0)]);
    assert!(!scene.attention.dwell(1).seen);
}

#[test]
fn two_outlines_of_one_target_earn_dwell_once_and_too_many_are_left_out() {
    let mut scene = TwoTargets::new();
    scene.attention.show(0.0, (0..OUTLINES_MAX).map(|_| square(0, LEFT)).chain([square(1, RIGHT)]));
    assert_eq!(scene.fixate(LEFT, 50), [Event::FirstSeen(0)]);
    assert_eq!(scene.attention.pointed_at(px(RIGHT)), None);
}

#[test]
fn a_trackers_offset_is_learned_and_a_pointers_is_not() {
    let offset = vec2(0.0, 60.0);
    for (accuracy, left_over_px) in [(Accuracy::Unmeasured, 0.0), (Accuracy::Exact, 60.0)] {
        let mut scene = TwoTargets::new();
        scene.attention.set_accuracy(accuracy);
        for target in [LEFT, RIGHT].repeat(8) {
            scene.fixate(target + offset, 40);
        }
        let corrected = scene.attention.corrected(px(LEFT + offset));
        assert!((corrected.y - LEFT.y - left_over_px).abs() < 1.0, "{corrected:?}");
    }
}

#[test]
fn samples_and_frames_of_known_targets_allocate_nothing() {
    let mut attention = TwoTargets::new().attention;
    let mut events = 0;
    let allocations = allocation_counter::measure(|| {
        for time_s in (0..300).map(|frame| f64::from(frame) / 60.0) {
            attention.show(time_s, [square(0, LEFT), square(1, RIGHT)]);
            events += attention.sample(px(if time_s < 2.0 { LEFT } else { RIGHT }), Label::Fixation, time_s).count();
        }
    });
    assert_eq!(events, 4);
    assert_eq!(allocations.count_total, 0);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn dwell_on_a_moving_target_is_the_same_at_any_sample_rate_and_frame_rate(
        rate_hz in 20.0..1000.0_f64,
        frames_per_s in 10.0..240.0_f64,
        dwell_s in 0.1..1.5_f64,
        speed_px_per_s in -150.0..150.0_f32,
    ) {
        let place = |time_s: f64| LEFT + Vec2::X * speed_px_per_s * time_s as f32;
        let mut attention = Attention::new(Geometry::default());
        attention.tuning_mut().dwell_s = dwell_s;
        let mut frames_s = (0..).map(|frame| f64::from(frame) / frames_per_s).peekable();
        let mut times_s = Vec::new();
        for time_s in (0..2 * rate_hz as u32).map(|sample| f64::from(sample) / rate_hz) {
            while let Some(frame_s) = frames_s.next_if(|&frame_s| frame_s <= time_s) {
                attention.show(frame_s, [square(0, place(frame_s))]);
            }
            times_s.extend(attention.sample(px(place(time_s)), Label::Pursuit, time_s).map(|_| time_s));
        }
        prop_assert_eq!(times_s.len(), 2);
        prop_assert_eq!(times_s[0], 0.0);
        prop_assert!((dwell_s - 1e-5..dwell_s + 1.0 / rate_hz).contains(&times_s[1]), "{times_s:?}");
    }

    #[test]
    fn any_gaze_sees_a_target_once_and_then_reaches_its_dwell_at_most_once(
        samples in prop::collection::vec((-0.02..0.1_f64, 300.0..600.0_f32, 0..8_usize), 300),
    ) {
        let mut attention = Attention::new(Geometry::default());
        attention.show(0.0, (0..5).map(|id| square(id, LEFT + Vec2::X * 30.0 * id as f32)));
        let mut time_s = 0.0;
        let mut events = Vec::new();
        for (elapsed_s, x, roll) in samples {
            time_s += elapsed_s;
            let label = [Label::Blink, Label::Saccade].get(roll).copied().unwrap_or(Label::Fixation);
            for event in attention.sample(px(LEFT.with_x(x)), label, time_s) {
                prop_assert!(!events.contains(&event));
                if let Event::DwellReached(id) = event {
                    prop_assert!(events.contains(&Event::FirstSeen(id)) && attention.dwell(id).seconds > 0.499);
                }
                events.push(event);
            }
        }
        prop_assert!(!events.is_empty());
    }
}

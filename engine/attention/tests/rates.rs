//! One signal gives the same looks at any tracker's rate.

use glam::{Vec2, vec2};
use zr_attention::{Attention, Event, Outline, Rect, Tuning};
use zr_gaze::{Filter, Geometry, Label, RawSample, ScreenFraction, WindowPx};

const RATES_HZ: [u32; 6] = [30, 60, 150, 500, 1200, 2000];
const FRAME_S: f64 = 1.0 / 60.0;

fn square(id: usize, centre: Vec2) -> Outline<usize> {
    Outline::new(id, Rect { min: centre - 20.0, max: centre + 20.0 })
}

/// Each event of three seconds, with its time.
fn events(
    rate_hz: u32,
    tuning: Tuning,
    targets: impl Fn(f64) -> Vec<Vec2>,
    mut gaze: impl FnMut(f64) -> (WindowPx, Label),
) -> Vec<(Event<usize>, f64)> {
    let mut attention = Attention::new(Geometry::default());
    *attention.tuning_mut() = tuning;
    let mut next_frame_s = 0.0;
    let mut events = Vec::new();
    for time_s in (0..3 * rate_hz).map(|index| f64::from(index) / f64::from(rate_hz)) {
        while next_frame_s <= time_s {
            attention.show(next_frame_s, targets(next_frame_s).into_iter().enumerate().map(|(id, at)| square(id, at)));
            next_frame_s += FRAME_S;
        }
        let (point, label) = gaze(time_s);
        events.extend(attention.sample(point, label, time_s).map(|event| (event, time_s)));
    }
    events
}

#[test]
fn filtered_gaze_completes_its_dwells_within_a_few_samples_of_the_same_time() {
    const TARGETS: [Vec2; 2] = [vec2(500.0, 400.0), vec2(1300.0, 700.0)];
    let geometry = Geometry::default();
    for rate_hz in RATES_HZ {
        let mut filter = Filter::new(geometry);
        let gaze = |time_s: f64| {
            // A saccade of 50 ms, and a blink of 150 ms in the second look.
            let at = TARGETS[0].lerp(TARGETS[1], ((time_s - 1.0) / 0.05).clamp(0.0, 1.0) as f32);
            let point = ScreenFraction { x: at.x / 1920.0, y: at.y / 1080.0 };
            let sample = filter.push(RawSample { time_s, point, valid: !(1.3..1.45).contains(&time_s) });
            (geometry.to_window(sample.point), sample.label)
        };
        let found = events(rate_hz, Tuning::default(), |_| TARGETS.into(), gaze);
        let expected = [
            (Event::FirstSeen(0), 0.0),
            (Event::DwellReached(0), 0.5),
            (Event::FirstSeen(1), 1.05),
            (Event::DwellReached(1), 1.75),
        ];
        let tolerance_s = 0.04 + 2.0 / f64::from(rate_hz);
        let is_near =
            found.iter().zip(expected).all(|(it, (event, at_s))| it.0 == event && (it.1 - at_s).abs() < tolerance_s);
        assert!(is_near && found.len() == expected.len(), "{rate_hz} Hz: {found:?}");
    }
}

/// The gaze is too far off for distance alone, so the look rests on its moving with the target.
#[test]
fn a_target_is_known_by_its_motion_at_any_rate() {
    let target = |time_s: f64| vec2(400.0 + 200.0 * time_s as f32, 500.0);
    let gaze = |time_s| (WindowPx { x: target(time_s).x, y: target(time_s).y + 100.0 }, Label::Pursuit);
    let dwell_s = |rate_hz, tuning| events(rate_hz, tuning, |time_s| vec![target(time_s)], gaze).get(1).map(|it| it.1);
    let at_60_hz = dwell_s(60, Tuning::default()).unwrap();
    for rate_hz in RATES_HZ {
        assert!((dwell_s(rate_hz, Tuning::default()).unwrap() - at_60_hz).abs() < 0.04, "{rate_hz} Hz");
    }
    let mut every_sample = Tuning::default();
    every_sample.motion_step_s = 0.0;
    assert_eq!(dwell_s(2000, every_sample), None);
}

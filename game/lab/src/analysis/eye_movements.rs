//! Turns labelled samples into fixations, saccades and blinks.

use std::ops::RangeInclusive;

use zr_gaze::{Geometry, Label, ScreenFraction};

use super::gaze_samples::GazeSample;

const FIXATION_MIN_S: f64 = 0.06;
/// A shorter loss of the eyes is a glitch, and a longer one is no blink.
const BLINK_S: RangeInclusive<f64> = 0.05..=0.5;
/// No event is followed across a longer gap between samples.
const GAP_MAX_S: f64 = 0.1;

#[derive(Debug, Default, PartialEq)]
pub(crate) struct EyeMovements {
    pub(crate) fixations: Vec<Fixation>,
    pub(crate) saccades: Vec<Saccade>,
    pub(crate) blinks: Vec<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Span {
    pub(crate) onset_s: f64,
    pub(crate) duration_s: f64,
}

/// Things move on the screen, so the eye that rests on one often pursues it. Both count as a fixation.
#[derive(Debug, PartialEq)]
pub(crate) struct Fixation {
    pub(crate) span: Span,
    pub(crate) in_window: [f64; 2],
    pub(crate) pursuit_share: f64,
    /// The one that more than half of its samples were on.
    pub(crate) thing: Option<u32>,
    /// False if the start or end of the recording, or a gap in it, cut it short.
    pub(crate) is_whole: bool,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Saccade {
    pub(crate) span: Span,
    pub(crate) from: [f32; 2],
    pub(crate) to: [f32; 2],
    pub(crate) amplitude_deg: f64,
    /// 0 is to the right, and 90 is up.
    pub(crate) direction_deg: f64,
    pub(crate) peak_velocity_deg_per_s: f64,
}

fn class(sample: &GazeSample) -> Label {
    if sample.label == Label::Pursuit { Label::Fixation } else { sample.label }
}

impl EyeMovements {
    /// `interval_s` is the usual time between samples.
    pub(crate) fn detect(samples: &[GazeSample], interval_s: f64, geometry: &Geometry) -> Self {
        let mut found = Self::default();
        for stretch in samples.chunk_by(|a, b| b.time_s - a.time_s < GAP_MAX_S.max(2.5 * interval_s)) {
            let mut start = 0;
            for run in stretch.chunk_by(|a, b| class(a) == class(b)) {
                let end = start + run.len();
                let ends_s = stretch.get(end).map_or(stretch[end - 1].time_s + interval_s, |next| next.time_s);
                let span = Span { onset_s: run[0].time_s, duration_s: ends_s - run[0].time_s };
                let with_neighbours = start.checked_sub(1).and_then(|before| stretch.get(before..=end));
                match (class(&run[0]), with_neighbours) {
                    (Label::Fixation, _) if span.duration_s >= FIXATION_MIN_S => {
                        found.fixations.push(Fixation::of(run, span, with_neighbours.is_some()));
                    }
                    (Label::Saccade, Some(path)) => {
                        found.saccades.extend(Saccade::of(path, span, interval_s, geometry))
                    }
                    (Label::Blink, Some(_)) if BLINK_S.contains(&span.duration_s) => {
                        found.blinks.extend(run.iter().any(|sample| sample.raw.is_none()).then_some(span));
                    }
                    _ => {}
                }
                start = end;
            }
        }
        found
    }
}

impl Fixation {
    fn of(samples: &[GazeSample], span: Span, is_whole: bool) -> Self {
        let mean = |of: &dyn Fn(&GazeSample) -> f64| samples.iter().map(of).sum::<f64>() / samples.len() as f64;
        let mut things: Vec<_> = samples.iter().map(|sample| sample.thing).collect();
        things.sort_unstable();
        // Whatever has a majority is also the median.
        let middle = things[things.len() / 2];
        Self {
            span,
            in_window: [0, 1].map(|axis| mean(&|sample| sample.in_window[axis].into())),
            pursuit_share: mean(&|sample| (sample.label == Label::Pursuit).into()),
            thing: middle.filter(|_| mean(&|sample| (sample.thing == middle).into()) > 0.5),
            is_whole,
        }
    }
}

impl Saccade {
    /// `path` begins with the sample before the saccade, and ends with the one after. `None` if a blink touches it.
    fn of(path: &[GazeSample], span: Span, interval_s: f64, geometry: &Geometry) -> Option<Self> {
        let [first, .., last] = path else { return None };
        if [first, last].iter().any(|sample| sample.label == Label::Blink) {
            return None;
        }
        let point = |sample: &GazeSample| -> ScreenFraction { sample.raw.unwrap_or(sample.filtered) };
        let angle_deg = |from, to| f64::from(geometry.angle_between(point(from), point(to)).0);
        // Two samples that were stamped nearly together would give any speed.
        let between_s = |pair: &[GazeSample]| (pair[1].time_s - pair[0].time_s).max(interval_s);
        let right_mm = (point(last).x - point(first).x) * geometry.monitor_mm[0];
        let up_mm = (point(first).y - point(last).y) * geometry.monitor_mm[1];
        let speeds = path.windows(2).map(|pair| angle_deg(&pair[0], &pair[1]) / between_s(pair));
        Some(Self {
            span,
            from: first.in_window,
            to: last.in_window,
            amplitude_deg: angle_deg(first, last),
            direction_deg: f64::from(up_mm.atan2(right_mm).to_degrees().rem_euclid(360.0)),
            peak_velocity_deg_per_s: speeds.fold(0.0, f64::max),
        })
    }
}

#[cfg(test)]
pub(super) mod tests {
    use proptest::prelude::*;

    use super::*;

    /// A sample for each letter, 20 ms apart: a fixation, a pursuit, a saccade, a blink, or with a space none. A digit
    /// is a fixation on that thing. Each saccade's sample moves the gaze up by a tenth of the screen.
    pub(in crate::analysis) fn samples(letters: &str) -> Vec<GazeSample> {
        let mut point = ScreenFraction { x: 0.5, y: 0.6 };
        let mut sample = |(index, letter): (usize, char)| {
            point.y -= if letter == 's' { 0.1 } else { 0.0 };
            let label = match letter {
                ' ' => return None,
                'p' => Label::Pursuit,
                's' => Label::Saccade,
                'b' => Label::Blink,
                _ => Label::Fixation,
            };
            let raw = (label != Label::Blink).then_some(point);
            let time_s = index as f64 * 0.02;
            Some(GazeSample {
                time_s,
                raw,
                label,
                in_window: [point.x, point.y],
                thing: letter.to_digit(10),
                ..Default::default()
            })
        };
        letters.chars().enumerate().filter_map(&mut sample).collect()
    }

    fn in_ms(span: Span) -> [f64; 2] {
        [span.onset_s, span.duration_s].map(|seconds| (seconds * 1e3).round())
    }

    #[test]
    fn events_have_the_times_and_sizes_of_their_samples() {
        let found = EyeMovements::detect(&samples("ffffss777ppbbbbbffsbbffff      ffff"), 0.02, &Geometry::default());
        let fixations: Vec<_> = found.fixations.iter().map(|it| (in_ms(it.span), it.thing, it.is_whole)).collect();
        assert_eq!(
            fixations,
            [
                ([0.0, 80.0], None, false),
                ([120.0, 100.0], Some(7), true),
                ([420.0, 80.0], None, false),
                ([620.0, 80.0], None, false)
            ]
        );
        assert_eq!(found.fixations[1].pursuit_share, 0.4);
        assert_eq!(found.blinks.into_iter().map(in_ms).collect::<Vec<_>>(), [[220.0, 100.0]]);
        // A fifth of a screen that is 298.9 mm high, seen from 650 mm.
        let [saccade] = &found.saccades[..] else { panic!("{:?}", found.saccades) };
        assert_eq!((in_ms(saccade.span), saccade.direction_deg), ([80.0, 40.0], 90.0));
        assert!((saccade.amplitude_deg - 5.265).abs() < 0.01 && (saccade.peak_velocity_deg_per_s - 131.7).abs() < 0.2);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn events_never_overlap(letters in "[ffffpsb 12]{0,80}") {
            let found = EyeMovements::detect(&samples(&letters), 0.02, &Geometry::default());
            let spans = found.fixations.iter().map(|it| it.span).chain(found.saccades.iter().map(|it| it.span)).chain(found.blinks);
            let mut spans: Vec<_> = spans.map(in_ms).collect();
            spans.sort_by(|a, b| a[0].total_cmp(&b[0]));
            prop_assert!(spans.iter().all(|span| span[1] > 0.0) && spans.windows(2).all(|pair| pair[0][0] + pair[0][1] <= pair[1][0]));
        }
    }
}

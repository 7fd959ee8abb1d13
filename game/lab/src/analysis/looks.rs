//! Looks at things, each of which is a moving area of interest.

use std::collections::BTreeMap;

use zr_gaze::Label;

use super::eye_movements::Span;
use super::gaze_samples::GazeSample;

const LOOK_MIN_S: f64 = 0.1;
/// Noise takes the gaze off a small thing for a moment. A look goes on if open eyes were elsewhere no longer than this.
const ELSEWHERE_MAX_S: f64 = 0.1;
/// It also goes on through a blink, but not through a longer loss or a pause.
const GAP_MAX_S: f64 = 0.6;
/// So that a length which is a whole number of samples does not fall short by rounding.
const ROUNDING_S: f64 = 1e-4;

/// By the id of each thing that was looked at, its looks in order.
pub(crate) fn looks(samples: &[GazeSample], interval_s: f64) -> BTreeMap<u32, Vec<Span>> {
    let mut looks = BTreeMap::<u32, Vec<Span>>::new();
    // For each thing, how long the eyes had been open when they were last on it.
    let mut left_at_s = BTreeMap::new();
    let mut open_s = 0.0;
    for sample in samples.iter().filter(|sample| sample.label != Label::Blink) {
        open_s += interval_s;
        let Some(thing) = sample.thing else { continue };
        let elsewhere_s = left_at_s.insert(thing, open_s).map_or(f64::INFINITY, |left_s| open_s - interval_s - left_s);
        let own = looks.entry(thing).or_default();
        match own.last_mut() {
            Some(look)
                if elsewhere_s <= ELSEWHERE_MAX_S + ROUNDING_S
                    && sample.time_s - look.onset_s - look.duration_s < GAP_MAX_S =>
            {
                look.duration_s = sample.time_s + interval_s - look.onset_s;
            }
            _ => own.push(Span { onset_s: sample.time_s, duration_s: interval_s }),
        }
    }
    for own in looks.values_mut() {
        own.retain(|look| look.duration_s >= LOOK_MIN_S - ROUNDING_S);
    }
    looks
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::eye_movements::tests::samples;

    #[test]
    fn a_look_outlasts_noise_and_a_blink_and_a_glance_is_none() {
        let found = looks(&samples("ff111ff11bbbbbbbbbb11ff22ffff11111"), 0.02);
        let in_ms = |thing| {
            found[&thing]
                .iter()
                .map(|it: &Span| [it.onset_s, it.duration_s].map(|s| (s * 1e3).round()))
                .collect::<Vec<_>>()
        };
        assert_eq!([in_ms(1), in_ms(2)], [vec![[40.0, 380.0], [580.0, 100.0]], vec![]]);
    }
}

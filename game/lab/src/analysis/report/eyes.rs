//! The section on fixations, saccades, blinks and the pupil.

use std::collections::BTreeMap;

use maud::html;

use super::figure::Figure;
use super::life_data::{LifeData, by_condition};
use super::measures::{Measures, entry};
use super::plots::curves;
use super::section::{Section, degrees_mark, ratio};
use super::table::{Cell, Output, Table, row};
use crate::analysis::design::Design;
use crate::analysis::eye_movements::EyeMovements;
use crate::analysis::statistics::{mean, median};
use crate::files::Fault;
use crate::recording::Source;

const METHOD: &str = "Events are runs of samples to which the game's classifier gave the same label. Things move on the screen, so a fixation includes smooth pursuit, and must last 60 ms. A saccade is measured from the raw sample before it to the one after; at 60 Hz its duration and peak velocity are only rough. A blink is a loss of the eyes for 50 to 500 ms. Rates are over the time for which there are samples. Pupil size is the mean of both eyes outside blinks, and follows the scene's brightness, which is not controlled. Bars are means over participants, with one standard error.";
const MEASURES: [&str; 7] = [
    "mean fixation duration, ms",
    "fixations a second",
    AMPLITUDE,
    "saccades a second",
    "blinks a minute",
    "pupil diameter, mm",
    "pupil size, tracker's unit",
];
const AMPLITUDE: &str = "mean saccade amplitude, deg";
const DURATION_BIN_MS: f64 = 50.0;
const AMPLITUDE_BIN_DEG: f64 = 1.0;
/// The distributions are plotted this far.
const BINS: usize = 30;

/// How many values fell into each bin, and how many there were in all.
#[derive(Default)]
struct Distribution {
    bins: [u32; BINS],
    count: u32,
}

impl Distribution {
    fn add(&mut self, values: &[f64], bin_width: f64) {
        for value in values {
            self.count += 1;
            if let Some(bin) = self.bins.get_mut((value / bin_width) as usize) {
                *bin += 1;
            }
        }
    }

    fn curve(&self, bin_width: f64) -> Vec<[f64; 2]> {
        let point = |(bin, &count): (u32, &u32)| Some([(f64::from(bin) + 0.5) * bin_width, ratio(count, self.count)?]);
        (0..).zip(&self.bins).filter_map(point).collect()
    }
}

/// Of all participants under one condition.
#[derive(Default)]
struct Pooled {
    durations: Distribution,
    amplitudes: Distribution,
}

/// Of one participant under one condition.
#[derive(Default)]
struct Totals {
    seconds: f64,
    durations_ms: Vec<f64>,
    fixations: u32,
    amplitudes_deg: Vec<f64>,
    blinks_ms: Vec<f64>,
    /// In millimetres, and in the tracker's unit.
    pupils: [Vec<f64>; 2],
}

pub(super) struct Eyes {
    summary: Table,
    fixations: Table,
    saccades: Table,
    blinks: Table,
    pupils: Table,
    pooled: Vec<(String, Pooled)>,
    measures: Measures,
}

fn start(life: &LifeData) -> Vec<Cell> {
    row![life.participant, life.condition, life.number]
}

impl Eyes {
    pub(super) fn new() -> Self {
        let summary = "participant,condition,seconds,fixations,fixation_mean_ms,fixation_median_ms,saccades,\
            amplitude_mean_deg,blinks,blink_mean_ms,pupil_mm,pupil_size,degrees_assumed";
        let table =
            |name, title, columns| Table::new(name, title, &format!("participant,condition,life,{columns}")).detail();
        Self {
            summary: Table::new("eye-movements", "By participant", summary).folded(),
            fixations: table(
                "fixations",
                "Every fixation",
                "onset_s,duration_ms,window_x,window_y,pursuit_share,thing,whole",
            ),
            saccades: table(
                "saccades",
                "Every saccade",
                "onset_s,duration_ms,from_x,from_y,to_x,to_y,amplitude_deg,direction_deg,peak_velocity_deg_per_s,degrees_assumed",
            ),
            blinks: table("blinks", "Every blink", "onset_s,duration_ms"),
            pupils: table("pupils", "The pupil, second by second", "second,samples,pupil_mm,pupil_size"),
            pooled: Vec::new(),
            measures: Measures::default(),
        }
    }

    pub(super) fn add_person(&mut self, lives: &[LifeData], out: &Output) -> Result<(), Fault> {
        for (condition, mut lives) in by_condition(lives) {
            lives.retain(|life| life.recording.header().source != Source::Pointer);
            let mut totals = Totals::default();
            for life in &lives {
                self.add_events(life, &mut totals, out)?;
                self.add_pupils(life, &mut totals, out)?;
            }
            if let Some(first) = lives.first().filter(|_| totals.seconds > 0.0) {
                self.add_totals(
                    first.participant,
                    &condition,
                    &totals,
                    lives.iter().any(|life| life.degrees_are_assumed()),
                );
            }
        }
        Ok(())
    }

    fn add_events(&mut self, life: &LifeData, totals: &mut Totals, out: &Output) -> Result<(), Fault> {
        let Some(interval_s) = life.interval_s else { return Ok(()) };
        let found = EyeMovements::detect(&life.gaze, interval_s, &life.recording.header().geometry);
        totals.seconds += life.gaze.len() as f64 * interval_s;
        for it in found.fixations {
            let duration_ms = it.span.duration_s * 1e3;
            let cells = row![
                it.span.onset_s,
                duration_ms,
                it.in_window[0],
                it.in_window[1],
                it.pursuit_share,
                it.thing,
                it.is_whole
            ];
            self.fixations.stream([start(life), cells].concat(), out)?;
            totals.fixations += 1;
            totals.durations_ms.extend(it.is_whole.then_some(duration_ms));
        }
        let is_assumed = life.degrees_are_assumed();
        for it in found.saccades {
            let place = row![it.span.onset_s, it.span.duration_s * 1e3, it.from[0], it.from[1], it.to[0], it.to[1]];
            let size = row![it.amplitude_deg, it.direction_deg, it.peak_velocity_deg_per_s, is_assumed];
            self.saccades.stream([start(life), place, size].concat(), out)?;
            totals.amplitudes_deg.push(it.amplitude_deg);
        }
        for blink in found.blinks {
            self.blinks.stream([start(life), row![blink.onset_s, blink.duration_s * 1e3]].concat(), out)?;
            totals.blinks_ms.push(blink.duration_s * 1e3);
        }
        Ok(())
    }

    fn add_pupils(&mut self, life: &LifeData, totals: &mut Totals, out: &Output) -> Result<(), Fault> {
        let mut seconds = BTreeMap::<u32, [Vec<f64>; 2]>::new();
        for sample in life.gaze.iter().filter(|sample| sample.label != zr_gaze::Label::Blink) {
            for (unit, size) in sample.pupil.into_iter().enumerate().filter_map(|(unit, size)| Some((unit, size?))) {
                seconds.entry(sample.time_s as u32).or_default()[unit].push(size.into());
                totals.pupils[unit].push(size.into());
            }
        }
        seconds.into_iter().try_for_each(|(second, [in_mm, in_own_unit])| {
            let cells = row![second, in_mm.len().max(in_own_unit.len()), mean(&in_mm), mean(&in_own_unit)];
            self.pupils.stream([start(life), cells].concat(), out)
        })
    }

    fn add_totals(&mut self, id: &str, condition: &str, totals: &Totals, is_assumed: bool) {
        let Totals { seconds, durations_ms, fixations, amplitudes_deg, blinks_ms, pupils } = totals;
        let [pupil_mm, pupil_size] = pupils.each_ref().map(|sizes| mean(sizes));
        let of_fixations = row![id, condition, *seconds, *fixations, mean(durations_ms), median(durations_ms)];
        let of_others =
            row![amplitudes_deg.len(), mean(amplitudes_deg), blinks_ms.len(), mean(blinks_ms), pupil_mm, pupil_size];
        self.summary.add([of_fixations, of_others, row![is_assumed]].concat());
        let values = [
            mean(durations_ms),
            ratio(*fixations, *seconds),
            mean(amplitudes_deg),
            ratio(amplitudes_deg.len() as f64, *seconds),
            ratio(blinks_ms.len() as f64, seconds / 60.0),
            pupil_mm,
            pupil_size.filter(|_| pupil_mm.is_none()),
        ];
        for (measure, value) in MEASURES.into_iter().zip(values) {
            self.measures.add(measure, condition, id, value);
        }
        self.measures.note_degrees(AMPLITUDE, id, is_assumed);
        let pooled = entry(&mut self.pooled, condition);
        pooled.durations.add(durations_ms, DURATION_BIN_MS);
        pooled.amplitudes.add(amplitudes_deg, AMPLITUDE_BIN_DEG);
    }

    fn distributions(&self) -> [Option<Figure>; 2] {
        let lines = |of: fn(&Pooled) -> Vec<[f64; 2]>| -> Vec<_> {
            self.pooled.iter().map(|it| (it.0.clone(), of(&it.1))).collect()
        };
        let amplitude =
            format!("amplitude, deg{}", degrees_mark(self.measures.is_assumed(AMPLITUDE, None) == Some(true)));
        [
            curves(
                "Fixation durations, in bins of 50 ms".into(),
                ["duration, ms", "share of fixations"],
                &lines(|it| it.durations.curve(DURATION_BIN_MS)),
            ),
            curves(
                "Saccade amplitudes, in bins of 1 degree".into(),
                [&amplitude, "share of saccades"],
                &lines(|it| it.amplitudes.curve(AMPLITUDE_BIN_DEG)),
            ),
        ]
    }

    pub(super) fn section(mut self, design: &Design, measures: &mut Measures) -> Section {
        design.sort(&mut self.pooled, |it| &it.0);
        let bars = MEASURES.map(|measure| self.measures.figure(measure, design));
        let figures = bars.into_iter().chain(self.distributions()).flatten().collect();
        let remarks = html! { @if !self.summary.is_empty() && self.pupils.is_empty() { p { "The source of gaze gave no pupil sizes." } } };
        measures.append(self.measures);
        let tables = vec![self.summary, self.fixations, self.saccades, self.blinks, self.pupils];
        Section { title: "Eye movements", method: METHOD, remarks, figures, tables }
    }
}

//! The section on the least gaze delay that people detected, by staircases and constant stimuli.

use std::collections::BTreeMap;

use maud::html;
use zr_charts::{Axis, Chart};

use super::figure::Figure;
use super::measures::{Measures, entry};
use super::plots::color;
use super::section::Section;
use super::table::{Table, row};
use crate::analysis::cohort::Cohort;
use crate::analysis::design::Design;
use crate::analysis::person::Person;
use crate::analysis::statistics::{Description, PSYCHOMETRIC_METHOD, Psychometric, fit_psychometric, median};
use crate::study::{Status, Task, simulated_threshold_ms};

const METHOD: &str = "The least added gaze delay that was detected. It comes on top of the tracker's, the game's and the screen's own latency. A staircase's own threshold is the geometric mean of its reversals after the first two; one that reversed at 2 or 500 ms has met a limit, and its threshold is only a bound. The fitted threshold uses all of a participant's trials in the finished steps of a condition, and is compared between conditions only where the data bound it on both sides.";
const BY_REVERSALS: &str = "delay threshold, ms";
const FITTED: &str = "fitted delay threshold, ms";
const CURVE_POINTS: u32 = 80;

/// A delay in milliseconds, and whether the answer was right.
type Trial = (f64, bool);

struct Fitted {
    trials: Vec<Trial>,
    function: Psychometric,
}

struct Thresholds {
    found: Table,
    staircase_trials: Table,
    constant_trials: Table,
    fits: Table,
    /// The delays of each staircase.
    tracks: Vec<Vec<f64>>,
    /// By condition.
    fitted: Vec<(String, Vec<Fitted>)>,
}

pub(super) fn section(cohort: &Cohort, design: &Design, measures: &mut Measures) -> Section {
    const TRIAL_COLUMNS: &str = "participant,condition,trial,delay_ms,right";
    let found = "participant,condition,finished,trials,reversals,threshold_ms,met_a_limit";
    let fits =
        "participant,condition,trials,threshold_ms,threshold_low_ms,threshold_high_ms,slope,bounded,true_threshold_ms";
    let mut all = Thresholds {
        found: Table::new("thresholds", "Each staircase, by its reversals", found),
        staircase_trials: Table::new("staircases", "Every trial of a staircase", TRIAL_COLUMNS).folded(),
        constant_trials: Table::new("constant-stimuli", "Every trial with constant stimuli", TRIAL_COLUMNS).folded(),
        fits: Table::new("psychometric", "Each fitted psychometric function", fits),
        tracks: Vec::new(),
        fitted: Vec::new(),
    };
    for person in &cohort.people {
        for (condition, trials) in all.add_steps(person, measures) {
            all.add_fit(person, &condition, trials, measures);
        }
    }
    let mut means =
        Table::new("thresholds-by-condition", "Staircases by condition", "condition,n,mean_ms,se_ms,median_ms");
    let staircases = cohort
        .people
        .iter()
        .flat_map(Person::steps)
        .filter(|it| matches!(it.0.task, Task::Staircase(_)) && !it.1.choices.is_empty());
    for condition in &design.conditions(staircases.map(|it| it.0.condition_or_all())) {
        let values = measures.values(BY_REVERSALS, condition);
        let it = Description::of(&values);
        means.add(row![condition, it.n, it.mean, it.se, median(&values)]);
    }
    design.sort(&mut all.fitted, |it| &it.0);
    let functions = all.fitted.iter().map(|(condition, fitted)| functions_plot(condition, fitted));
    let figures =
        tracks_plot(&all.tracks).into_iter().chain(functions).chain(measures.figure(FITTED, design)).collect();
    let remarks = html! { @if !all.fits.is_empty() { p { (PSYCHOMETRIC_METHOD) } } };
    let tables = vec![means, all.fits, all.found, all.staircase_trials, all.constant_trials];
    Section { title: "Thresholds", method: METHOD, remarks, figures, tables }
}

impl Thresholds {
    /// Returns the trials of the finished steps, by condition.
    fn add_steps(&mut self, person: &Person, measures: &mut Measures) -> Vec<(String, Vec<Trial>)> {
        let mut finished = Vec::<(String, Vec<Trial>)>::new();
        for (step, outcome) in person.steps().filter(|it| !it.1.choices.is_empty()) {
            let condition = step.condition_or_all();
            let is_done = outcome.status == Status::Done;
            let trials: Vec<_> =
                outcome.choices.iter().filter_map(|choice| choice.delay_ms.zip(choice.right)).collect();
            let table = match &step.task {
                Task::Staircase(staircase) => {
                    let state = outcome.staircase_state(staircase);
                    let threshold_ms = state.threshold_ms().filter(|_| is_done);
                    let cells = row![&person.id, condition, is_done, trials.len(), state.reversals_ms.len()];
                    self.found.add([cells, row![threshold_ms, state.has_met_a_limit()]].concat());
                    measures.add(BY_REVERSALS, condition, &person.id, threshold_ms);
                    self.tracks.push(trials.iter().map(|trial| trial.0).collect());
                    &mut self.staircase_trials
                }
                Task::ConstantStimuli(_) => &mut self.constant_trials,
                _ => continue,
            };
            for (number, &(delay_ms, is_right)) in (1_u32..).zip(&trials) {
                table.add(row![&person.id, condition, number, delay_ms, is_right]);
            }
            if is_done {
                entry(&mut finished, condition).extend(trials);
            }
        }
        finished
    }

    fn add_fit(&mut self, person: &Person, condition: &str, trials: Vec<Trial>, measures: &mut Measures) {
        let true_ms = person.study.as_ref().and_then(|study| simulated_threshold_ms(&study.0));
        let fit = fit_psychometric(&trials);
        let of_fit = |of: fn(&Psychometric) -> f64| fit.as_ref().map(of);
        let is_bounded = fit.as_ref().is_some_and(|fit| fit.is_bounded);
        let interval =
            row![of_fit(|it| it.threshold_ms), of_fit(|it| it.interval_ms[0]), of_fit(|it| it.interval_ms[1])];
        self.fits.add(
            [row![&person.id, condition, trials.len()], interval, row![of_fit(|it| it.slope), is_bounded, true_ms]]
                .concat(),
        );
        measures.add(FITTED, condition, &person.id, of_fit(|it| it.threshold_ms).filter(|_| is_bounded));
        if let Some(function) = fit {
            entry(&mut self.fitted, condition).push(Fitted { trials, function });
        }
    }
}

fn tracks_plot(tracks: &[Vec<f64>]) -> Option<Figure> {
    let longest = tracks.iter().map(Vec::len).max()?;
    let highest_ms = tracks.iter().flatten().copied().fold(0.0, f64::max);
    let chart = Chart::new(Axis::up_to(longest as f64, "trial"), Axis::up_to(highest_ms, "added delay, ms"));
    let marks = html! {
        @for (index, track) in tracks.iter().enumerate() {
            (chart.path((1..).zip(track).map(|(trial, &ms)| [f64::from(trial), ms]), color(index)))
        }
    };
    Some(Figure { caption: "Staircases, a line for each".into(), svg: chart.svg(marks, &[]) })
}

fn functions_plot(condition: &str, fitted: &[Fitted]) -> Figure {
    // By the delay to the nearest millisecond, how many answers were right, and how many there were.
    let mut pooled = BTreeMap::<u32, [f64; 2]>::new();
    for &(delay_ms, is_right) in fitted.iter().flat_map(|it| &it.trials) {
        let [right, count] = pooled.entry(delay_ms.round() as u32).or_default();
        *right += f64::from(is_right);
        *count += 1.0;
    }
    let x_axis = Axis::up_to(pooled.keys().last().copied().unwrap_or(1).into(), "added delay, ms");
    let lowest = pooled.values().map(|[right, count]| right / count).fold(0.5, f64::min);
    let chart = Chart::new(x_axis, Axis::around([lowest, 1.0], "share of right answers")).narrow();
    let most = pooled.values().map(|it| it[1]).fold(1.0, f64::max);
    let delays_ms = (0..=CURVE_POINTS).map(|point| x_axis.max * f64::from(point) / f64::from(CURVE_POINTS));
    let marks = html! {
        @for (index, it) in fitted.iter().enumerate() {
            (chart.path(delays_ms.clone().map(|ms| [ms, it.function.chance_right(ms)]), color(index)))
        }
        @for (&ms, [right, count]) in &pooled { (chart.dot([ms.into(), right / count], 1.5 + 4.5 * (count / most).sqrt(), "#1d1b26")) }
    };
    let caption = format!("Psychometric functions: {condition}. A line is a participant, and the dots pool all trials");
    Figure { caption, svg: chart.svg(marks, &[]) }
}

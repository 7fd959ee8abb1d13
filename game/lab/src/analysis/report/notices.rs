//! The section on how soon people noticed things.

use super::measures::Measures;
use super::section::Section;
use super::summaries::PersonSummary;
use super::table::{Table, row};
use crate::analysis::cohort::Cohort;
use crate::analysis::design::Design;
use crate::analysis::statistics::{Description, mean, median};

const METHOD: &str = "From a thing's coming near enough to be noticed until it was, dwell time included. Things that were never noticed are not counted. The plain time ends when the game answered, and so includes any delay that was added to the gaze. The time by the tracker ends when the eyes had completed the dwell, and leaves out things that were in range during a pause: use it to compare delays.";
const BY_GAME: &str = "median time to notice, s";
const BY_TRACKER: &str = "median time to notice by the tracker's time, s";

pub(super) fn section(
    cohort: &Cohort,
    summaries: &[PersonSummary],
    design: &Design,
    measures: &mut Measures,
) -> Section {
    let columns = "participant,condition,noticed,median_s,mean_s,sd_s,tracker_median_s,tracker_mean_s,added_delay_ms";
    let mut each = Table::new("time-to-notice", "By participant", columns).folded();
    let mut delays = Measures::default();
    for (person, own) in cohort.people.iter().zip(summaries) {
        for it in own.conditions.iter().filter(|it| !it.notices_s.is_empty()) {
            let by_game = Description::of(&it.notices_s);
            let by_tracker_s = median(&it.notices_by_tracker_s);
            let delay_ms = mean(&it.added_delays_ms);
            let cells = row![&person.id, &it.name, by_game.n, median(&it.notices_s), by_game.mean, by_game.sd];
            each.add([cells, row![by_tracker_s, mean(&it.notices_by_tracker_s), delay_ms]].concat());
            measures.add(BY_GAME, &it.name, &person.id, median(&it.notices_s));
            measures.add(BY_TRACKER, &it.name, &person.id, by_tracker_s);
            delays.add("", &it.name, &person.id, delay_ms);
        }
    }
    let columns = "condition,n,mean_s,se_s,tracker_mean_s,tracker_se_s,added_delay_ms";
    let mut means = Table::new("time-to-notice-by-condition", "The mean of the participants' medians", columns);
    for condition in &design.conditions(measures.groups(BY_GAME).iter().map(|group| group.0.as_str())) {
        let [by_game, by_tracker] = [BY_GAME, BY_TRACKER].map(|it| Description::of(&measures.values(it, condition)));
        let delay_ms = mean(&delays.values("", condition));
        means.add(row![condition, by_game.n, by_game.mean, by_game.se, by_tracker.mean, by_tracker.se, delay_ms]);
    }
    let figures = [BY_GAME, BY_TRACKER].iter().filter_map(|measure| measures.figure(measure, design)).collect();
    Section { title: "Time to notice", method: METHOD, figures, tables: vec![means, each], ..Section::default() }
}

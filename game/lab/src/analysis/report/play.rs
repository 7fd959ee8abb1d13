//! How people played: kills, notices and deaths by run and condition.

use super::measures::Measures;
use super::plots::Grouped;
use super::section::{Section, ratio};
use super::summaries::PersonSummary;
use super::table::{Table, row};
use crate::analysis::cohort::Cohort;
use crate::analysis::design::Design;
use crate::analysis::statistics::Description;
use crate::study::{LifeCounts, Status, Task};

const MEASURES: [&str; 3] = ["kill ratio", "noticed ratio", "deaths"];
const PLAY: &str = "The kill ratio is kills over enemies spawned, and the noticed ratio is things noticed over things spawned, summed over a run's lives. Both count what was still ahead when a life ended, and a mode without gaze notices everything as it spawns. Bars are means over participants, with one standard error.";

struct Run<'a> {
    participant: &'a str,
    condition: &'a str,
    number: usize,
    lives: &'a [LifeCounts],
}

impl Run<'_> {
    fn total(&self, of: fn(&LifeCounts) -> u32) -> u32 {
        self.lives.iter().map(of).fold(0, u32::saturating_add)
    }

    fn measures(&self) -> [Option<f64>; 3] {
        let kills = ratio(self.total(|it| it.kills), self.total(|it| it.enemies));
        [
            kills,
            ratio(self.total(|it| it.noticed), self.total(|it| it.spawned)),
            Some(self.total(|it| it.deaths).into()),
        ]
    }
}

fn runs<'a>(cohort: &'a Cohort, summaries: &'a [PersonSummary]) -> Vec<Run<'a>> {
    let mut runs = Vec::new();
    for (person, own) in cohort.people.iter().zip(summaries) {
        let participant = &person.id;
        for (step, outcome) in person.steps() {
            if outcome.status == Status::Done
                && let Task::Run { number, .. } = step.task
            {
                runs.push(Run { participant, condition: step.condition_or_all(), number, lives: &outcome.lives });
            }
        }
        for (index, (condition, counts)) in own.runs.iter().enumerate() {
            let number = own.runs[..=index].iter().filter(|run| run.0 == *condition).count();
            runs.push(Run { participant, condition, number, lives: std::slice::from_ref(counts) });
        }
    }
    runs
}

pub(super) fn section(
    cohort: &Cohort,
    summaries: &[PersonSummary],
    lives: Table,
    design: &Design,
    measures: &mut Measures,
) -> Section {
    let runs = runs(cohort, summaries);
    let columns = "participant,condition,run,seconds,enemies,kills,spawned,noticed,deaths,kill_ratio,noticed_ratio";
    let mut each = Table::new("runs", "Every run", columns);
    for run in &runs {
        let values = run.measures();
        let seconds = run.lives.iter().map(|life| life.seconds).sum::<f64>();
        let enemies = run.total(|life| life.enemies);
        let kills = run.total(|life| life.kills);
        let spawned = run.total(|life| life.spawned);
        let noticed = run.total(|life| life.noticed);
        let deaths = run.total(|life| life.deaths);
        each.add(row![
            run.participant,
            run.condition,
            run.number,
            seconds,
            enemies,
            kills,
            spawned,
            noticed,
            deaths,
            values[0],
            values[1]
        ]);
        for (name, value) in MEASURES.iter().zip(values) {
            measures.add(name, run.condition, run.participant, value);
        }
    }

    let conditions = design.conditions(runs.iter().map(|run| run.condition));
    let numbers: Vec<_> =
        runs.iter().map(|run| run.number).collect::<std::collections::BTreeSet<_>>().into_iter().collect();
    let describe = |measure: usize, number: usize, condition: &str| {
        let alike = runs.iter().filter(|run| (run.number, run.condition) == (number, condition));
        Description::of(&alike.filter_map(|run| run.measures()[measure]).collect::<Vec<_>>())
    };
    let columns = "condition,run,n,kill_ratio,kill_ratio_se,noticed_ratio,noticed_ratio_se,deaths,deaths_se";
    let mut means = Table::new("runs-by-condition", "Means by run and condition", columns);
    for (condition, &number) in conditions.iter().flat_map(|it| numbers.iter().map(move |number| (it, number))) {
        let kills = describe(0, number, condition);
        let noticed = describe(1, number, condition);
        let deaths = describe(2, number, condition);
        if deaths.n > 0 {
            means.add(row![
                condition,
                number,
                deaths.n,
                kills.mean,
                kills.se,
                noticed.mean,
                noticed.se,
                deaths.mean,
                deaths.se
            ]);
        }
    }
    let groups: Vec<_> = numbers.iter().map(|number| format!("run {number}")).collect();
    let figure = |(measure, y_title): (usize, &str)| {
        let caption = format!("{y_title}, by run and condition");
        let plot = Grouped { caption, x_title: "", y_title, groups: &groups, series: &conditions };
        plot.bars(|run, condition| describe(measure, numbers[run], &conditions[condition]))
    };
    let figures = MEASURES.into_iter().enumerate().filter(|_| runs.len() > 1).filter_map(figure).collect();
    let tables = if runs.len() > 1 { vec![means, each.folded(), lives] } else { vec![each, means.folded(), lives] };
    Section { title: "Play", method: PLAY, figures, tables, ..Section::default() }
}

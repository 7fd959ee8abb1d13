//! What a report keeps of each person's recordings once their samples have been let go.

use zr_profiling::Spread;

use super::life_data::{LATENCIES, LifeData, by_condition};
use super::section::ratio;
use crate::analysis::person::Person;
use crate::files::Fault;
use crate::recording::{Assumed, CalibrationQuality, Header};
use crate::study::LifeCounts;

/// In the order of `LATENCIES`.
pub(super) type Latencies = [Option<Spread>; LATENCIES.len()];

#[derive(Default)]
pub(super) struct PersonSummary {
    /// One for each life, with its sampling rate.
    pub(super) headers: Vec<(Header, Option<f64>)>,
    /// Each life's condition and counts. Empty in a study, whose log holds them.
    pub(super) runs: Vec<(String, LifeCounts)>,
    pub(super) conditions: Vec<ConditionSummary>,
    pub(super) latencies_ms: Latencies,
    pub(super) seconds: f64,
    pub(super) paused_s: f64,
    pub(super) samples: u32,
    pub(super) valid: u32,
    /// The samples that the tracker's usual rate would have given.
    expected: f64,
    unstated_viewing: Assumed,
}

pub(super) struct ConditionSummary {
    pub(super) name: String,
    /// The times from a thing's coming into range until it was noticed, by the game's time and by the tracker's.
    pub(super) notices_s: Vec<f64>,
    pub(super) notices_by_tracker_s: Vec<f64>,
    /// Of the samples that completed those notices.
    pub(super) added_delays_ms: Vec<f64>,
    pub(super) latencies_ms: Latencies,
}

fn latencies(lives: &[&LifeData]) -> Latencies {
    std::array::from_fn(|index| {
        Spread::of(lives.iter().flat_map(|life| &life.timing.latencies_ms[index]).copied().collect::<Vec<_>>())
    })
}

impl PersonSummary {
    pub(super) fn of(lives: &[LifeData], person: &Person) -> Result<Self, Fault> {
        let mut own = Self { latencies_ms: latencies(&lives.iter().collect::<Vec<_>>()), ..Self::default() };
        own.unstated_viewing = person.unstated_viewing();
        for life in lives {
            own.headers.push((life.recording.header().clone(), life.interval_s.map(f64::recip)));
            if person.study.is_none() {
                own.runs.push((life.condition.into(), life.counts()?));
            }
            own.expected +=
                life.interval_s.and_then(|interval_s| ratio(life.timing.seconds, interval_s)).unwrap_or(0.0);
            own.seconds += life.timing.seconds;
            own.paused_s += life.timing.paused_s;
            own.samples += life.gaze.len() as u32;
            own.valid += life.gaze.iter().filter(|sample| sample.raw.is_some()).count() as u32;
        }
        for (name, lives) in by_condition(lives) {
            let things = lives.iter().flat_map(|life| &life.inspected.things);
            own.conditions.push(ConditionSummary {
                name,
                notices_s: lives.iter().flat_map(|life| &life.timing.notices_s).copied().collect(),
                notices_by_tracker_s: things.clone().filter_map(|thing| thing.time_to_notice_s).collect(),
                added_delays_ms: things.filter_map(|thing| thing.added_delay_ms).collect(),
                latencies_ms: latencies(&lives),
            });
        }
        Ok(own)
    }

    pub(super) fn data_loss(&self) -> Option<f64> {
        ratio(self.valid, self.expected).map(|share| (1.0 - share).max(0.0))
    }

    /// The last that a recording names.
    pub(super) fn calibration(&self) -> Option<CalibrationQuality> {
        self.headers.iter().rev().find_map(|it| it.0.calibration)
    }

    /// In any of the recordings. With none, it is what the study has not stated.
    pub(super) fn assumed(&self) -> Assumed {
        let each = self.headers.iter().map(|it| it.0.assumed());
        each.reduce(Assumed::or).unwrap_or(self.unstated_viewing)
    }

    pub(super) fn degrees_are_assumed(&self) -> bool {
        self.assumed().what().is_some()
    }
}

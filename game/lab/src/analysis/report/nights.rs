//! How far each night got, what was chosen in it, and how well its things were looked at.

use std::collections::BTreeMap;

use serde_json::Value;
use zr_rules::Mode;

use super::event_logs;
use super::measures::Measures;
use super::section::{Section, ratio};
use super::table::{Table, row};
use crate::analysis::cohort::Cohort;
use crate::analysis::design::Design;
use crate::files::Fault;

const METHOD: &str = "A banshee must not be looked at, and a boss's body cannot be noticed. So the share of things noticed leaves both out here, unlike the noticed ratio under Play. Routes and perks change the rules within a night, so check the choices before you compare conditions.";
const NOTICED: &str = "share of night's things noticed";

/// What cannot be read is added to `faults`.
pub(super) fn section(cohort: &Cohort, design: &Design, measures: &mut Measures, faults: &mut Vec<Fault>) -> Section {
    let columns = "participant,condition,life,practice,seconds,leg,dawn,score,blows,things,noticed,banshees,screams,\
                   wisps,volleys,bolts,choices";
    let mut nights = Table::new("nights", "Every night", columns);
    let mut notices = Table::new("night-notices", "Every notice", "participant,condition,life,t_s,kind,x,y").detail();
    event_logs::each(cohort, Mode::Night, faults, |id, life, number, events| {
        let start = row![id, &life.condition, number];
        let named = |name: &'static str| events.iter().filter(move |event| event["event"] == name);
        let kinds: BTreeMap<_, _> = named("spawn").map(|it| (it["id"].as_u64(), it["kind"].as_str())).collect();
        let kind = |event: &Value| kinds.get(&event["id"].as_u64()).copied().flatten();
        let count = |name| named(name).count() as u32;
        let count_of = |name, wanted: &[&str]| {
            named(name).filter(|event| kind(event).is_some_and(|kind| wanted.contains(&kind))).count() as u32
        };
        let [things, noticed] = ["spawn", "noticed"].map(|it| count(it) - count_of(it, &["banshee", "warden", "hag"]));
        let [banshees, screams] = ["spawn", "screamed"].map(|name| count_of(name, &["banshee"]));
        let bolts = named("volley").filter_map(|volley| volley["bolts"].as_f64()).sum::<f64>() as u32;
        let choices = named("chose").filter_map(|choice| choice["option"].as_str()).collect::<Vec<_>>().join(" ");
        let Some(summary) = named("summary").next() else { return };
        let whole = |key: &str| summary[key].as_u64().map(|it| it as u32);
        let (seconds, dawn) = (summary["seconds"].as_f64(), summary["completed"].as_bool());
        let outcome = row![life.is_practice, seconds, whole("leg"), dawn, whole("score"), count("attacked")];
        let looks = row![things, noticed, banshees, screams, count("caught"), count("volley"), bolts, &choices];
        nights.add([start.clone(), outcome, looks].concat());
        if !life.is_pooled {
            return;
        }
        for notice in named("noticed") {
            let place = row![notice["t"].as_f64(), kind(notice), notice["x"].as_f64(), notice["y"].as_f64()];
            notices.add([start.clone(), place].concat());
        }
        for (measure, value) in [
            (NOTICED, ratio(noticed, things)),
            ("share of banshees looked at", ratio(screams, banshees)),
            ("bolts a volley", ratio(bolts, count("volley"))),
            ("blows a minute", seconds.and_then(|seconds| ratio(60 * count("attacked"), seconds))),
        ] {
            measures.add(measure, &life.condition, id, value);
        }
    });
    let figures = measures.figure(NOTICED, design).into_iter().collect();
    Section { title: "Nights", method: METHOD, figures, tables: vec![nights, notices], ..Section::default() }
}

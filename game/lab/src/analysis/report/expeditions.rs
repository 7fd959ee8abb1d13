//! How far expeditions got, real performance against the curve, and every choice and adaptation with its reason.

use std::collections::BTreeMap;

use serde_json::Value;
use zr_rules::Mode;

use super::event_logs;
use super::measures::{Measures, entry};
use super::plots::curves;
use super::section::Section;
use super::table::{Table, row};
use crate::analysis::cohort::Cohort;
use crate::analysis::design::Design;
use crate::analysis::person::Life;
use crate::analysis::statistics::mean;
use crate::files::Fault;

const METHOD: &str = "Performance falls from 1 toward 0 as the times from first hit to kill add up over a clearing's enemies. One line is the designer's curve, and the others are mean real performance by condition. A life counts as completed if it reached the last clearing, or the number that its study asked for.";

/// What cannot be read is added to `faults`.
pub(super) fn section(cohort: &Cohort, design: &Design, measures: &mut Measures, faults: &mut Vec<Fault>) -> Section {
    let mut tables = Tables::new();
    event_logs::each(cohort, Mode::Expedition, faults, |id, life, number, events| {
        for event in events {
            tables.add(id, life, number, event, measures);
        }
    });
    let Tables { lives, clearings, defeats, decisions, curve, mut real } = tables;
    design.sort(&mut real, |it| &it.0);
    let mean_line = |all: &BTreeMap<u32, Vec<f64>>| {
        all.iter().filter_map(|(&clearing, all)| Some([clearing.into(), mean(all)?])).collect()
    };
    let mut lines: Vec<_> = real.iter().map(|(condition, all)| (condition.clone(), mean_line(all))).collect();
    lines.push((
        "the designer's curve".into(),
        curve.iter().map(|(&clearing, &target)| [clearing.into(), target]).collect(),
    ));
    let figures = curves("Performance by clearing".into(), ["clearing", "performance"], &lines).into_iter().collect();
    let tables = vec![lives, clearings, defeats, decisions];
    Section { title: "Expeditions", method: METHOD, figures, tables, ..Section::default() }
}

struct Tables {
    lives: Table,
    clearings: Table,
    defeats: Table,
    decisions: Table,
    /// The designer's target for each clearing.
    curve: BTreeMap<i16, f64>,
    /// By condition, every real performance at each clearing.
    real: Vec<(String, BTreeMap<u32, Vec<f64>>)>,
}

impl Tables {
    fn new() -> Self {
        let lives = "participant,condition,life,practice,seconds,clearings,completed";
        let clearings = "participant,condition,life,clearing,target,performance,seconds,health,weapon,element";
        let defeats = "participant,condition,life,clearing,kind,seconds";
        let decisions = "participant,condition,life,t_s,event,name,reason,level,evidence,clearing,target,predicted";
        Self {
            lives: Table::new("expeditions", "Every life", lives),
            clearings: Table::new("clearings", "Every clearing", clearings).folded(),
            defeats: Table::new("defeats", "Every enemy defeated", defeats).detail(),
            decisions: Table::new("decisions", "Every choice, recognition and adaptation", decisions).detail(),
            curve: BTreeMap::new(),
            real: Vec::new(),
        }
    }

    fn add(&mut self, id: &str, life: &Life, life_number: u32, event: &Value, measures: &mut Measures) {
        let condition = &life.condition;
        let text = |key: &str| event[key].as_str();
        let number = |key: &str| event[key].as_f64();
        let whole = |key: &str| event[key].as_i64().map(|it| it as i16);
        let name = text("event").unwrap_or_default();
        let clearing = whole("clearing").unwrap_or(0);
        let mut cells = row![id, condition, life_number];
        match name {
            "summary" => {
                let is_won = event["completed"].as_bool();
                cells.extend(row![life.is_practice, number("seconds"), whole("clearings"), is_won]);
                self.lives.add(cells);
                if life.is_pooled {
                    measures.add("clearings a life", condition, id, number("clearings"));
                    measures.add("completed", condition, id, is_won.map(f64::from));
                }
            }
            _ if !life.is_pooled => {}
            "cleared" if clearing > 0 => {
                let target = number("target");
                let performance = number("performance");
                cells.extend(row![clearing, target, performance, number("seconds"), whole("health")]);
                cells.extend(row![text("weapon"), text("element")]);
                self.clearings.add(cells);
                let distance = target.zip(performance).map(|(target, performance)| (target - performance).abs());
                measures.add("distance from the curve", condition, id, distance);
                measures.add("health after a clearing", condition, id, number("health"));
                self.curve.extend(target.map(|target| (clearing, target)));
                entry(&mut self.real, condition).entry(clearing as u32).or_default().extend(performance);
            }
            "defeated" => {
                cells.extend(row![clearing, text("kind"), number("seconds")]);
                self.defeats.add(cells);
            }
            "clearing" | "recognition" | "adaptation" | "lifted" => {
                let what = text("name").or(text("director"));
                let reason = text("reason").or(text("sign"));
                cells.extend(row![number("t"), name, what, reason, text("level"), whole("evidence")]);
                cells.extend(row![whole("clearing"), number("target"), number("predicted")]);
                self.decisions.add(cells);
            }
            _ => {}
        }
    }
}

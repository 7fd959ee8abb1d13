//! How far expeditions got, real performance against the curve, and every choice and adaptation with its reason.

use std::collections::BTreeMap;

use maud::html;
use serde_json::Value;
use zr_charts::{Axis, COLORS, Chart};

use super::measures::{Measures, entry};
use super::section::Section;
use super::table::{Table, row};
use crate::analysis::cohort::{Cohort, Life};
use crate::analysis::statistics::mean;
use crate::files::JsonLines;
use crate::recording::Recording;
use crate::recording::file_names::EVENT_LOG;

const METHOD: &str = "Performance falls from 1 toward 0 as the times from first hit to kill add up over a clearing's enemies. The black line is the designer's curve, and the others are mean real performance by condition. A life counts as completed if it reached the last clearing, or the number that its study asked for.";

/// An expedition's event log. A recording that cannot be read has been warned of already.
fn events(life: &Life) -> Option<Vec<Value>> {
    Recording::open(&life.folder).ok()?.header().expedition?;
    JsonLines::open(life.folder.join(EVENT_LOG)).ok()?.collect::<Result<_, _>>().ok()
}

pub(super) fn section(cohort: &Cohort, measures: &mut Measures) -> Section {
    let mut lives =
        Table::new("expeditions", "Every life", "participant,condition,life,practice,seconds,clearings,completed");
    let mut clearings = Table::new(
        "clearings",
        "Every clearing",
        "participant,condition,life,clearing,target,performance,seconds,health,weapon,element",
    )
    .folded();
    let mut defeats =
        Table::new("defeats", "Every enemy defeated", "participant,condition,life,clearing,kind,seconds").folded();
    let columns = "participant,condition,life,t_s,event,name,reason,level,evidence,clearing,target,predicted";
    let mut decisions = Table::new("decisions", "Every choice, recognition and adaptation", columns).folded();
    let mut curve = BTreeMap::new();
    let mut real = Vec::<(String, BTreeMap<u32, Vec<f64>>)>::new();
    for person in &cohort.people {
        let mut counts = [0_u32; 2];
        for (life, events) in person.lives.iter().filter_map(|life| Some((life, events(life)?))) {
            counts[usize::from(life.is_practice)] += 1;
            let life_number = counts[usize::from(life.is_practice)];
            let id = &person.id;
            let condition = &life.condition;
            for event in &events {
                let text = |key: &str| event[key].as_str();
                let number = |key: &str| event[key].as_f64();
                let whole = |key: &str| event[key].as_i64().map(|it| it as i16);
                let name = text("event").unwrap_or_default();
                let clearing = whole("clearing").unwrap_or(0);
                match name {
                    "summary" => {
                        let is_won = event["completed"].as_bool();
                        lives.add(row![
                            id,
                            condition,
                            life_number,
                            life.is_practice,
                            number("seconds"),
                            whole("clearings"),
                            is_won
                        ]);
                        for (measure, value) in
                            [("clearings a life", number("clearings")), ("completed", is_won.map(f64::from))]
                        {
                            measures.add(measure, condition, id, value.filter(|_| !life.is_practice));
                        }
                    }
                    _ if life.is_practice => {}
                    "cleared" if clearing > 0 => {
                        let target = number("target");
                        let performance = number("performance");
                        clearings.add(row![
                            id,
                            condition,
                            life_number,
                            clearing,
                            target,
                            performance,
                            number("seconds"),
                            whole("health"),
                            text("weapon"),
                            text("element")
                        ]);
                        measures.add(
                            "distance from the curve",
                            condition,
                            id,
                            target.zip(performance).map(|(a, b)| (a - b).abs()),
                        );
                        measures.add("health after a clearing", condition, id, number("health"));
                        curve.extend(target.map(|target| (clearing, target)));
                        entry(&mut real, condition).entry(clearing as u32).or_default().extend(performance);
                    }
                    "defeated" => {
                        defeats.add(row![id, condition, life_number, clearing, text("kind"), number("seconds")])
                    }
                    "clearing" | "recognition" | "adaptation" | "lifted" => {
                        let mut cells = row![
                            id,
                            condition,
                            life_number,
                            number("t"),
                            name,
                            text("name").or(text("director")),
                            text("reason").or(text("sign"))
                        ];
                        cells.extend(row![
                            text("level"),
                            whole("evidence"),
                            whole("clearing"),
                            number("target"),
                            number("predicted")
                        ]);
                        decisions.add(cells);
                    }
                    _ => {}
                }
            }
        }
    }
    let figures = html! {
        @if let Some((&last, _)) = curve.last_key_value() {
            @let chart = Chart::new(Axis::up_to(last.into(), "clearing"), Axis::up_to(1.0, "performance"));
            @let lines = real.iter().zip(COLORS.iter().cycle());
            p.legend { @for (line, color) in lines.clone() { span { i style={ "background:" (color) } {} (line.0) } " " } }
            (chart.draw(html! {
                (chart.path(curve.iter().map(|(&clearing, &target)| [clearing.into(), target]), "#000"))
                @for (line, color) in lines { (chart.path(line.1.iter().filter_map(|(&clearing, all)| Some([clearing.into(), mean(all)?])), color)) }
            }))
        }
    };
    Section { title: "Expeditions", method: METHOD, figures, tables: vec![lives, clearings, defeats, decisions] }
}

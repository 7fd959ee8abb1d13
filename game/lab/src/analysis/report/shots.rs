//! The section on shots, and what they hit.

use super::life_data::{LifeData, by_condition};
use super::measures::Measures;
use super::section::{Section, ratio};
use super::table::{Output, Table, row};
use crate::analysis::design::Design;
use crate::files::Fault;

const METHOD: &str = "A shot has a row for each thing that it hit, since pellets and blasts can hit several, or else one row for its miss. A blow with a sword or an empty weapon counts as a shot. The bar is the mean over participants, with one standard error.";
const MEASURE: &str = "share of shots on an enemy";

pub(super) struct Shots {
    summary: Table,
    shots: Table,
    measures: Measures,
}

impl Shots {
    pub(super) fn new() -> Self {
        let columns = "participant,condition,life,shot,onset_s,t_s,weapon,aim_x,aim_y,gaze_x,gaze_y,looked_at,hit,thing,was_noticed,killed";
        Self {
            summary: Table::new("shooting", "By participant", "participant,condition,shots,on_enemy,kills").folded(),
            shots: Table::new("shots", "Every shot", columns).detail(),
            measures: Measures::default(),
        }
    }

    pub(super) fn add_person(&mut self, lives: &[LifeData], out: &Output) -> Result<(), Fault> {
        for (condition, lives) in by_condition(lives) {
            let mut shots = 0_u32;
            let mut on_enemy = 0_u32;
            let mut kills = 0_u32;
            for life in &lives {
                for hits in life.inspected.shots.chunk_by(|a, b| a.shot == b.shot) {
                    shots += 1;
                    on_enemy += u32::from(hits.iter().any(|hit| hit.is_on_enemy()));
                    for it in hits {
                        kills += u32::from(it.killed);
                        let when = row![life.participant, life.condition, life.number, it.shot, it.true_s, it.t_s];
                        let aim = row![&it.weapon, it.aim_x, it.aim_y, it.gaze_x, it.gaze_y, it.looked_at];
                        self.shots
                            .stream([when, aim, row![&it.hit, it.thing, it.was_noticed, it.killed]].concat(), out)?;
                    }
                }
            }
            if shots > 0 {
                self.summary.add(row![lives[0].participant, &condition, shots, on_enemy, kills]);
                let can_miss = lives[0].recording.header().night.is_none();
                self.measures.add(
                    MEASURE,
                    &condition,
                    lives[0].participant,
                    ratio(on_enemy, shots).filter(|_| can_miss),
                );
            }
        }
        Ok(())
    }

    pub(super) fn section(self, design: &Design, measures: &mut Measures) -> Section {
        let figures = self.measures.figure(MEASURE, design).into_iter().collect();
        measures.append(self.measures);
        Section {
            title: "Shots",
            method: METHOD,
            figures,
            tables: vec![self.summary, self.shots],
            ..Section::default()
        }
    }
}

//! Chooses each clearing's enemies: of many candidates, the one whose predicted performance best fits the curve.

use arrayvec::ArrayVec;
use glam::IVec2;
use rand::RngExt;
use rand::seq::IteratorRandom;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray, VariantNames};

use super::foes::lane_of;
use super::layout::Section;
use super::table::{EnemyTraits, Table, Tag};
use super::{Setup, Weapon};
use crate::{Kind, Lane};

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display, EnumString, VariantArray, VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Director {
    Random,
    /// From this player's times between first hit and kill, by tag.
    #[default]
    Skill,
    /// From the weapon held and the one on offer.
    Choice,
    /// From how soon this player notices on each side.
    Attention,
}

pub(super) type Roster = ArrayVec<(Kind, IVec2), 4>;

/// What has been learned of the player.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Knowledge {
    /// For each tag, the time to kill over par.
    slowness: [f32; Tag::VARIANTS.len()],
    /// For the left, the middle and the right of a clearing, from coming into view.
    notice_s: [f32; 3],
    /// For each kind, its share of the last few rosters.
    recent: [f32; Kind::VARIANTS.len()],
}

impl Default for Knowledge {
    fn default() -> Self {
        Self { slowness: [1.0; _], notice_s: [1.0; _], recent: [0.0; _] }
    }
}

pub(super) struct Choice {
    pub(super) roster: Roster,
    pub(super) predicted: Option<f32>,
    pub(super) repeats: f32,
}

impl Table {
    /// The performance that the designer wants in a clearing.
    pub(crate) fn target(&self, clearing: u8) -> f32 {
        let curve = &self.director.curve;
        let at = f32::from(clearing);
        let span = curve.windows(2).find(|pair| at <= pair[1][0]);
        let between = |pair: &[[f32; 2]]| {
            pair[0][1] + (pair[1][1] - pair[0][1]) * ((at - pair[0][0]) / (pair[1][0] - pair[0][0])).max(0.0)
        };
        span.map(between).or(curve.last().map(|last| last[1])).unwrap_or(0.5)
    }

    pub(super) fn performance(&self, kill_times_s: f32) -> f32 {
        self.director.half_s / (self.director.half_s + kill_times_s)
    }
}

impl Knowledge {
    pub(super) fn is_sound(&self) -> bool {
        self.slowness.iter().chain(&self.notice_s).chain(&self.recent).all(|value| (0.0..1e3).contains(value))
    }

    pub(super) fn note_kill(&mut self, traits: &EnemyTraits, seconds: f32, table: &Table) {
        for &tag in &traits.tags {
            let slowness = &mut self.slowness[tag as usize];
            *slowness += table.director.learning_rate * (seconds / traits.par_s - *slowness);
        }
    }

    pub(super) fn note_notice(&mut self, lane: Lane, seconds: f32, table: &Table) {
        let usual_s = &mut self.notice_s[lane as usize];
        *usual_s += table.director.learning_rate * (seconds.min(table.director.notice_max_s) - *usual_s);
    }

    fn predict(&self, director: Director, roster: &Roster, weapons: [Weapon; 2], table: &Table) -> Option<f32> {
        let time_s = |&(kind, post): &(Kind, IVec2)| {
            let traits = &table.enemies[&kind];
            let with = |weapon: Weapon| traits.takes(&table.weapons[&weapon.kind], weapon.element);
            let slowness = match director {
                Director::Random => return None,
                Director::Skill => {
                    traits.tags.iter().map(|&tag| self.slowness[tag as usize]).sum::<f32>() / traits.tags.len() as f32
                }
                Director::Choice => weapons.map(|weapon| 0.5 / with(weapon)).iter().sum(),
                // An enemy in a blind spot goes unnoticed for longer, and takes less damage meanwhile.
                Director::Attention => {
                    (3.0 * self.notice_s[lane_of(post) as usize] / self.notice_s.iter().sum::<f32>().max(0.1)).powi(2)
                }
            };
            Some(traits.par_s * slowness)
        };
        Some(table.performance(roster.iter().map(time_s).sum::<Option<f32>>()?))
    }

    /// How much of the roster is like the last few, from 0 to 1.
    fn repeats(&self, roster: &Roster) -> f32 {
        Kind::VARIANTS.iter().map(|&kind| share(roster, kind).min(self.recent[kind as usize])).sum()
    }

    pub(super) fn choose(
        &mut self,
        setup: &Setup,
        section: &Section,
        held: Weapon,
        table: &Table,
        rng: &mut Pcg32,
    ) -> Choice {
        let target = table.target(section.number);
        let count = if setup.director == Director::Random { 1 } else { table.director.candidates };
        let candidate = |_| {
            let roster = random_roster(section, table, rng);
            Choice {
                predicted: self.predict(setup.director, &roster, [held, section.offer.1], table),
                repeats: self.repeats(&roster),
                roster,
            }
        };
        let variety_weight = table.director.variety_weight * f32::from(setup.variety);
        let misfit = |it: &Choice| (it.predicted.unwrap_or(target) - target).abs() + variety_weight * it.repeats;
        let best = (0..count).map(candidate).min_by(|a, b| misfit(a).total_cmp(&misfit(b)));
        let best = best.unwrap_or(Choice { roster: Roster::new(), predicted: None, repeats: 0.0 });
        Kind::VARIANTS.iter().for_each(|&kind| {
            self.recent[kind as usize] = self.recent[kind as usize].midpoint(share(&best.roster, kind))
        });
        best
    }
}

fn share(roster: &Roster, kind: Kind) -> f32 {
    roster.iter().filter(|enemy| enemy.0 == kind).count() as f32 / roster.len().max(1) as f32
}

fn random_roster(section: &Section, table: &Table, rng: &mut Pcg32) -> Roster {
    let mut roster = Roster::new();
    let count = rng.random_range(2..=4);
    while roster.len() < count {
        let kind = table.enemies.keys().choose(rng);
        let post = section.posts[rng.random_range(0..section.posts.len())];
        if roster.iter().all(|other| other.1 != post) {
            roster.push((kind.copied().unwrap_or(Kind::Walker), post));
        }
    }
    roster
}

//! Chooses each clearing's enemies: of many candidates, the one whose predicted performance best fits the curve.

use arrayvec::ArrayVec;
use glam::IVec2;
use rand::RngExt;
use rand::seq::IteratorRandom;
use rand_pcg::Pcg32;
use serde::{Deserialize, Deserializer, Serialize};
use strum::{Display, EnumString, VariantArray, VariantNames};

use super::arms::Weapon;
use super::layout::{Section, lane_of};
use super::table::{EnemyTraits, Table, Tag};
use crate::{Kind, Lane};

const KINDS_IN_OLDEST_SAVES: usize = 8;

/// How a clearing's enemies are chosen.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display, EnumString, VariantArray, VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Director {
    Random,
    /// Chooses by this player's times between first hit and kill, for each tag.
    #[default]
    Skill,
    /// Chooses by the weapon held and the one on offer.
    Choice,
    /// Chooses by how soon this player notices on each side.
    Attention,
}

/// A clearing's enemies, each with the cell where it starts.
pub(super) type Roster = ArrayVec<(Kind, IVec2), 4>;

/// What has been learned of the player.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct PlayerModel {
    /// For each tag, the time to kill over par.
    slowness: [f32; Tag::VARIANTS.len()],
    /// The time from an enemy's coming into view to its notice, for the left, the middle and the right of a clearing.
    notice_s: [f32; 3],
    /// For each kind, its share of the last few rosters.
    #[serde(serialize_with = "write_shares", deserialize_with = "read_shares")]
    recent: [f32; Kind::VARIANTS.len()],
}

/// Later kinds that have not been met are left out, so that an earlier release can still open the save.
fn write_shares<S: serde::Serializer>(shares: &[f32], serializer: S) -> Result<S::Ok, S::Error> {
    let kinds_met = shares.iter().rposition(|&share| share != 0.0).map_or(0, |last| last + 1);
    shares[..kinds_met.max(KINDS_IN_OLDEST_SAVES)].serialize(serializer)
}

/// A game that was saved before a kind was added has no share for it, and takes 0.
fn read_shares<'de, D: Deserializer<'de>, const KINDS: usize>(deserializer: D) -> Result<[f32; KINDS], D::Error> {
    let saved = Vec::<f32>::deserialize(deserializer)?;
    if !(KINDS_IN_OLDEST_SAVES..=KINDS).contains(&saved.len()) {
        return Err(serde::de::Error::invalid_length(saved.len(), &format!("an array of length {KINDS}").as_str()));
    }
    Ok(std::array::from_fn(|kind| saved.get(kind).copied().unwrap_or(0.0)))
}

impl Default for PlayerModel {
    fn default() -> Self {
        Self { slowness: [1.0; _], notice_s: [1.0; _], recent: [0.0; _] }
    }
}

pub(super) struct Choice {
    pub(super) roster: Roster,
    pub(super) predicted: Option<f32>,
    pub(super) repeats: f32,
}

impl PlayerModel {
    pub(super) fn is_valid(&self) -> bool {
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
            let with = |weapon: Weapon| traits.damage_factor(&table.weapons[&weapon.kind], weapon.element);
            let slowness = match director {
                Director::Random => return None,
                Director::Skill => {
                    traits.tags.iter().map(|&tag| self.slowness[tag as usize]).sum::<f32>() / traits.tags.len() as f32
                }
                Director::Choice => weapons.map(|weapon| 0.5 / with(weapon)).iter().sum(),
                // An enemy in a blind spot goes unnoticed for longer, and damage_factor less damage meanwhile.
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
        director: Director,
        wants_variety: bool,
        section: &Section,
        held: Weapon,
        table: &Table,
        rng: &mut Pcg32,
    ) -> Choice {
        let target = table.target(section.number);
        let count = if director == Director::Random { 1 } else { table.director.candidates };
        let offered = section.offer_to(held);
        let candidate = |_| {
            let roster = random_roster(section, table, rng);
            Choice {
                predicted: self.predict(director, &roster, [held, offered], table),
                repeats: self.repeats(&roster),
                roster,
            }
        };
        let variety_weight = table.director.variety_weight * f32::from(wants_variety);
        let misfit =
            |choice: &Choice| (choice.predicted.unwrap_or(target) - target).abs() + variety_weight * choice.repeats;
        let best = (0..count).map(candidate).min_by(|a, b| misfit(a).total_cmp(&misfit(b)));
        let best = best.unwrap_or(Choice { roster: Roster::new(), predicted: None, repeats: 0.0 });
        for &kind in Kind::VARIANTS {
            self.recent[kind as usize] = self.recent[kind as usize].midpoint(share(&best.roster, kind));
        }
        best
    }
}

fn share(roster: &Roster, kind: Kind) -> f32 {
    roster.iter().filter(|&&(other, _)| other == kind).count() as f32 / roster.len().max(1) as f32
}

fn random_roster(section: &Section, table: &Table, rng: &mut Pcg32) -> Roster {
    let mut roster = Roster::new();
    let count = rng.random_range(2..=4);
    while roster.len() < count {
        let kind = table.enemies.keys().choose(rng);
        let post = section.posts[rng.random_range(0..section.posts.len())];
        if roster.iter().all(|&(_, taken)| taken != post) {
            roster.push((kind.copied().unwrap_or(Kind::Walker), post));
        }
    }
    roster
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_saved_before_a_kind_was_added_still_opens() {
        let read = |count| read_shares::<_, 9>(serde_json::json!(vec![0.5; count])).ok();
        assert_eq!(read(8), Some([0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.0]));
        assert_eq!([read(7), read(10)], [None, None]);
        let written = |last: f32| write_shares(&[[0.0; 8].as_slice(), &[last]].concat(), serde_json::value::Serializer);
        assert_eq!([0.0, 0.5].map(|last| written(last).unwrap().as_array().unwrap().len()), [8, 9]);
    }
}

//! Which conditions a participant meets, and in what order.

use rand::seq::SliceRandom;
use rand_pcg::Pcg32;
use serde::Deserialize;

use super::limits::{InvalidValue, Limits, require};
use super::random;
use crate::files::name_key;

/// A factor heads a column of its own in a report's tables, beside these.
const TAKEN_NAMES: [&str; 7] =
    ["participant", "measure", "condition", "value", "simulated", "degrees_assumed", "occasion"];

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum ConditionOrder {
    #[default]
    Fixed,
    Random,
    Counterbalanced,
}

/// How a block of steps is repeated under its conditions.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Block {
    order: ConditionOrder,
    /// Each participant meets one of the conditions, not all.
    pub(super) between: bool,
    /// The name of what its conditions vary.
    pub(super) factor: Option<String>,
}

impl Limits for Block {
    fn check(&self) -> Result<(), InvalidValue> {
        let Some(name) = self.factor.as_deref().map(str::trim) else { return Ok(()) };
        // A colon joins the factors of an interaction.
        let is_plain =
            (1..=40).contains(&name.chars().count()) && !name.contains(|it: char| it == ':' || it.is_control());
        require(is_plain, "factor", "a factor needs a name of up to 40 characters, with no colon")?;
        let cause = format!("a report's tables have a column {name:?} already; give the factor another name");
        require(!TAKEN_NAMES.contains(&name_key(name).as_str()), "factor", cause)
    }
}

impl Block {
    /// After this many participants the assignments come round again.
    pub(super) fn cycle(&self, conditions: usize) -> usize {
        match self.order {
            _ if self.between => conditions,
            ConditionOrder::Counterbalanced if conditions % 2 == 1 && conditions > 1 => 2 * conditions,
            ConditionOrder::Counterbalanced => conditions,
            _ => 1,
        }
    }

    /// The indices of the conditions for the participant whose `turn` it is, from 0. `rng` is that participant's own.
    pub(super) fn arrange(&self, conditions: usize, turn: usize, study_seed: u64, rng: &mut Pcg32) -> Vec<usize> {
        let mut order: Vec<_> = (0..conditions).collect();
        match (self.order, self.between) {
            (ConditionOrder::Fixed, false) => order,
            (ConditionOrder::Counterbalanced, false) => williams_row(conditions, turn % self.cycle(conditions)),
            (ConditionOrder::Random, false) => {
                order.shuffle(rng);
                order
            }
            (ordering, true) => {
                // Each round of participants fills every group once, so the groups stay equal.
                if ordering == ConditionOrder::Random {
                    order.shuffle(&mut random::stream(study_seed, !(turn / conditions) as u64));
                }
                vec![order[turn % conditions]]
            }
        }
    }
}

/// A row of a Williams design: a Latin square in which each condition also follows each other equally often. An odd
/// size needs the mirrored rows too.
fn williams_row(size: usize, row: usize) -> Vec<usize> {
    let first_row = (0..size).map(|place| if place % 2 == 1 { place.div_ceil(2) } else { size - place / 2 });
    let shifted = first_row.map(|condition| (condition + row) % size);
    if row < size { shifted.collect() } else { shifted.rev().collect() }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;

    fn rounds(order: ConditionOrder, between: bool, size: usize, count: usize) -> Vec<Vec<usize>> {
        let block = Block { order, between, factor: None };
        let mut rng = random::stream(1, 1);
        (0..count * block.cycle(size)).map(|turn| block.arrange(size, turn, 7, &mut rng)).collect()
    }

    #[test]
    fn counterbalancing_evens_out_places_and_neighbours() {
        for size in 2..=12 {
            let mut places = BTreeMap::<_, u32>::new();
            let mut neighbours = BTreeMap::<_, u32>::new();
            for row in rounds(ConditionOrder::Counterbalanced, false, size, 1) {
                for (place, &condition) in row.iter().enumerate() {
                    *places.entry((place, condition)).or_default() += 1;
                }
                for pair in row.windows(2) {
                    *neighbours.entry((pair[0], pair[1])).or_default() += 1;
                }
            }
            assert_eq!((places.len(), neighbours.len()), (size * size, size * (size - 1)));
            assert_eq!(places.values().chain(neighbours.values()).collect::<BTreeSet<_>>().len(), 1);
        }
    }

    #[test]
    fn random_groups_fill_evenly_and_not_in_turn() {
        let groups = rounds(ConditionOrder::Random, true, 3, 8).concat();
        assert!(groups.chunks(3).all(|round| round.iter().collect::<BTreeSet<_>>().len() == 3));
        assert_ne!(groups, rounds(ConditionOrder::Fixed, true, 3, 8).concat());
        assert_eq!(rounds(ConditionOrder::Fixed, true, 3, 2).concat(), [0, 1, 2, 0, 1, 2]);
    }
}

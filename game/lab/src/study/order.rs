//! Which conditions a participant meets, and in what order.

use rand::seq::SliceRandom;
use rand_pcg::Pcg32;
use serde::Deserialize;

use super::design::Block;

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Ordering {
    #[default]
    Fixed,
    Random,
    Counterbalanced,
}

impl Block {
    /// After this many participants the assignments come round again.
    pub(super) fn cycle(&self, conditions: usize) -> usize {
        match self.order {
            _ if self.between => conditions,
            Ordering::Counterbalanced if conditions % 2 == 1 && conditions > 1 => 2 * conditions,
            Ordering::Counterbalanced => conditions,
            _ => 1,
        }
    }

    /// For the participant whose `turn` it is, from 0. `dice` are that participant's own.
    pub(super) fn arrange(&self, conditions: usize, turn: usize, study_seed: u64, dice: &mut Pcg32) -> Vec<usize> {
        let mut order: Vec<_> = (0..conditions).collect();
        match (self.order, self.between) {
            (Ordering::Fixed, false) => order,
            (Ordering::Counterbalanced, false) => williams_row(conditions, turn % self.cycle(conditions)),
            (Ordering::Random, false) => {
                order.shuffle(dice);
                order
            }
            (ordering, true) => {
                // Each round of participants fills every group once, so the groups stay equal.
                if ordering == Ordering::Random {
                    order.shuffle(&mut super::plan::dice(study_seed, !(turn / conditions) as u64));
                }
                vec![order[turn % conditions]]
            }
        }
    }
}

/// Of a Latin square in which each condition also follows each other equally often. An odd size needs its mirror too.
fn williams_row(size: usize, row: usize) -> Vec<usize> {
    let first_row = (0..size).map(|place| if place % 2 == 1 { place.div_ceil(2) } else { size - place / 2 });
    let shifted = first_row.map(|condition| (condition + row) % size);
    if row < size { shifted.collect() } else { shifted.rev().collect() }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;

    fn rounds(order: Ordering, between: bool, size: usize, count: usize) -> Vec<Vec<usize>> {
        let block = Block { order, between };
        let mut dice = crate::study::plan::dice(1, 1);
        (0..count * block.cycle(size)).map(|turn| block.arrange(size, turn, 7, &mut dice)).collect()
    }

    #[test]
    fn counterbalancing_evens_out_places_and_neighbours() {
        for size in 2..=12 {
            let mut places = BTreeMap::<_, u32>::new();
            let mut neighbours = BTreeMap::<_, u32>::new();
            for row in rounds(Ordering::Counterbalanced, false, size, 1) {
                row.iter().enumerate().for_each(|(place, &it)| *places.entry((place, it)).or_default() += 1);
                row.windows(2).for_each(|pair| *neighbours.entry((pair[0], pair[1])).or_default() += 1);
            }
            assert_eq!((places.len(), neighbours.len()), (size * size, size * (size - 1)));
            assert_eq!(places.values().chain(neighbours.values()).collect::<BTreeSet<_>>().len(), 1);
        }
    }

    #[test]
    fn random_groups_fill_evenly_and_not_in_turn() {
        let groups = rounds(Ordering::Random, true, 3, 8).concat();
        assert!(groups.chunks(3).all(|round| round.iter().collect::<BTreeSet<_>>().len() == 3));
        assert_ne!(groups, rounds(Ordering::Fixed, true, 3, 8).concat());
        assert_eq!(rounds(Ordering::Fixed, true, 3, 2).concat(), [0, 1, 2, 0, 1, 2]);
    }
}

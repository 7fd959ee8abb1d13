//! Generates the sections of a level, by the rules of its edition.

mod first;
mod pieces;
mod second;

use super::edition::Edition;
use super::layout::Section;
use crate::Stream;

pub(super) fn generate(edition: Edition, seed: u64, count: u8) -> Vec<Section> {
    let mut rng = Stream::Level.seeded(seed);
    match edition {
        Edition::First => (0..count).map(|number| first::section(number, &mut rng)).collect(),
        Edition::Second => second::sections(count, &mut rng),
    }
}

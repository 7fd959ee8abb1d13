//! The pieces that the levels of both editions share.

use glam::{IVec2, ivec2};
use rand::RngExt;
use rand_pcg::Pcg32;

use crate::expedition::layout::{CENTRE, Cell, MIDDLE, ROWS, Section, block};

/// -1 for the left, or 1 for the right.
pub(super) fn random_side(rng: &mut Pcg32) -> i32 {
    if rng.random() { 1 } else { -1 }
}

pub(super) fn carve_gate_and_alcoves(section: &mut Section) {
    section.fill(ivec2(MIDDLE - 1, ROWS - 4), ivec2(MIDDLE + 1, ROWS - 2), Cell::Path);
    section.fill(ivec2(MIDDLE - 1, ROWS - 1), ivec2(MIDDLE + 1, ROWS - 1), Cell::Gate);
    for alcove in section.alcoves {
        section.fill(alcove, alcove, Cell::Alcove);
    }
}

/// Whether a piece there would have grass on every side, so that it could not cut the clearing in two.
pub(super) fn stands_free(section: &Section, from: IVec2, to: IVec2) -> bool {
    block(from - 1, to + 1).all(|cell| section.cell(cell) == Cell::Grass && cell != CENTRE)
}

pub(super) fn scatter_cover(section: &mut Section, count: usize, rng: &mut Pcg32) {
    for piece in [Cell::Pillar, Cell::Cover, Cell::Cover].into_iter().cycle().take(count) {
        let mut tries = (0..30).map(|_| {
            let from = CENTRE + ivec2(rng.random_range(-6..=6), rng.random_range(-5..=5));
            (from, from + ivec2((piece == Cell::Cover && rng.random()).into(), 0))
        });
        if let Some((from, to)) = tries.find(|&(from, to)| stands_free(section, from, to)) {
            section.fill(from, to, piece);
        }
    }
}

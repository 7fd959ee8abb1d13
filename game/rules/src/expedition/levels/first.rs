//! A section of the first edition: a straight path with a second route, and a round clearing with a ledge.

use glam::{IVec2, Vec2, ivec2};
use rand::RngExt;
use rand_pcg::Pcg32;

use super::pieces::{carve_gate_and_alcoves, random_side, scatter_cover};
use crate::expedition::arms::Weapon;
use crate::expedition::layout::{CENTRE, COLUMNS, Cell, MIDDLE, MOUTH, ROWS, Section, block};

pub(super) fn section(number: u8, rng: &mut Pcg32) -> Section {
    let side = random_side(rng);
    let at = |across: i32, row: i32| ivec2(MIDDLE + side * across, row);
    let alcoves = [at(-2, rng.random_range(3..5)), at(2, rng.random_range(5..7))];
    let mut section = Section::solid(number, (at(-1, MOUTH - 2), Weapon::random(rng)), alcoves);

    let radii = Vec2::new(rng.random_range(7.0..8.4), 7.4);
    let lobes = [(); 2].map(|()| rng.random_range(0.0..6.3));
    for cell in block(ivec2(1, MOUTH), ivec2(COLUMNS - 2, ROWS - 3)) {
        let offset = (cell - CENTRE).as_vec2() / radii;
        let angle = libm::atan2f(offset.y, offset.x);
        if offset.length() < 1.0 + 0.07 * (libm::sinf(3.0 * angle + lobes[0]) + libm::sinf(5.0 * angle + lobes[1])) {
            section.fill(cell, cell, Cell::Grass);
        }
    }
    let route = rng.random_range(5..7);
    section.fill(at(route, 2), at(route, CENTRE.y), Cell::Grass);
    section.fill(at(0, 2), at(route, 2), Cell::Grass);
    section.fill(at(-1, 0), at(1, MOUTH + 1), Cell::Path);
    carve_gate_and_alcoves(&mut section);

    let toward = random_side(rng);
    let row = rng.random_range(14..18);
    let on_ledge = |across: i32, row: i32| ivec2(MIDDLE + toward * across, row);
    section.fill(on_ledge(1, row - 2), on_ledge(7, row + 2), Cell::Grass);
    section.fill(on_ledge(4, row - 1), on_ledge(6, row + 1), Cell::Ledge);
    for (across, is_upper) in [(2, false), (3, true)] {
        section.fill(on_ledge(across, row), on_ledge(across, row), Cell::Ramp { side: toward as i8, is_upper });
    }
    scatter_cover(&mut section, rng.random_range(6..10), rng);
    let is_post = |&cell: &IVec2| cell.y >= CENTRE.y - 1 && matches!(section.cell(cell), Cell::Grass | Cell::Ledge);
    section.posts = block(CENTRE - ivec2(6, 5), CENTRE + ivec2(6, 4))
        .filter(is_post)
        .filter(|&cell| section.is_open_around(cell))
        .collect();
    section
}

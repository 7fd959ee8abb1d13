//! The sections of the second edition. A path forks into two arms, which may each be barred by a terrace. The clearing
//! behind them has a shape and a landmark of its own, and huts with ladders to their roofs.

use glam::{IVec2, Vec2, ivec2};
use rand::RngExt;
use rand::seq::SliceRandom;
use rand_pcg::Pcg32;
use strum::VariantArray;

use super::pieces::{carve_gate_and_alcoves, random_side, scatter_cover, stands_free};
use crate::expedition::arms::Weapon;
use crate::expedition::layout::{CENTRE, COLUMNS, Cell, Landmark, MIDDLE, MOUTH, ROWS, Section, block};
use crate::expedition::table::WeaponKind;

/// The first of the two rows in which the arms part, and of the two that a terrace fills.
const FORK_ROW: i32 = 3;
const TERRACE_ROW: i32 = 6;
/// Half of the width and of the depth of a clearing, in cells.
const RADII: Vec2 = Vec2::new(8.4, 7.0);
/// Nobody can leap from a roof in this row over the gate.
const LAST_HUT_ROW: i32 = 20;
/// A roof is this many times as likely to hold an enemy as a cell of grass.
const ROOF_FAVOUR: usize = 10;

/// What an arm of the path meets on its way to the clearing.
#[derive(Clone, Copy, PartialEq)]
enum Crossing {
    Open,
    Ladder,
    Lift,
    DeadEnd,
}

/// There are five shapes and six landmarks, so no two clearings of an expedition have both alike.
#[derive(Clone, Copy, VariantArray)]
enum Shape {
    Round,
    Cross,
    Diamond,
    Yard,
    BowTie,
}

impl Shape {
    /// `offset` is from the centre, in shares of the radii.
    fn contains(self, offset: Vec2) -> bool {
        let Vec2 { x, y } = offset.abs();
        match self {
            Self::Round => offset.length() < 1.0,
            Self::Cross => x < 0.4 || y < 0.45,
            Self::Diamond => x + y < 1.2,
            Self::Yard => x < 0.8 && y < 0.75,
            Self::BowTie => y < 0.3 + 0.8 * x,
        }
    }
}

pub(super) fn sections(count: u8, rng: &mut Pcg32) -> Vec<Section> {
    let first_look = rng.random_range(0..30_u32) as usize;
    let mut kinds = WeaponKind::VARIANTS.to_vec();
    kinds.shuffle(rng);
    let section = |number: u8| {
        // The two kinds that the last path may have offered go to the back.
        kinds[2..].shuffle(rng);
        kinds.rotate_left(2);
        let offers = [kinds[0], kinds[1]].map(|kind| Weapon { kind, ..Weapon::random(rng) });
        let look = first_look + usize::from(number);
        let mut section = path(number, offers, rng);
        clearing(&mut section, Shape::VARIANTS[look % Shape::VARIANTS.len()]);
        furnish(&mut section, Landmark::VARIANTS[look % Landmark::VARIANTS.len()], rng);
        section
    };
    (0..count).map(section).collect()
}

/// The nearer arm comes first. A section has one lift at most.
fn crossings(number: u8, rng: &mut Pcg32) -> [Crossing; 2] {
    use Crossing::{DeadEnd, Ladder, Lift, Open};
    const LATER: [[Crossing; 2]; 7] = [
        [Ladder, Lift],
        [Lift, Ladder],
        [Ladder, Open],
        [Open, Ladder],
        [Ladder, DeadEnd],
        [Lift, DeadEnd],
        [DeadEnd, Open],
    ];
    match number {
        0 => [Ladder, Lift],
        1 => [Ladder, Ladder],
        2 => [Lift, DeadEnd],
        _ => LATER[rng.random_range(0..LATER.len() as u32) as usize],
    }
}

/// Everything up to the arms' meeting at the clearing's centre.
fn path(number: u8, [offer, spare_offer]: [Weapon; 2], rng: &mut Pcg32) -> Section {
    let side = random_side(rng);
    let reaches = [side * rng.random_range(3..5), -side * rng.random_range(5..7)];
    let at = |across: i32, row: i32| ivec2(MIDDLE + across, row);
    let alcoves = reaches.map(|reach| at(reach + 2 * reach.signum(), FORK_ROW));
    let mut section = Section::solid(number, (at(2 * side, FORK_ROW), offer), alcoves);
    section.spare_offer = Some(spare_offer);
    section.fill(at(-1, 0), at(1, FORK_ROW), Cell::Path);
    for (inner, crossing) in reaches.into_iter().zip(crossings(number, rng)) {
        let outer = inner + inner.signum();
        section.fill(at(0, FORK_ROW), at(outer, FORK_ROW + 1), Cell::Path);
        section.fill(at(inner, FORK_ROW), at(outer, TERRACE_ROW - 1), Cell::Path);
        if crossing == Crossing::DeadEnd {
            continue;
        }
        section.fill(at(inner, MOUTH), at(outer, CENTRE.y), Cell::Grass);
        section.fill(at(inner, TERRACE_ROW), at(outer, MOUTH), Cell::Path);
        if crossing != Crossing::Open {
            let toward = IVec2::Y;
            let way_up = if crossing == Crossing::Lift { Cell::Lift { toward } } else { Cell::Ladder { toward } };
            section.fill(at(inner, TERRACE_ROW), at(outer, TERRACE_ROW + 1), Cell::Roof);
            section.fill(at(inner, TERRACE_ROW - 1), at(inner, TERRACE_ROW - 1), way_up);
            section.fill(at(outer, TERRACE_ROW + 2), at(outer, TERRACE_ROW + 2), Cell::Ladder { toward: -toward });
        }
    }
    section
}

fn clearing(section: &mut Section, shape: Shape) {
    for cell in block(ivec2(1, MOUTH + 1), ivec2(COLUMNS - 2, ROWS - 4)) {
        if shape.contains((cell - CENTRE).as_vec2() / RADII) {
            section.fill(cell, cell, Cell::Grass);
        }
    }
    section.fill(CENTRE - IVec2::X, ivec2(MIDDLE + 1, ROWS - 4), Cell::Grass);
    carve_gate_and_alcoves(section);
}

fn furnish(section: &mut Section, landmark: Landmark, rng: &mut Pcg32) {
    let mut spots: Vec<_> = block(ivec2(1, MOUTH + 2), ivec2(COLUMNS - 2, LAST_HUT_ROW - 1)).collect();
    spots.shuffle(rng);
    let free_spot = |section: &Section, size: IVec2| {
        spots.iter().copied().find(|&spot| stands_free(section, spot, spot + size - 1))
    };
    // A hut takes two cells each way, and its ladder stands on the side that is nearer to the middle.
    for _ in 0..rng.random_range(1..=2) {
        let Some(hut) = free_spot(section, IVec2::splat(2)) else { break };
        let (ladder, toward) =
            if hut.x < MIDDLE { (hut + 2 * IVec2::X, IVec2::NEG_X) } else { (hut - IVec2::X, IVec2::X) };
        section.fill(hut, hut + 1, Cell::Roof);
        section.fill(ladder, ladder, Cell::Ladder { toward });
    }
    if let Some(spot) = free_spot(section, IVec2::ONE) {
        section.fill(spot, spot, Cell::Landmark);
        section.landmark = Some(landmark);
    }
    scatter_cover(section, rng.random_range(4..8), rng);
    let copies = |cell: IVec2| match section.cell(cell) {
        Cell::Roof => ROOF_FAVOUR,
        Cell::Grass => 1,
        _ => 0,
    };
    let cells = block(ivec2(1, MOUTH + 1), ivec2(COLUMNS - 2, ROWS - 5));
    section.posts = cells.flat_map(|cell| std::iter::repeat_n(cell, copies(cell))).collect();
}

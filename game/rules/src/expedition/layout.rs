//! A section of the level, on a grid: a path with alcoves and a second route, a clearing, and its gate.

use glam::{IVec2, Vec2, Vec3, ivec2};
use rand::RngExt;
use rand_pcg::Pcg32;

use super::arms::Weapon;
use crate::Lane;

/// The side of a cell.
pub const CELL_M: f32 = 2.0;
pub const COLUMNS: i32 = 19;
pub const ROWS: i32 = 26;
pub(super) const SECTION_M: f32 = ROWS as f32 * CELL_M;
pub(super) const CELLS: usize = (COLUMNS * ROWS) as usize;
/// The column that the path runs along.
pub(super) const MIDDLE: i32 = COLUMNS / 2;
/// The first row of the clearing.
pub(super) const MOUTH: i32 = 9;
pub(super) const CENTRE: IVec2 = ivec2(MIDDLE, 16);
/// The height of a ledge.
pub const LEDGE_M: f32 = 1.6;
pub(super) const COVER_M: f32 = 1.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cell {
    Wall,
    Grass,
    Path,
    Alcove,
    /// Low cover, which hides a player who crouches and can be jumped onto.
    Cover,
    Pillar,
    Ledge,
    /// A ramp that rises by half a ledge toward +x, or toward -x for a `side` of -1.
    Ramp {
        side: i8,
        is_upper: bool,
    },
    Gate,
}

/// Columns run toward +x and rows toward -z.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Section {
    pub number: u8,
    cells: [Cell; CELLS],
    /// The weapon that lies on the path, and where.
    pub(super) offer: (IVec2, Weapon),
    pub(super) alcoves: [IVec2; 2],
    /// Where enemies may stand.
    pub(super) posts: Vec<IVec2>,
}

pub(super) fn index(cell: IVec2) -> Option<usize> {
    ((0..COLUMNS).contains(&cell.x) && (0..ROWS).contains(&cell.y)).then(|| (cell.y * COLUMNS + cell.x) as usize)
}

pub(super) fn lane_of(cell: IVec2) -> Lane {
    match cell.x - MIDDLE {
        ..-2 => Lane::Left,
        -2..=2 => Lane::Centre,
        _ => Lane::Right,
    }
}

pub(super) fn all_cells() -> impl Iterator<Item = IVec2> {
    block(IVec2::ZERO, ivec2(COLUMNS - 1, ROWS - 1))
}

fn block(from: IVec2, to: IVec2) -> impl Iterator<Item = IVec2> {
    let min = from.min(to);
    let max = from.max(to);
    (min.y..=max.y).flat_map(move |row| (min.x..=max.x).map(move |column| ivec2(column, row)))
}

impl Section {
    pub(super) fn generate(number: u8, rng: &mut Pcg32) -> Self {
        let side = if rng.random() { 1 } else { -1 };
        let at = |across: i32, row: i32| ivec2(MIDDLE + side * across, row);
        let alcoves = [at(-2, rng.random_range(3..5)), at(2, rng.random_range(5..7))];
        let offer = (at(-1, MOUTH - 2), Weapon::random(rng));
        let mut section = Self { number, cells: [Cell::Wall; CELLS], offer, alcoves, posts: Vec::new() };

        let radii = Vec2::new(rng.random_range(7.0..8.4), 7.4);
        let lobes = [(); 2].map(|()| rng.random_range(0.0..6.3));
        for cell in block(ivec2(1, MOUTH), ivec2(COLUMNS - 2, ROWS - 3)) {
            let offset = (cell - CENTRE).as_vec2() / radii;
            let angle = libm::atan2f(offset.y, offset.x);
            if offset.length() < 1.0 + 0.07 * (libm::sinf(3.0 * angle + lobes[0]) + libm::sinf(5.0 * angle + lobes[1]))
            {
                section.fill(cell, cell, Cell::Grass);
            }
        }
        let route = rng.random_range(5..7);
        section.fill(at(route, 2), at(route, CENTRE.y), Cell::Grass);
        section.fill(at(0, 2), at(route, 2), Cell::Grass);
        section.fill(at(-1, 0), at(1, MOUTH + 1), Cell::Path);
        section.fill(at(-1, ROWS - 4), at(1, ROWS - 2), Cell::Path);
        section.fill(at(-1, ROWS - 1), at(1, ROWS - 1), Cell::Gate);
        for alcove in alcoves {
            section.fill(alcove, alcove, Cell::Alcove);
        }

        let toward = if rng.random() { 1 } else { -1 };
        let row = rng.random_range(14..18);
        let on_ledge = |across: i32, row: i32| ivec2(MIDDLE + toward * across, row);
        section.fill(on_ledge(1, row - 2), on_ledge(7, row + 2), Cell::Grass);
        section.fill(on_ledge(4, row - 1), on_ledge(6, row + 1), Cell::Ledge);
        for (across, is_upper) in [(2, false), (3, true)] {
            section.fill(on_ledge(across, row), on_ledge(across, row), Cell::Ramp { side: toward as i8, is_upper });
        }
        // Each piece stands free of all else, so none can cut the clearing in two.
        for piece in [Cell::Pillar, Cell::Cover, Cell::Cover].into_iter().cycle().take(rng.random_range(6..10)) {
            let mut tries = (0..30).map(|_| {
                let from = CENTRE + ivec2(rng.random_range(-6..=6), rng.random_range(-5..=5));
                (from, from + ivec2((piece == Cell::Cover && rng.random()).into(), 0))
            });
            let is_free = |&(from, to): &(IVec2, IVec2)| {
                block(from - 1, to + 1).all(|cell| section.cell(cell) == Cell::Grass && cell != CENTRE)
            };
            if let Some((from, to)) = tries.find(is_free) {
                section.fill(from, to, piece);
            }
        }
        let is_post = |&cell: &IVec2| cell.y >= CENTRE.y - 1 && matches!(section.cell(cell), Cell::Grass | Cell::Ledge);
        section.posts = block(CENTRE - ivec2(6, 5), CENTRE + ivec2(6, 4))
            .filter(is_post)
            .filter(|&cell| section.is_open_around(cell))
            .collect();
        section
    }

    fn is_open_around(&self, cell: IVec2) -> bool {
        block(cell - 1, cell + 1).all(|near| self.cell(near) != Cell::Wall)
    }

    fn fill(&mut self, from: IVec2, to: IVec2, cell: Cell) {
        for index in block(from, to).filter_map(index) {
            self.cells[index] = cell;
        }
    }

    pub fn cell(&self, cell: IVec2) -> Cell {
        index(cell).map_or(Cell::Wall, |index| self.cells[index])
    }

    /// The middle of a cell, on the level of the grass.
    pub fn middle_of(&self, cell: IVec2) -> Vec3 {
        Vec3::new(
            (cell.x - MIDDLE) as f32 * CELL_M,
            0.0,
            -f32::from(self.number) * SECTION_M - (cell.y as f32 + 0.5) * CELL_M,
        )
    }

    /// The cell under a point. It may lie outside the section.
    pub(crate) fn cell_at(&self, point: Vec3) -> IVec2 {
        let along_m = -point.z - f32::from(self.number) * SECTION_M;
        ivec2((point.x / CELL_M + 0.5).floor() as i32 + MIDDLE, (along_m / CELL_M).floor() as i32)
    }
}

//! A section of the level, on a grid: a path with alcoves, a clearing, and its gate.

use glam::{IVec2, Vec3, ivec2};
use strum::VariantArray;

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
/// The height of a roof, and of a terrace across a path.
pub const ROOF_M: f32 = 2.8;
/// The highest step that can be walked up.
pub(super) const STRIDE_UP_M: f32 = 0.5;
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
    /// Too high to jump onto.
    Roof,
    /// Ground with a ladder to the roof that lies one step `toward`.
    Ladder {
        toward: IVec2,
    },
    /// A platform that carries whoever stands on it up to such a roof.
    Lift {
        toward: IVec2,
    },
    Landmark,
}

impl Cell {
    /// The step to the roof that this cell leads up to.
    pub(super) fn way_up(self) -> Option<IVec2> {
        if let Self::Ladder { toward } | Self::Lift { toward } = self { Some(toward) } else { None }
    }
}

/// What a clearing is known by. It is tall enough to show from the path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
#[non_exhaustive]
pub enum Landmark {
    Windmill,
    Watchtower,
    Obelisk,
    Belfry,
    Gallows,
    Toadstool,
}

/// Columns run toward +x and rows toward -z.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Section {
    pub number: u8,
    /// The first edition has none.
    pub landmark: Option<Landmark>,
    cells: [Cell; CELLS],
    /// The weapon that lies on the path, and where.
    pub(super) offer: (IVec2, Weapon),
    /// It lies there instead for a player who holds that kind already. The first edition has none.
    pub(super) spare_offer: Option<Weapon>,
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

pub(super) fn block(from: IVec2, to: IVec2) -> impl Iterator<Item = IVec2> {
    let min = from.min(to);
    let max = from.max(to);
    (min.y..=max.y).flat_map(move |row| (min.x..=max.x).map(move |column| ivec2(column, row)))
}

impl Section {
    /// All wall, until it is carved.
    pub(super) fn solid(number: u8, offer: (IVec2, Weapon), alcoves: [IVec2; 2]) -> Self {
        Self {
            number,
            landmark: None,
            cells: [Cell::Wall; CELLS],
            offer,
            spare_offer: None,
            alcoves,
            posts: Vec::new(),
        }
    }

    /// The weapon that the path offers to a player who holds this one.
    pub(super) fn offer_to(&self, held: Weapon) -> Weapon {
        self.spare_offer.filter(|_| self.offer.1.kind == held.kind).unwrap_or(self.offer.1)
    }

    pub(super) fn is_open_around(&self, cell: IVec2) -> bool {
        block(cell - 1, cell + 1).all(|near| self.cell(near) != Cell::Wall)
    }

    pub(super) fn fill(&mut self, from: IVec2, to: IVec2, cell: Cell) {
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

//! Where a target lies in the window.

use arrayvec::ArrayVec;
use glam::Vec2;
use zr_gaze::WindowPx;

/// A frame's outlines beyond this many are left out.
pub const OUTLINES_MAX: usize = 64;

/// A rectangle in window pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub min: Vec2,
    pub max: Vec2,
}

impl Rect {
    pub fn centre(&self) -> WindowPx {
        let centre = self.min.midpoint(self.max);
        WindowPx { x: centre.x, y: centre.y }
    }

    /// 0 for a point inside.
    pub fn distance_px(&self, point: WindowPx) -> f32 {
        let point = Vec2::new(point.x, point.y);
        point.distance(point.max(self.min).min(self.max))
    }
}

/// A target's area of interest in one frame.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outline<Id> {
    /// The same in every frame that shows this target.
    pub id: Id,
    /// The target's shape: one rectangle, or two.
    pub rects: ArrayVec<Rect, 2>,
    /// The target's depth in a 3D scene. Of targets that score alike, the nearest comes first.
    pub distance_m: f32,
    /// False for a target that is too far off to be made out. It takes no looks.
    pub in_range: bool,
    /// A nearer target covers it, so the angular method gives it no looks.
    pub hidden: bool,
}

impl<Id> Outline<Id> {
    /// A flat target in plain view.
    pub fn new(id: Id, rect: Rect) -> Self {
        Self { id, rects: ArrayVec::from_iter([rect]), distance_m: 0.0, in_range: true, hidden: false }
    }

    /// 0 for a point inside.
    pub fn distance_px(&self, point: WindowPx) -> f32 {
        self.rects.iter().map(|rect| rect.distance_px(point)).fold(f32::INFINITY, f32::min)
    }
}

/// The outlines of one frame.
pub(crate) type Frame<Id> = ArrayVec<Outline<Id>, OUTLINES_MAX>;

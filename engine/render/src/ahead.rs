//! Decides whether scenery that was drawn ahead serves the frame that has come: as it is, turned, or not at all.
//!
//! To turn a frame, its actors are drawn into the early picture, facing the way that it does. So the scenery's depth
//! hides them rightly, and only the finished colours need turning.

use glam::{Mat3, Mat4, Vec2, Vec3, Vec3Swizzles, Vec4Swizzles, vec2};
use zr_shaders::StretchVertex;

use crate::{DrawList, FrameStats, SteeredView};

/// A turn that moves no pixel this far is left out.
const UNSEEN_TURN_PX: f32 = 0.5;
/// Turning cannot show parallax. The eye lies ahead of the neck, and a turn to the margin moves it nearly this far.
const EYE_SHIFT_MAX_M: f64 = 0.01;
/// The corners of the view in the order of a triangle strip, with y up.
const CORNERS: [Vec2; 4] = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(1.0, 1.0)];

/// What is known of scenery that was drawn ahead.
#[derive(Clone, Copy)]
pub(crate) struct SceneryAhead {
    view_projection: Mat4,
    eye: Vec3,
    steered: Option<SteeredView>,
    /// The share of the picture's width and height that the view takes, if it was drawn with a margin.
    view_share: Option<Vec2>,
    pub(crate) stats: FrameStats,
}

/// How a frame's scene is drawn, and then brought into the window.
pub(crate) struct Framing {
    pub(crate) view_projection: Mat4,
    pub(crate) corners: [StretchVertex; 4],
    pub(crate) has_margin: bool,
    pub(crate) is_turned: bool,
}

impl Framing {
    /// Facing the way that `list` does.
    pub(crate) fn straight(list: &DrawList, view_share: Option<Vec2>) -> Self {
        let share = view_share.unwrap_or(Vec2::ONE);
        Self {
            view_projection: Mat4::from_scale(share.extend(1.0)) * list.view_projection,
            corners: CORNERS.map(|corner| stretch_vertex((corner * share).extend(1.0))),
            has_margin: view_share.is_some(),
            is_turned: false,
        }
    }
}

impl SceneryAhead {
    pub(crate) fn new(list: &DrawList, view_share: Option<Vec2>, stats: FrameStats) -> Self {
        let stats = FrameStats { was_drawn_ahead: true, ..stats };
        Self { view_projection: list.view_projection, eye: list.eye, steered: list.steered, view_share, stats }
    }

    /// `None` if the scenery must be drawn again. `is_same_scenery` is asked only about a view that is not steered.
    pub(crate) fn framing(
        &self,
        list: &DrawList,
        window_px: [u32; 2],
        is_same_scenery: impl FnOnce() -> bool,
    ) -> Option<Framing> {
        let straight = Framing::straight(list, self.view_share);
        let Some((then, now)) = self.steered.zip(list.steered) else {
            return (self.view_projection == list.view_projection && is_same_scenery()).then_some(straight);
        };
        if then.time_s != now.time_s || then.eye_m.distance(now.eye_m) > EYE_SHIFT_MAX_M {
            return None;
        }
        if !self.has_turned(list, window_px) {
            return Some(straight);
        }
        let share = self.view_share?.extend(1.0);
        let corners = self.corners_of(list).map(|corner| corner * share);
        corners.iter().all(|corner| corner.xy().abs().max_element() <= corner.z).then(|| Framing {
            // From the newest eye, so that what the player holds stays where it belongs.
            view_projection: Mat4::from_scale(share)
                * self.view_projection
                * Mat4::from_translation(self.eye - list.eye),
            corners: corners.map(stretch_vertex),
            has_margin: true,
            is_turned: true,
        })
    }

    /// Whether `list` is steered, and faces otherwise than was predicted by enough to be seen.
    pub(crate) fn has_turned(&self, list: &DrawList, window_px: [u32; 2]) -> bool {
        let half_px = Vec2::from(window_px.map(|side| side as f32 / 2.0));
        let has_moved = |(then, now): (Vec3, Vec2)| {
            then.z <= 0.0 || ((then.xy() / then.z - now) * half_px).length() >= UNSEEN_TURN_PX
        };
        list.steered.is_some() && self.corners_of(list).into_iter().zip(CORNERS).any(has_moved)
    }

    /// Where the corners of `list`'s view lie in the predicted one, as x, y and w of clip space.
    fn corners_of(&self, list: &DrawList) -> [Vec3; 4] {
        let of_directions =
            |matrix: Mat4| Mat3::from_cols(matrix.x_axis.xyw(), matrix.y_axis.xyw(), matrix.z_axis.xyw());
        let homography = of_directions(self.view_projection) * of_directions(list.view_projection).inverse();
        CORNERS.map(|corner| homography * corner.extend(1.0))
    }
}

/// `clip` is x, y and w.
fn stretch_vertex(clip: Vec3) -> StretchVertex {
    StretchVertex { in_scene: (clip.xy() / clip.z * vec2(0.5, -0.5) + 0.5).into(), w: clip.z.recip() }
}

//! What each frame showed. Gaze is resolved against the picture that was up when the sample was
//! taken, so neither bobbing nor a slow frame can move a thing from under the eye.

use std::collections::VecDeque;

use arrayvec::ArrayVec;
use glam::{BVec3, Vec2, Vec3};
use zr_gaze::WindowPx;

use crate::things::Things;
use crate::{Camera, Kind, ThingId, Tuning};

/// Nearly half a second at 144 frames a second.
const FRAMES_KEPT: usize = 64;
pub(crate) const OUTLINES_MAX: usize = 24;

/// In window pixels.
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

    fn share_under(&self, cover: &Self) -> f32 {
        let overlap = (self.max.min(cover.max) - self.min.max(cover.min)).max(Vec2::ZERO);
        overlap.element_product() / (self.max - self.min).element_product()
    }

    /// 0 for a point inside.
    pub fn distance_px(&self, point: WindowPx) -> f32 {
        let point = Vec2::new(point.x, point.y);
        point.distance(point.max(self.min).min(self.max))
    }
}

/// A thing that is still ahead, as it appears in the window.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outline {
    pub id: ThingId,
    pub kind: Kind,
    /// One for each box of its shape.
    pub rects: ArrayVec<Rect, 2>,
    pub distance_m: f32,
    /// Near enough to be made out through the fog.
    pub in_range: bool,
    pub noticed: bool,
    /// A nearer thing covers it.
    pub hidden: bool,
    /// Only its head shows over the ground between.
    pub behind_cover: bool,
}

impl Outline {
    /// 0 for a point inside.
    pub fn distance_px(&self, point: WindowPx) -> f32 {
        self.rects.iter().map(|rect| rect.distance_px(point)).fold(f32::INFINITY, f32::min)
    }
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Screen {
    pub time_s: f64,
    pub camera: Camera,
    pub crosshair: WindowPx,
    pub outlines: ArrayVec<Outline, OUTLINES_MAX>,
    /// In an expedition.
    pub bearings: Option<crate::expedition::Bearings>,
}

impl Screen {
    pub(crate) fn new(time_s: f64, camera: Camera, crosshair: WindowPx) -> Self {
        Self { time_s, camera, crosshair, outlines: ArrayVec::new(), bearings: None }
    }

    /// `cover` tells whether a thing is partly behind cover, or `None` if nothing of it shows.
    pub(crate) fn outline_things(
        &mut self,
        things: &Things,
        ahead_s: f64,
        visibility: f32,
        tuning: &Tuning,
        cover: impl Fn(usize, &[Rect]) -> Option<bool>,
    ) {
        for slot in things.living() {
            let thing = things.get(slot, ahead_s);
            let distance_m = thing.position.distance(self.camera.eye) as f32;
            if distance_m > tuning.attention.fog_m * visibility || self.outlines.is_full() {
                continue;
            }
            let project = |[min, max]: [Vec3; 2]| {
                (0..8).try_fold(Rect { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY }, |rect, bits| {
                    let corner = Vec3::select(BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0), min, max);
                    let corner = thing.position + corner.as_dvec3();
                    // An explorer fights at arm's length, where part of a box may be behind the eye.
                    let is_close_up = self.bearings.is_some()
                        && self.camera.project(thing.position + glam::DVec3::Y * f64::from(max.y / 2.0)).is_some();
                    let WindowPx { x, y } =
                        self.camera.project(if is_close_up { self.camera.brought_ahead(corner) } else { corner })?;
                    Some(Rect { min: rect.min.min(Vec2::new(x, y)), max: rect.max.max(Vec2::new(x, y)) })
                })
            };
            let rects: Option<ArrayVec<_, 2>> = things.boxes(slot, tuning).take(2).map(project).collect();
            if let Some((behind_cover, rects)) = rects.and_then(|rects| Some((cover(slot, &rects)?, rects))) {
                let in_range = distance_m <= tuning.attention.range_m * visibility;
                let id = thing.id;
                let kind = thing.kind;
                let noticed = thing.noticed_at_s.is_some();
                self.outlines.push(Outline {
                    id,
                    kind,
                    rects,
                    distance_m,
                    in_range,
                    noticed,
                    hidden: false,
                    behind_cover,
                });
            }
        }
        for index in 0..self.outlines.len() {
            let this = &self.outlines[index];
            let covers = |other: &Outline| {
                this.rects.iter().all(|rect| rect.share_under(&other.rects[0]) >= tuning.attention.hidden_share)
            };
            self.outlines[index].hidden =
                self.outlines.iter().any(|other| other.distance_m < this.distance_m && covers(other));
        }
    }
}

/// Never empty.
#[derive(Clone)]
pub(crate) struct History(VecDeque<Screen>);

impl History {
    pub(crate) fn new(first: Screen) -> Self {
        let mut screens = VecDeque::with_capacity(FRAMES_KEPT);
        screens.push_front(first);
        Self(screens)
    }

    pub(crate) fn push(&mut self, screen: Screen) {
        self.0.truncate(FRAMES_KEPT - 1);
        self.0.push_front(screen);
    }

    pub(crate) fn newest(&self) -> &Screen {
        &self.0[0]
    }

    /// The picture that was up at `time_s`, or the oldest one kept.
    pub(crate) fn at(&self, time_s: f64) -> &Screen {
        &self.0[self.0.iter().position(|screen| screen.time_s <= time_s).unwrap_or(self.0.len() - 1)]
    }
}

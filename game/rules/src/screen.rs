//! What a frame shows: the camera, the crosshair, and the outline of each thing.

use arrayvec::ArrayVec;
use glam::{BVec3, DVec3, Vec2, Vec3};
use zr_gaze::WindowPx;

use crate::expedition::Bearings;
use crate::night::Panel;
use crate::things::Things;
use crate::{Camera, Kind, Rect, ThingId, Tuning};

const OUTLINES_MAX: usize = 24;

/// How much of a thing the terrain lets the player see.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Exposure {
    InTheOpen,
    HeadOnly,
    Unseen,
}

/// A thing that is still ahead, as it appears in the window.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outline {
    pub id: ThingId,
    pub kind: Kind,
    /// A rectangle for each box of the thing's shape.
    pub rects: ArrayVec<Rect, 2>,
    pub distance_m: f32,
    /// Near enough to be made out through the fog.
    pub in_range: bool,
    /// At night, this tells whether it is marked.
    pub noticed: bool,
    /// A nearer thing covers this one.
    pub hidden: bool,
    /// Only the thing's head shows over the ground between.
    pub behind_cover: bool,
    /// At night, how much of the thing's time has passed, from 0 to 1. Its size and its ring show it.
    pub urgency: f32,
}

impl Outline {
    /// 0 for a point inside.
    pub fn distance_px(&self, point: WindowPx) -> f32 {
        self.rects.iter().map(|rect| rect.distance_px(point)).fold(f32::INFINITY, f32::min)
    }
}

/// What one frame shows. It is all that a simulated player sees.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Screen {
    pub time_s: f64,
    pub camera: Camera,
    pub crosshair: WindowPx,
    pub outlines: ArrayVec<Outline, OUTLINES_MAX>,
    /// The player's bearings, which only an expedition has.
    pub bearings: Option<Bearings>,
    /// The head-up display, which only a night has.
    pub night: Option<Panel>,
    /// The runner's own body, in the third person of the runner's modes.
    pub body: Option<Rect>,
}

impl Screen {
    pub(crate) fn new(time_s: f64, camera: Camera, crosshair: WindowPx) -> Self {
        Self { time_s, camera, crosshair, outlines: ArrayVec::new(), bearings: None, night: None, body: None }
    }

    /// `exposure` is given a thing's slot and its rectangles.
    pub(crate) fn outline_things(
        &mut self,
        things: &Things,
        ahead_s: f64,
        visibility: f32,
        tuning: &Tuning,
        exposure: impl Fn(usize, &[Rect]) -> Exposure,
    ) {
        for slot in things.living() {
            let thing = things.get(slot, ahead_s);
            let distance_m = thing.position.distance(self.camera.eye - self.camera.boom.as_dvec3()) as f32;
            if distance_m > tuning.attention.fog_m * visibility || self.outlines.is_full() {
                continue;
            }
            let rects = things.boxes(slot, tuning).take(2).map(|corners| self.project_box(thing.position, corners));
            let Some(rects) = rects.collect::<Option<ArrayVec<_, 2>>>() else { continue };
            let exposure = exposure(slot, &rects);
            if exposure != Exposure::Unseen {
                self.outlines.push(Outline {
                    id: thing.id,
                    kind: thing.kind,
                    rects,
                    distance_m,
                    in_range: distance_m <= tuning.attention.range_m * visibility,
                    noticed: thing.noticed_at_s.is_some(),
                    hidden: false,
                    behind_cover: exposure == Exposure::HeadOnly,
                    urgency: 0.0,
                });
            }
        }
        self.mark_hidden(tuning.attention.hidden_share);
    }

    /// The rectangle round a box of the thing at `foot`, or `None` if the box is not before the eye.
    fn project_box(&self, foot: DVec3, [min, max]: [Vec3; 2]) -> Option<Rect> {
        // In an expedition enemies come so close that part of a box may be behind the eye while its middle shows.
        let middle = foot + DVec3::Y * f64::from(max.y / 2.0);
        let may_clip = self.bearings.is_some() && self.camera.project(middle).is_some();
        let mut rect = Rect { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };
        for bits in 0..8 {
            let offset = Vec3::select(BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0), min, max);
            let corner = foot + offset.as_dvec3();
            let WindowPx { x, y } =
                self.camera.project(if may_clip { self.camera.brought_ahead(corner) } else { corner })?;
            rect = Rect { min: rect.min.min(Vec2::new(x, y)), max: rect.max.max(Vec2::new(x, y)) };
        }
        Some(rect)
    }

    /// Puts the runner before the things, which it then hides as any nearer thing would.
    pub(crate) fn add_body(&mut self, foot: DVec3, bounds: [Vec3; 2], hidden_share: f32) {
        self.body = self.project_box(foot, bounds);
        let Some(body) = self.body else { return };
        for outline in &mut self.outlines {
            outline.hidden |= outline.rects.iter().all(|rect| share_covered(rect, &body) >= hidden_share);
        }
    }

    fn mark_hidden(&mut self, hidden_share: f32) {
        for index in 0..self.outlines.len() {
            let this = &self.outlines[index];
            let covers =
                |other: &Outline| this.rects.iter().all(|rect| share_covered(rect, &other.rects[0]) >= hidden_share);
            self.outlines[index].hidden =
                self.outlines.iter().any(|other| other.distance_m < this.distance_m && covers(other));
        }
    }

    /// The outlines that are near enough to be made out through the fog.
    pub(crate) fn outlines_in_range(&self) -> impl Iterator<Item = &Outline> {
        self.outlines.iter().filter(|outline| outline.in_range)
    }
}

fn share_covered(rect: &Rect, cover: &Rect) -> f32 {
    let overlap = (rect.max.min(cover.max) - rect.min.max(cover.min)).max(Vec2::ZERO);
    overlap.element_product() / (rect.max - rect.min).element_product()
}

//! Where each thing was, in the world and on the screen, at each gaze sample. It replays the recordings to find out.

use std::collections::VecDeque;

use zr_rules::{Input, World};

use super::life_data::LifeData;
use super::section::Section;
use super::table::{Cell, Output, Table, row};
use crate::files::Fault;
use crate::recording::Playback;

const METHOD: &str = "Each gaze sample has a row for each thing that was ahead of the player and nearer than the fog, in the frame that was up when the eyes were there.";
const COLUMNS: &str = "participant,condition,life,onset_s,window_x,window_y,thing,kind,world_x_m,world_y_m,world_z_m,\
    eye_x_m,eye_y_m,eye_z_m,distance_m,left,top,right,bottom,in_range,hidden,noticed";

pub(super) struct Positions(Table);

impl Positions {
    pub(super) fn new() -> Self {
        Self(Table::new("positions", "Every thing at every sample", COLUMNS).detail())
    }

    pub(super) fn add(&mut self, life: &LifeData, out: &Output) -> Result<(), Fault> {
        let delay_s = life.recording.header().gaze_delay_ms / 1e3;
        let mut playback = Playback::start(&life.recording)?;
        let mut samples = life.gaze.iter();
        // Each frame's time and rows, from the one that the last sample saw.
        let mut frames = VecDeque::<(f64, Vec<Vec<Cell>>)>::new();
        while let Some(record) = playback.step(&mut |_| {})? {
            match record.input {
                Input::Frame => frames.push_back((record.time_s, things_shown(playback.world()))),
                Input::Gaze { .. } => {
                    let Some(sample) = samples.next() else { break };
                    while frames.get(1).is_some_and(|next| next.0 <= record.time_s - delay_s) {
                        frames.pop_front();
                    }
                    let [x, y] = sample.in_window.map(|share| sample.raw.map(|_| share));
                    let start = row![life.participant, life.condition, life.number, sample.time_s, x, y];
                    for thing in frames.front().into_iter().flat_map(|frame| &frame.1) {
                        self.0.stream([&start[..], thing].concat(), out)?;
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    pub(super) fn section(self) -> Section {
        Section { title: "Positions", method: METHOD, tables: vec![self.0], ..Section::default() }
    }
}

fn things_shown(world: &World) -> Vec<Vec<Cell>> {
    let camera = world.screen().camera;
    let shown = world.screen().outlines.iter().filter_map(|outline| {
        let at = world.thing(outline.id)?.position;
        let min = outline.rects.iter().map(|rect| rect.min).reduce(glam::Vec2::min)? / camera.window_px;
        let max = outline.rects.iter().map(|rect| rect.max).reduce(glam::Vec2::max)? / camera.window_px;
        let kind = serde_json::json!(outline.kind);
        let in_world =
            row![u32::from(outline.id), kind.as_str(), at.x, at.y, at.z, camera.eye.x, camera.eye.y, camera.eye.z];
        let on_screen =
            row![outline.distance_m, min.x, min.y, max.x, max.y, outline.in_range, outline.hidden, outline.noticed];
        Some([in_world, on_screen].concat())
    });
    shown.collect()
}

//! Checks the scenery that is drawn ahead for a view that the player steers, against frames that are drawn whole.

use glam::{Vec2, Vec3, vec2, vec3};
use zr_render::{BackEnd, DeviceOptions, FrameStats};
use zr_rules::ActionButton;

use super::*;
use crate::scene::canvas::upright;

const FRAME_S: f64 = 1.0 / 60.0;
/// A turned picture is resampled, so a pixel may take any colour between those of its neighbours in the whole picture,
/// give or take this many levels of 255.
const LEVELS_MAX: u8 = 6;
/// The share of the pixels that may miss even that: thin blades of grass and stars fall on other pixels.
const STRAY_SHARE_MAX: f32 = 0.001;

/// A player who walks into the first clearing.
#[derive(Clone)]
struct Walk {
    world: World,
    scene: Scene,
    quality: Quality,
}

impl Walk {
    fn new(quality: Quality) -> Self {
        let geometry = Geometry::full_screen(SIZE_PX.map(|side| side as f32));
        let world = World::new(RunConfig::new(Mode::Expedition, 1), geometry);
        let mut walk = Self { world, scene: Scene::default(), quality };
        for _ in 0..60 {
            walk.step(&[Input::Move(Vec2::Y)]);
        }
        walk
    }

    /// Returns the list that was predicted, and the one that `inputs` led to.
    fn step(&mut self, inputs: &[Input]) -> [DrawList; 2] {
        let last_s = self.world.screen().time_s;
        let mut lists = [DrawList::default(), DrawList::default()];
        self.scene.predict(&self.world, last_s + FRAME_S, self.quality, &mut lists[0]);
        let mut records: Vec<_> = inputs.iter().map(|&input| Record { time_s: last_s, input }).collect();
        records.push(Record { time_s: last_s + FRAME_S, input: Input::Frame });
        for &record in &records {
            self.world.apply(record, &mut |_| {});
        }
        self.scene.note_input(&records);
        self.scene.draw(&self.world, self.quality, &mut lists[1]);
        lists
    }

    /// The lists of the next frame, with a bright zombie that stands half behind a stone.
    fn next_lists(&self, inputs: &[Input]) -> [DrawList; 2] {
        self.clone().step(inputs).map(|mut list| {
            let eye_z = list.steered.unwrap().eye_m.z;
            let place = |x, ahead_m: f64| vec3(x, 0.0, (self.world.screen().camera.eye.z - ahead_m - eye_z) as f32);
            let mut zombie = upright(place(0.9, 7.0), 0.0, Vec3::ONE, Vec3::ONE);
            zombie.material.flash = u8::MAX;
            list.add(ModelId::Brute as usize, zombie);
            list.add(ModelId::Pillar as usize, upright(place(1.6, 5.0), 0.0, Vec3::ONE, Vec3::ONE));
            list
        })
    }
}

fn draw_predicted(gpu: &mut Offscreen, [predicted, list]: &[DrawList; 2]) -> FrameStats {
    gpu.draw_ahead(predicted).unwrap();
    gpu.draw(list, UiFrame::default(), Latch::default).unwrap()
}

/// The share of `picture` that is unlike all of `whole` within a pixel.
fn stray_share(picture: &[[u8; 3]], whole: &[[u8; 3]]) -> f32 {
    let [width, height] = SIZE_PX.map(|side| side as usize);
    let around = |at: usize, end: usize| at.saturating_sub(1)..(at + 2).min(end);
    let strays = |index: usize, channel: usize| {
        let rows = around(index / width, height);
        let levels = rows.flat_map(|y| around(index % width, width).map(move |x| whole[y * width + x][channel]));
        let level = picture[index][channel];
        levels.clone().all(|it| it.saturating_add(LEVELS_MAX) < level)
            || levels.clone().all(|it| it.saturating_sub(LEVELS_MAX) > level)
    };
    let stray = differing(picture, whole).filter(|&index| (0..3).any(|channel| strays(index, channel)));
    stray.count() as f32 / whole.len() as f32
}

#[test]
fn turned_scenery_gives_the_picture_that_is_drawn_whole_at_each_quality_and_on_each_back_end() {
    let back_ends: &[_] = if cfg!(target_os = "linux") { &[Some(BackEnd::Vulkan), Some(BackEnd::Gl)] } else { &[None] };
    let settings = [(Quality::Low, 1.0), (Quality::Medium, 1.0), (Quality::High, 0.8)];
    for (&back_end, (quality, scale)) in back_ends.iter().flat_map(|back_end| settings.map(|it| (back_end, it))) {
        let options = DeviceOptions { back_end, ..DeviceOptions::default() };
        let mut gpu = Offscreen::open(SIZE_PX, &content(), options, |_| quality.detail(scale)).unwrap();
        assert!(back_end.is_none_or(|asked| asked == gpu.gpu().back_end()));
        let walk = Walk::new(quality);
        for (index, turn_deg) in [vec2(1.7, 0.0), vec2(-0.7, 0.9)].into_iter().enumerate() {
            let lists = walk.next_lists(&[Input::Turn(turn_deg)]);
            // The first turn finds no margin, and asks for one.
            let whole = if index == 0 {
                assert!(!draw_predicted(&mut gpu, &lists).was_drawn_ahead);
                gpu.picture().unwrap().pixels
            } else {
                pixels(&mut gpu, &lists[1], Latch::default())
            };
            assert!(draw_predicted(&mut gpu, &lists).was_turned);
            let share = stray_share(&gpu.picture().unwrap().pixels, &whole);
            assert!(share < STRAY_SHARE_MAX, "{share} at {quality} on {back_end:?}, turned by {turn_deg}");
            if quality == Quality::Low {
                let unturned = pixels(&mut gpu, &lists[0], Latch::default());
                assert!(stray_share(&unturned, &whole) > 10.0 * STRAY_SHARE_MAX);
            }
        }
    }
}

#[test]
fn a_steered_view_keeps_its_scenery_unless_it_passes_the_margin_or_the_eye_moves() {
    let mut gpu = offscreen();
    let mut walk = Walk::new(Quality::Low);
    let mut outcome = |lists: [DrawList; 2]| {
        let stats = draw_predicted(&mut gpu, &lists);
        let picture = gpu.picture().unwrap().pixels;
        let whole = pixels(&mut gpu, &lists[1], Latch::default());
        match (stats.was_drawn_ahead, stats.was_turned, picture == whole) {
            (false, false, true) => "whole",
            (true, false, true) => "the same",
            (true, false, false) if stray_share(&picture, &whole) < STRAY_SHARE_MAX => "kept",
            (true, true, false) => "turned",
            _ => "wrong",
        }
    };
    let turn = |right_deg| [Input::Turn(vec2(right_deg, 0.0))];
    assert_eq!(outcome(walk.next_lists(&[])), "the same");
    assert_eq!(outcome(walk.next_lists(&turn(0.02))), "kept");
    assert_eq!(outcome(walk.next_lists(&[Input::Do(ActionButton::Jump, true)])), "whole");
    for right_deg in [4.0, 180.0] {
        assert_eq!(outcome(walk.next_lists(&turn(right_deg))), "whole");
    }
    assert_eq!(outcome(walk.next_lists(&turn(0.02))), "kept");
    assert_eq!(outcome(walk.next_lists(&[Input::AimSpeed(Vec2::X * 0.5)])), "turned");

    let [_, mut later] = walk.next_lists(&[]);
    later.steered.as_mut().unwrap().time_s += FRAME_S;
    assert_eq!(outcome([walk.next_lists(&[])[0].clone(), later]), "whole");

    // A sweep is predicted to go on, so only its change of speed has to fit the margin.
    walk.step(&turn(8.0));
    assert_eq!(outcome(walk.next_lists(&turn(9.0))), "turned");
}

#[test]
fn the_margin_is_given_up_once_the_view_has_rested_for_some_seconds() {
    let mut gpu = Offscreen::open([64, 64], &content(), Default::default(), |_| Quality::Low.detail(1.0)).unwrap();
    let walk = Walk::new(Quality::Low);
    let [resting, turning] = [&[][..], &[Input::Turn(Vec2::X)]].map(|inputs| {
        walk.next_lists(inputs).map(|list| {
            let mut empty = DrawList::default();
            empty.view_projection = list.view_projection;
            empty.steered = list.steered;
            empty
        })
    });
    let turns = [0, 30, 180].map(|resting_frames| {
        assert!((0..resting_frames).all(|_| draw_predicted(&mut gpu, &resting).was_drawn_ahead));
        draw_predicted(&mut gpu, &turning).was_turned
    });
    assert_eq!(turns, [false, true, false]);
}

//! Checks the scene by drawing it offscreen.

mod night;
mod steered;

use glam::Mat4;
use zr_gaze::Geometry;
use zr_lab::recording::Headless;
use zr_players::PlayerKind;
use zr_render::{Offscreen, UiFrame};
use zr_rules::{Feedback, Happening, Kind, Mode, Outline, RunConfig, Tuning};

use super::*;

const SIZE_PX: [u32; 2] = [640, 360];

fn offscreen() -> Offscreen {
    Offscreen::open(SIZE_PX, &content(), Default::default(), |_| Quality::Low.detail(1.0)).unwrap()
}

fn run(config: RunConfig, player: PlayerKind) -> Headless {
    Headless::new(config, player, Geometry::full_screen(SIZE_PX.map(|side| side as f32)))
}

fn list_of(world: &World) -> DrawList {
    let mut list = DrawList::default();
    Scene::default().draw(world, Quality::Low, &mut list);
    list
}

fn pixels(gpu: &mut Offscreen, list: &DrawList, latch: Latch) -> Vec<[u8; 3]> {
    gpu.draw(list, UiFrame::default(), || latch).unwrap();
    gpu.picture().unwrap().pixels
}

/// The indices of the pixels that differ.
fn differing(a: &[[u8; 3]], b: &[[u8; 3]]) -> impl Iterator<Item = usize> {
    (0..a.len()).filter(|&index| a[index] != b[index])
}

#[test]
fn the_art_fits_the_tuning_table() {
    assert_eq!(f64::from(zr_assets::TILE_LENGTH_M), Tuning::built_in().track.tile_length_m);
    assert_eq!(zr_assets::SCENERIES.len(), Tuning::built_in().progression.stages.len());
}

#[test]
fn ten_times_the_instances_take_the_same_draw_calls() {
    let mut run = run(RunConfig::new(Mode::Classic, 1), PlayerKind::Expert);
    for _ in 0..600 {
        run.frame(&mut |_| {});
    }
    let mut gpu = offscreen();
    let once = list_of(run.world());
    let mut tenfold = once.clone();
    for model in 0..ModelId::VARIANTS.len() {
        for instance in once.instances(model).repeat(9) {
            tenfold.add(model, instance);
        }
    }
    let [few, many] = [once, tenfold].map(|list| gpu.draw(&list, UiFrame::default(), Latch::default).unwrap());
    assert_eq!(few.draw_calls, many.draw_calls);
    assert!(many.triangles > 9 * few.triangles);
}

#[test]
fn the_latch_alone_puts_the_wireframe_on_what_is_pointed_at_as_strongly_as_the_style_says() {
    let mut gpu = offscreen();
    let change = [Feedback::Full, Feedback::Subtle, Feedback::None].map(|feedback| {
        let mut config = RunConfig::new(Mode::Classic, 1);
        config.options.feedback = feedback;
        let mut run = run(config, PlayerKind::Blind);
        while !run.world().screen().outlines.iter().any(|outline| outline.distance_m < 10.0) {
            run.frame(&mut |_| {});
        }
        let world = run.world();
        let list = list_of(run.world());
        let outline = world.screen().outlines.iter().find(|outline| outline.distance_m < 10.0).unwrap();
        let plain = pixels(&mut gpu, &list, Latch::default());
        let latched = pixels(&mut gpu, &list, latch(world, Some(outline.rects[0].centre()), false));
        differing(&plain, &latched).map(|index| u32::from(plain[index][1].abs_diff(latched[index][1]))).sum::<u32>()
    });
    assert!(change[0] > 3 * change[1] && change[1] > 0 && change[2] == 0, "{change:?}");
}

/// Luminance with no red cones and with no green ones, as weights of linear red, green and blue.
const DICHROMATS: [[f32; 3]; 2] = [[0.11, 0.82, 0.07], [0.28, 0.67, 0.05]];

/// Checks that a thing of `all` fills its outline, and is twice as bright as what is behind it.
fn assert_stands_out(outline: &Outline, all: &DrawList, gpu: &mut Offscreen, place: &str) {
    // The scenery with this one threat, and with none.
    let [with, without] = [outline.id.into(), 0].map(|tag| {
        let mut list = all.clone();
        list.clear();
        for model in 0..ModelId::VARIANTS.len() {
            for &instance in all.instances(model).iter().filter(|instance| [0, tag].contains(&instance.tag)) {
                list.add(model, instance);
            }
        }
        pixels(gpu, &list, Latch::default())
    });
    let body: Vec<_> = differing(&with, &without).collect();
    let at = |index: usize| WindowPx { x: (index % 640) as f32, y: (index / 640) as f32 };
    let inside = body.iter().filter(|&&index| outline.distance_px(at(index)) < 3.0).count();
    assert!(body.len() > 60 && inside * 10 > body.len() * 8, "{:?}: {inside} of {}", outline.kind, body.len());
    for weights in DICHROMATS {
        let luminance = |index: usize, picture: &[[u8; 3]]| {
            (0..3).map(|channel| weights[channel] * (f32::from(picture[index][channel]) / 255.0).powf(2.2)).sum::<f32>()
        };
        let mean =
            |picture: &[[u8; 3]]| body.iter().map(|&index| luminance(index, picture)).sum::<f32>() / body.len() as f32;
        let contrast = (mean(&with) + 0.05) / (mean(&without) + 0.05);
        assert!(contrast > 2.0, "{:?} in {place}: {contrast}", outline.kind);
    }
}

#[test]
fn in_every_stage_threats_fill_their_outline_and_stand_out_by_brightness_alone() {
    let mut config = RunConfig::new(Mode::Survival, 4);
    config.invulnerable = true;
    config.options.calm = true;
    let mut run = run(config, PlayerKind::Blind);
    let mut gpu = offscreen();
    let mut scene = Scene::default();
    let mut checked = Vec::<(usize, Kind)>::new();
    for _ in 0..400 * 60 {
        let mut stage_event = None;
        run.frame(&mut |event| {
            if matches!(event.happening, Happening::Stage { .. }) {
                stage_event.get_or_insert(event);
            }
        });
        let world = run.world();
        let stage = run.world().status().stage;
        if let Some(event) = stage_event {
            scene.listen(event, world);
        }
        let mut outlines = world.screen().outlines.iter();
        let Some(outline) =
            outlines.find(|it| (17.0..18.0).contains(&it.distance_m) && !checked.contains(&(stage, it.kind)))
        else {
            continue;
        };
        checked.push((stage, outline.kind));

        let mut all = DrawList::default();
        scene.draw(world, Quality::Low, &mut all);
        assert_stands_out(outline, &all, &mut gpu, &format!("stage {stage}"));
    }
    let newcomers = Tuning::built_in().progression.stages.iter().flat_map(|stage| stage.newcomers.keys().copied());
    for kind in [Kind::Rock, Kind::Tree, Kind::Walker, Kind::Runner].into_iter().chain(newcomers) {
        assert!(checked.iter().any(|seen| seen.1 == kind), "{kind:?} never came");
    }
}

#[test]
fn the_weapon_stays_in_the_hand_to_the_last_frame_of_a_reload() {
    let mut run = run(RunConfig::new(Mode::Expedition, 1), PlayerKind::Novice);
    let mut late_frames = 0;
    while run.world().status().time_s < 200.0 && !run.is_over() {
        run.frame(&mut |_| {});
        let expedition = run.world().expedition().unwrap();
        let arms = expedition.arms();
        let reload_s = arms.load.traits(expedition.table()).reload_s;
        if arms.reloading_since_s.is_some_and(|at_s| run.world().screen().time_s - at_s > reload_s - 1e-6) {
            late_frames += 1;
            let list = list_of(run.world());
            let mut instances = (0..ModelId::VARIANTS.len()).flat_map(|model| list.instances(model));
            assert!(instances.all(|instance| glam::Vec3::from(instance.position).is_finite()));
        }
    }
    assert!(late_frames > 0);
}

#[test]
fn edited_shaders_take_effect_and_broken_ones_are_refused_by_file_and_line() {
    let folder = tempfile::tempdir().unwrap();
    let mut gpu = offscreen();
    let built_in = zr_shaders::Sources::built_in();
    for source in [&built_in.scene, &built_in.overlay] {
        let text = source.text();
        let lines: Vec<_> =
            (1..).zip(text.lines()).map(|(number, line)| (source.origin(number).unwrap().0, line)).collect();
        for file in lines.chunk_by(|a, b| a.0 == b.0) {
            let text: Vec<_> = file.iter().map(|line| line.1).collect();
            std::fs::write(folder.path().join(file[0].0), text.join("\n")).unwrap();
        }
    }
    let original = std::fs::read_to_string(folder.path().join("overlay.wgsl")).unwrap();
    let mut load = |from: &str, to: &str| {
        std::fs::write(folder.path().join("overlay.wgsl"), original.replace(from, to)).unwrap();
        let loaded = gpu.set_shaders(&zr_shaders::Sources::read(folder.path()).unwrap());
        let squares = Latch { squares: 1.0, square_levels: [1.0; 2], ..Latch::default() };
        let white = pixels(&mut gpu, &DrawList::default(), squares).iter().filter(|&&pixel| pixel == [255; 3]).count();
        (loaded.err().map(|error| error.to_string()).unwrap_or_default(), white)
    };
    // The first release's shaders had neither of these.
    let actor = folder.path().join("actor.wgsl");
    std::fs::write(&actor, std::fs::read_to_string(&actor).unwrap().replace("fn rigid_actor_vertex", "fn other"))
        .unwrap();
    assert_eq!(load("fn text_vertex", "fn other"), (String::new(), 2 * 32 * 32));
    assert_eq!(load("32.0", "4.0"), (String::new(), 2 * 4 * 4));
    for (from, to, cause) in [("32.0", "(", "overlay.wgsl, line 3: "), ("fn latch_vertex", "fn other", "latch_vertex")]
    {
        let (message, white) = load(from, to);
        assert!(message.contains(cause) && white == 2 * 4 * 4, "{message}");
    }
}

#[test]
fn scenery_drawn_ahead_gives_the_same_picture_and_is_drawn_again_if_it_has_moved() {
    let mut config = RunConfig::new(Mode::Classic, 1);
    // With no bob the view stays the same, and only the scenery tells the frames apart.
    config.options.calm = true;
    let mut run = run(config, PlayerKind::Blind);
    while !run.world().screen().outlines.iter().any(|outline| outline.distance_m < 10.0) {
        run.frame(&mut |_| {});
    }
    let earlier = list_of(run.world());
    run.frame(&mut |_| {});
    let world = run.world();
    let list = list_of(run.world());
    let mut turned = list.clone();
    turned.view_projection *= Mat4::from_rotation_y(0.1);
    let latch = latch(world, Some(world.screen().outlines[0].rects[0].centre()), true);
    for detail in [Quality::Low.detail(1.0), Quality::High.detail(0.7)] {
        let mut gpu = Offscreen::open(SIZE_PX, &content(), Default::default(), |_| detail).unwrap();
        let whole = pixels(&mut gpu, &list, latch);
        for (ahead, is_kept) in [(&list, true), (&earlier, false), (&turned, false)] {
            gpu.draw_ahead(ahead).unwrap();
            assert_eq!(gpu.draw(&list, UiFrame::default(), || latch).unwrap().was_drawn_ahead, is_kept);
            assert_eq!(differing(&whole, &gpu.picture().unwrap().pixels).count(), 0);
        }
    }
}

#[test]
fn shade_is_blended_over_the_scene_and_scaled_from_points_to_pixels() {
    let mut gpu = offscreen();
    let mut list = DrawList::default();
    list.atmosphere.fog = [0.0, 0.0, 0.8, 0.0];
    let mut ui = UiFrame { pixels_per_point: 2.0, ..UiFrame::default() };
    let rect = egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(10.0, 5.0));
    ui.shade.add_colored_rect(rect, egui::Color32::from_rgba_premultiplied(40, 0, 0, 51));
    gpu.draw(&list, ui, Latch::default).unwrap();
    let pixels = gpu.picture().unwrap().pixels;
    assert_eq!((pixels[0], pixels.iter().filter(|pixel| pixel[0] > 0).count()), ([40, 0, 163], 20 * 10));
}

#[test]
fn text_is_painted_as_egui_itself_paints_it() {
    use egui::epaint::{ClippedPrimitive, Mesh, Primitive};

    let mut gpu = offscreen();
    let mut ui = crate::ui::Ui::new();
    let [ours, eguis] = [false, true].map(|has_image| {
        let mut frame = ui.frame(SIZE_PX.map(|side| side as f32), |canvas| {
            canvas.title(canvas.screen.center(), egui::Align2::CENTER_TOP, "Noticed", 90.0, egui::Color32::YELLOW);
            let clipped = canvas.painter.with_clip_rect(canvas.screen.with_max_x(100.0));
            clipped.circle_filled(egui::pos2(100.0, 100.0), 60.0, egui::Color32::RED);
        });
        // Only egui paints a frame with an image, even an empty one.
        let primitive = Primitive::Mesh(Mesh::with_texture(egui::TextureId::User(0)));
        frame.primitives.extend(has_image.then_some(ClippedPrimitive { clip_rect: egui::Rect::ZERO, primitive }));
        gpu.draw(&DrawList::default(), frame, || Latch { squares: 1.0, square_levels: [1.0; 2], ..Latch::default() })
            .unwrap();
        gpu.picture().unwrap().pixels
    });
    assert!([[255, 255, 0], [255, 0, 0], [255; 3]].iter().all(|color| ours.contains(color)));
    assert!(ours.as_flattened().iter().zip(eguis.as_flattened()).all(|(a, b)| a.abs_diff(*b) <= 2));
}

#[test]
fn the_runner_shows_in_the_third_person_and_turns_its_head_only_where_notices_show() {
    for (mode, turns) in [(Mode::Classic, true), (Mode::NoEffects, false), (Mode::Night, true)] {
        let mut config = RunConfig::new(mode, 3);
        config.options.view = zr_rules::View::Third;
        config.seconds = Some(30.0);
        let mut run = run(config, PlayerKind::Expert);
        let mut widest_deg = 0.0_f32;
        while !run.is_over() {
            run.frame(&mut |_| {});
            let [head] = list_of(run.world()).instances(ModelId::HunterHead as usize)[..] else { panic!("no head") };
            let facing = glam::Quat::from_array(head.rotation) * glam::Vec3::Z;
            widest_deg = widest_deg.max(facing.angle_between(glam::Vec3::NEG_Z).to_degrees());
        }
        assert_eq!(widest_deg > 20.0, turns, "{mode}: {widest_deg}");
    }
}

#[test]
fn the_arm_ends_outside_the_view_throughout_a_swords_swing() {
    let holds_sword =
        |world: &World| world.expedition().unwrap().arms().load.weapon.kind == zr_rules::expedition::WeaponKind::Sword;
    let mut world = (1..)
        .map(|seed| World::new(RunConfig::new(Mode::Expedition, seed), Geometry::default()))
        .find(holds_sword)
        .unwrap();
    for frame in 0..40 {
        for input in [Input::Trigger(true), Input::Frame] {
            world.apply(Record { time_s: f64::from(frame) / 60.0, input }, &mut |_| {});
        }
        let list = list_of(&world);
        let [sleeve] = list.instances(ModelId::Sleeve as usize)[..] else { panic!("no sleeve") };
        let end = glam::Vec3::from(sleeve.position)
            + glam::Quat::from_array(sleeve.rotation) * glam::Vec3::Y * sleeve.scale[1];
        assert!((list.view_projection * end.extend(1.0)).w < 0.0);
    }
}

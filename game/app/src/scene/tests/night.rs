//! Night's things, and what the settings of comfort leave out of any mode.

use zr_shaders::Shape;

use super::*;

#[test]
fn in_every_scenery_nights_things_fill_their_outline_and_stand_out_by_brightness_alone() {
    let mut config = RunConfig::new(Mode::Night, 2);
    config.invulnerable = true;
    config.options.calm = true;
    let mut run = run(config, PlayerKind::Novice);
    let mut gpu = offscreen();
    let mut checked = Vec::<(usize, Kind)>::new();
    while run.world().status().stage < 9 {
        run.frame(&mut |_| {});
        let night = run.world().night().unwrap();
        let scenery = night.course().scenery(night.table());
        let is_due = |it: &&Outline| (0.5..0.55).contains(&it.urgency) && !it.noticed && it.kind != Kind::Heart;
        for outline in run.world().screen().outlines.iter().filter(is_due) {
            if !checked.contains(&(scenery, outline.kind)) {
                checked.push((scenery, outline.kind));
                assert_stands_out(outline, &list_of(run.world()), &mut gpu, &format!("scenery {scenery}"));
            }
        }
    }
    assert!(checked.len() > 45, "{checked:?}");
}

#[test]
fn no_particle_lies_over_a_living_thing() {
    for mode in [Mode::Survival, Mode::Expedition, Mode::Night] {
        let mut run = run(RunConfig::new(mode, 1), PlayerKind::Expert);
        let mut effects = Effects::default();
        let mut list = DrawList::default();
        let mut particles = 0;
        for _ in 0..60 * 60 {
            let mut events = Vec::new();
            run.frame(&mut |event| events.push(event));
            let world = run.world();
            let screen = world.screen();
            for event in events {
                effects.listen(event, world);
            }
            effects.draw(
                world,
                &mut Canvas::begin(&mut list, screen, mode_of(world).ground_view(&screen.camera), Quality::Low),
            );
            for sprite in list.sprites.iter().filter(|sprite| sprite.shape == Shape::Diamond as u32) {
                let position = glam::Vec3::from(sprite.position).as_dvec3() + glam::DVec3::Z * screen.camera.eye.z;
                let point = screen.camera.project(position).unwrap();
                assert!(screen.outlines.iter().all(|outline| outline.distance_px(point) > 0.0), "{mode}");
                particles += usize::from(!screen.outlines.is_empty());
            }
        }
        assert!(particles > 500, "{mode}: {particles}");
    }
}

#[test]
fn with_gore_off_nothing_is_blood_red() {
    let mut gpu = offscreen();
    let red_pixels = [true, false].map(|gore| {
        let mut config = RunConfig::new(Mode::Classic, 1);
        config.options.comfort.gore = gore;
        config.options.feedback = Feedback::None;
        let mut run = run(config, PlayerKind::Expert);
        let mut scene = Scene::default();
        let mut list = DrawList::default();
        let mut red = 0;
        for frame in 0..30 * 60 {
            let mut events = Vec::new();
            run.frame(&mut |event| events.push(event));
            for event in events {
                scene.listen(event, run.world());
            }
            if frame % 20 == 0
                && run
                    .world()
                    .things()
                    .any(|it| it.kind.is_enemy() && it.position.z > run.world().screen().camera.eye.z - 25.0)
            {
                scene.draw(run.world(), Quality::Low, &mut list);
                let is_blood = |[red, green, blue]: &[u8; 3]| *red > 100 && *green < red / 6 && *blue < red / 4;
                red += pixels(&mut gpu, &list, Latch::default()).iter().filter(|pixel| is_blood(pixel)).count();
            }
        }
        red
    });
    assert!(red_pixels[0] > 100 && red_pixels[1] == 0, "{red_pixels:?}");
}

use strum::VariantArray;
use zr_rules::{HeadPreset, Tuning, Wave};

use super::*;

fn curve(preset: HeadPreset) -> Vec<[f32; 6]> {
    let motion = preset.motion(Tuning::built_in());
    (0..1000).map(|index| motion.at(f64::from(index) / 100.0)).collect()
}

#[test]
fn each_preset_moves_exactly_its_axes_within_the_sliders_range() {
    let moved = ["------", "--z---", "x-z---", "x-z---", "x-z---", "x-zxyz", "xyzxyz"];
    for (&preset, moved) in HeadPreset::VARIANTS.iter().zip(moved) {
        for (axis, letter) in moved.chars().enumerate() {
            let peak = curve(preset).iter().map(|pose| pose[axis].abs()).fold(0.0, f32::max);
            assert_eq!(peak > 0.0, letter != '-', "{preset}, axis {axis}");
            assert!(peak <= Wave::AMPLITUDE_MAX);
        }
    }
}

#[test]
fn u_is_high_at_the_sides_n_low_and_infinity_level() {
    let at_the_side = |preset| curve(preset).into_iter().max_by(|a, b| a[0].total_cmp(&b[0])).unwrap()[2];
    assert!(at_the_side(HeadPreset::U) > 1.4 && at_the_side(HeadPreset::N) < -1.4);
    assert!(at_the_side(HeadPreset::Infinity).abs() < 0.1);
}

#[test]
fn realistic_has_boulics_figures_for_two_metres_a_second() {
    let vertical = HeadPreset::Realistic.motion(Tuning::built_in()).0[2];
    assert!((2.0 * vertical.amplitude - 7.0).abs() < 0.05 && (vertical.frequency_hz - 2.3).abs() < 0.05);
}

#[test]
fn calm_removes_bob_and_shake() {
    let poses = |calm| {
        let mut config = endless(Mode::Classic, 1);
        config.options.calm = calm;
        let mut run = Run::new(config);
        let mut poses = Vec::new();
        for _ in 0..1800 {
            run.frame();
            let camera = run.world.screen().camera;
            poses.push((camera.eye.x, camera.eye.y, camera.rotation));
        }
        assert!(run.world.status().hurt_at_s.is_some());
        poses.dedup();
        poses.len()
    };
    assert_eq!(poses(true), 1);
    assert!(poses(false) > 1000);
}

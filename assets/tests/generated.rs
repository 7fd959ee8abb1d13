//! Checks the generated sounds, models and animations.

use glam::{Vec3, Vec4};
use strum::VariantArray;
use zr_assets::{Clip, ModelId, Sound, Stem, TILE_LENGTH_M, poses};

fn decibels(amplitude: f32) -> f32 {
    20.0 * amplitude.log10()
}

#[test]
fn every_sound_is_audible_has_headroom_and_ends_without_a_click() {
    for sound in Sound::VARIANTS {
        let samples = sound.samples();
        let peak = samples.iter().fold(0.0, |peak: f32, sample| peak.max(sample.abs()));
        let rms = (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32).sqrt();
        let mean = samples.iter().sum::<f32>() / samples.len() as f32;
        assert!(decibels(peak) < -5.0, "{sound:?} peaks at {}", decibels(peak));
        assert!((-40.0..-14.0).contains(&decibels(rms)), "{sound:?} averages {}", decibels(rms));
        assert!(mean.abs() < 0.01, "{sound:?} is offset by {mean}");
        let next = if *sound == Sound::Ambience { samples[0] } else { 0.0 };
        assert!((samples[samples.len() - 1] - next).abs() < 0.01, "{sound:?}");
    }
}

#[test]
fn the_stems_are_equally_long_loop_without_a_seam_and_do_not_clip_together() {
    let stems: Vec<_> = Stem::VARIANTS.iter().map(|stem| stem.samples()).collect();
    for (stem, samples) in Stem::VARIANTS.iter().zip(&stems) {
        let rms = (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32).sqrt();
        assert!(samples.len() == stems[0].len() && decibels(rms) > -40.0, "{stem:?}");
        assert!((samples[samples.len() - 1] - samples[0]).abs() < 0.02, "{stem:?}");
    }
    assert!((0..stems[0].len()).all(|index| stems.iter().map(|stem| stem[index]).sum::<f32>().abs() < 0.8));
}

#[test]
fn every_model_is_a_few_hundred_whole_triangles() {
    for id in ModelId::VARIANTS {
        let vertices = id.build().vertices;
        assert!(vertices.len().is_multiple_of(3) && (24..2000).contains(&vertices.len()), "{id:?}: {}", vertices.len());
        assert!(vertices.iter().all(|vertex| Vec3::from(vertex.position).is_finite()), "{id:?}");
    }
}

#[test]
fn any_two_ground_tiles_join() {
    let edge = |id: ModelId, z: f32| {
        let points = id.build().vertices.into_iter().map(|vertex| Vec3::from(vertex.position) - Vec3::Z * z);
        let mut near: Vec<_> = points
            .filter(|point| point.z.abs() < 0.6)
            .map(|point| (point * 1e3).round().as_ivec3().to_array())
            .collect();
        near.sort_unstable();
        near.dedup();
        near
    };
    assert!(edge(ModelId::GroundA, 0.0).len() > 10);
    for id in [ModelId::GroundA, ModelId::GroundB, ModelId::GroundC] {
        assert_eq!(edge(id, -TILE_LENGTH_M), edge(ModelId::GroundA, 0.0));
        assert_eq!(edge(id, 0.0), edge(ModelId::GroundA, 0.0));
    }
}

fn posed(clip: Clip, progress: f32) -> Vec<Vec3> {
    let poses = poses();
    let place = |vertex: zr_shaders::Vertex| {
        let first = 3 * (clip.row(progress) as usize * poses.joints as usize + usize::from(vertex.joint));
        Vec3::from_array(
            [0, 1, 2].map(|row| Vec4::from(poses.texels[first + row]).dot(Vec3::from(vertex.position).extend(1.0))),
        )
    };
    ModelId::Clerk.build().vertices.into_iter().map(place).collect()
}

#[test]
fn gaits_move_and_loop() {
    let furthest = |a: Vec<Vec3>, b: Vec<Vec3>| a.into_iter().zip(b).map(|(a, b)| a.distance(b)).fold(0.0, f32::max);
    for clip in [Clip::Walk, Clip::Limp, Clip::Run, Clip::Crawl, Clip::Attack] {
        assert!(furthest(posed(clip, 0.25), posed(clip, 0.75)) > 0.3, "{clip:?}");
        assert!(furthest(posed(clip, 0.0), posed(clip, 1.0)) < 1e-3, "{clip:?}");
    }
}

#[test]
fn every_death_starts_standing_and_ends_on_the_ground() {
    let height = |clip, progress| posed(clip, progress).into_iter().map(|point| point.y).fold(0.0, f32::max);
    for clip in Clip::DEATHS {
        assert!(height(clip, 0.0) > 1.6 && height(clip, 1.0) < 0.7, "{clip:?}");
    }
}

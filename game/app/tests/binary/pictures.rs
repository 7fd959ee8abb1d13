//! The commands that draw offscreen: `screenshot` and `bench`.

use serde_json::Value;

use crate::support::{events_in, output_of, temp_folder, zombie_runner};

/// Empty for whichever back end the game picks.
const BACK_ENDS: &[&str] = if cfg!(target_os = "linux") { &["vulkan", "gl"] } else { &[""] };

fn screenshot(back_end: &str, arguments: &str) -> Vec<[u8; 3]> {
    let folder = temp_folder();
    let mut command = zombie_runner(&folder, &format!("screenshot --window 960x540 --out it.png {arguments}"));
    output_of(command.envs((!back_end.is_empty()).then_some(("WGPU_BACKEND", back_end))));
    let file = std::io::BufReader::new(std::fs::File::open(folder.path().join("it.png")).unwrap());
    let mut bytes = vec![0; 960 * 540 * 3];
    png::Decoder::new(file).read_info().unwrap().next_frame(&mut bytes).unwrap();
    bytes.as_chunks().0.to_vec()
}

/// How many pixels around the end of the path are pale and warm (as fireflies are too), purple, and light blue.
fn materials(picture: &[[u8; 3]]) -> [usize; 3] {
    let around = || (205..290).flat_map(|y| (430..530).map(move |x| picture[y * 960 + x].map(i32::from)));
    [
        around().filter(|&[red, green, blue]| green > 130 && red > green && green > blue).count(),
        around().filter(|&[red, green, blue]| blue > 170 && blue > red && red > green + 40).count(),
        around().filter(|&[red, green, blue]| blue > 170 && green > red + 30).count(),
    ]
}

fn mean_difference(a: &[[u8; 3]], b: &[[u8; 3]]) -> f64 {
    let differences = a.as_flattened().iter().zip(b.as_flattened()).map(|(a, b)| f64::from(a.abs_diff(*b)));
    differences.sum::<f64>() / (3 * a.len()) as f64
}

#[test]
fn a_rock_is_plain_then_purple_wireframe_then_light_blue_on_every_back_end() {
    // The first seed whose first thing is a rock with nothing near it.
    let (seed, events) = (1..)
        .map(|seed| {
            (
                seed,
                events_in(&output_of(&mut zombie_runner(
                    &temp_folder(),
                    &format!("simulate --seconds 9 --seed {seed}"),
                ))),
            )
        })
        .find(|(_, events)| {
            let spawns: Vec<_> = events.iter().filter(|event| event["event"] == "spawn").collect();
            spawns.len() > 1
                && spawns[0]["kind"] == "rock"
                && spawns[0]["tile"] == 9
                && spawns[1]["tile"].as_u64() > Some(13)
        })
        .unwrap();
    let noticed_s = events.iter().find(|event| event["event"] == "noticed").unwrap()["t"].as_f64().unwrap();
    for back_end in BACK_ENDS {
        let shown = |flags: &str, seconds: f64| {
            materials(&screenshot(
                back_end,
                &format!("--quality low --overlay none --seed {seed} --seconds {seconds} {flags}"),
            ))
        };
        assert!(matches!(shown("--player blind", noticed_s), [(300..), 0, 0]), "plain on {back_end}");
        assert!(matches!(shown("", noticed_s - 0.15), [0..20, (100..), 0]), "wireframe on {back_end}");
        assert!(matches!(shown("", noticed_s + 0.6), [0..20, 0, (300..)]), "noticed on {back_end}");
        assert!(matches!(shown("--mode no-effects", noticed_s + 0.6), [(300..), 0, 0]), "no effects on {back_end}");
    }
}

#[test]
fn every_back_end_draws_the_same_forest_and_high_quality_adds_to_it() {
    let shots = |flags: &str| {
        BACK_ENDS.iter().map(|back_end| screenshot(back_end, &format!("--seconds 3 {flags}"))).collect::<Vec<_>>()
    };
    let low = shots("--quality low");
    let high = shots("--quality high");
    for pictures in [&low, &high] {
        assert!(pictures.iter().all(|picture| mean_difference(picture, &pictures[0]) < 1.5));
    }
    assert!((2.0..20.0).contains(&mean_difference(&low[0], &high[0])));
}

#[test]
fn a_lower_render_scale_softens_the_scene_and_leaves_the_text_alone() {
    for back_end in BACK_ENDS {
        let [full, quarter] = ["1", "0.25"].map(|scale| {
            screenshot(back_end, &format!("--seconds 3 --quality low --overlay menu --render-scale {scale}"))
        });
        let lettering = |picture: &[[u8; 3]]| {
            (0..picture.len())
                .filter(|&index| index % 960 < 300 && picture[index] == [0xf2, 0xea, 0xd8])
                .collect::<Vec<_>>()
        };
        assert!(lettering(&full).len() > 500 && lettering(&full) == lettering(&quarter));
        assert!((0.3..6.0).contains(&mean_difference(&full, &quarter)));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn without_vulkan_gl_is_used_and_with_neither_the_cure_is_named() {
    let folder = temp_folder();
    let mut command = zombie_runner(&folder, "bench --window 64x64 --seconds 0.6");
    command.env_remove("WGPU_BACKEND").env("VK_ICD_FILENAMES", "none.json").env("VK_DRIVER_FILES", "none.json");
    assert!(output_of(&mut command).contains("on Gl"));
    let output = command.env("WGPU_BACKEND", "vulkan").output().unwrap();
    assert!(output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains("graphics driver"));
}

#[test]
fn bench_times_a_fixed_journal_and_compares_it_with_an_earlier_result() {
    let folder = temp_folder();
    let bench =
        |more: &str| output_of(&mut zombie_runner(&folder, &format!("bench --window 64x64 --seconds 1 {more}")));
    let printed = bench("--quality high --json");
    let first: Value = printed.parse().unwrap();
    assert_eq!(first["frame_ms"]["n"], 31);
    assert!(
        first["gpu_ms"]["p50"].as_f64() > Some(0.0)
            && first["gpu_ms"]["p50"].as_f64() < first["frame_ms"]["p50"].as_f64()
    );

    // As PowerShell saves it.
    let utf_16 = format!("\u{feff}{printed}\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    std::fs::write(folder.path().join("first.json"), utf_16).unwrap();
    let second: Value = bench("--quality high --crowd 10 --compare first.json --json").parse().unwrap();
    let frame_ms = |result: &Value| result["frame_ms"]["p50"].as_f64().unwrap();
    let ratio = second["over_earlier"]["frame_ms"]["p50"].as_f64().unwrap();
    assert!((ratio - frame_ms(&second) / frame_ms(&first)).abs() < 0.006);
    assert_eq!(second["earlier_setup"], serde_json::json!({ "crowd": 1 }));
    assert!(second["triangles_max"].as_u64() > first["triangles_max"].as_u64().map(|triangles| 3 * triangles));
    assert!(bench("--quality low --compare first.json").contains("low   (earlier: high)"));
}

/// A script stands in for ffmpeg. It keeps its arguments and its input.
#[cfg(unix)]
#[test]
fn a_video_is_piped_to_ffmpeg_with_its_name_as_a_file() {
    use std::os::unix::fs::PermissionsExt;

    let folder = temp_folder();
    output_of(&mut zombie_runner(&folder, "simulate --view third --seconds 2 --record run"));
    let replay = |flags: &str| {
        let mut command = zombie_runner(&folder, &format!("replay run --window 129x72 --quality low {flags}"));
        command.env("PATH", folder.path());
        command
    };
    let error_of = |flags| String::from_utf8(replay(flags).output().unwrap().stderr).unwrap();
    assert!(error_of("--video a.mp4").contains("needs the program ffmpeg"));
    let script = folder.path().join("ffmpeg");
    std::fs::write(&script, "#!/bin/sh\necho \"$@\" >arguments\n/bin/cat >frames\n").unwrap();
    std::fs::set_permissions(&script, PermissionsExt::from_mode(0o755)).unwrap();
    output_of(&mut replay("--video udp:a.mp4 --from 1.5"));
    let frames = std::fs::read(folder.path().join("frames")).unwrap();
    let frames: Vec<_> = frames.chunks(128 * 72 * 3).collect();
    assert!(frames.len() == 15 && frames[0] != frames[14] && frames[14].len() == frames[0].len());
    let arguments = std::fs::read_to_string(folder.path().join("arguments")).unwrap();
    assert!(arguments.contains("128x72") && arguments.trim().ends_with(" file:udp:a.mp4"), "{arguments}");
    assert!(
        error_of("--video frames").contains("nothing is overwritten")
            && error_of("--video b.mp4 --from 3").contains("2.00 s")
    );
}

//! `bench`: plays a fixed journal offscreen and times each part of its frames.

mod report;

use std::io::{self, Write};
use std::time::Instant;

use anyhow::{Result, ensure};
use zr_lab::recording::Workload;
use zr_profiling::Spread;
use zr_render::FrameStats;
use zr_shaders::Latch;

use self::report::{Report, Setup};
use super::offscreen::OffscreenGame;
use crate::cli::{BenchArgs, HOUR_S, Overlay};
use crate::scene::Scene;

/// A driver compiles and allocates during the first frames, so they are left out.
const WARM_UP_FRAMES: usize = 30;

/// When each part of one frame ended, from the frame's start, and what the frame drew.
struct Frame {
    predicted_ms: f64,
    drawn_ahead_ms: f64,
    stepped_ms: f64,
    listed_ms: f64,
    laid_out_ms: f64,
    encoded_ms: f64,
    finished_ms: f64,
    stats: FrameStats,
}

pub fn run(args: &BenchArgs) -> Result<()> {
    let earlier = args.compare.as_deref().map(Report::read).transpose()?;
    let mut config = args.run.config(1, Some(30.0));
    ensure!(config.seconds <= Some(HOUR_S), "bench plays at most {HOUR_S} seconds");
    config.invulnerable |= args.crowd > 1;
    let player = args.run.player_or_expert();
    let mut game = OffscreenGame::open(args.picture, true)?;
    let workload = Workload::of(config.clone(), player, game.geometry(), args.crowd);
    ensure!(workload.frames().count() > WARM_UP_FRAMES, "the run is too short to time; raise --seconds");

    game.scene = Scene::crowded(args.crowd);
    let frames = &play(&workload, &mut game)?[WARM_UP_FRAMES..];
    let setup = Setup {
        adapter: game.gpu.gpu().name(),
        window: format!("{}x{}", game.size_px[0], game.size_px[1]),
        quality: game.quality,
        render_scale: args.picture.render_scale.unwrap_or(1.0),
        journal: format!("{}, seed {}, {player}, {} frames", config.mode, config.seed, frames.len()),
        crowd: args.crowd,
    };
    let mut report = summarise(frames, setup);
    report.earlier = earlier.map(Box::new);
    Ok(writeln!(io::stdout(), "{}", if args.json { report.json()? } else { report.to_string() })?)
}

fn play(workload: &Workload, game: &mut OffscreenGame) -> Result<Vec<Frame>> {
    let mut world = workload.world();
    let mut events = Vec::new();
    let mut frames = Vec::new();
    for records in workload.frames() {
        let start = Instant::now();
        let lap = || start.elapsed().as_secs_f64() * 1e3;
        let time_s = records.last().map_or(0.0, |frame| frame.time_s);
        game.scene.predict(&world, time_s, game.quality, &mut game.list);
        let predicted_ms = lap();
        game.gpu.draw_ahead(&game.list)?;
        let drawn_ahead_ms = lap();
        {
            zr_profiling::zone!("run: step");
            for &record in records {
                world.apply(record, &mut |event| events.push(event));
            }
            game.scene.note_input(records);
            game.listen(&mut events, &world);
        }
        let stepped_ms = lap();
        game.build_list(&world);
        let listed_ms = lap();
        let ui = game.lay_out(&world, Overlay::Hud);
        let laid_out_ms = lap();
        let mut encoded_ms = 0.0;
        let stats = game.gpu.draw(&game.list, ui, || {
            encoded_ms = lap();
            Latch::default()
        })?;
        let finished_ms = lap();
        frames.push(Frame {
            predicted_ms,
            drawn_ahead_ms,
            stepped_ms,
            listed_ms,
            laid_out_ms,
            encoded_ms,
            finished_ms,
            stats,
        });
        zr_profiling::frame_mark();
    }
    Ok(frames)
}

fn summarise(frames: &[Frame], setup: Setup) -> Report {
    let times = |of: fn(&Frame) -> f64| Spread::of(frames.iter().map(of));
    let max = |of: fn(&FrameStats) -> usize| frames.iter().map(|frame| of(&frame.stats)).max().unwrap_or(0);
    Report {
        version: report::VERSION,
        setup,
        foresee_ms: times(|frame| frame.predicted_ms),
        scenery_ahead_ms: times(|frame| frame.drawn_ahead_ms - frame.predicted_ms),
        step_ms: times(|frame| frame.stepped_ms - frame.drawn_ahead_ms),
        draw_list_ms: times(|frame| frame.listed_ms - frame.stepped_ms),
        step_and_draw_list_ms: times(|frame| frame.listed_ms - frame.drawn_ahead_ms),
        text_ms: times(|frame| frame.laid_out_ms - frame.listed_ms),
        encode_ms: times(|frame| frame.encoded_ms - frame.laid_out_ms),
        processor_ms: times(|frame| frame.predicted_ms + frame.encoded_ms - frame.drawn_ahead_ms),
        gpu_ms: Spread::of(frames.iter().filter_map(|frame| Some(frame.stats.gpu_s? * 1e3))),
        submit_and_wait_ms: times(|frame| frame.finished_ms - frame.encoded_ms),
        frame_ms: times(|frame| frame.finished_ms),
        draw_calls_max: max(|stats| stats.draw_calls),
        instances_max: max(|stats| stats.instances),
        triangles_max: max(|stats| stats.triangles),
        frames_drawn_whole: frames.iter().filter(|frame| !frame.stats.was_drawn_ahead).count(),
        frames_turned: frames.iter().filter(|frame| frame.stats.was_turned).count(),
        earlier: None,
    }
}

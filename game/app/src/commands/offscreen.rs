//! `screenshot` and `benchmark`: the game's own frames, with no window. Saved settings play no part.

use std::io::{self, Write};
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result};
use zr_gaze::Geometry;
use zr_lab::Headless;
use zr_render::{DrawList, FrameStats, Offscreen};
use zr_shaders::Latch;

use crate::cli::{Overlay, PictureArgs, RunArgs};
use crate::scene::{self, Quality, Scene};
use crate::store::{Scores, Settings};
use crate::ui::{Facts, Hud, Menus, Page, Ui};

/// The first frames compile a software rasteriser's code, and are left out of the figures.
const WARM_UP_FRAMES: usize = 10;

struct Studio {
    run: Headless,
    scene: Scene,
    hud: Hud,
    ui: Ui,
    list: DrawList,
    gpu: Offscreen,
    size_px: [u32; 2],
    quality: Quality,
}

impl Studio {
    fn open(args: &RunArgs, picture: PictureArgs, default_seconds: f64) -> Result<Self> {
        let size_px = picture.window.unwrap_or(Settings::default().display.window);
        let quality = |gpu: &zr_render::Gpu| picture.quality.unwrap_or(Quality::for_adapter(gpu.class()));
        let gpu = Offscreen::open(size_px, &scene::content(), |gpu| {
            quality(gpu).detail(picture.render_scale.unwrap_or(1.0) as f32)
        })?;
        let run = super::headless(args, default_seconds, Geometry::full_screen(size_px.map(|side| side as f32)));
        let (scene, hud, list) = Default::default();
        Ok(Self { run, scene, hud, ui: Ui::new(), list, quality: quality(gpu.gpu()), gpu, size_px })
    }

    fn step(&mut self) {
        let mut events = Vec::new();
        self.run.frame(&mut |event| events.push(event));
        for event in events {
            self.scene.listen(event, self.run.world());
            self.hud.listen(event, self.run.world());
        }
    }

    fn draw(&mut self, overlay: Overlay) -> Result<FrameStats> {
        let (world, mut settings) = (self.run.world(), Settings::default());
        self.scene.draw(world, self.quality, &mut self.list);
        let ui = self.ui.frame(self.size_px, |pen| match overlay {
            Overlay::Hud => {
                self.hud.draw_wounds(pen, world);
                self.hud.draw(pen, world, &settings, false);
            }
            Overlay::Menu => drop(Menus::at(Page::Main).draw(
                pen,
                &Default::default(),
                &mut settings,
                &Facts::new(&Scores::default()),
            )),
            Overlay::None => {}
        });
        Ok(self.gpu.draw(&self.list, ui, Latch::default())?)
    }
}

pub fn screenshot(args: &RunArgs, picture: PictureArgs, out: &Path, overlay: Overlay) -> Result<()> {
    let mut studio = Studio::open(args, picture, 20.0)?;
    while !studio.run.is_over() {
        studio.step();
    }
    studio.draw(overlay)?;
    let mut png = Vec::new();
    studio.gpu.picture()?.write_png(&mut png)?;
    std::fs::write(out, png).with_context(|| format!("cannot write {}", out.display()))?;
    eprintln!("Saved {}, drawn by {}.", out.display(), studio.gpu.gpu().name());
    Ok(())
}

pub fn benchmark(args: &RunArgs, picture: PictureArgs) -> Result<()> {
    let mut studio = Studio::open(args, picture, 30.0)?;
    let (mut times_ms, mut most) = (Vec::new(), (0, 0));
    while !studio.run.is_over() {
        let start = Instant::now();
        studio.step();
        let stats = studio.draw(Overlay::Hud)?;
        times_ms.push(start.elapsed().as_secs_f64() * 1e3);
        most = (most.0.max(stats.draw_calls), most.1.max(stats.triangles));
        zr_profiling::frame_mark();
    }
    let times_ms = times_ms
        .get_mut(WARM_UP_FRAMES..)
        .filter(|times| !times.is_empty())
        .context("the run was too short to time; raise --seconds")?;
    times_ms.sort_by(f64::total_cmp);
    let percentile = |percent: usize| (times_ms[(times_ms.len() - 1) * percent / 100] * 100.0).round() / 100.0;
    let report = serde_json::json!({
        "adapter": studio.gpu.gpu().name(),
        "quality": studio.quality,
        "window": studio.size_px,
        "frames": times_ms.len(),
        "frame_ms": { "p50": percentile(50), "p95": percentile(95), "p99": percentile(99) },
        "draw_calls_max": most.0,
        "triangles_max": most.1,
    });
    Ok(writeln!(io::stdout(), "{report}")?)
}

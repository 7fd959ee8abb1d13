//! Draws a recording with no window, and pipes its frames to `ffmpeg`.

use std::ffi::OsString;
use std::io::{ErrorKind, Write};
use std::ops::Range;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, anyhow, ensure};
use indicatif::ProgressBar;
use zr_lab::recording::Recording;
use zr_render::DrawList;

use super::moment::Moment;
use crate::cli::PictureArgs;
use crate::offscreen::open_offscreen;
use crate::settings::LayeredSettings;
use crate::ui::{Ui, draw_time_stamp};

const FRAMES_PER_S: f64 = 30.0;
const DEFAULT_HEIGHT_MAX_PX: f32 = 720.0;

/// `span_s` is in game time.
pub fn write_video(recording: &Recording, span_s: Range<f64>, mut picture: PictureArgs, out: &Path) -> Result<()> {
    ensure!(!out.exists(), "{} is there already, and nothing is overwritten; choose another name", out.display());
    let recorded_px = recording.header().geometry.window_px;
    let scale = (DEFAULT_HEIGHT_MAX_PX / recorded_px[1]).min(1.0);
    // Most codecs take only even sizes.
    let size_px = picture.window.unwrap_or(recorded_px.map(|side| (side * scale) as u32)).map(|side| side.max(2) & !1);
    picture.window = Some(size_px);
    let settings = LayeredSettings::of_picture(picture);
    let mut gpu = open_offscreen(&settings, false)?;
    let quality = settings.quality(gpu.gpu().class());
    let window_px = size_px.map(|side| side as f32);
    let (mut moment, mut list, mut ui) = (Moment::first(recording)?, DrawList::default(), Ui::new());

    let frames = ((span_s.end - span_s.start) * FRAMES_PER_S).ceil() as u64;
    let bar = ProgressBar::new(frames);
    let mut encoder = start_ffmpeg(size_px, out)?;
    let mut pipe = encoder.stdin.take().context("ffmpeg takes no input")?;
    let drawn = (0..frames).try_for_each(|frame| -> Result<()> {
        moment.advance(span_s.start + frame as f64 / FRAMES_PER_S)?;
        moment.draw_scene(window_px, quality, &mut list);
        let overlay = ui.frame(window_px, |canvas| {
            moment.draw_overlay(canvas, window_px, settings.effective());
            draw_time_stamp(canvas, moment.time_s(), recording.header().is_simulated());
        });
        gpu.draw(&list, overlay, || moment.latch())?;
        bar.inc(1);
        Ok(pipe.write_all(gpu.picture()?.pixels.as_flattened())?)
    });
    drop(pipe);
    bar.finish_and_clear();
    // A broken pipe is only the sign of ffmpeg's own failure, so that comes first.
    let is_encoded = encoder.wait()?.success();
    let written =
        if is_encoded { drawn } else { Err(anyhow!("ffmpeg could not write {}; its reason is above", out.display())) };
    written.inspect(|()| eprintln!("Saved {}.", out.display())).inspect_err(|_| _ = std::fs::remove_file(out))
}

/// The file's ending decides the format.
fn start_ffmpeg([width, height]: [u32; 2], out: &Path) -> Result<Child> {
    let mut command = Command::new("ffmpeg");
    command.args(["-loglevel", "error", "-n", "-f", "rawvideo", "-pixel_format", "rgb24"]);
    command.args(["-video_size", &format!("{width}x{height}"), "-framerate", &FRAMES_PER_S.to_string(), "-i", "-"]);
    if out.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("gif")) {
        command.args(["-vf", "fps=15,split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none"]);
    } else {
        command.args(["-pix_fmt", "yuv420p"]);
    }
    // Without the prefix, ffmpeg would take a name like `udp:x` for an address, and one like `-y` for a flag.
    let mut file = OsString::from("file:");
    file.push(out);
    command.arg(file).stdin(Stdio::piped()).spawn().map_err(|error| match error.kind() {
        ErrorKind::NotFound => anyhow!("--video needs the program ffmpeg, which is not on the PATH; install it first"),
        _ => anyhow!("ffmpeg could not be started: {error}"),
    })
}

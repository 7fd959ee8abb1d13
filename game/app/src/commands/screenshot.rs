//! `screenshot`: the last frame of a simulated run.

use std::path::Path;

use anyhow::{Context, Result};
use zr_shaders::Latch;

use super::simulate::headless;
use super::studio::Studio;
use crate::cli::{Overlay, PictureArgs, RunArgs};

pub fn run(args: &RunArgs, picture: PictureArgs, out: &Path, overlay: Overlay) -> Result<()> {
    let mut studio = Studio::open(picture, false)?;
    let mut run = headless(args, 20.0, studio.geometry());
    let mut events = Vec::new();
    while !run.is_over() {
        run.frame(&mut |event| events.push(event));
        studio.listen(&mut events, run.world());
    }
    studio.build_list(run.world());
    let ui = studio.lay_out(run.world(), overlay);
    studio.gpu.draw(&studio.list, ui, Latch::default)?;
    let mut png = Vec::new();
    studio.gpu.picture()?.write_png(&mut png)?;
    std::fs::write(out, png).with_context(|| format!("cannot write {}", out.display()))?;
    eprintln!("Saved {}, drawn by {}.", out.display(), studio.gpu.gpu().name());
    Ok(())
}

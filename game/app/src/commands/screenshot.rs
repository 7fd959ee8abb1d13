//! `screenshot`: the last frame of a simulated run.

use std::path::Path;

use anyhow::{Context, Result};
use zr_shaders::Latch;

use super::offscreen::OffscreenGame;
use super::simulate::headless;
use crate::cli::{Overlay, PictureArgs, RunArgs};

pub fn run(args: &RunArgs, picture: PictureArgs, out: &Path, overlay: Overlay) -> Result<()> {
    let mut game = OffscreenGame::open(picture, false)?;
    let mut run = headless(args, 20.0, game.geometry());
    let mut events = Vec::new();
    while !run.is_over() {
        run.frame(&mut |event| events.push(event));
        game.listen(&mut events, run.world());
    }
    game.build_list(run.world());
    let ui = game.lay_out(run.world(), overlay);
    game.gpu.draw(&game.list, ui, Latch::default)?;
    let mut png = Vec::new();
    game.gpu.picture()?.write_png(&mut png)?;
    std::fs::write(out, png).with_context(|| format!("cannot write {}", out.display()))?;
    eprintln!("Saved {}, drawn by {}.", out.display(), game.gpu.gpu().name());
    Ok(())
}

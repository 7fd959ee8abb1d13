//! Zombie Runner's commands, screens and settings, and the world's picture and sound. It is a library only so
//! that the benchmarks can reach it: nothing here is a stable interface.

mod cli;
mod commands;
mod console;
mod game;
mod replay;
#[doc(hidden)]
pub mod scene;
mod shader_folder;
mod shell;
mod sound;
mod store;
mod ui;
mod viewer;
mod window;

#[doc(hidden)]
pub fn run() -> anyhow::Result<()> {
    commands::run(clap::Parser::parse())
}

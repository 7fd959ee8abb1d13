//! Zombie Runner's commands, screens and settings, and the world's picture and sound. It is a library only so
//! that the benchmarks can reach it: nothing here is a stable interface.

mod cli;
mod commands;
mod controls;
mod experimenter;
mod game;
mod offscreen;
mod replay;
mod run;
#[doc(hidden)]
pub mod scene;
mod screens;
mod settings;
mod sound;
mod store;
mod ui;
mod window;

#[doc(hidden)]
pub fn run() -> anyhow::Result<()> {
    commands::run(clap::Parser::parse())
}

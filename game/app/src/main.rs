//! Zombie Runner's one binary.

use std::io::ErrorKind;
use std::process::ExitCode;

zr_profiling::track_allocations!();

fn main() -> ExitCode {
    zr_profiling::start();
    zr_profiling::name_thread("frame");
    match zombie_runner::run() {
        Ok(()) => ExitCode::SUCCESS,
        // A reader such as `head` that has seen enough is no failure.
        Err(error)
            if error.downcast_ref().is_some_and(|error: &std::io::Error| error.kind() == ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

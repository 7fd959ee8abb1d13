//! What the tests of the binary share.

use std::process::Command;

use serde_json::Value;

/// A command for the game with no display. `folder` is its working directory, and holds its settings.
pub fn zombie_runner(folder: &tempfile::TempDir, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_zombie-runner"));
    command.args(arguments.split_whitespace()).current_dir(folder);
    command.env("XDG_CONFIG_HOME", folder.path()).env("XDG_RUNTIME_DIR", folder.path());
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    command
}

pub fn temp_folder() -> tempfile::TempDir {
    tempfile::tempdir().unwrap()
}

/// The standard output of a command that must succeed.
#[track_caller]
pub fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Parses an event log. A line that is still being written is left out.
pub fn events_in(log: &str) -> Vec<Value> {
    log.split_inclusive('\n')
        .filter(|line| line.ends_with('\n'))
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

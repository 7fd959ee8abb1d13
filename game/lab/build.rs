//! Tells the crate which commit it is built from, for the headers of recordings.

use std::process::Command;

fn git(arguments: &[&str]) -> Option<String> {
    let output = Command::new("git").args(arguments).output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

fn main() {
    // A packaged copy may lie inside some other repository.
    let is_ours = git(&["ls-files", "--error-unmatch", "build.rs"]).is_some();
    let commit = git(&["rev-parse", "--short=10", "HEAD"]).filter(|_| is_ours);
    let moves_of_head =
        git(&["rev-parse", "--git-path", "logs/HEAD"]).filter(|path| std::path::Path::new(path).exists());
    println!("cargo::rustc-env=ZR_COMMIT={}", commit.unwrap_or_default());
    println!("cargo::rerun-if-changed={}", moves_of_head.unwrap_or("build.rs".into()));
}

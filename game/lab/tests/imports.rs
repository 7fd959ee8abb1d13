//! The parts of the crate import from one another in one direction only.

use std::fs;
use std::path::{Path, PathBuf};

/// Each may import only from those before it.
const PARTS: [&str; 5] = ["files", "recording", "study", "analysis", "training"];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

#[test]
fn no_part_imports_from_a_later_one() {
    for (index, part) in PARTS.iter().enumerate() {
        for path in sources(&Path::new("src").join(part)) {
            let text = fs::read_to_string(&path).unwrap();
            for later in &PARTS[index + 1..] {
                assert!(!text.contains(&format!("crate::{later}")), "{} imports from {later}", path.display());
            }
        }
    }
}

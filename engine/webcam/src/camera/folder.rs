//! A folder's pictures in turn, as a camera.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use zr_gaze::monotonic_clock_s;

use super::fault::CameraFault;
use super::frame::{Camera, Content, Frame};

const INTERVAL: Duration = Duration::from_micros(33_333);

pub(super) struct Folder {
    path: PathBuf,
    /// What is left of this pass, last first. The folder is listed again for each.
    to_come: Vec<PathBuf>,
    due: Instant,
}

impl Folder {
    pub(super) fn new(path: &Path) -> Self {
        Self { path: path.to_owned(), to_come: Vec::new(), due: Instant::now() }
    }

    fn next_file(&mut self) -> Result<PathBuf, String> {
        if self.to_come.is_empty() {
            let entries = self.path.read_dir().map_err(|error| error.to_string())?;
            self.to_come = entries.flatten().map(|entry| entry.path()).filter(|path| is_picture(path)).collect();
            self.to_come.sort_by_cached_key(|path| std::cmp::Reverse(place_in_order(path)));
        }
        self.to_come.pop().ok_or_else(|| "it holds no JPEG or PNG picture".into())
    }
}

/// A name that starts with a full stop is one of the system's hidden files.
fn is_picture(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    !name.starts_with('.') && [".jpg", ".jpeg", ".png"].iter().any(|ending| name.ends_with(ending))
}

/// By name, and a number at its end counts by its value, so that `9` comes before `10`.
fn place_in_order(path: &Path) -> (String, usize, PathBuf) {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    (stem.trim_end_matches(|letter: char| letter.is_ascii_digit()).into(), stem.len(), path.to_owned())
}

impl Camera for Folder {
    fn name(&self) -> String {
        "A simulated camera".into()
    }

    fn next_frame(&mut self) -> Result<Frame, CameraFault> {
        std::thread::sleep(self.due.saturating_duration_since(Instant::now()));
        self.due = (self.due + INTERVAL).max(Instant::now());
        let file = self.next_file();
        let file = file.map_err(|cause| CameraFault::BadPictures(format!("{}: {cause}", self.path.display())))?;
        Ok(Frame { content: Content::File(file), captured_s: monotonic_clock_s() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pictures_come_in_the_order_of_their_numbers_and_then_again() {
        let folder = tempfile::tempdir().unwrap();
        let mut camera = Folder::new(folder.path());
        assert!(camera.next_frame().err().unwrap().to_string().ends_with(": it holds no JPEG or PNG picture."));
        for name in ["f10.png", "f9.JPG", "g.jpeg", "notes.txt", "._f9.jpg"] {
            std::fs::write(folder.path().join(name), "").unwrap();
        }
        let files = [(); 4].map(|()| camera.next_file().unwrap());
        assert_eq!(files, ["f9.JPG", "f10.png", "g.jpeg", "f9.JPG"].map(|name| folder.path().join(name)));
    }
}

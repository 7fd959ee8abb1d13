//! `gaze webcam-check`: fits gaze to some pictures of a face, and prints where it looks in others.

use std::io;
use std::path::Path;

use anyhow::{Context, Result};
use zr_lab::analysis::ListedPicture;
use zr_webcam::{Examples, FaceFinder, Features, Models, Picture};

use crate::store::users_models_folder;

pub fn run(manifest: &Path) -> Result<()> {
    let pictures = ListedPicture::read_all(manifest)?;
    let mut finder = FaceFinder::new(Models::read(&users_models_folder())?);

    let mut examples = Examples::default();
    let mut tests = Vec::new();
    for listed in &pictures {
        let place = format!("{}, line {}", manifest.display(), listed.line);
        let path = manifest.parent().unwrap_or(manifest).join(&listed.name);
        let picture = Picture::open(&path).context(place.clone())?;
        let features = finder.find(&picture).map(|face| Features::of(&face, &picture));
        match (listed.target, features) {
            (Some(target), Some(features)) => examples.add(&features, target, 1.0),
            (Some(_), None) => eprintln!("{place}: {:?} shows no face, and is left out of the fit.", listed.name),
            (None, features) => tests.push((&listed.name, features)),
        }
    }
    let map =
        examples.fit().with_context(|| format!("{}: no picture to calibrate on shows a face", manifest.display()))?;

    let mut out = csv::Writer::from_writer(io::stdout().lock());
    out.write_record(["picture", "x", "y"])?;
    for (name, features) in tests {
        let gaze = features.map(|features| map.gaze(&features));
        let [x, y] = gaze.map(|gaze| [gaze.x, gaze.y].map(|share| format!("{share:.4}"))).unwrap_or_default();
        out.write_record([name, &x, &y])?;
    }
    Ok(out.flush()?)
}

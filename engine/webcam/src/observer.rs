//! From a video's pictures to the features of open eyes, with the mirror and its advice.

use crate::blinks::Blinks;
use crate::{Advice, Face, FaceFinder, Features, Mirror, Models, Picture, Watch};

/// Looking for other faces costs half a picture's time, so it is done only this often.
const COUNT_EVERY_S: f64 = 1.0;
/// Advice stands only once it has held for this long, so that it does not flicker.
const ADVICE_AFTER_S: f64 = 0.4;
/// A mirror that nobody has asked for in this long is forgotten.
const MIRROR_KEPT_S: f64 = 0.5;

pub(crate) struct Observer {
    finder: FaceFinder,
    blinks: Blinks,
    faces: usize,
    counted_s: f64,
    advice: Advice,
    /// The advice of the last picture, and since when it has been that.
    newest_advice: (Advice, f64),
    mirrored_s: f64,
}

impl Observer {
    pub(crate) fn new(models: Models) -> Self {
        Self {
            finder: FaceFinder::new(models),
            blinks: Blinks::default(),
            faces: 0,
            counted_s: f64::NEG_INFINITY,
            advice: Advice::Good,
            newest_advice: (Advice::Good, 0.0),
            mirrored_s: 0.0,
        }
    }

    /// What the gaze waits for: the face, and its features if its eyes are open.
    pub(crate) fn see(&mut self, picture: &Picture, taken_s: f64) -> (Option<Face>, Option<Features>) {
        zr_profiling::zone!("webcam: find the face");
        let face = self.finder.follow(picture);
        let features = face.as_ref().map(|face| Features::of(face, picture));
        (face, features.filter(|features| self.blinks.are_eyes_open(features, taken_s)))
    }

    /// What can wait until the gaze has been published.
    pub(crate) fn advise(&mut self, picture: &Picture, face: Option<&Face>, now_s: f64, watch: &Watch) -> Advice {
        zr_profiling::zone!("webcam: advice and mirror");
        if face.is_some() && now_s - self.counted_s >= COUNT_EVERY_S {
            self.faces = self.finder.count_faces(picture);
            self.counted_s = now_s;
        }
        let advice = Advice::of(picture, face, self.faces);
        if advice != self.newest_advice.0 {
            self.newest_advice = (advice, now_s);
        } else if now_s - self.newest_advice.1 >= ADVICE_AFTER_S {
            self.advice = advice;
        }

        if watch.take_wish_for_mirror() {
            watch.set_mirror(Some(Mirror::of(picture, face, self.advice)));
            self.mirrored_s = now_s;
        } else if now_s - self.mirrored_s > MIRROR_KEPT_S {
            watch.set_mirror(None);
        }
        self.advice
    }
}

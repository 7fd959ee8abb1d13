//! Play with the eyes alone: when the gaze pad and the pause key are up, and what they press.

use zr_gaze::Link;
use zr_lab::recording::accuracy::Verdict;
use zr_rules::EyesOnly;
use zr_rules::night::Phase as NightPhase;
use zr_runtime::Context;

use crate::controls::{Devices, GazePad, PauseKey, glances};
use crate::run::Run;
use crate::screens::ScreenStack;
use crate::ui::{MenuInput, MenuView, ModelsView, PadView, Page, Phase, Request, Task};

/// Long enough to read a page of set-up.
const READING_S: f64 = 8.0;
/// A tracker's own software may have calibrated it, so its player gets longer to show that.
const TRIAL_S: f64 = 20.0;

#[derive(Default)]
pub struct HandsFree {
    pad: GazePad,
    /// Absent while it is not shown.
    pause_key: Option<PauseKey>,
    /// The depth of the screens and the page on top, when the pad was last worked.
    page: Option<(usize, Option<Page>)>,
    has_played: bool,
    /// What a countdown has led to.
    pub request: Option<Request>,
}

impl HandsFree {
    /// Call it in each frame without a page.
    pub fn put_pad_away(&mut self) {
        self.page = None;
    }

    /// Adds what the eyes press to `input`, and returns the pad if it is to be drawn.
    pub fn work_page(
        &mut self,
        input: &mut MenuInput,
        screens: &ScreenStack,
        view: &MenuView,
        mut eyes: EyesOnly,
        devices: &Devices,
        context: &Context,
    ) -> Option<PadView> {
        self.pause_key = None;
        // On the page that can take dwell away, it goes on working, so that a slip can be undone.
        if screens.page() == Some(Page::EyesOnly) && self.page.is_some() {
            eyes.on = true;
            eyes.switch = false;
        }
        let page = eyes.on.then(|| (screens.depth(), screens.page()));
        if std::mem::replace(&mut self.page, page) != page {
            self.pad.turn_page();
        }
        page?;
        *input = self.pad.work(*input, &glances(devices.pointer, context), eyes, context.geometry.window_px.into());
        let step = way_to_good_gaze(screens, view, self.has_played);
        if self.pad.count_down(step.as_ref().map(|step| step.1), context.now_s) {
            self.request = step.map(|step| step.0);
        }
        Some(self.pad.view(eyes, context.now_s))
    }

    /// Returns whether the eyes have asked for a pause. `run` is absent unless a person is playing one.
    pub fn work_pause_key(&mut self, run: Option<&Run>, eyes: EyesOnly, devices: &Devices, context: &Context) -> bool {
        self.has_played |= run.is_some();
        // A webcam could not tell the middle card of a choice from the key, and a choice waits anyway.
        let is_choosing = |run: &Run| run.world.night().is_some_and(|it| matches!(it.phase(), NightPhase::Choosing(_)));
        if !eyes.on || run.is_none_or(is_choosing) {
            self.pause_key = None;
            return false;
        }
        self.pause_key.get_or_insert_default().work(&glances(devices.pointer, context), eyes, context)
    }

    pub fn pause_fill(&self) -> Option<f32> {
        self.pause_key.as_ref().map(PauseKey::fill)
    }
}

/// The next step toward the calibration that the pad itself needs, if it needs one, and how long to wait with it.
fn way_to_good_gaze(screens: &ScreenStack, view: &MenuView, has_played: bool) -> Option<(Request, f64)> {
    let tracker = view.tracker.as_ref().filter(|tracker| tracker.link == Link::Streaming)?;
    let calibration = Task::Calibrate { nine_points: true };
    match (screens.setup().map(|setup| &setup.progress), &view.webcam) {
        (Some(setup), _) => match (&setup.phase, setup.task) {
            (Phase::Instructions | Phase::Failed(_), Task::Calibrate { .. } | Task::Validate) => {
                Some((Request::BeginSetup, READING_S))
            }
            (Phase::Validated(report), _) if report.verdict == Verdict::Poor && !view.is_study => {
                tracker.source.calibrates.then_some((Request::CalibrateInstead, READING_S))
            }
            _ => None,
        },
        (None, Some(webcam)) => {
            let task = match webcam.verdict {
                None if webcam.is_calibrated => Task::Validate,
                None | Some(Verdict::Poor) => calibration,
                Some(_) => return None,
            };
            let is_ready = screens.page() == Some(Page::Webcam) && matches!(webcam.models, ModelsView::Ready);
            is_ready.then_some((Request::OpenSetup(task), READING_S))
        }
        (None, None) => {
            let is_untried = tracker.source.calibrates && tracker.accuracy.is_none() && !has_played;
            let is_at_the_start = matches!(screens.page(), Some(Page::Main | Page::Tracker));
            (is_untried && is_at_the_start).then_some((Request::OpenSetup(calibration), TRIAL_S))
        }
    }
}

//! Play with the eyes alone: when the gaze pad and the pause key are up, and what they press.

use zr_gaze::Link;
use zr_lab::recording::accuracy::Verdict;
use zr_rules::EyesOnly;
use zr_rules::night::Phase as NightPhase;
use zr_runtime::Context;

use crate::controls::{Devices, GazePad, PauseKey, glances};
use crate::run::Run;
use crate::screens::ScreenStack;
use crate::ui::{MenuInput, MenuView, ModelsView, Nav, PadView, Page, Phase, Task};

#[derive(Default)]
pub struct HandsFree {
    pad: GazePad,
    /// Absent while it is not shown.
    pause_key: Option<PauseKey>,
    /// The depth of the screens and the page on top, when the pad was last worked.
    page: Option<(usize, Option<Page>)>,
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
        if self.pad.count_down(lacks_good_gaze(screens, view), context.now_s) {
            input.nav = Some(Nav::Accept);
        }
        Some(self.pad.view(eyes, context.now_s))
    }

    /// Returns whether the eyes have asked for a pause. `run` is absent unless a person is playing one.
    pub fn work_pause_key(&mut self, run: Option<&Run>, eyes: EyesOnly, devices: &Devices, context: &Context) -> bool {
        // A webcam could not tell the middle card of a choice from the key.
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

/// Whether the page's first row leads to the calibration or the check that the pad itself needs.
fn lacks_good_gaze(screens: &ScreenStack, view: &MenuView) -> bool {
    let is_streaming = view.tracker.as_ref().is_some_and(|tracker| tracker.link == Link::Streaming);
    let is_due = match (screens.setup().map(|setup| &setup.progress), &view.webcam) {
        (Some(setup), _) => match &setup.phase {
            Phase::Instructions | Phase::Failed(_) => matches!(setup.task, Task::Calibrate { .. } | Task::Validate),
            Phase::Validated(report) => report.verdict == Verdict::Poor && !view.is_study,
            _ => false,
        },
        (None, Some(webcam)) => {
            let is_unchecked = webcam.verdict.is_none_or(|verdict| verdict == Verdict::Poor);
            screens.page() == Some(Page::Webcam) && matches!(webcam.models, ModelsView::Ready) && is_unchecked
        }
        (None, None) => false,
    };
    is_streaming && is_due
}

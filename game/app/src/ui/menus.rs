//! The menus' screen: which page is up, the way back from it, and what the pages remember.

use zr_rules::Mode;
use zr_rules::expedition::Setup;

use super::canvas::Canvas;
use super::menu::{MenuInput, Selection};
use super::navigation::{Page, Transition};
use super::pages::{self, HeadEditor};
use super::views::MenuView;
use crate::store::{Action, Settings};

pub struct Menus {
    current: (Page, Selection),
    earlier: Vec<(Page, Selection)>,
    scores_of: Mode,
    /// The action that the next press is bound to.
    rebinding: Option<Action>,
    head: HeadEditor,
}

impl Menus {
    pub fn at(page: Page) -> Self {
        Self {
            current: (page, Selection::default()),
            earlier: Vec::new(),
            scores_of: Mode::Survival,
            rebinding: None,
            head: HeadEditor::default(),
        }
    }

    pub fn page(&self) -> Page {
        self.current.0
    }

    pub fn open(&mut self, page: Page) {
        self.earlier.push(self.current);
        self.current = (page, Selection::default());
    }

    pub fn has_earlier_page(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub fn go_back(&mut self) {
        self.current = self.earlier.pop().unwrap_or(self.current);
    }

    /// The running speed of the preview, while the page on head movement is up.
    pub fn head_preview_pace(&self) -> Option<f64> {
        (self.page() == Page::Head).then_some(self.head.pace)
    }

    pub fn draw(
        &mut self,
        canvas: &Canvas,
        input: MenuInput,
        settings: &mut Settings,
        expedition: &mut Setup,
        view: &MenuView,
    ) -> Option<Transition> {
        let (page, selection) = &mut self.current;
        selection.draw(canvas, input, view.ground(), |menu| match page {
            Page::Main => pages::main(menu, view.nights, settings, &view.gaze),
            Page::Modes => pages::modes(menu, view.has_pad),
            Page::Missions => pages::missions(menu, view.nights),
            Page::Comfort => pages::comfort(menu, settings),
            Page::EyesOnly => pages::eyes_only(menu, &mut settings.game),
            Page::Pause if view.is_study => pages::study_pause(menu, settings, view),
            Page::Pause => pages::pause(menu, settings, view),
            Page::GameOver if view.run.is_some_and(|world| world.night().is_some()) => {
                pages::night_over(menu, settings, view)
            }
            Page::GameOver => pages::game_over(menu, settings, view),
            Page::Scores => pages::scores(menu, &mut self.scores_of, view),
            Page::Settings => pages::settings(menu),
            Page::Display => pages::display(menu, settings, view),
            Page::Timing => pages::timing(menu, &mut settings.timing, view),
            Page::Game => pages::game(menu, settings),
            Page::Controls => pages::controls(menu, settings, &mut self.rebinding),
            Page::Head => self.head.draw(menu, &mut settings.game),
            Page::Tracker => pages::tracker(menu, settings, view),
            Page::WebcamOffer => pages::webcam_offer(menu),
            Page::Webcam => pages::webcam(menu, &mut settings.webcam.learns, view),
            Page::Expedition => pages::expedition(menu, expedition, &mut settings.camera.kind, view),
            Page::ExpeditionControls => pages::expedition_controls(menu, settings, &mut self.rebinding),
        })
    }
}

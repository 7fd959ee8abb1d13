//! The screens that cover a run or the backdrop. Only the top one is drawn and takes input.

use zr_rules::expedition::Setup;

use super::training::TrainingScreen;
use super::{SetupScreen, StudyScreen};
use crate::store::Settings;
use crate::ui::{Canvas, MenuInput, MenuView, Menus, Page, Request, Transition};

pub enum Screen {
    Menus(Menus),
    Setup(Box<SetupScreen>),
    Training(TrainingScreen),
    /// The prompt of the study. Its [`StudyScreen`] lasts through the runs between prompts, so it is kept apart.
    Study,
}

/// What a screen may read or edit as it is drawn.
pub struct ScreenInputs<'a> {
    pub input: MenuInput,
    pub view: MenuView<'a>,
    pub settings: &'a mut Settings,
    pub expedition: &'a mut Setup,
    pub study: Option<&'a mut StudyScreen>,
}

/// The screens that are open. While there are none, the game is being played.
#[derive(Default)]
pub struct ScreenStack(Vec<Screen>);

impl ScreenStack {
    pub fn top(&self) -> Option<&Screen> {
        self.0.last()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn depth(&self) -> usize {
        self.0.len()
    }

    /// The menu page on top, unless another kind of screen is.
    pub fn page(&self) -> Option<Page> {
        self.menus().map(Menus::page)
    }

    pub fn menus(&self) -> Option<&Menus> {
        if let Some(Screen::Menus(menus)) = self.top() { Some(menus) } else { None }
    }

    pub fn setup(&self) -> Option<&SetupScreen> {
        if let Some(Screen::Setup(setup)) = self.top() { Some(setup) } else { None }
    }

    pub fn setup_mut(&mut self) -> Option<&mut SetupScreen> {
        if let Some(Screen::Setup(setup)) = self.0.last_mut() { Some(setup) } else { None }
    }

    /// Whether targets for the eyes fill the window.
    pub fn is_measuring(&self) -> bool {
        self.setup().is_some_and(|setup| setup.progress.is_measuring())
    }

    /// Settings are saved once the player has left the screen that changed them.
    pub fn edits_settings(&self) -> bool {
        match self.top() {
            Some(Screen::Menus(menus)) => menus.page().edits_settings(),
            Some(Screen::Training(_)) => true,
            Some(Screen::Setup(_) | Screen::Study) | None => false,
        }
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn push(&mut self, screen: Screen) {
        self.0.push(screen);
    }

    /// Opens `screen`, and closes all others.
    pub fn replace(&mut self, screen: Screen) {
        self.0 = vec![screen];
    }

    /// Opens `page`, and closes all other screens.
    pub fn show_page(&mut self, page: Page) {
        self.replace(Screen::Menus(Menus::at(page)));
    }

    /// Opens `page`, from which Back leads to what is on top now.
    pub fn open_page(&mut self, page: Page) {
        match self.0.last_mut() {
            Some(Screen::Menus(menus)) => menus.open(page),
            _ => self.push(Screen::Menus(Menus::at(page))),
        }
    }

    pub fn go_back(&mut self) {
        match self.0.last_mut() {
            Some(Screen::Menus(menus)) if menus.has_earlier_page() => menus.go_back(),
            _ => drop(self.0.pop()),
        }
    }

    /// Draws the top screen and follows where it leads. What is more than a change of screen is returned.
    pub fn draw(&mut self, canvas: &Canvas, inputs: &mut ScreenInputs) -> Option<Request> {
        let ScreenInputs { input, view, settings, expedition, study } = inputs;
        let transition = match self.0.last_mut()? {
            Screen::Menus(menus) => menus.draw(canvas, *input, settings, expedition, view),
            Screen::Setup(setup) => setup.draw(canvas, *input, view),
            Screen::Training(training) => training.draw(canvas, *input, &mut settings.camera.keeps_runs, view),
            Screen::Study => study.as_mut()?.draw(canvas, *input, view),
        };
        match transition? {
            Transition::Open(page) => self.open_page(page),
            Transition::OpenTraining => self.push(Screen::Training(TrainingScreen::default())),
            Transition::Back => self.go_back(),
            Transition::Request(request) => return Some(request),
        }
        None
    }
}

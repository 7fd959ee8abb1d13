//! Which page is up, and the way back from it.

use zr_gaze::Geometry;
use zr_lab::study::Reply;
use zr_platform::Monitor;
use zr_rules::{Mode, World};

use super::menu::{Cursor, Menu, MenuInput};
use super::pages::{self, HeadEditor, StudyFacts, TrackerFacts};
use super::pen::Pen;
use super::text_entry::TextEntry;
use crate::game::{Setup, Task, Teacher};
use crate::scene::Quality;
use crate::store::{Action, Scores, Settings};

const BACKDROP_PACE: f64 = 0.45;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Main,
    Pause,
    GameOver,
    Scores,
    Settings,
    Display,
    Timing,
    Game,
    Controls,
    Head,
    Tracker,
    Setup,
    Study,
    Expedition,
    RoamingControls,
    Teaching,
}

impl Page {
    pub fn edits_settings(self) -> bool {
        matches!(
            self,
            Self::Display
                | Self::Timing
                | Self::Game
                | Self::Controls
                | Self::Expedition
                | Self::Teaching
                | Self::RoamingControls
                | Self::Head
                | Self::Tracker
        )
    }
}

/// What a menu asks of the game.
#[derive(Clone, Debug)]
pub enum Request {
    Start(Mode),
    /// With the saved expedition.
    GoOn,
    Resume,
    Restart,
    SkipTutorial,
    /// Between the tracker and the pointer.
    SwitchGaze,
    SetUp(Task),
    BeginSetUp,
    TrainCamera,
    ForgetCamera,
    Reply(Reply),
    EndPractice,
    MainMenu,
    Quit,
}

/// Where a page leads.
pub enum Step {
    Open(Page),
    Back,
    Ask(Request),
}

/// What the pages show and cannot change.
pub struct Facts<'a> {
    pub scores: &'a Scores,
    pub gaze: String,
    /// The adapter, back end and present mode in use.
    pub granted: String,
    pub adapter_quality: Quality,
    pub tracker: Option<TrackerFacts>,
    pub monitors: &'a [Monitor],
    pub watched_monitor: Option<&'a Monitor>,
    pub setup: Option<(&'a Setup, &'a Geometry)>,
    pub run: Option<&'a World>,
    pub is_best: bool,
    pub has_pad: bool,
    /// A finger still on the trigger must not skip the last screen.
    pub has_just_ended: bool,
    pub saved_clearing: Option<u8>,
    /// Why the gaze cameras cannot be chosen.
    pub camera_objection: Option<&'static str>,
    pub teacher: Option<&'a Teacher>,
    pub study: Option<StudyFacts<'a>>,
}

impl<'a> Facts<'a> {
    pub fn new(scores: &'a Scores) -> Self {
        let (gaze, granted) = Default::default();
        Self {
            scores,
            gaze,
            granted,
            adapter_quality: Quality::Low,
            tracker: None,
            monitors: &[],
            watched_monitor: None,
            setup: None,
            run: None,
            is_best: false,
            has_pad: false,
            has_just_ended: false,
            saved_clearing: None,
            camera_objection: None,
            teacher: None,
            study: None,
        }
    }
}

/// With no page up, the game is being played.
#[derive(Default)]
pub struct Menus {
    stack: Vec<(Page, Cursor)>,
    scores_of: Option<Mode>,
    /// The action that the next press is bound to.
    rebinding: Option<Action>,
    head: HeadEditor,
    /// Deleting the player's camera waits for a second press.
    is_forgetting: bool,
    /// The answer to a study's question, while it is being written.
    pub draft: TextEntry,
    has_been_drawn: bool,
}

impl Menus {
    pub fn at(page: Page) -> Self {
        Self { stack: vec![(page, Cursor::default())], ..Self::default() }
    }

    pub fn open(&mut self, page: Page) {
        self.stack.push((page, Cursor::default()));
    }

    /// Unlike a new start at that page, it keeps an answer that is half written.
    pub fn replace(&mut self, page: Page) {
        self.stack = vec![(page, Cursor::default())];
        self.has_been_drawn = false;
    }

    pub fn reset_cursor(&mut self) {
        self.stack.last_mut().into_iter().for_each(|top| top.1 = Cursor::default());
    }

    pub fn page(&self) -> Option<Page> {
        self.stack.last().map(|top| top.0)
    }

    pub fn backdrop_pace(&self) -> f64 {
        if self.page() == Some(Page::Head) { self.head.pace } else { BACKDROP_PACE }
    }

    pub fn draw(
        &mut self,
        pen: &Pen,
        input: &MenuInput,
        settings: &mut Settings,
        setup: &mut zr_rules::expedition::Setup,
        facts: &Facts,
    ) -> Option<Request> {
        let (page, cursor) = self.stack.last_mut()?;
        if !std::mem::replace(&mut self.has_been_drawn, true) && facts.study.as_ref().is_some_and(StudyFacts::asks) {
            *cursor = Cursor::NOWHERE;
        }
        let is_plain = *page == Page::Study || (facts.study.is_some() && facts.run.is_none());
        let mut menu = if is_plain { Menu::begin_plain } else { Menu::begin }(pen, *input, cursor);
        let step = match page {
            Page::Study => pages::study(&mut menu, &mut self.draft, facts),
            Page::Pause if facts.study.is_some() => pages::study_pause(&mut menu, settings, facts),
            Page::Expedition => pages::expedition(&mut menu, setup, &mut settings.camera.kind, facts),
            Page::Teaching => {
                pages::teaching(&mut menu, &mut settings.camera.keeps_runs, &mut self.is_forgetting, facts)
            }
            Page::RoamingControls => pages::roaming_controls(&mut menu, settings, &mut self.rebinding),
            Page::Main => pages::main(&mut menu, facts),
            Page::Pause => pages::pause(&mut menu, settings, facts),
            Page::GameOver => pages::game_over(&mut menu, settings, facts),
            Page::Scores => pages::scores(&mut menu, self.scores_of.get_or_insert(Mode::Survival), facts),
            Page::Settings => pages::settings(&mut menu),
            Page::Display => pages::display(&mut menu, settings, facts),
            Page::Timing => pages::timing(&mut menu, &mut settings.timing, facts),
            Page::Game => pages::game(&mut menu, settings),
            Page::Controls => pages::controls(&mut menu, settings, &mut self.rebinding),
            Page::Tracker => pages::tracker(&mut menu, settings, facts),
            Page::Setup => pages::setup(&mut menu, facts),
            Page::Head => self.head.draw(&mut menu, &mut settings.game),
        };
        menu.end();
        match step? {
            Step::Open(page) => self.open(page),
            Step::Back => drop(self.stack.pop()),
            Step::Ask(request) => return Some(request),
        }
        None
    }
}

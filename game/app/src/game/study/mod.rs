//! A study in the window: shows what its session prompts, and tells the session what came of it.

mod experimenter;

use anyhow::Result;
use zr_gaze::Degrees;
use zr_lab::study::{Answer, Bout, Prompt, Reply, Session};
use zr_rules::Summary;

use super::{Game, Run};
use crate::console::Console;
use crate::store::{Settings, Viewing};
use crate::ui::{Menus, Page, StudyFacts};

const CUE_S: f64 = 1.2;
/// For the fall, before the next life.
const AFTER_DEATH_S: f64 = 1.5;

pub struct Studying {
    session: Session,
    pub viewing: Viewing,
    console: Option<Console>,
    prompt: Prompt,
    /// Absent until `prompt` has been taken up.
    shown_at_s: Option<f64>,
    follows_play: bool,
    /// A life that has ended, and when it may be reported.
    played: Option<(Summary, f64)>,
    marker: String,
    was_measuring: bool,
}

impl Studying {
    pub fn new(session: Session, viewing: Viewing, console: Option<Console>) -> Self {
        let prompt = session.prompt();
        let marker = String::new();
        Self {
            session,
            viewing,
            console,
            prompt,
            shown_at_s: None,
            follows_play: false,
            played: None,
            marker,
            was_measuring: false,
        }
    }

    pub fn adds_delay(&self) -> bool {
        self.session.adds_delay()
    }

    pub fn settings(&self) -> Result<Settings> {
        let mut settings: Settings = self.session.settings()?;
        settings.timing.adaptive_scale = false;
        Ok(settings)
    }

    pub fn is_watched_over(&self) -> bool {
        self.console.is_some()
    }

    pub fn is_practising(&self) -> bool {
        matches!(&self.prompt, Prompt::Play(bout) if bout.is_practice)
    }

    pub fn facts(&self, now_s: f64) -> StudyFacts<'_> {
        StudyFacts {
            prompt: &self.prompt,
            shown_s: now_s - self.shown_at_s.unwrap_or(now_s),
            follows_play: self.follows_play,
            is_paused: self.session.is_paused(),
            is_practice: self.is_practising(),
            place: self.session.place(),
        }
    }

    fn move_on(&mut self) {
        self.follows_play = matches!(self.prompt, Prompt::Play(_));
        self.prompt = self.session.prompt();
        self.shown_at_s = None;
    }
}

impl Game {
    pub(super) fn follow_study(&mut self) -> Result<()> {
        let is_measuring = self.is_measuring();
        let now_s = self.now_s;
        let Some(study) = &mut self.study else { return Ok(()) };
        study.session.check()?;
        if std::mem::replace(&mut study.was_measuring, is_measuring) && !is_measuring {
            let is_whole = self.setup.as_ref().is_some_and(|setup| matches!(setup.phase, super::Phase::Validated(_)));
            study.session.reply(Reply::Calibrated(self.calibration.filter(|_| is_whole)));
            study.prompt = study.session.prompt();
        }
        if let Some((summary, _)) = study.played.take_if(|&mut (_, due_s)| now_s >= due_s && self.recordings.are_safe())
        {
            self.reply(Reply::Played(summary));
        }
        self.hear_experimenter();
        let Some(study) = self.study.as_mut().filter(|study| !study.session.is_paused()) else { return Ok(()) };
        match (study.shown_at_s, &study.prompt) {
            (None, _) => return self.take_up_prompt(),
            (Some(at_s), Prompt::Cue(_))
                if now_s - at_s > CUE_S && self.focus != Some(false) && self.menus.page() == Some(Page::Study) =>
            {
                self.reply(Reply::Continue)
            }
            _ => {}
        }
        Ok(())
    }

    fn take_up_prompt(&mut self) -> Result<()> {
        self.stop_run();
        let Some(study) = &mut self.study else { return Ok(()) };
        (study.shown_at_s, self.settings, self.menus) = (Some(self.now_s), study.settings()?, Menus::at(Page::Study));
        // A calibration that is kept through a crash keeps its measured error.
        if self.calibration != study.session.calibration() {
            self.calibration = study.session.calibration();
            let error = self.calibration.and_then(|quality| quality.error_deg);
            self.accuracy = error.map(|error| (Degrees(error), self.geometry.length_px(Degrees(1.0))));
        }
        if let Some(live) = self.gaze.tracker() {
            live.tracker.set_delay(study.session.gaze_delay())?;
        }
        if let Prompt::Question { earlier: Some(Answer::Text(text)), .. } = &study.prompt {
            self.menus.draft.text.clone_from(text);
        }
        let Prompt::Play(bout) = &study.prompt else { return Ok(()) };
        let Bout { config, is_watched, .. } = Bout::clone(bout);
        let folder = study.session.start_play();
        study.marker = format!("{:.30}_{}", study.session.id(), folder.file_name().unwrap_or_default().display());
        self.mark("start");
        let mut run = Run::new(config, self.geometry, None);
        run.is_watched = is_watched;
        run.scene.hides_gun = is_watched;
        self.begin(run, Some(folder))
    }

    fn mark(&mut self, boundary: &str) {
        if let (Some(study), Some(live)) = (&self.study, self.gaze.tracker()) {
            live.tracker.mark(&format!("{}_{boundary}", study.marker));
        }
    }

    pub(super) fn reply(&mut self, reply: Reply) {
        // A press between two prompts answers neither.
        if let Some(study) = self.study.as_mut().filter(|study| study.shown_at_s.is_some()) {
            study.session.reply(reply);
            study.move_on();
        }
    }

    pub(super) fn bout_ended(&mut self) {
        self.mark("end");
        if let (Some(study), Some(summary)) = (&mut self.study, self.run.as_ref().map(|run| run.world.summary())) {
            study.played = Some((summary, self.now_s + if summary.deaths > 0 { AFTER_DEATH_S } else { 0.0 }));
        }
    }

    pub(super) fn end_practice(&mut self) {
        self.bout_ended();
        self.stop_run();
        self.menus = Menus::at(Page::Study);
    }

    /// A life that had ended counts, if its recording `is_safe`.
    pub(super) fn close_study(&mut self, is_safe: bool) -> Result<()> {
        let Some(mut study) = self.study.take() else { return Ok(()) };
        if let Some((summary, _)) = study.played.filter(|_| is_safe) {
            study.session.reply(Reply::Played(summary));
        }
        let closed = study.session.close();
        let outlook = match study.session.prompt() {
            Prompt::Finished => "has finished".into(),
            _ => format!("stopped at step {}. The same command resumes there", study.session.place()[0]),
        };
        eprintln!(
            "Participant {:?} {outlook}. The results are in {}.",
            study.session.id(),
            study.session.folder().display()
        );
        Ok(closed?)
    }
}

//! Hands each frame of a recorded run to its recorder, and never waits for one until the game closes.

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;
use zr_lab::files::Fault;
use zr_lab::recording::{Header, Recorder, Recording, Source};

use super::{Game, Run};

#[derive(Default)]
pub struct Recordings {
    /// What `--record` names, and how many runs have gone into it.
    folder: Option<(PathBuf, u32)>,
    current: Option<Recorder>,
    /// Of runs that have ended.
    closing: Vec<Recorder>,
    fault: Option<Fault>,
}

impl Recordings {
    pub fn into_folder(folder: Option<PathBuf>) -> Result<Self> {
        folder.as_deref().map(Recorder::claim).transpose()?;
        Ok(Self { folder: folder.map(|folder| (folder, 0)), ..Self::default() })
    }

    pub fn are_wanted(&self) -> bool {
        self.folder.is_some()
    }

    pub fn next_folder(&mut self) -> Option<PathBuf> {
        let (folder, runs) = self.folder.as_mut()?;
        *runs += 1;
        Some(Recording::folder_of_run(folder, *runs))
    }

    /// Whether every run so far is on the disk.
    pub fn are_safe(&self) -> bool {
        self.current.is_none() && self.closing.is_empty() && self.fault.is_none()
    }

    fn hand_over(&mut self, run: &mut Run) {
        if let (Some(recorder), Some(batch)) =
            (&mut self.current, run.batch.as_mut().filter(|it| !it.records.is_empty()))
        {
            let added = recorder.add(std::mem::take(batch));
            self.fault = self.fault.take().or(added.err());
        }
    }

    /// For a run that is over.
    pub fn end(&mut self, run: Option<&mut Run>) {
        if let Some(run) = run {
            self.hand_over(run);
            run.batch = None;
        }
        self.closing.extend(self.current.take());
    }

    pub fn write(&mut self, run: Option<&mut Run>) -> Result<()> {
        match run {
            Some(run) if !run.is_over() => self.hand_over(run),
            run => self.end(run),
        }
        let finished = self.closing.extract_if(.., |recorder| recorder.is_finished()).try_for_each(Recorder::finish);
        self.fault = self.fault.take().or(finished.err());
        Ok(self.fault.clone().map_or(Ok(()), Err)?)
    }

    /// Forgets the fault, and records no more of this run.
    pub fn give_up(&mut self, run: Option<&mut Run>) {
        run.into_iter().for_each(|run| run.batch = None);
        self.current = None;
        self.fault = None;
    }

    pub fn close(&mut self) -> Result<()> {
        Ok(self.closing.drain(..).try_for_each(Recorder::finish)?)
    }
}

impl Game {
    pub(super) fn start_recording(&mut self, folder: PathBuf) -> Result<()> {
        let player = self.flags.as_ref().and_then(|flags| flags.player);
        let source = player.map_or_else(|| self.gaze.source(), |player| Source::SimulatedPlayer(player.to_string()));
        let mut display = self.display();
        let timing = self.timing();
        let graphics = self.describe_granted();
        display.quality = Some(self.quality());
        let (Some(run), settings) = (&mut self.run, &self.settings) else { return Ok(()) };
        let mut header = Header::new(&run.world, source);
        header.calibration = self.calibration;
        header.machine["graphics"] = json!(graphics);
        header.machine["refresh_hz"] = json!(self.desk.refresh_hz);
        header.settings = json!({
            "display": display,
            "timing": timing,
            "gaze": settings.gaze,
            "controls": settings.controls,
            "volume": settings.volume,
        });
        self.recordings.current = Some(Recorder::start(folder, header, &run.world)?);
        run.batch = Some(Default::default());
        Ok(())
    }
}

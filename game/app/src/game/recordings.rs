//! Hands each frame of a recorded run to its recorder, and never waits for one until the game closes.

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;
use zr_lab::files::Fault;
use zr_lab::recording::{Batch, CalibrationQuality, Header, Recorder, Recording, Shown, Source};
use zr_rules::World;
use zr_runtime::{Context, GazeInput};

use crate::settings::LayeredSettings;

#[derive(Default)]
pub struct Recordings {
    /// What `--record` names, and how many runs have gone into it.
    folder: Option<(PathBuf, u32)>,
    /// With what has been gathered of this frame.
    current: Option<(Recorder, Batch)>,
    /// The number of the last sample that was looked at. A hidden window may be offered the same ones twice.
    last_sample: u64,
    /// Of runs that have ended.
    closing: Vec<Recorder>,
    fault: Option<Fault>,
}

impl Recordings {
    pub fn into_folder(folder: Option<PathBuf>) -> Result<Self> {
        folder.as_deref().map(Recorder::claim).transpose()?;
        Ok(Self { folder: folder.map(|folder| (folder, 0)), ..Self::default() })
    }

    /// Whether `--record` was given.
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

    pub fn start(
        &mut self,
        folder: PathBuf,
        world: &World,
        layers: &LayeredSettings,
        calibration: Option<CalibrationQuality>,
        context: &Context,
    ) -> Result<()> {
        let source = match layers.player() {
            Some(player) => Source::SimulatedPlayer(player.to_string()),
            None => source_of(&context.gaze),
        };
        let settings = layers.effective();
        let mut display = settings.display;
        display.quality = Some(layers.quality(context.adapter_class()));
        let mut header = Header::new(world, source);
        header.calibration = calibration;
        header.assumed = Some(layers.assumed(&context.monitors));
        header.machine["graphics"] = json!(context.graphics.as_ref().map(ToString::to_string).unwrap_or_default());
        header.machine["refresh_hz"] = json!(context.monitors.refresh_hz);
        header.settings = json!({
            "display": display,
            "timing": settings.timing,
            "gaze": settings.gaze,
            "controls": settings.controls,
            "volume": settings.volume, "sound": settings.sound, "text": settings.text,
        });
        self.current = Some((Recorder::start(folder, header, world)?, Batch::default()));
        Ok(())
    }

    /// Absent unless a run is being recorded.
    pub fn batch(&mut self) -> Option<&mut Batch> {
        self.current.as_mut().map(|(_, batch)| batch)
    }

    /// Gives the frame that was just presented to the recorder, with its stamps if it was timed.
    pub fn add_frame(&mut self, context: &Context) {
        if let (Some(batch), Some(frame)) = (self.batch(), context.latency.frame()) {
            batch.shown = Some(Shown {
                clock_s: context.now_s,
                stamps: frame.stamps,
                render_scale: frame.render_scale,
                ways: frame.samples.clone(),
                feedback: frame.feedback.clone(),
            });
        }
        if let Some(batch) = self.batch() {
            batch.clock_s = Some(context.now_s);
            batch.tracker_name = context.gaze.in_use().and_then(|live| live.device_name);
            batch.settled.extend(context.latency.newly_settled());
        }
        self.keep_paused_samples(context);
        self.hand_over();
    }

    /// Keeps the tracker's latest samples that the rules did not get, so that the recorded signal has no holes.
    fn keep_paused_samples(&mut self, context: &Context) {
        let Some((_, batch)) = &mut self.current else { return };
        let first_played = batch.samples.first().map_or(u64::MAX, |sample| sample.stamps.number);
        let samples = context.gaze.samples();
        let unplayed = self.last_sample + 1..first_played;
        batch.paused_samples.extend(samples.iter().filter(|sample| unplayed.contains(&sample.stamps.number)));
        self.last_sample = samples.last().map_or(self.last_sample, |sample| sample.stamps.number);
    }

    fn hand_over(&mut self) {
        if let Some((recorder, batch)) = &mut self.current
            && !(batch.records.is_empty() && batch.paused_samples.is_empty())
            && let Err(fault) = recorder.add(std::mem::take(batch))
        {
            self.fault.get_or_insert(fault);
        }
    }

    /// For a run that is over.
    pub fn end(&mut self) {
        self.hand_over();
        self.closing.extend(self.current.take().map(|(recorder, _)| recorder));
    }

    /// Lets go of the recorders that have finished, and reports the first fault of any.
    pub fn check(&mut self) -> Result<()> {
        let finished = self.closing.extract_if(.., |recorder| recorder.is_finished()).try_for_each(Recorder::finish);
        if let Err(fault) = finished {
            self.fault.get_or_insert(fault);
        }
        Ok(self.fault.clone().map_or(Ok(()), Err)?)
    }

    /// Forgets the fault, and records no more of this run.
    pub fn give_up(&mut self) {
        self.current = None;
        self.fault = None;
    }

    /// Waits until every run is on the disk.
    pub fn close(&mut self) -> Result<()> {
        Ok(self.closing.drain(..).try_for_each(Recorder::finish)?)
    }
}

fn source_of(gaze: &GazeInput) -> Source {
    match (gaze.file(), gaze.in_use()) {
        (Some(path), _) => Source::File(path.file_name().unwrap_or_default().display().to_string()),
        (_, Some(live)) => {
            Source::Tracker(format!("{} at {}", live.tracker.info().name, live.address()).to_lowercase())
        }
        (None, None) => Source::Pointer,
    }
}

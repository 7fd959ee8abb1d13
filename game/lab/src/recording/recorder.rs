//! The frame thread's end of a recording. A thread of its own does all of the writing.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use zr_gaze::Sample;
use zr_latency::{Feedback, SampleTrace};
use zr_profiling::FrameStamps;
use zr_rules::{Event, Record, World};

use super::tables::Tables;
use super::{HEADER, Header, TUNING};
use crate::camera;
use crate::files::{self, Fault};

/// Nine minutes at 60 frames a second.
const BATCHES_MAX: usize = 32 * 1024;
const FLUSH_EVERY: Duration = Duration::from_millis(200);

/// What one frame adds to a recording.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Batch {
    pub records: Vec<Record>,
    /// One for each gaze record, unless the pointer made them.
    pub samples: Vec<Sample>,
    pub events: Vec<Event>,
    pub shown: Option<Shown>,
}

/// How a frame reached the window. Its times are on the clock of the stamps.
#[derive(Debug)]
pub struct Shown {
    /// That clock's reading at the frame's game time.
    pub clock_s: f64,
    pub stamps: FrameStamps,
    pub render_scale: f32,
    pub ways: Vec<SampleTrace>,
    pub feedback: Vec<Feedback>,
}

pub struct Recorder {
    folder: PathBuf,
    batches: SyncSender<Box<Batch>>,
    thread: Option<JoinHandle<Result<(), Fault>>>,
}

impl Recorder {
    /// Makes the folder, which may be there already if it is empty.
    pub fn claim(folder: &Path) -> Result<(), Fault> {
        let entries = std::fs::create_dir_all(folder).and_then(|()| std::fs::read_dir(folder));
        match entries.map_err(|error| Fault::unwritable(folder, error))?.next() {
            Some(_) => Err(Fault::new(folder, "it is not empty, and nothing is overwritten; choose another folder")),
            None => Ok(()),
        }
    }

    /// `world` has taken no record yet. A fault of the disk shows in a later call.
    pub fn start(folder: PathBuf, header: Header, world: &World) -> Result<Self, Fault> {
        let (batches, queue) = mpsc::sync_channel(BATCHES_MAX);
        let world = world.clone();
        let path = folder.clone();
        let thread = thread::Builder::new().name("recorder".into()).spawn(move || write(&path, header, world, &queue));
        Ok(Self { thread: Some(thread.map_err(|error| Fault::new(&folder, error))?), folder, batches })
    }

    /// It never waits for the disk.
    pub fn add(&mut self, batch: Batch) -> Result<(), Fault> {
        match self.batches.try_send(Box::new(batch)) {
            Ok(()) => Ok(()),
            Err(TrySendError::Full(_)) => Err(Fault::new(&self.folder, "the disk has taken nothing for minutes")),
            Err(TrySendError::Disconnected(_)) => self.join(),
        }
    }

    /// For a run that has no clock to keep.
    pub(crate) fn add_waiting(&mut self, batch: Batch) -> Result<(), Fault> {
        self.batches.send(Box::new(batch)).or_else(|_| self.join())
    }

    /// Whether [`finish`](Self::finish) would return at once. The writing ends with the run's summary.
    pub fn is_finished(&self) -> bool {
        self.thread.as_ref().is_none_or(JoinHandle::is_finished)
    }

    /// Waits until all is on the disk.
    pub fn finish(mut self) -> Result<(), Fault> {
        self.batches = mpsc::sync_channel(0).0;
        self.join()
    }

    fn join(&mut self) -> Result<(), Fault> {
        let outcome = self.thread.take().map_or(Ok(Ok(())), JoinHandle::join);
        outcome.unwrap_or_else(|_| Err(Fault::new(&self.folder, "the recorder failed")))
    }
}

fn write(folder: &Path, mut header: Header, world: World, queue: &Receiver<Box<Batch>>) -> Result<(), Fault> {
    zr_profiling::name_thread("recorder");
    Recorder::claim(folder)?;
    let tuning = serde_json::to_string(&world.config().tuning).map_err(|error| Fault::new(folder, error))?;
    header.tuning_crc32 = files::checksum(&tuning);
    files::write_new(&folder.join(TUNING), tuning + "\n")?;
    if let Some(model) = world.expedition().and_then(|expedition| expedition.camera_model()) {
        camera::write_model(&folder.join(camera::MODEL_FILE), model)?;
    }
    let mut tables = Tables::create(folder, world)?;
    // It comes last, so that a folder with a header has every file.
    files::write_json(&folder.join(HEADER), &header)?;

    let mut flushed = Instant::now();
    while !tables.is_complete() {
        match queue.recv_timeout(FLUSH_EVERY) {
            Ok(batch) => tables.add(&batch),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
        if flushed.elapsed() >= FLUSH_EVERY {
            flushed = Instant::now();
            tables.flush()?;
        }
    }
    tables.flush()?;
    // A simulated run can be had again, and a pilot makes hundreds.
    if header.is_simulated() { Ok(()) } else { tables.sync() }
}

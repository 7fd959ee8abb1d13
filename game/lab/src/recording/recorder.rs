//! The frame thread's end of a recording. A thread of its own does all of the writing.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use zr_rules::{Simulation, World};

use super::batch::Batch;
use super::camera_model::write_camera_model;
use super::file_names::{CAMERA_MODEL_FILE, HEADER, HEADER_DRAFT, TUNING};
use super::header::Header;
use super::tables::Tables;
use crate::files::{self, Fault};

/// Nine minutes at 60 frames a second.
const BATCHES_MAX: usize = 32 * 1024;
const FLUSH_EVERY: Duration = Duration::from_millis(200);

/// Writes one run into a new recording.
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

    /// `world` must have taken no record yet. A fault of the disk is returned by a later call.
    pub fn start(folder: PathBuf, header: Header, world: &World) -> Result<Self, Fault> {
        let (batches, queue) = mpsc::sync_channel(BATCHES_MAX);
        let world = world.clone();
        let path = folder.clone();
        let thread = thread::Builder::new().name("recorder".into()).spawn(move || write(&path, header, world, &queue));
        Ok(Self { thread: Some(thread.map_err(|error| Fault::new(&folder, error))?), folder, batches })
    }

    /// Queues the batch, and never waits for the disk.
    pub fn add(&mut self, batch: Batch) -> Result<(), Fault> {
        match self.batches.try_send(Box::new(batch)) {
            Ok(()) => Ok(()),
            Err(TrySendError::Full(_)) => Err(Fault::new(&self.folder, "the disk has taken nothing for minutes")),
            Err(TrySendError::Disconnected(_)) => self.join(),
        }
    }

    /// Waits for room in the queue, which suits a run that is not played in real time.
    pub(crate) fn add_waiting(&mut self, batch: Batch) -> Result<(), Fault> {
        self.batches.send(Box::new(batch)).or_else(|_| self.join())
    }

    /// Whether [`finish`](Self::finish) would return at once. The writing ends with the run's summary.
    pub fn is_finished(&self) -> bool {
        self.thread.as_ref().is_none_or(JoinHandle::is_finished)
    }

    /// Waits until all is on the disk.
    pub fn finish(mut self) -> Result<(), Fault> {
        // Dropping the sender ends the thread.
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
    if let Simulation::Expedition(expedition) = world.simulation()
        && let Some(model) = expedition.camera_model()
    {
        write_camera_model(&folder.join(CAMERA_MODEL_FILE), model)?;
    }
    let mut tables = Tables::create(folder, world)?;
    // The header comes last, so that a folder with a header has every file.
    files::write_json(&folder.join(HEADER), &header)?;

    let mut flushed = Instant::now();
    while !tables.is_complete() {
        match queue.recv_timeout(FLUSH_EVERY) {
            Ok(batch) => {
                // A tracker may connect, or be changed for another, long after the start.
                if batch.tracker_name.is_some_and(|name| header.add_tracker_name(name)) {
                    files::replace_json(&folder.join(HEADER), &folder.join(HEADER_DRAFT), &header)?;
                }
                tables.add(&batch);
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
        if flushed.elapsed() >= FLUSH_EVERY {
            flushed = Instant::now();
            tables.flush()?;
        }
    }
    tables.stop_waiting();
    tables.flush()?;
    // Syncing is slow, and a simulated run can be played again.
    if !header.is_simulated() {
        tables.sync()?;
    }
    if tables.is_complete() { tables.write_contents(folder) } else { Ok(()) }
}

//! Turns a tracker's samples, the pointer or a file into points in the window, on an application's own clock.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use zr_gaze::{AddedDelay, Clock, FileError, FileFacts, Filter, GazeFile, Geometry, Label, Link};
use zr_gaze::{RawSample, Reading, Sample, WindowPx};
use zr_platform::Arrivals;

use super::live::FPOG_WARNING;
use super::{GazeChoice, GazeLoss, LiveTracker};
use crate::GameClock;

/// The pointer is sampled like a tracker, so that dwell adds up while it is still.
const POINTER_HZ: f64 = 120.0;
const OUTSIDE_THE_WINDOW: WindowPx = WindowPx { x: -1.0, y: -1.0 };

/// One filtered, labelled sample of gaze.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GazePoint {
    /// On the [`GameClock`] that it was read with.
    pub time_s: f64,
    pub point: WindowPx,
    pub label: Label,
    /// All that the tracker or the file told. Absent for the pointer.
    pub sample: Option<Sample>,
    /// It is the last one of a file.
    pub is_last: bool,
}

pub struct GazeInput {
    /// Where the user is taken to look while there is no tracker. It follows the mouse, and may be overwritten.
    pub pointer: Option<WindowPx>,
    /// The last gaze that was read, which the late latch uses while there is no tracker. It may be overwritten.
    pub latest: Option<(WindowPx, Label)>,
    origin: Origin,
    points: Vec<GazePoint>,
    delay: AddedDelay,
    clock: Clock,
}

enum Origin {
    Pointer,
    /// The pointer stands in until one of these answers.
    Searching(Vec<LiveTracker>),
    Tracker(Box<LiveTracker>),
    File(Box<Playback>),
}

struct Playback {
    path: PathBuf,
    file: GazeFile,
    /// The first sample that has not been played.
    next: Option<(RawSample, Reading)>,
    filter: Filter,
}

impl Playback {
    fn open(path: &Path) -> Result<Box<Self>> {
        let mut file = GazeFile::open(path)?;
        let next = file.next_sample().transpose()?;
        Ok(Box::new(Self { path: path.to_owned(), file, next, filter: Filter::new(Geometry::default()) }))
    }

    /// A recording knows nothing of where this window lies, so its screen is taken to be the window.
    fn read(&mut self, until_s: f64, window_px: [f32; 2], points: &mut Vec<GazePoint>) -> Result<()> {
        let window = Geometry::full_screen(window_px);
        while let Some((raw, reading)) = self.next.filter(|(raw, _)| raw.time_s <= until_s) {
            let mut sample = self.filter.push(raw);
            sample.eyes = reading.eyes;
            sample.each_eye = reading.each_eye;
            self.next = self.file.next_sample().transpose()?;
            let is_last = self.next.is_none();
            points.push(GazePoint { is_last, ..GazePoint::of(sample, sample.raw.time_s, &window) });
        }
        Ok(())
    }
}

impl GazePoint {
    fn of(sample: Sample, time_s: f64, geometry: &Geometry) -> Self {
        Self {
            time_s,
            point: geometry.to_window(sample.point),
            label: sample.label,
            sample: Some(sample),
            is_last: false,
        }
    }
}

/// Reads the whole file, so that a fault in it is found before it is played and not in the middle.
pub fn check_gaze_file(path: &Path) -> Result<FileFacts, FileError> {
    let facts = FileFacts::read(path)?;
    if facts.vendor_filtered {
        eprintln!("{} has no BPOG columns, {FPOG_WARNING}", path.display());
    }
    for warning in &facts.warnings {
        eprintln!("{warning}");
    }
    Ok(facts)
}

impl GazeInput {
    pub(crate) fn open(choice: &GazeChoice, delay: AddedDelay, clock: Clock) -> Result<Self> {
        let is_tracker = matches!(choice, GazeChoice::Tracker(_));
        ensure!(
            is_tracker || delay == AddedDelay::NONE,
            "only a tracker's gaze can be delayed; name one, as in --gaze gp3"
        );
        let start = |tracker| LiveTracker::start(tracker, delay, clock);
        let origin = match choice {
            GazeChoice::Pointer => Origin::Pointer,
            GazeChoice::Auto(trackers) => Origin::Searching(trackers.iter().map(start).collect::<Result<_>>()?),
            GazeChoice::Tracker(tracker) => Origin::Tracker(Box::new(start(tracker)?)),
            GazeChoice::File(path) => {
                check_gaze_file(path)?;
                Origin::File(Playback::open(path)?)
            }
        };
        Ok(Self { pointer: None, latest: None, origin, points: Vec::new(), delay, clock })
    }

    /// Starts the tracker again, on one of its problem's [`choices`](zr_gaze::Problem::choices).
    pub fn choose_device(&mut self, device: String) -> Result<()> {
        if let Origin::Tracker(live) = &mut self.origin {
            live.choice.argument = Some(device);
            **live = LiveTracker::start(&live.choice, self.delay, self.clock)?;
        }
        Ok(())
    }

    /// Closes the present source, and takes the gaze from another from now on.
    pub fn switch_to(&mut self, choice: &GazeChoice) -> Result<()> {
        let delay = if matches!(choice, GazeChoice::Tracker(_)) { self.delay } else { AddedDelay::NONE };
        self.origin = Self::open(choice, delay, self.clock)?.origin;
        Ok(())
    }

    /// The tracker, even while it is set aside.
    pub fn connected_mut(&mut self) -> Option<&mut LiveTracker> {
        if let Origin::Tracker(live) = &mut self.origin { Some(live) } else { None }
    }

    /// The tracker, unless it is set aside.
    pub fn in_use(&self) -> Option<&LiveTracker> {
        match &self.origin {
            Origin::Tracker(live) if !live.is_set_aside => Some(live),
            _ => None,
        }
    }

    fn streaming(&self) -> Option<&LiveTracker> {
        self.in_use().filter(|live| live.link == Link::Streaming)
    }

    /// The recording that is being played.
    pub fn file(&self) -> Option<&Path> {
        if let Origin::File(playback) = &self.origin { Some(&playback.path) } else { None }
    }

    pub fn is_pointer(&self) -> bool {
        self.file().is_none() && !self.is_tracker()
    }

    pub fn is_tracker(&self) -> bool {
        self.in_use().is_some()
    }

    pub fn is_webcam(&self) -> bool {
        self.is_tracker() && self.has_webcam()
    }

    /// The same, but also while it is set aside.
    pub fn has_webcam(&self) -> bool {
        matches!(&self.origin, Origin::Tracker(live) if live.tracker.info().is_webcam)
    }

    /// Whether every tracker that is being looked for has failed to answer so far.
    pub fn has_found_nothing(&self) -> bool {
        matches!(self.origin, Origin::Searching(_)) && !self.is_undecided()
    }

    pub fn is_streaming(&self) -> bool {
        self.streaming().is_some()
    }

    /// Whether a tracker that is being looked for has yet to answer or fail for the first time.
    pub fn is_undecided(&self) -> bool {
        matches!(&self.origin, Origin::Searching(all) if all.iter().any(|live| live.link == Link::Connecting))
    }

    /// What the tracker in use brought for this frame.
    pub fn samples(&self) -> &[Sample] {
        self.in_use().map_or(&[], |live| &live.samples)
    }

    pub fn dropped(&self) -> u64 {
        self.in_use().map_or(0, |live| live.tracker.counts().dropped())
    }

    /// Why the tracker in use gives no gaze. Closed or absent eyes count only with `needs_eyes`.
    pub fn loss(&self, now_s: f64, needs_eyes: bool) -> Option<GazeLoss> {
        self.in_use()?.loss(now_s, needs_eyes)
    }

    /// A streaming tracker's rate and data loss, in a line.
    pub fn health(&self) -> Option<String> {
        self.streaming().map(LiveTracker::health)
    }

    /// Where gaze comes from, in a line.
    pub fn describe(&self) -> String {
        match (&self.origin, self.in_use()) {
            (Origin::File(playback), _) => format!("Gaze: the recording {}", playback.path.display()),
            _ if self.is_webcam() && self.is_streaming() => "Gaze: the webcam".into(),
            _ if self.is_webcam() => "Gaze: waiting for the webcam".into(),
            (_, Some(live)) if live.link == Link::Streaming => format!("Gaze: the tracker at {}", live.address()),
            (_, Some(live)) => format!("Gaze: waiting for the tracker at {}", live.address()),
            (Origin::Searching(_), _) => "Gaze: the pointer (no tracker found)".into(),
            _ => "Gaze: the pointer".into(),
        }
    }

    /// Plays a file again from its start, for a new [`GameClock`].
    pub fn rewind(&mut self) -> Result<()> {
        if let Origin::File(playback) = &mut self.origin {
            *playback = Playback::open(&playback.path)?;
        }
        Ok(())
    }

    /// Takes in what the gaze thread has published. Returns whether [`describe`](Self::describe) has news.
    pub(crate) fn poll(&mut self, now_s: f64) -> bool {
        let was_undecided = self.is_undecided();
        match &mut self.origin {
            Origin::Searching(all) => {
                for live in all.iter_mut() {
                    live.poll(now_s);
                }
                let Some(found) = all.iter().position(|live| live.link == Link::Streaming) else {
                    return was_undecided && !self.is_undecided();
                };
                self.origin = Origin::Tracker(Box::new(all.swap_remove(found)));
                true
            }
            Origin::Tracker(live) => live.poll(now_s),
            Origin::Pointer | Origin::File(_) => false,
        }
    }

    pub(crate) fn read(&mut self, clock: &GameClock, geometry: &Geometry) -> Result<&[GazePoint]> {
        self.points.clear();
        match &mut self.origin {
            Origin::Tracker(live) if !live.is_set_aside => {
                let timed =
                    |&sample: &Sample| Some(GazePoint::of(sample, clock.game_time(sample.raw.time_s)?, geometry));
                self.points.extend(live.samples.iter().filter_map(timed));
            }
            Origin::File(playback) => playback.read(clock.game_s, geometry.window_px, &mut self.points)?,
            _ => {
                let point = self.pointer.unwrap_or(OUTSIDE_THE_WINDOW);
                let label = if self.pointer.is_some() { Label::Fixation } else { Label::Blink };
                let ticks_by = |time_s: f64| (time_s * POINTER_HZ) as u64;
                for tick in ticks_by(clock.previous_s) + 1..=ticks_by(clock.game_s) {
                    let time_s = tick as f64 / POINTER_HZ;
                    self.points.push(GazePoint { time_s, point, label, sample: None, is_last: false });
                }
            }
        }
        if let Some(last) = self.points.last() {
            self.latest = Some((last.point, last.label));
        }
        Ok(&self.points)
    }

    /// The newest sample of the tracker in use, which may have arrived since this frame began.
    pub(crate) fn newest_sample(&mut self) -> Option<Sample> {
        self.connected_mut().filter(|live| !live.is_set_aside)?.tracker.newest()
    }

    pub(crate) fn arrivals(&mut self) -> Option<Arrivals> {
        self.streaming()?;
        self.connected_mut()?.arrivals()
    }
}

//! Brings gaze from a tracker, the pointer or a file into a run's journal.

use std::iter::Peekable;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use zr_gaze::{Clock, Delay, Filter, GazeFile, Geometry, Label, Link, Sample, Tracker, TrackerKind, WindowPx};
use zr_lab::recording::Source;
use zr_platform::Arrivals;
use zr_rules::{Input, Record};

use super::gaze_source::FPOG_WARNING;
use super::run::Run;
use super::{GazeSource, check_recording};

const POINTER_HZ: f64 = 120.0;
/// Until its rate has been measured.
const USUAL_TRACKER_HZ: f64 = 60.0;
/// Longer than a slow blink.
const EYES_LOST_AFTER_S: f64 = 1.0;

pub enum GazeInput {
    Pointer,
    /// The pointer stands in until one of these answers.
    Searching(Vec<Live>),
    Live(Box<Live>),
    File {
        path: PathBuf,
        playing: Option<Box<(Peekable<GazeFile>, Filter)>>,
    },
}

pub struct Live {
    pub tracker: Tracker,
    pub address: String,
    /// What arrived for this frame.
    pub samples: Vec<Sample>,
    pub rate_hz: f64,
    /// The player has chosen the pointer for now.
    pub set_aside: bool,
    link: Link,
    has_warned: bool,
    eyes_seen_s: f64,
    /// Over about the last hundred samples.
    valid_share: f64,
    /// When the rate was last worked out, and the count of samples then.
    counted: (f64, u64),
}

impl Live {
    fn connect(kind: TrackerKind, address: &str, delay: Option<Delay>, clock: Clock) -> Result<Self> {
        let tracker = match delay {
            Some(delay) => Tracker::connect_delayed(kind, address, Geometry::default(), clock, delay),
            None => Tracker::connect_adjustable(kind, address, Geometry::default(), clock),
        };
        let tracker = tracker.context("cannot start the gaze thread")?;
        let address = address.to_owned();
        let samples = Vec::new();
        let counted = (0.0, 0);
        Ok(Self {
            tracker,
            address,
            samples,
            rate_hz: 0.0,
            set_aside: false,
            link: Link::Connecting,
            has_warned: false,
            eyes_seen_s: 0.0,
            valid_share: 1.0,
            counted,
        })
    }

    /// Given once.
    pub fn take_warning(&mut self) -> Option<String> {
        let is_due = self.tracker.counts().vendor_filtered > 0 && !std::mem::replace(&mut self.has_warned, true);
        is_due.then(|| format!("The tracker at {} sends no BPOG, {FPOG_WARNING}", self.address))
    }

    /// Returns the link as it was before.
    fn poll(&mut self, now_s: f64) -> Link {
        self.samples.clear();
        self.samples.extend(self.tracker.drain());
        for sample in &self.samples {
            self.valid_share += 0.01 * (f64::from(sample.raw.valid) - self.valid_share);
        }
        if self.link == Link::Streaming {
            zr_profiling::plot!("queue depth", self.samples.len());
            zr_profiling::plot!("dropped samples", self.tracker.counts().dropped());
        }
        let before = std::mem::replace(&mut self.link, self.tracker.link());
        if before != Link::Streaming || self.samples.iter().any(|sample| sample.raw.valid) {
            self.eyes_seen_s = now_s;
        }
        let (since_s, then) = self.counted;
        let count = self.tracker.counts().samples;
        if before != Link::Streaming {
            self.counted = (now_s, count);
        } else if now_s - since_s >= if self.rate_hz == 0.0 { 0.5 } else { 2.0 } {
            self.rate_hz = (count - then) as f64 / (now_s - since_s);
            self.counted = (now_s, count);
        }
        before
    }
}

/// Why a run cannot go on just now.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hold {
    pub title: &'static str,
    pub cause: String,
}

impl GazeInput {
    /// With no `delay`, it can be set for each run.
    pub fn open(source: &GazeSource, delay: Option<Delay>, clock: Clock) -> Result<Self> {
        ensure!(
            delay == Some(Delay::default()) || matches!(source, GazeSource::Tracker(..)),
            "only a tracker's gaze can be delayed; name one, as in --gaze gp3"
        );
        Ok(match source {
            GazeSource::Pointer => Self::Pointer,
            GazeSource::Auto(places) => Self::Searching(
                places
                    .iter()
                    .map(|(kind, address)| Live::connect(*kind, address, delay, clock))
                    .collect::<Result<_>>()?,
            ),
            GazeSource::Tracker(kind, address) => Self::Live(Box::new(Live::connect(*kind, address, delay, clock)?)),
            GazeSource::File(path) => {
                check_recording(path)?;
                Self::File { path: path.clone(), playing: None }
            }
        })
    }

    /// The tracker, even if the pointer is being used in its place.
    pub fn tracker(&mut self) -> Option<&mut Live> {
        if let Self::Live(live) = self { Some(live) } else { None }
    }

    fn live(&self) -> Option<&Live> {
        if let Self::Live(live) = self { Some(&**live).filter(|live| !live.set_aside) } else { None }
    }

    pub fn is_pointer(&self) -> bool {
        !matches!(self, Self::File { .. }) && self.live().is_none()
    }

    pub fn is_tracker(&self) -> bool {
        self.live().is_some()
    }

    /// Whether a tracker that is being looked for has yet to answer or fail for the first time.
    pub fn is_undecided(&self) -> bool {
        matches!(self, Self::Searching(places) if places.iter().any(|live| live.link == Link::Connecting))
    }

    pub fn source(&self) -> Source {
        match (self, self.live()) {
            (Self::File { path, .. }, _) => Source::File(path.file_name().unwrap_or_default().display().to_string()),
            (_, Some(live)) => Source::Tracker(format!("{:?} at {}", live.tracker.kind(), live.address).to_lowercase()),
            _ => Source::Pointer,
        }
    }

    pub fn is_streaming(&self) -> bool {
        self.live().is_some_and(|live| live.link == Link::Streaming)
    }

    pub fn arrivals(&mut self) -> Option<Arrivals> {
        let live = self.tracker().filter(|live| !live.set_aside && live.link == Link::Streaming)?;
        let interval_s = 1.0 / if live.rate_hz > 0.0 { live.rate_hz } else { USUAL_TRACKER_HZ };
        Some(Arrivals { newest_s: live.tracker.newest()?.stamps.published_s, interval_s })
    }

    /// What a tracker brought for this frame.
    pub fn samples(&self) -> &[Sample] {
        self.live().map_or(&[], |live| &live.samples)
    }

    pub fn health(&self) -> Option<String> {
        let Live { rate_hz, valid_share, .. } = self.live().filter(|live| live.link == Link::Streaming)?;
        Some(format!("{rate_hz:.1} Hz, eyes seen {:.0}%, {} dropped", 100.0 * valid_share, self.dropped()))
    }

    pub fn dropped(&self) -> u64 {
        self.live().map_or(0, |live| live.tracker.counts().dropped())
    }

    pub fn describe(&self) -> String {
        match (self, self.live()) {
            (Self::File { path, .. }, _) => format!("Gaze: the recording {}", path.display()),
            (_, Some(live)) if live.link == Link::Streaming => format!("Gaze: the tracker at {}", live.address),
            (_, Some(live)) => format!("Gaze: waiting for the tracker at {}", live.address),
            (Self::Searching(_), _) => "Gaze: the pointer (no tracker found)".into(),
            _ => "Gaze: the pointer".into(),
        }
    }

    /// Takes in what the gaze thread has published. Call it every frame, run or no run, so that the ring
    /// stays empty. Returns whether the source's description has changed.
    pub fn poll(&mut self, now_s: f64) -> bool {
        let was_undecided = self.is_undecided();
        match self {
            Self::Searching(places) => {
                places.iter_mut().for_each(|live| _ = live.poll(now_s));
                let Some(found) = places.iter().position(|live| live.link == Link::Streaming) else {
                    return was_undecided && !self.is_undecided();
                };
                *self = Self::Live(Box::new(places.swap_remove(found)));
                true
            }
            Self::Live(live) => {
                let before = live.poll(now_s);
                before != live.link && (before == Link::Connecting || [before, live.link].contains(&Link::Streaming))
            }
            _ => false,
        }
    }

    /// A recording starts again with each run.
    pub fn rewind(&mut self) -> Result<()> {
        if let Self::File { path, playing } = self {
            *playing = Some(Box::new((GazeFile::open(path)?.peekable(), Filter::new(Geometry::default()))));
        }
        Ok(())
    }

    pub fn hold(&self, now_s: f64, needs_eyes: bool) -> Option<Hold> {
        let Live { address, link, eyes_seen_s, .. } = self.live()?;
        let (title, cause) = match link {
            Link::Connecting => ("Waiting for the tracker", format!("Connecting to {address}.")),
            Link::Unreachable => {
                ("Waiting for the tracker", format!("Nothing answers at {address}. Is the tracker's software running?"))
            }
            Link::Silent => {
                ("Waiting for the tracker", format!("{address} answers but sends no gaze. Is the camera plugged in?"))
            }
            Link::Streaming if needs_eyes && now_s - eyes_seen_s > EYES_LOST_AFTER_S => (
                "Where are your eyes?",
                "The tracker cannot see them. Face the screen from your usual distance.".into(),
            ),
            Link::Streaming => return None,
        };
        Some(Hold { title, cause })
    }

    /// Adds the gaze since the run's last frame to its journal. The end of a file ends the run.
    pub fn feed(&mut self, run: &mut Run, pointer: Option<WindowPx>, geometry: &Geometry) -> Result<()> {
        let record = |time_s, point, label| Record { time_s, input: Input::Gaze { point, label } };
        match self {
            Self::Live(live) if !live.set_aside => {
                for sample in &live.samples {
                    let Some(time_s) = run.clock.game_time(sample.raw.time_s) else { continue };
                    run.journal.push(record(time_s, geometry.to_window(sample.point), sample.label));
                    run.samples.push(*sample);
                }
            }
            Self::File { playing: Some(playing), .. } => {
                // A recording knows nothing of where this window lies, so its screen is the window.
                let window = Geometry::full_screen(geometry.window_px);
                let (samples, filter) = &mut **playing;
                while let Some(raw) =
                    samples.next_if(|raw| raw.as_ref().ok().is_none_or(|raw| raw.time_s <= run.clock.game_s))
                {
                    let sample = filter.push(raw?);
                    run.journal.push(record(sample.raw.time_s, window.to_window(sample.point), sample.label));
                    run.samples.push(sample);
                    if samples.peek().is_none() {
                        run.journal.push(Record { time_s: sample.raw.time_s, input: Input::Stop });
                    }
                }
            }
            _ => {
                let [last, now] = [run.clock.previous_s, run.clock.game_s].map(|time_s| (time_s * POINTER_HZ) as u64);
                let (point, label) =
                    pointer.map_or((WindowPx { x: -1.0, y: -1.0 }, Label::Blink), |point| (point, Label::Fixation));
                run.journal.extend((last + 1..=now).map(|tick| record(tick as f64 / POINTER_HZ, point, label)));
            }
        }
        Ok(())
    }

    /// A live tracker's newest sample, which may have arrived since [`poll`](Self::poll).
    pub fn newest(&mut self) -> Option<Sample> {
        self.tracker().filter(|live| !live.set_aside)?.tracker.newest()
    }
}

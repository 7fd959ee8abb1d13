//! Brings gaze from a tracker, the pointer or a file into a run's journal.

use std::iter::Peekable;
use std::path::PathBuf;

use anyhow::{Context, Result};
use zr_gaze::{Clock, Filter, GazeFile, Geometry, Label, Link, Sample, Tracker, WindowPx};
use zr_rules::{Input, Record, TrackerState};

use super::run::Run;
use super::{GazeSource, check_recording};

const POINTER_HZ: f64 = 120.0;
/// Longer than a slow blink.
const EYES_LOST_AFTER_S: f64 = 1.0;

pub enum GazeInput {
    Pointer,
    Live(Box<Live>),
    File { path: PathBuf, playing: Option<Box<(Peekable<GazeFile>, Filter)>> },
}

pub struct Live {
    tracker: Tracker,
    address: String,
    link: Link,
    /// The pointer stands in until the tracker first answers.
    optional: bool,
    eyes_seen_s: f64,
    samples: Vec<Sample>,
}

/// Why a run cannot go on just now.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hold {
    pub title: &'static str,
    pub cause: String,
}

impl GazeInput {
    pub fn open(source: &GazeSource, clock: Clock) -> Result<Self> {
        Ok(match source {
            GazeSource::Pointer => Self::Pointer,
            GazeSource::Auto(address) | GazeSource::Gp3(address) => {
                let tracker =
                    Tracker::connect(address, Geometry::default(), clock).context("cannot start the gaze thread")?;
                let (address, optional) = (address.clone(), matches!(source, GazeSource::Auto(_)));
                Self::Live(Box::new(Live {
                    tracker,
                    address,
                    link: Link::Connecting,
                    optional,
                    eyes_seen_s: 0.0,
                    samples: Vec::new(),
                }))
            }
            GazeSource::File(path) => {
                check_recording(path)?;
                Self::File { path: path.clone(), playing: None }
            }
        })
    }

    fn live(&self) -> Option<&Live> {
        if let Self::Live(live) = self { Some(&**live).filter(|live| !live.optional) } else { None }
    }

    pub fn is_pointer(&self) -> bool {
        !matches!(self, Self::File { .. }) && self.live().is_none()
    }

    pub fn is_tracker(&self) -> bool {
        self.live().is_some()
    }

    pub fn is_streaming(&self) -> bool {
        self.live().is_some_and(|live| live.link == Link::Streaming)
    }

    pub fn has_samples(&self) -> bool {
        self.live().is_some_and(|live| live.tracker.has_samples())
    }

    pub fn dropped(&self) -> u64 {
        self.live().map_or(0, |live| live.tracker.counts().dropped())
    }

    pub fn describe(&self) -> String {
        match (self, self.live()) {
            (Self::File { path, .. }, _) => format!("Gaze: the recording {}", path.display()),
            (_, Some(live)) if live.link == Link::Streaming => format!("Gaze: the tracker at {}", live.address),
            (_, Some(live)) => format!("Gaze: waiting for the tracker at {}", live.address),
            (Self::Live(_), None) => "Gaze: the pointer (no tracker found)".into(),
            _ => "Gaze: the pointer".into(),
        }
    }

    /// Takes in what the gaze thread has published. Call it every frame, run or no run, so that the ring
    /// stays empty. Returns whether the source's description has changed.
    pub fn poll(&mut self, now_s: f64, run: Option<&mut Run>) -> bool {
        let Self::Live(live) = self else { return false };
        live.samples.clear();
        live.samples.extend(live.tracker.drain());
        let (before, link) = (live.link, live.tracker.link());
        live.link = link;
        let [was_streaming, streaming] = [before, link].map(|link| link == Link::Streaming);
        if !was_streaming || live.samples.iter().any(|sample| sample.raw.valid) {
            live.eyes_seen_s = now_s;
        }
        live.optional &= !streaming;
        if let Some(run) = run.filter(|_| was_streaming != streaming) {
            run.send(Input::Tracker(if streaming { TrackerState::Connected } else { TrackerState::Lost }));
        }
        was_streaming != streaming || (before == Link::Connecting && link != before)
    }

    pub fn begin(&mut self, run: &mut Run) -> Result<()> {
        if let Self::File { path, playing } = self {
            *playing = Some(Box::new((GazeFile::open(path)?.peekable(), Filter::new(Geometry::default()))));
        } else if self.is_streaming() {
            run.send(Input::Tracker(TrackerState::Connected));
        }
        Ok(())
    }

    pub fn hold(&self, now_s: f64, needs_eyes: bool) -> Option<Hold> {
        let Live { address, link, eyes_seen_s, .. } = self.live()?;
        let (title, cause) = match link {
            Link::Connecting => ("Waiting for the tracker", format!("Connecting to {address}.")),
            Link::Unreachable => {
                ("Waiting for the tracker", format!("Nothing answers at {address}. Is Gazepoint Control running?"))
            }
            Link::Silent => {
                ("Waiting for the tracker", format!("{address} answers but sends no gaze. Is the camera plugged in?"))
            }
            Link::Streaming if needs_eyes && now_s - eyes_seen_s > EYES_LOST_AFTER_S => {
                ("Where are your eyes?", "The tracker cannot see them. Face the screen from about 65 cm.".into())
            }
            Link::Streaming => return None,
        };
        Some(Hold { title, cause })
    }

    /// Adds the gaze since the run's last frame to its journal. The end of a file ends the run.
    pub fn feed(&mut self, run: &mut Run, pointer: Option<WindowPx>, geometry: &Geometry) -> Result<()> {
        let record = |time_s, point, label| Record { time_s, input: Input::Gaze { point, label } };
        match self {
            Self::Live(live) if !live.optional => {
                let stamp = |sample: &Sample| {
                    Some(record(
                        run.clock.game_time(sample.raw.time_s)?,
                        geometry.to_window(sample.point),
                        sample.label,
                    ))
                };
                run.journal.extend(live.samples.iter().filter_map(stamp));
            }
            Self::File { playing: Some(playing), .. } => {
                // A recording knows nothing of where this window lies, so its screen is the window.
                let (window, (samples, filter)) = (Geometry::full_screen(geometry.window_px), &mut **playing);
                while let Some(raw) =
                    samples.next_if(|raw| raw.as_ref().ok().is_none_or(|raw| raw.time_s <= run.clock.game_s))
                {
                    let sample = filter.push(raw?);
                    run.journal.push(record(sample.raw.time_s, window.to_window(sample.point), sample.label));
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
        if let Self::Live(live) = self { live.tracker.newest() } else { None }
    }
}

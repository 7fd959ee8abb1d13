//! `gaze list`: the trackers that can be reached, each with the flag that chooses it.

use std::io::{self, Write};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use zr_gaze::{AddedDelay, Clock, DeviceName, Geometry, Link, SOURCES, Tracker};
use zr_lsl::GazeStream;

use crate::store::{Settings, Store};

/// Long enough to connect, and for a silent server to be known as that.
const LISTEN: Duration = Duration::from_secs(1);

pub fn list(searches_lsl: bool) -> Result<()> {
    let mut lines = on_this_machine()?;
    let cameras = zr_webcam::connected_cameras().into_iter();
    lines.extend(cameras.map(|(number, name)| {
        format!("--gaze webcam:{number}\t{}. It has not been opened.", DeviceName::new([name.as_str()]))
    }));
    if searches_lsl {
        eprintln!("Searching the local network for Lab Streaming Layer streams.");
        let settings: Settings = Store::of_user().load_or_warn();
        let streams = zr_lsl::find(None, &settings.gaze.lsl).context("cannot search the network")?;
        lines.extend(streams.iter().map(describe_stream));
    }
    if lines.is_empty() {
        eprintln!("No tracker was found. Is its software or connector running?");
    }
    Ok(lines.iter().try_for_each(|line| writeln!(io::stdout(), "{line}"))?)
}

/// Tries each source at its usual port of the loopback interface.
fn on_this_machine() -> Result<Vec<String>> {
    let mut trackers = Vec::new();
    for kind in SOURCES {
        let source = (kind.open)(None).map_err(anyhow::Error::msg)?;
        trackers.push(Tracker::start(source, Geometry::default(), Clock::start(), AddedDelay::NONE)?);
    }
    thread::sleep(LISTEN);
    Ok(trackers.iter_mut().filter_map(describe_tracker).collect())
}

fn describe_tracker(tracker: &mut Tracker) -> Option<String> {
    let info = tracker.info().clone();
    let problem = tracker.problem().map(|problem| problem.cause.to_string());
    let state = match tracker.link() {
        Link::Streaming => problem.unwrap_or_else(|| "It sends gaze.".into()),
        // A port that we have opened ourselves shows nothing by its silence.
        Link::Silent if info.name != "udp" => problem.unwrap_or_else(|| "It answers, but sends no gaze.".into()),
        _ => return None,
    };
    let name = tracker.device_name().map_or(info.title.into(), |name| name.to_string());
    Some(format!("--gaze {}\t{name} at {}. {state}", info.name, info.address))
}

fn describe_stream(stream: &GazeStream) -> String {
    let rate = stream.rate_hz().map_or(String::new(), |rate_hz| format!(", {rate_hz} Hz"));
    let state = stream.refusal().unwrap_or_else(|| "It can be used.".into());
    format!("--gaze {}\t{}{rate}. {state}", quoted(&format!("lsl:{}", stream.selector)), stream.device_name())
}

/// A stream names itself, and the flag is there to be pasted into a shell.
fn quoted(argument: &str) -> String {
    let is_plain = argument.chars().all(|letter| letter.is_alphanumeric() || ":@._-".contains(letter));
    if is_plain { argument.into() } else { format!("'{}'", argument.replace('\'', r"'\''")) }
}

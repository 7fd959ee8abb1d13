//! Finds the gaze streams on the network, and chooses among them.

use std::io;
use std::time::Duration;

use labstream::{Format, Query, StreamInfo};
use zr_gaze::{DeviceName, Problem};

use crate::Mapping;
use crate::channel::Channel;
use crate::layout::Layout;

/// Two waves of queries, since either a query or its answer may be lost.
const SEARCH: Duration = Duration::from_millis(700);
pub(crate) const CONNECT_TIMEOUT: Duration = Duration::from_secs(1);
/// Far more than any tracker has. It bounds what a stream's own claim can make us allocate.
const CHANNELS_MAX: usize = 1024;

/// A stream that calls itself gaze, or that was asked for by name.
pub struct GazeStream {
    /// The shortest text that tells this stream from the others that were found, for `lsl:NAME`.
    pub selector: String,
    /// The search's answer, which alone has the stream's address.
    pub(crate) address: StreamInfo,
    /// With the description.
    info: StreamInfo,
    pub(crate) layout: Result<Layout, String>,
}

impl GazeStream {
    /// Its name, its maker and model if it states them, its source's id, and its computer.
    pub fn device_name(&self) -> DeviceName {
        let acquisition = self.info.desc().child("acquisition");
        let [maker, model] = ["manufacturer", "model"].map(|key| acquisition.map_or("", |it| it.child_value_of(key)));
        DeviceName::new([self.info.name(), maker, model, self.info.source_id(), "on", self.info.hostname()])
    }

    /// As the stream states it, if it states one.
    pub fn rate_hz(&self) -> Option<f64> {
        self.info.is_regular().then(|| self.info.rate())
    }

    /// Why it cannot be used, in whole sentences.
    pub fn refusal(&self) -> Option<String> {
        self.layout.as_ref().err().map(|reason| format!("The LSL stream {:?} cannot be used: {reason}.", self.selector))
    }
}

/// Searches the network for about a second. With a `selector` it gives the streams of that name, whatever their type.
pub fn find(selector: Option<&str>, mapping: &Mapping) -> io::Result<Vec<GazeStream>> {
    let mut found = labstream::resolve_all(&Query::all(), SEARCH).map_err(io::Error::other)?;
    found.retain(|info| selector.map_or(is_gaze(info), |selector| answers_to(&Names::of(info), selector)));
    // One that does not answer has just closed.
    let described = found.iter().filter_map(|short| Some((short, short.fetch(CONNECT_TIMEOUT).ok()?)));
    let (reachable, full): (Vec<_>, Vec<_>) = described.unzip();
    let names: Vec<_> = reachable.iter().map(|info| Names::of(info)).collect();
    let mut streams = Vec::new();
    for ((short, full), own) in reachable.into_iter().zip(full).zip(&names) {
        let is_mapped = mapping.stream.as_ref().is_none_or(|name| answers_to(own, name));
        let mapping = if is_mapped { mapping } else { &Mapping::default() };
        streams.push(GazeStream {
            selector: unique(own, &names),
            layout: layout(&full, mapping),
            info: full,
            address: short.clone(),
        });
    }
    streams.sort_by(|a, b| a.selector.cmp(&b.selector));
    Ok(streams)
}

fn is_gaze(info: &StreamInfo) -> bool {
    let kind = info.stream_type().to_lowercase();
    info.format() != Format::String && (kind.contains("gaze") || kind.starts_with("eye") || kind == "et")
}

fn layout(info: &StreamInfo, mapping: &Mapping) -> Result<Layout, String> {
    if info.format() == Format::String {
        return Err("it holds text, not numbers".into());
    }
    if info.channel_count() > CHANNELS_MAX {
        return Err(format!("it has over {CHANNELS_MAX} channels"));
    }
    Layout::new(&Channel::all_of(info), mapping)
}

/// The ways to name a stream, shortest first.
pub(crate) struct Names(pub(crate) [String; 3]);

impl Names {
    pub(crate) fn of(info: &StreamInfo) -> Self {
        let printable = |text: &str| DeviceName::new([text]).to_string();
        Self([info.name(), &format!("{}@{}", info.name(), info.hostname()), info.source_id()].map(printable))
    }
}

pub(crate) fn answers_to(names: &Names, selector: &str) -> bool {
    let selector = DeviceName::new([selector]).as_str().to_lowercase();
    names.0.iter().any(|name| name.to_lowercase() == selector)
}

pub(crate) fn unique(own: &Names, all: &[Names]) -> String {
    let is_unique = |name: &&String| !name.is_empty() && all.iter().filter(|it| answers_to(it, name)).count() == 1;
    own.0.iter().find(is_unique).unwrap_or(&own.0[0]).clone()
}

/// The only one of `streams` that can be used.
pub(crate) fn choose(mut streams: Vec<GazeStream>, selector: Option<&str>) -> Result<GazeStream, Problem> {
    let refusals: Vec<_> = streams.iter().filter_map(GazeStream::refusal).collect();
    streams.retain(|stream| stream.layout.is_ok());
    match streams.len() {
        1 => Ok(streams.remove(0)),
        0 if !refusals.is_empty() => Err(Problem::refusal(refusals.join(" "), Vec::new())),
        0 => Err(Problem::new(match selector {
            Some(name) => format!("The LSL stream {name:?} is not found. Is its connector running?"),
            None => "No gaze stream is found on LSL. Is the tracker's connector running?".into(),
        })),
        count => {
            let mut choices: Vec<_> = streams.into_iter().map(|stream| stream.selector).collect();
            choices.dedup();
            let cause = match &choices[..] {
                [name] => {
                    format!("{count} LSL streams are called {name:?}, and nothing tells them apart. Close all but one.")
                }
                _ => format!(
                    "LSL has {count} gaze streams: {}. Choose one, or name it with --gaze lsl:NAME.",
                    choices.join(", ")
                ),
            };
            Err(Problem::refusal(cause, choices))
        }
    }
}

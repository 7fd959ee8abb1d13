//! The gaze source that reads one LSL stream.

use std::io::{self, ErrorKind};

use labstream::{Buffer, Chunk, Inlet};
use zr_gaze::{GazeSource, Problem, Sink, SourceEvent, SourceInfo, SourceKind};

use crate::Mapping;
use crate::decoder::Decoder;
use crate::search::{self, CONNECT_TIMEOUT, GazeStream, Names};

/// With no mapping. `--gaze auto` never tries it, since a search goes out to the network.
pub const KIND: SourceKind = SourceKind {
    name: "lsl",
    usage: "lsl[:NAME]",
    is_searched: false,
    open: |selector| source(selector, Mapping::default()),
};

/// Two seconds at 2000 Hz.
const QUEUE_SAMPLES: usize = 4096;
const READ_SAMPLES_MAX: usize = 256;
/// A smaller offset between the clocks is the error of measuring it, on one machine.
const SAME_CLOCK_S: f64 = 1e-3;

/// `selector` is a stream's name, `NAME@HOST` or its source's id. With none, the mapping's stream is taken, or else
/// the only gaze stream that there is.
pub fn source(selector: Option<&str>, mapping: Mapping) -> Result<Box<dyn GazeSource>, String> {
    if selector.is_some_and(|name| name.trim().is_empty()) {
        return Err("expected a stream's name after the colon, like lsl:EyeLink, or lsl alone".into());
    }
    let selector = selector.map(str::to_owned).or_else(|| mapping.stream.clone());
    Ok(Box::new(Lsl { selector, mapping, host: None }))
}

struct Lsl {
    /// Once a stream has been used, this and `host` name it. So another person's tracker never takes its place.
    selector: Option<String>,
    host: Option<String>,
    mapping: Mapping,
}

impl GazeSource for Lsl {
    fn info(&self) -> SourceInfo {
        let address = self.selector.as_ref().map_or("the local network".into(), |name| format!("lsl:{name}"));
        let mut info = SourceInfo::new(KIND.name, address);
        info.title = "Lab Streaming Layer";
        info
    }

    fn stream(&mut self, sink: &mut Sink) -> io::Result<()> {
        let stream = match self.search() {
            Ok(stream) => stream,
            Err(problem) => {
                sink.set_problem(Some(problem));
                return Err(ErrorKind::NotFound.into());
            }
        };
        // The library's own recovery would keep the old description, and works only for a stream with a source's id.
        let inlet = Inlet::builder(&stream.address).buffer(Buffer::Samples(QUEUE_SAMPLES)).recover(false);
        let mut inlet = inlet.open(CONNECT_TIMEOUT).map_err(io::Error::other)?;
        let [name, ..] = Names::of(&stream.address).0;
        self.selector.get_or_insert(name);
        self.host = Some(stream.address.hostname().to_owned());
        sink.set_problem(None);
        sink.report(SourceEvent::Named(stream.device_name()));
        read(&mut inlet, Decoder::new(stream.layout.map_err(io::Error::other)?), sink)
    }
}

impl Lsl {
    fn search(&self) -> Result<GazeStream, Problem> {
        let selector = self.selector.as_deref();
        let mut streams = search::find(selector, &self.mapping)
            .map_err(|error| Problem::new(format!("LSL cannot search the network: {error}.")))?;
        streams.retain(|stream| self.host.as_ref().is_none_or(|host| host == stream.address.hostname()));
        search::choose(streams, selector)
    }
}

fn read(inlet: &mut Inlet, mut decoder: Decoder, sink: &mut Sink) -> io::Result<()> {
    let mut chunk = Chunk::<f64>::new(inlet.info().channel_count(), READ_SAMPLES_MAX);
    let mut counted_as_missed = 0;
    while sink.keep_reading() {
        chunk.clear();
        inlet.pull_chunk(&mut chunk, Sink::READ_TIMEOUT).map_err(io::Error::other)?;
        sink.stamp_arrival();
        if chunk.is_empty() && inlet.is_finished() {
            return Err(ErrorKind::ConnectionAborted.into());
        }
        // The sink tests a capture against its arrival, and so passes over stamps that are on a device's own clock.
        let offset_s = inlet.time_correction().filter(|offset_s| offset_s.abs() > SAME_CLOCK_S).unwrap_or(0.0);
        for (stamp_s, values) in chunk.iter() {
            let Some(mut reading) = decoder.decode(stamp_s, values, sink.monitor_px()) else { continue };
            reading.captured_s = reading.tracker_s.map(|time_s| time_s + offset_s);
            reading.missed = inlet.dropped() - counted_as_missed;
            counted_as_missed += reading.missed;
            sink.push(reading);
        }
    }
    Ok(())
}

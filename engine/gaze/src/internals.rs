//! Opens private parts to the fuzz targets, the benchmarks and the fitting program.
//! Each `fuzz_` function panics if a sample is not finite or time runs backward.

use crate::clock::ClockMap;
use crate::protocol::{Decoded, Protocol};
use crate::sources::eyetribe::EyeTribe;
use crate::sources::gp3::OpenGaze;
use crate::{Filter, GazeFile, Geometry, RawSample, Sample, SourceEvent};

pub use crate::filter::cues::{CUE_NAMES, CUES, Cues};
pub use crate::filter::fitted::Model;
pub use crate::filter::fitting::{cues_of, filter_with, positions_of};
pub use crate::filter::network::{
    Activations, LABELS, LAGS, Network, Probabilities, SCORES, UNITS, Units, add_weighted, layer, softmax,
};
pub use crate::filter::thresholds::Thresholds;
pub use crate::filter::tracks::Motion;

/// Scans and decodes Open Gaze bytes, and counts the readings in them.
pub fn scanner() -> impl FnMut(&[u8]) -> usize {
    let mut protocol = OpenGaze::default();
    move |bytes| bytes.iter().filter(|&&byte| matches!(protocol.push(byte), Some(Decoded::Reading(_)))).count()
}

/// Publishes a sample and wakes, then takes it from the ring and from the slot, all on the calling thread.
pub fn hand_off() -> impl FnMut(Sample) -> [Option<Sample>; 2] {
    let (mut sender, mut receiver) = crate::handoff::pair(std::thread::current(), crate::Clock::start());
    move |sample| {
        sender.publisher.publish(sample);
        sender.publisher.wake();
        [receiver.drain().last(), receiver.newest()]
    }
}

pub fn fuzz_open_gaze(bytes: &[u8]) {
    fuzz_protocol(OpenGaze::default(), bytes);
}

pub fn fuzz_eye_tribe(bytes: &[u8]) {
    fuzz_protocol(EyeTribe::default(), bytes);
}

pub fn fuzz_file(bytes: &[u8]) {
    if let Ok(file) = GazeFile::from_bytes(std::io::Cursor::new(bytes.to_vec()), "fuzz".as_ref(), false) {
        check(file.map_while(Result::ok));
    }
}

fn fuzz_protocol(mut protocol: impl Protocol, bytes: &[u8]) {
    let mut clock = ClockMap::default();
    check(bytes.iter().enumerate().filter_map(|(index, &byte)| match protocol.push(byte)? {
        Decoded::Reading(reading) => Some(RawSample {
            time_s: clock.map(reading.tracker_s, index as f64 * 1e-4),
            point: reading.point,
            valid: reading.valid,
        }),
        Decoded::Event(SourceEvent::Calibrated(result)) => {
            assert!(result.residuals(&Geometry::default()).iter().flatten().all(|residual| residual.0.is_finite()));
            None
        }
        _ => None,
    }));
}

fn check(samples: impl Iterator<Item = RawSample>) {
    let mut filter = Filter::new(Geometry::default());
    let mut last_s = 0.0;
    for raw in samples {
        let point = filter.push(raw).point;
        assert!(raw.time_s.is_finite() && raw.time_s >= last_s && point.x.is_finite() && point.y.is_finite());
        last_s = raw.time_s;
    }
}

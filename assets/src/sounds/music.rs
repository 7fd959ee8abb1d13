//! Night's music: loops of one length that play together, and are faded in and out as the danger changes.

use std::f32::consts::TAU;

use super::synth::{Filter, Noise, Oscillator, SAMPLE_RATE_HZ, bell, decay, normalised, render, swell};

const BEAT_S: f32 = 0.5;
const BAR_S: f32 = 4.0 * BEAT_S;
/// A chord for each bar, in semitones above the A at 110 Hz.
type Chords = [[i8; 3]; 8];
const NIGHT: Chords =
    [[0, 3, 7], [0, 3, 7], [-4, 0, 3], [-4, 0, 3], [-7, -4, 0], [-7, -4, 0], [-5, -1, 2], [-5, -1, 2]];
const MORNING: Chords = [[0, 4, 7], [0, 4, 7], [5, 9, 12], [5, 9, 12], [-3, 0, 4], [-5, -1, 2], [0, 4, 7], [0, 4, 7]];

/// One layer of the music.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
#[non_exhaustive]
pub enum Stem {
    /// Slow chords and a music box.
    Calm,
    Bass,
    Drums,
    /// Quick, harsh notes for the worst moments.
    Alarm,
    /// In a major key, so it plays alone.
    Dawn,
}

impl Stem {
    /// Mono samples that loop without a seam.
    pub fn samples(self) -> Vec<f32> {
        let mut tape = Tape(vec![0.0; (NIGHT.len() as f32 * BAR_S * SAMPLE_RATE_HZ as f32) as usize]);
        let chords = if self == Self::Dawn { MORNING } else { NIGHT };
        for (bar, chord) in chords.into_iter().enumerate() {
            let mut play = |beat: f32, note: Vec<f32>| tape.add(bar as f32 * BAR_S + beat * BEAT_S, &note);
            match self {
                Self::Calm | Self::Dawn => calm_bar(chord, bar, &mut play),
                Self::Bass => bass_bar(chord, &mut play),
                Self::Drums => drum_bar(bar, &mut play),
                Self::Alarm => alarm_bar(chord, &mut play),
            }
        }
        let peak = match self {
            Self::Calm | Self::Bass => 0.16,
            Self::Drums | Self::Dawn => 0.26,
            Self::Alarm => 0.1,
        };
        normalised(tape.0, peak)
    }
}

/// A loop of tape. A note that runs past its end goes on at its start.
struct Tape(Vec<f32>);

impl Tape {
    fn add(&mut self, at_s: f32, note: &[f32]) {
        let start = (at_s * SAMPLE_RATE_HZ as f32) as usize;
        let length = self.0.len();
        for (offset, sample) in note.iter().enumerate() {
            self.0[(start + offset) % length] += sample;
        }
    }
}

fn pitch_hz(semitones: i8) -> f32 {
    110.0 * (f32::from(semitones) / 12.0).exp2()
}

fn calm_bar(chord: [i8; 3], bar: usize, play: &mut impl FnMut(f32, Vec<f32>)) {
    const HELD_S: f32 = 1.5 * BAR_S;
    for note in chord {
        let tone = |t: f32, detune: f32| (TAU * pitch_hz(note + 12) * detune * t).sin();
        play(0.0, render(HELD_S, |t| 0.2 * (tone(t, 0.997) + tone(t, 1.003)) * swell(t, HELD_S)));
    }
    let tune: &[(f32, usize)] =
        if bar.is_multiple_of(2) { &[(0.0, 2), (1.5, 1), (2.0, 0), (3.0, 1)] } else { &[(0.0, 2), (2.5, 0)] };
    for &(beat, degree) in tune {
        play(beat, render(1.6, |t| 0.6 * bell(t, pitch_hz(chord[degree] + 36), 0.28)));
    }
}

/// A sawtooth through a closing filter.
fn plucked(semitones: i8, seconds: f32, bright_hz: f32) -> Vec<f32> {
    let mut oscillator = Oscillator::default();
    let mut filter = Filter::default();
    render(seconds, |t| {
        let cutoff_hz = bright_hz * (0.25 + 0.75 * decay(t, 0.3 * seconds));
        filter.low_pass(oscillator.saw(pitch_hz(semitones)), cutoff_hz) * swell(t, seconds).sqrt()
    })
}

fn bass_bar([root, ..]: [i8; 3], play: &mut impl FnMut(f32, Vec<f32>)) {
    for (eighth, lift) in [0, 0, 12, 0, 0, 12, 0, 7].into_iter().enumerate() {
        play(eighth as f32 / 2.0, plucked(root + lift, 0.45 * BEAT_S, 900.0));
    }
}

fn drum_bar(bar: usize, play: &mut impl FnMut(f32, Vec<f32>)) {
    let drum = |pitch_hz: f32| {
        let mut skin = Oscillator::default();
        render(0.45, |t| skin.sine(pitch_hz * (1.0 + 1.5 * decay(t, 0.02))) * decay(t, 0.08))
    };
    let hiss = |centre_hz: f32, span_s: f32, gain: f32| {
        let mut noise = Noise::new(6);
        let mut filter = Filter::default();
        render(6.0 * span_s, |t| gain * filter.band_pass(noise.sample(), centre_hz, 0.8) * decay(t, span_s))
    };
    for beat in [0.0, 1.5, 2.0] {
        play(beat, drum(55.0));
    }
    for beat in [1.0, 3.0] {
        play(beat, hiss(1700.0, 0.05, 1.2));
    }
    for eighth in 0..8 {
        play(eighth as f32 / 2.0, hiss(4800.0, 0.012, 0.35));
    }
    if bar % 4 == 3 {
        for (beat, pitch_hz) in [(3.25, 130.0), (3.5, 105.0), (3.75, 82.0)] {
            play(beat, drum(pitch_hz));
        }
    }
}

fn alarm_bar(chord: [i8; 3], play: &mut impl FnMut(f32, Vec<f32>)) {
    for sixteenth in 0..16 {
        let note = [chord[0] + 12, chord[2], chord[1], chord[2]][sixteenth % 4];
        play(sixteenth as f32 / 4.0, plucked(note + 24, 0.24 * BEAT_S, 3600.0));
    }
}

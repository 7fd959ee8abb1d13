//! Every sound, synthesised. Each is normalised to a peak of its own, which sets its loudness in the mix.

mod music;
mod synth;

use std::f32::consts::TAU;

pub use music::Stem;
pub use synth::SAMPLE_RATE_HZ;
use synth::{Filter, Noise, Oscillator, bell, decay, normalised, render, swell};

/// A sound effect. To add one, add a variant, and the compiler will ask for its arm in [`Sound::samples`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
#[non_exhaustive]
pub enum Sound {
    Shot,
    FleshHit,
    Ricochet,
    Kill,
    Step,
    Dodge,
    Damage,
    Death,
    Notice,
    Stage,
    Groan,
    Snarl,
    Click,
    /// Loops without a seam.
    Ambience,
    Blast,
    Reload,
    Collect,
    Wings,
    Skitter,
    Wail,
    Scream,
    /// Stone that is dragged over stone.
    Grind,
    Shatter,
    Heartbeat,
    Shimmer,
    /// A crossbow's string.
    Twang,
}

impl Sound {
    /// Mono samples between -1 and 1.
    pub fn samples(self) -> Vec<f32> {
        let (mut samples, peak) = match self {
            Self::Shot => (burst(0.6, 4200.0, 0.035, 170.0, 0.16), 0.5),
            Self::FleshHit => (burst(0.2, 1300.0, 0.03, 150.0, 0.04), 0.32),
            Self::Ricochet => (burst(0.12, 4600.0, 0.012, 900.0, 0.02), 0.12),
            Self::Kill => (voice(0.7, [130.0, 48.0], [700.0, 330.0], 0.9), 0.3),
            Self::Step => (burst(0.16, 1500.0, 0.028, 95.0, 0.03), 0.1),
            Self::Dodge => (whoosh(), 0.2),
            Self::Damage => (burst(0.7, 1100.0, 0.11, 105.0, 0.2), 0.55),
            Self::Death => (render(3.0, |t| bell(t, 98.0, 1.1) + bell(t, 116.5, 0.9) + bell(t - 0.5, 138.6, 0.8)), 0.4),
            Self::Notice => (render(0.8, |t| bell(t, 880.0, 0.13) + bell(t - 0.07, 1318.5, 0.2)), 0.2),
            Self::Stage => {
                (render(2.5, |t| bell(t, 220.0, 0.7) + bell(t - 0.25, 261.6, 0.7) + bell(t - 0.5, 329.6, 0.8)), 0.3)
            }
            Self::Groan => (voice(1.4, [92.0, 68.0], [380.0, 620.0], 0.25), 0.3),
            Self::Snarl => (voice(0.8, [170.0, 230.0], [850.0, 600.0], 1.2), 0.28),
            Self::Click => (render(0.1, |t| bell(t, 620.0, 0.022)), 0.14),
            Self::Blast => (burst(1.3, 900.0, 0.16, 70.0, 0.4), 0.55),
            Self::Reload => (render(0.5, |t| bell(t, 1400.0, 0.012) + bell(t - 0.3, 900.0, 0.02)), 0.2),
            Self::Collect => (render(0.5, |t| bell(t, 523.3, 0.08) + bell(t - 0.08, 784.0, 0.12)), 0.2),
            Self::Wings => (rattle(0.8, 9.0, 700.0, 0.05), 0.3),
            Self::Skitter => (rattle(0.7, 23.0, 3200.0, 0.008), 0.28),
            Self::Wail => (voice(1.8, [420.0, 560.0], [450.0, 900.0], 0.1), 0.22),
            Self::Scream => (voice(1.0, [900.0, 620.0], [1500.0, 1100.0], 0.9), 0.45),
            Self::Grind => (rattle(1.0, 37.0, 240.0, 0.03), 0.36),
            Self::Shatter => (rattle(0.45, 31.0, 2100.0, 0.02), 0.36),
            Self::Heartbeat => (render(0.7, |t| bell(t, 62.0, 0.07) + 0.7 * bell(t - 0.22, 55.0, 0.08)), 0.5),
            Self::Shimmer => (render(0.9, shimmer), 0.14),
            Self::Twang => (render(0.4, |t| bell(t, 147.0, 0.07) + bell(t, 221.0, 0.04) + bell(t, 890.0, 0.01)), 0.4),
            Self::Ambience => (ambience(), 0.1),
        };
        if self != Self::Ambience {
            // Without a fade-out, the end of the sound would click.
            let fading = samples.len() / 5;
            for (index, sample) in samples.iter_mut().rev().take(fading).enumerate() {
                *sample *= index as f32 / fading as f32;
            }
        }
        normalised(samples, peak)
    }
}

/// An impact: noise through a closing low-pass filter, over a sine that drops in pitch.
fn burst(seconds: f32, bright_hz: f32, crack_s: f32, thump_hz: f32, tail_s: f32) -> Vec<f32> {
    let mut noise = Noise::new(1);
    let mut filter = Filter::default();
    let mut thump = Oscillator::default();
    render(seconds, |t| {
        let crack = filter.low_pass(noise.sample(), bright_hz * (0.15 + 0.85 * decay(t, 2.0 * crack_s)));
        let body = thump.sine(thump_hz * (0.35 + 0.65 * decay(t, 0.04))) * decay(t, 0.5 * tail_s);
        (2.5 * crack * (decay(t, crack_s) + 0.25 * decay(t, tail_s)) + body).tanh()
    })
}

/// A zombie's voice: a rough sawtooth through two formant filters. Each pair is a value at the start and at the end.
fn voice(seconds: f32, pitch_hz: [f32; 2], vowel_hz: [f32; 2], breath: f32) -> Vec<f32> {
    let mut noise = Noise::new(2);
    let mut oscillator = Oscillator::default();
    let mut first_formant = Filter::default();
    let mut second_formant = Filter::default();
    let mut tremor = Filter::default();
    render(seconds, |t| {
        let glide = |[from, to]: [f32; 2]| from + (to - from) * t / seconds;
        let buzz = oscillator.saw(glide(pitch_hz) * (1.0 + 3.0 * tremor.low_pass(noise.sample(), 25.0)));
        let source = (buzz + breath * noise.sample()) * (0.7 + 0.3 * (TAU * 27.0 * t).sin());
        (first_formant.band_pass(source, glide(vowel_hz), 0.25)
            + 0.5 * second_formant.band_pass(source, 2.1 * glide(vowel_hz), 0.2))
            * swell(t, seconds).sqrt()
    })
}

/// A run of short bursts of filtered noise.
fn rattle(seconds: f32, bursts_hz: f32, centre_hz: f32, burst_s: f32) -> Vec<f32> {
    let mut noise = Noise::new(5);
    let mut filter = Filter::default();
    render(seconds, |t| {
        filter.band_pass(noise.sample(), centre_hz, 0.6) * decay(t % bursts_hz.recip(), burst_s) * decay(t, seconds)
    })
}

fn shimmer(time_s: f32) -> f32 {
    let notes_hz = [1760.0, 2093.0, 2637.0, 3136.0];
    (0..).zip(notes_hz).map(|(number, pitch_hz)| bell(time_s - 0.07 * number as f32, pitch_hz, 0.15)).sum()
}

fn whoosh() -> Vec<f32> {
    let mut noise = Noise::new(3);
    let mut filter = Filter::default();
    render(0.5, |t| filter.band_pass(noise.sample(), 300.0 + 1100.0 * swell(t, 0.5), 0.7) * swell(t, 0.5).powi(2))
}

/// Wind, a low drone, crickets and an owl.
fn ambience() -> Vec<f32> {
    const LOOP_S: f32 = 12.0;
    let mut noise = Noise::new(4);
    let mut filter = Filter::default();
    let mut samples = render(LOOP_S + 1.0, |t| {
        let tone = |pitch_hz: f32| (TAU * (pitch_hz * t).fract()).sin();
        let gust = 0.6 + 0.25 * tone(1.0 / LOOP_S) + 0.15 * tone(3.0 / LOOP_S);
        let wind = filter.band_pass(noise.sample(), 180.0 + 420.0 * gust, 0.5) * gust;
        let crickets = tone(3900.0) * tone(24.0).max(0.0) * swell(t % 0.75, 0.22) * swell(t % 6.0, 4.5);
        let owl = tone(370.0) * (swell(t - 7.0, 0.3) + swell(t - 7.5, 0.6));
        wind + 0.035 * (tone(55.0) + 0.6 * tone(82.5)) + 0.02 * crickets + 0.06 * owl
    });
    // The extra second is cross-faded into the first, so that the loop has no seam.
    let overlap = samples.split_off((LOOP_S * SAMPLE_RATE_HZ as f32) as usize);
    for (index, (sample, late)) in samples.iter_mut().zip(&overlap).enumerate() {
        let share = index as f32 / overlap.len() as f32;
        *sample = *sample * share.sqrt() + late * (1.0 - share).sqrt();
    }
    samples
}

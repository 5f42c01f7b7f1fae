//! The built-in music: twelve bars of a slow waltz in D major for bells, harp and a soft drone,
//! synthesized as it plays.

use std::f32::consts::TAU;
use std::time::Duration;

use super::voice::Stereo;

pub(super) const RATE: u32 = 44_100;
pub(super) const LENGTH: Duration = Duration::from_secs(32);

/// A chord as MIDI notes from the bass up, and the tune above it as notes and their beats.
type Bar = ([u8; 4], &'static [(u8, f32)]);

const SCORE: [Bar; 12] = [
    ([50, 57, 62, 66], &[(78, 2.0), (81, 1.0)]), // D
    ([49, 57, 61, 64], &[(76, 2.0), (73, 1.0)]), // A over C sharp
    ([47, 54, 59, 62], &[(74, 1.0), (78, 1.0), (83, 1.0)]), // B minor
    ([45, 54, 61, 66], &[(81, 3.0)]),            // F sharp minor over A
    ([43, 55, 59, 62], &[(83, 1.5), (81, 0.5), (79, 1.0)]), // G
    ([42, 54, 57, 62], &[(81, 1.5), (78, 0.5), (74, 1.0)]), // D over F sharp
    ([40, 55, 59, 62], &[(76, 1.0), (78, 1.0), (79, 1.0)]), // E minor seventh
    ([45, 52, 57, 61], &[(76, 3.0)]),            // A
    ([43, 55, 59, 62], &[(74, 1.0), (79, 1.0), (83, 1.0)]), // G
    ([43, 55, 58, 62], &[(82, 2.0), (79, 1.0)]), // G minor, the farewell
    ([45, 55, 61, 64], &[(78, 1.0), (76, 1.0), (73, 1.0)]), // A seventh
    ([38, 57, 62, 66], &[(74, 3.0)]),            // D
];

/// The time of a beat. The last bars slow down.
fn seconds_at(beat: f32) -> f32 {
    0.15 + 0.75 * beat + 0.022 * (beat - 26.0).max(0.0).powi(2)
}

#[derive(Clone, Copy)]
struct Instrument {
    /// The strengths of the first four harmonics.
    harmonics: [f32; 4],
    /// Seconds to swell, and to die away to a third.
    attack: f32,
    decay: f32,
    loudness: f32,
}

const BELL: Instrument = Instrument {
    harmonics: [1.0, 0.22, 0.03, 0.07],
    attack: 0.008,
    decay: 1.1,
    loudness: 0.23,
};
const HARP: Instrument = Instrument {
    harmonics: [1.0, 0.4, 0.15, 0.05],
    attack: 0.012,
    decay: 0.75,
    loudness: 0.1,
};
const DRONE: Instrument = Instrument {
    harmonics: [1.0, 0.45, 0.2, 0.0],
    attack: 0.5,
    decay: 2.2,
    loudness: 0.075,
};

struct Note {
    instrument: Instrument,
    frequency: f32,
    start: f32,
    /// The time in seconds at which the note is damped, so that one harmony does not blur the next.
    end: f32,
    /// From 0 on the left to 1 on the right.
    pan: f32,
}

impl Note {
    const DAMPING: f32 = 0.7;

    fn sound(&self, time: f32) -> Stereo {
        let Instrument {
            harmonics,
            attack,
            decay,
            loudness,
        } = self.instrument;
        let age = time - self.start;
        let damped = (1.0 - (time - self.end) / Self::DAMPING).clamp(0.0, 1.0);
        let fading = (-age / decay).exp();
        let phase = (age * self.frequency).fract() * TAU;
        // Each harmonic dies sooner than the one below, as on a real string.
        let (wave, _) = harmonics.iter().zip(1..).fold(
            (0.0, fading),
            |(wave, envelope), (strength, number)| {
                (
                    wave + strength * envelope * (phase * number as f32).sin(),
                    envelope * fading.sqrt(),
                )
            },
        );
        let sample = wave * loudness * (age / attack).min(1.0) * damped * damped;
        [sample * (1.0 - self.pan).sqrt(), sample * self.pan.sqrt()]
    }
}

fn notes() -> Vec<Note> {
    let mut notes = Vec::new();
    for (bar, (chord, tune)) in SCORE.into_iter().enumerate() {
        let downbeat = 3.0 * bar as f32;
        let is_last = bar == SCORE.len() - 1;
        let end = if is_last {
            LENGTH.as_secs_f32()
        } else {
            seconds_at(downbeat + 3.0)
        };
        let mut play = |instrument, pitch: u8, beat: f32, pan| {
            let frequency = 440.0 * ((f32::from(pitch) - 69.0) / 12.0).exp2();
            notes.push(Note {
                instrument,
                frequency,
                start: seconds_at(downbeat + beat),
                end,
                pan,
            });
        };
        play(DRONE, chord[0], 0.0, 0.5);
        play(DRONE, chord[2], 0.0, 0.65);
        let (arpeggio, spacing): (&[usize], f32) = if is_last {
            (&[0, 1, 2, 3], 0.2)
        } else {
            (&[0, 1, 2, 3, 2, 1], 0.5)
        };
        for (index, &string) in arpeggio.iter().enumerate() {
            play(
                HARP,
                chord[string],
                index as f32 * spacing,
                0.25 + 0.1 * string as f32,
            );
        }
        let mut beat = 0.0;
        for &(pitch, beats) in tune {
            play(BELL, pitch, beat, 0.58);
            beat += beats;
        }
    }
    notes.sort_by(|a, b| a.start.total_cmp(&b.start));
    notes
}

pub(super) fn perform() -> impl Iterator<Item = Stereo> + Send {
    let mut waiting = notes().into_iter().peekable();
    let mut sounding: Vec<Note> = Vec::new();
    // An echo that crosses from side to side adds reverberation.
    let mut echo = vec![[0.0_f32; 2]; RATE as usize * 3 / 8];
    (0..LENGTH.as_secs() as usize * RATE as usize).map(move |frame| {
        let time = frame as f32 / RATE as f32;
        sounding.extend(std::iter::from_fn(|| {
            waiting.next_if(|note| note.start <= time)
        }));
        sounding.retain(|note| time < note.end + Note::DAMPING);
        let slot = frame % echo.len();
        let room = [echo[slot][1] * 0.25, echo[slot][0] * 0.25];
        echo[slot] = sounding
            .iter()
            .map(|note| note.sound(time))
            .fold(room, |sum, note| [sum[0] + note[0], sum[1] + note[1]]);
        let closing = ((LENGTH.as_secs_f32() - time) / 2.0).min(1.0);
        echo[slot].map(|sample| sample * closing * 1.6)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_piece_sounds_throughout_never_clips_and_dies_away() {
        let sound: Vec<Stereo> = perform().collect();
        let peak = |part: &[Stereo]| {
            part.as_flattened()
                .iter()
                .fold(0.0_f32, |peak, sample| peak.max(sample.abs()))
        };
        let peaks: Vec<f32> = sound.chunks(RATE as usize).map(peak).collect();
        assert_eq!(peaks.len() as u64, LENGTH.as_secs());
        assert!(
            peaks[..28].iter().all(|peak| (0.1..0.95).contains(peak)),
            "{peaks:?}"
        );
        assert!(peak(&sound[sound.len() - 2000..]) < 0.002);
    }
}

//! Sound on macOS and Windows.

use std::num::NonZero;
use std::time::Duration;

use rodio::{ChannelCount, DeviceSinkBuilder, MixerDeviceSink, SampleRate, Source};

use super::voice::Voice;

/// Plays until it is dropped.
pub(super) struct Speaker {
    _sink: MixerDeviceSink,
}

impl Speaker {
    pub(super) fn open(voice: Voice) -> Result<Self, rodio::DeviceSinkError> {
        let mut sink = DeviceSinkBuilder::open_default_sink()?;
        sink.log_on_drop(false);
        sink.mixer().add(Samples { voice, right: None });
        Ok(Self { _sink: sink })
    }
}

struct Samples {
    voice: Voice,
    right: Option<f32>,
}

impl Iterator for Samples {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.right.take().or_else(|| {
            let [left, right] = self.voice.next_frame();
            self.right = Some(right);
            Some(left)
        })
    }
}

impl Source for Samples {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        NonZero::<u16>::MIN.saturating_add(1)
    }

    fn sample_rate(&self) -> SampleRate {
        NonZero::new(self.voice.rate).unwrap_or(NonZero::<u32>::MIN)
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}

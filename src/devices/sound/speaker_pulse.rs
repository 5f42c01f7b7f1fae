//! Sound on Linux, through PulseAudio's protocol, which PipeWire speaks too.

use pulseaudio::protocol::{self, ChannelMap, PlaybackStreamParams, SampleFormat, SampleSpec};
use pulseaudio::{AsPlaybackSource, Client, PlaybackStream};

use super::pulse_server;
use super::voice::{LATENCY, Voice};

const FRAME_BYTES: usize = 8;

#[derive(Debug, thiserror::Error)]
pub(super) enum SpeakerError {
    #[error("no PulseAudio or PipeWire server answers")]
    NoServer,
    #[error(transparent)]
    Stream(#[from] pulseaudio::ClientError),
}

/// Plays until it is dropped.
pub(super) struct Speaker {
    _stream: PlaybackStream,
    _client: Client,
}

impl Speaker {
    pub(super) fn open(voice: Voice) -> Result<Self, SpeakerError> {
        let mut parameters = PlaybackStreamParams {
            sample_spec: SampleSpec {
                format: SampleFormat::Float32Le,
                channels: 2,
                sample_rate: voice.rate,
            },
            channel_map: ChannelMap::stereo(),
            sink_name: Some(protocol::DEFAULT_SINK.to_owned()),
            ..Default::default()
        };
        // The server's default buffer of two seconds would delay a pause far too long.
        parameters.buffer_attr.target_length =
            (LATENCY.as_secs_f64() * f64::from(voice.rate)) as u32 * FRAME_BYTES as u32;
        parameters.flags.adjust_latency = true;
        let fill = move |buffer: &mut [u8]| {
            let (frames, _) = buffer.as_chunks_mut::<FRAME_BYTES>();
            for frame in frames.iter_mut() {
                frame.copy_from_slice(voice.next_frame().map(f32::to_le_bytes).as_flattened());
            }
            frames.len() * FRAME_BYTES
        };
        let client = pulse_server::connect().ok_or(SpeakerError::NoServer)?;
        let stream = pollster::block_on(
            client.create_playback_stream(parameters, fill.as_playback_source()),
        );
        Ok(Self {
            _stream: stream?,
            _client: client,
        })
    }
}

//! Serialises pictures with their pixels as bytes, which serde copies in one piece.

use image::RgbaImage;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};
use serde_bytes::{ByteBuf, Bytes};

pub(super) fn serialize<S: Serializer>(frames: &[RgbaImage], to: S) -> Result<S::Ok, S::Error> {
    let frames = frames.iter();
    to.collect_seq(frames.map(|frame| (frame.dimensions(), Bytes::new(frame.as_raw()))))
}

pub(super) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<RgbaImage>, D::Error> {
    let frames = Vec::<((u32, u32), ByteBuf)>::deserialize(from)?.into_iter();
    let frames: Option<_> = frames
        .map(|((width, height), pixels)| RgbaImage::from_raw(width, height, pixels.into_vec()))
        .collect();
    frames.ok_or_else(|| D::Error::custom("a picture has too few pixels"))
}

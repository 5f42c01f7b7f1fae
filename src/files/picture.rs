//! Writes a picture of a board in the formats that other programs know.

use std::io::{self, Cursor, Write};

use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageFormat, RgbImage};

use crate::formats::write_board_chunks;
use crate::game::Snapshot;
use crate::model::Pattern;
use crate::render::{PictureStyle, render};

const JPEG_QUALITY: u8 = 92;

pub(super) fn write(
    snapshot: &Snapshot,
    style: PictureStyle,
    format: ImageFormat,
    out: &mut dyn Write,
) -> io::Result<()> {
    let image = DynamicImage::from(render(&snapshot.board, style)?).into_rgb8();
    let mut bytes = Cursor::new(Vec::new());
    let encoded = match format {
        ImageFormat::Png => return write_png(&image, &snapshot.to_pattern(), out),
        ImageFormat::Jpeg => {
            image.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY))
        }
        _ => image.write_to(&mut bytes, format),
    };
    encoded.map_err(io::Error::other)?;
    out.write_all(bytes.get_ref())
}

fn write_png(image: &RgbImage, pattern: &Pattern, out: &mut dyn Write) -> io::Result<()> {
    let mut encoder = png::Encoder::new(out, image.width(), image.height());
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    write_board_chunks(pattern, &mut writer)?;
    writer.write_image_data(image)?;
    Ok(writer.finish()?)
}

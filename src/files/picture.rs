//! Writes a picture of a board in the formats that other programs know.

use std::io::{self, Cursor, Write};

use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageFormat, RgbImage};

use crate::engine::Board;
use crate::formats::board_chunk;
use crate::model::Pattern;
use crate::render::{PictureStyle, render};

const JPEG_QUALITY: u8 = 92;

pub(super) fn write(
    pattern: &Pattern,
    style: PictureStyle,
    format: ImageFormat,
    out: &mut dyn Write,
) -> io::Result<()> {
    let board = Board::open(pattern).map_err(io::Error::other)?;
    let image = DynamicImage::from(render(&board, style)?).into_rgb8();
    let mut bytes = Cursor::new(Vec::new());
    let encoded = match format {
        ImageFormat::Png => return write_png(&image, pattern, out),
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
    writer.write_text_chunk(&board_chunk(pattern)?)?;
    writer.write_image_data(image)?;
    Ok(writer.finish()?)
}

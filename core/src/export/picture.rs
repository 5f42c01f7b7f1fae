//! Writes a picture of a board in the formats that other programs know, with the board inside.

use std::io::{self, Write};

use image::codecs::bmp::BmpEncoder;
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageFormat, RgbImage};

use super::carried;
use super::exported::ExportedBoard;
use super::gif::GifWriter;
use crate::formats::{add_board_to_bmp, add_board_to_jpeg, write_board_chunks};
use crate::model::Pattern;
use crate::render::{PictureStyle, render};

const JPEG_QUALITY: u8 = 92;

pub(super) fn write(
    exported: ExportedBoard,
    style: &PictureStyle,
    format: ImageFormat,
    out: &mut dyn Write,
) -> io::Result<()> {
    let image = render(exported.board, style)?;
    let pattern = carried::in_picture(exported, style);
    if format == ImageFormat::Gif {
        let mut gif = GifWriter::new(out, image.dimensions(), None, &pattern)?;
        gif.add(&image)?;
        return gif.finish();
    }
    let image = DynamicImage::from(image).into_rgb8();
    let mut bytes = Vec::new();
    match format {
        ImageFormat::Jpeg => {
            let encoder = JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY);
            image
                .write_with_encoder(encoder)
                .map_err(io::Error::other)?;
            add_board_to_jpeg(&bytes, &pattern, out)
        }
        ImageFormat::Bmp => {
            image
                .write_with_encoder(BmpEncoder::new(&mut bytes))
                .map_err(io::Error::other)?;
            add_board_to_bmp(&bytes, &pattern, out)
        }
        _ => write_png(&image, &pattern, out),
    }
}

fn write_png(image: &RgbImage, pattern: &Pattern, out: &mut dyn Write) -> io::Result<()> {
    let mut encoder = png::Encoder::new(out, image.width(), image.height());
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    write_board_chunks(pattern, &mut writer)?;
    writer.write_image_data(image)?;
    Ok(writer.finish()?)
}
